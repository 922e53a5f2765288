// Takes the stage's actions to an engine, and brings back its replies. The server's half is
// playground/page/visit.py.
//
// An action stays in the log until the saved document includes it. A server that does not know this
// visitor is greeted with the document and the whole log. During a gesture, the engine in the
// browser answers in the server's place if it can.

import { BrowserEngine } from "./browser-engine.js";
import { Connection } from "./connection.js";
import { Display } from "./display.js";
import { steps } from "./foresight.js";

const MOST_POINTS_IN_BROWSER = 6000;

/**
 * @typedef {object} Ends
 * @property {Host["post"]} post
 * @property {Host["startEngine"]} startEngine
 * @property {(reply: Reply) => void} deliver
 * @property {(offline: boolean) => void} connectionChanged
 * @property {() => void} engineChanged
 */

export class Channel {
  /** What every request says besides its actions. `replay` is how far Replay has come. */
  context = {
    language: "en",
    pointer: /** @type {Place | null} */ (null),
    replay: /** @type {number | null} */ (null),
  };
  /** @type {Place | null} - the place whose f and p the last reply holds */
  probed = null;
  #posted = { pointer: this.context.pointer, action: 0 }; // the last that may have reached the server
  /** @type {number | null} - while the host's first picture is up, the last action that it shows */
  #previewed = null;
  #serverIsBehind = false; // the browser's engine has answered for it
  #display = new Display();
  #work;
  #server;
  #engine;
  #ends;

  /**
   * @param {import("./saved-work.js").SavedWork} work
   * @param {Ends} ends
   */
  constructor(work, ends) {
    this.#work = work;
    this.#ends = ends;
    this.#server = new Connection({
      post: ends.post,
      read: (greeting) => work.records.forRequest(greeting, !this.gesture),
      compose: (greeting) => this.#compose(greeting),
      finished: (milliseconds) => {
        if (milliseconds !== null) this.#engine.timeServer(milliseconds);
        if (this.#engine.wantsTiming) this.#server.ask();
      },
      overdue: () => this.#overdue(),
    });
    this.#engine = new BrowserEngine({
      start: ends.startEngine,
      work,
      language: () => this.context.language,
      offline: () => this.#server.misses > 0,
      deliver: (reply) => {
        const news = this.#display.fromBrowser(reply, work.log.acknowledged);
        if (news) ends.deliver(news);
      },
      decline: () => this.#server.ask(),
      changed: ends.engineChanged,
    });
    work.listen({ changed: () => this.request(), forgotten: () => this.#server.greet() });
  }

  get gesture() {
    return this.#work.log.gesture;
  }

  /** Actions that the server's last reply does not include yet. */
  get pending() {
    return this.#work.log.pending;
  }

  /** Actions that the picture does not include yet. */
  get unshown() {
    return this.pending.filter(({ n }) => n > (this.#previewed ?? this.#display.ahead));
  }

  get isPreview() {
    return this.#previewed !== null;
  }

  get idle() {
    return this.#server.idle;
  }

  /** The state of the browser's engine, for tests and benchmarks. */
  get engine() {
    const { state, idle } = this.#engine;
    if (this.#display.ahead) return "answering";
    return state === "ready" && !idle ? "preparing" : state;
  }

  /**
   * @param {Action} action
   * @returns {number} its number
   */
  send(action) {
    const number = this.#work.add(action);
    this.#server.pollSoon();
    this.request();
    return number;
  }

  begin() {
    this.#work.log.beginGesture();
  }

  end() {
    const { log } = this.#work;
    if (log.gesture === undefined) return;
    log.gesture = undefined;
    if (log.actions.length || this.#serverIsBehind) this.request();
    this.#serverIsBehind = false;
  }

  request() {
    if (this.gesture && this.#suitsBrowser && this.#engine.follow()) this.#serverIsBehind = true;
    else this.#server.ask();
  }

  get #suitsBrowser() {
    const { dialog, status0 } = this.#display.served;
    const few = (status0?.count ?? 0) <= MOST_POINTS_IN_BROWSER;
    return few && !dialog && this.context.replay === null;
  }

  /** The server's word that the room has news. The end of a gesture asks for it in any case. */
  nudge() {
    if (this.gesture) this.#serverIsBehind = true;
    else this.#server.ask();
  }

  /** @param {Said} picture - of the address, to show until an engine answers */
  preview(picture) {
    if (this.#display.served.words) return;
    const opens = (/** @type {Logged} */ { op }) => op === "address" || op === "present";
    this.#previewed = this.pending.findLast(opens)?.n ?? 0;
    const bare = { session: "", serial: 0, ack: 0, busy: false, flash: {} };
    this.#ends.deliver(this.#display.fromServer({ ...bare, ...picture }, false));
  }

  /** @param {Reply} reply - from the server */
  receive(reply) {
    const work = this.#work;
    if (!this.#server.accept(reply) || work.wasForgotten()) return;
    work.records.needs = reply.needs ?? [];
    // The first reply may only ask for records, and then there is no page to build yet.
    const hasPage = reply.parts.words ?? (!this.isPreview && this.#display.served.words);
    if (!hasPage) return this.#server.proceed(reply);
    this.#previewed = null;
    work.log.acknowledged = reply.ack;
    if (reply.saved) work.update(reply.saved);
    const current = this.#server.isLatest(reply) && this.context.pointer;
    this.probed = current ? this.#posted.pointer : null;
    const news = this.#display.fromServer(reply, this.pending.length > 0);
    this.#server.proceed(reply); // before painting, so that the server works meanwhile
    if (reply.saved && this.#suitsBrowser) this.#engine.prepare();
    this.#ends.connectionChanged(false);
    this.#ends.deliver(news);
  }

  /** @param {boolean} greeting */
  #compose(greeting) {
    const { log, document, session } = this.#work;
    const waiting = greeting ? log.actions : log.pending;
    // A file travels one part at a time.
    const part = waiting.findIndex((action) => action.op === "upload" && action.more);
    const actions = part < 0 ? waiting : waiting.slice(0, part + 1);
    if (actions.length < waiting.length) this.#server.ask();
    const action = Math.max(this.#posted.action, actions.at(-1)?.n ?? 0);
    this.#posted = { pointer: this.context.pointer, action };
    const hello = greeting ? { root: document.root, pieces: document.pieces, session } : undefined;
    return { ...this.context, settled: !log.gesture, actions, hello };
  }

  #overdue() {
    const { log, records } = this.#work;
    // An undo that showed nothing gets pressed again, so those not yet posted are dropped.
    const dropped = steps(this.unshown).blind.filter(({ n }) => n > this.#posted.action);
    log.actions = log.actions.filter((action) => !dropped.includes(action));
    records.serverIsOutdated = true; // the request that was lost may have held the index
    if (this.#server.misses > 1) this.#ends.connectionChanged(true);
    this.#work.store();
  }
}
