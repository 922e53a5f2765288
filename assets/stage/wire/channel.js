// The browser's half of the conversation with the server. The other half is playground/page/visit.py.
//
// Actions are numbered, and stay in the log until the saved document includes them. One request is in
// flight at a time. A server that does not know us gets the document, and then the whole log.
// It gets the index of our records too, and asks for the text of those that it needs.

import { MERGES, WRITES } from "./constants.js";
import { Display } from "./display.js";
import { steps } from "./foresight.js";
import { forget, FORGOTTEN, forgottenAt } from "./forgetting.js";
import { Records } from "./records.js";
import { noWork, Storage } from "./storage.js";
import { Understudy } from "./understudy.js";
import { Unsent } from "./unsent.js";
import { workFiles } from "./work-file.js";

const PATIENCE_MS = 2000;
const SLOW_BYTES_PER_MS = 100;
const MOST_FOLLOWED = 6000; // points
const POLL_MS = { first: 30, last: 400 };

/**
 * @typedef {object} Ends
 * @property {(request: string) => void} post
 * @property {(reply: Reply) => void} deliver
 * @property {(offline: boolean) => void} connection
 * @property {(unsaved: boolean) => void} unsaved
 * @property {(() => Worker) | null} startEngine
 * @property {() => void} engineChanged
 * @property {boolean} presenting - as the page opens
 */

export class Channel {
  language = "en";
  acknowledged = 0;
  /** @type {string | undefined} */
  gesture;
  /** @type {Place | null} - where the fits are to be read */
  pointer = null;
  /** @type {Place | null} - where the last reply read them */
  probed = null;
  /** @type {number | null} - how far Replay has come */
  replay = null;
  /** @type {Place | null} */
  #probing = null;
  /** @type {Logged[]} */
  #log;
  #storage = new Storage();
  #records = new Records(() => this.#hearOfChange());
  #unsent = new Unsent();
  #recordsFit = true;
  #outdated = false; // the server's index lacks what another tab has done
  /** @type {string[]} */
  #needs = [];
  #reading = false; // the records, for a request that is about to go
  #since = Date.now(); // anything forgotten after this is in our memory
  #forgottenAt = 0; // replies up to this serial are about work that is gone
  /** @type {Omit<import("./storage.js").Work, "log">} */
  #work;
  /** @type {Saved["session"]} */
  #passing = {}; // outlasts a lost connection, but not a reload
  #count;
  #session = "";
  #greeted = false;
  #serial = Date.now();
  #seen = 0;
  #inFlight = false;
  #wanted = false;
  #owed = false; // a request that went to the understudy instead
  #busy = false;
  #timer = 0;
  #pollDelay = POLL_MS.first;
  #misses = 0;
  #lastPosted = 0; // the number of the last action that may have reached the server
  #postedAt = 0; // unless it was a greeting
  #display = new Display();
  #understudy;
  #ends;
  #address;

  /**
   * @param {Ends} ends
   * @param {import("./address.js").Address} address
   */
  constructor(ends, address) {
    this.#ends = ends;
    this.#address = address;
    this.#understudy = new Understudy({
      start: ends.startEngine,
      cue: () => ({
        work: this.#work,
        session: this.#passing,
        index: this.#records.known,
        language: this.language,
        log: this.#log,
        offline: this.#misses > 0,
      }),
      deliver: (reply) => {
        const news = this.#display.ofUnderstudy(reply, this.acknowledged);
        if (news) ends.deliver(news);
      },
      decline: () => this.#askServer(),
      changed: ends.engineChanged,
    });
    const { log, ...work } = this.#storage.recall(address);
    [this.#log, this.#work] = [log, work];
    this.#count = log.at(-1)?.n ?? 0;
    // A link other than the one that we last wrote opens on top of the kept work.
    const isNew = Boolean(address.query) && address.query !== work.query;
    if (ends.presenting !== work.presenting || (ends.presenting && isNew))
      this.send({ op: "present", value: ends.presenting });
    if (isNew) this.send({ op: "address", query: address.query });
    this.#work.query = address.query;
    for (const action of this.#unsent.take()) this.send(action);
    addEventListener("pagehide", () => this.#keep());
    addEventListener("storage", ({ key }) => key === FORGOTTEN && this.#isForgotten());
    // A page that comes back from the browser's cache has heard of nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#hearOfChange());
  }

  /** Actions that the last reply does not include yet. */
  get pending() {
    return this.#log.filter((action) => action.n > this.acknowledged);
  }

  /** Actions that the picture does not include yet. */
  get unshown() {
    return this.pending.filter((action) => action.n > this.#display.ahead);
  }

  get idle() {
    return !(this.#inFlight || this.#wanted || this.#busy);
  }

  /** Where the browser's own engine stands, for tests and benchmarks. */
  get engine() {
    const { state, idle } = this.#understudy;
    if (this.#display.ahead) return "answering";
    return state === "ready" && !idle ? "preparing" : state;
  }

  /**
   * @param {Action} action
   * @returns {number} its number
   */
  send(action) {
    const last = this.#log.at(-1);
    const repeats = this.gesture && last?.gesture === this.gesture && last.op === action.op;
    if (repeats && MERGES.includes(action.op)) this.#log.pop();
    if (action.op === "upload" && !action.part && action.use === "open") this.#dropPreview();
    this.#log.push({ ...action, n: ++this.#count, gesture: this.gesture });
    if (action.op === "present") this.#work.presenting = action.value;
    if (WRITES.includes(action.op)) this.#unsent.keep(this.#log);
    this.#pollDelay = POLL_MS.first;
    this.request();
    return this.#count;
  }

  begin() {
    this.gesture = `${this.#serial}.${this.#count}`;
  }

  end() {
    if (this.gesture === undefined) return;
    this.gesture = undefined;
    if (this.#log.length || this.#owed) this.request();
    this.#owed = false;
  }

  request() {
    if (this.gesture && this.#isLight && this.#understudy.follow()) this.#owed = true;
    else this.#askServer();
  }

  /** The understudy has no views, and draws no dialogs. */
  get #isLight() {
    const { view, dialog, status0 } = this.#display.served;
    return !view && !dialog && (status0?.count ?? 0) <= MOST_FOLLOWED && this.replay === null;
  }

  #askServer() {
    this.#wanted = true;
    if (this.#session && !this.#inFlight) this.#post();
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.session !== this.#session) {
      this.#session = reply.session;
      this.#greeted = false;
      this.#seen = this.#serial;
      this.#post();
      return;
    }
    if (!reply.serial || reply.serial <= Math.max(this.#seen, this.#forgottenAt)) return;
    if (this.#isForgotten()) return;
    this.#seen = reply.serial;
    this.#greeted = true;
    this.#needs = reply.needs ?? [];
    this.#wanted ||= this.#needs.length > 0;
    if (reply.needs && !this.#display.served.words && !reply.parts.words) return this.#post();
    this.acknowledged = reply.ack;
    this.#busy = reply.busy;
    this.#misses = 0;
    if (reply.saved) this.#save(reply.saved);
    this.probed = reply.serial === this.#serial && this.pointer ? this.#probing : null;
    const news = this.#display.ofServer(reply, this.pending.length > 0);
    if (reply.serial === this.#serial) this.#next();
    if (reply.saved && this.#isLight) this.#understudy.prepare();
    this.#ends.connection(false);
    this.#ends.deliver(news);
  }

  #next() {
    this.#inFlight = false;
    clearTimeout(this.#timer);
    if (this.#postedAt && !this.#busy) this.#understudy.timed(performance.now() - this.#postedAt);
    if (this.#wanted || (!this.#busy && this.#understudy.wantsTiming)) this.#post();
    else if (this.#busy) {
      this.#timer = setTimeout(() => this.#askServer(), this.#pollDelay);
      this.#pollDelay = Math.min(POLL_MS.last, this.#pollDelay * 1.15);
    }
  }

  /** Reads what the request needs of the records, if anything, and then posts it. */
  async #post() {
    if (this.#reading) return;
    const indexed = !this.#greeted || (this.#outdated && !this.gesture);
    if (!indexed && !this.#needs.length) return this.#postWith({});
    this.#inFlight = this.#reading = true;
    this.#outdated &&= !indexed;
    const [since, index] = [this.#since, indexed ? await this.#records.index() : undefined];
    const records = await this.#records.texts(this.#needs);
    this.#reading = false;
    // The work may have been forgotten meanwhile, or the server replaced.
    if (since !== this.#since || !(index || this.#greeted)) this.#post();
    else this.#postWith({ index, records });
  }

  /** @param {Pick<StageRequest, "index" | "records">} read */
  #postWith(read) {
    const { root, pieces } = this.#work;
    const waiting = this.#greeted ? this.pending : this.#log;
    const count =
      waiting.findIndex((action) => action.op === "upload" && action.more) + 1 || waiting.length; // one part of a file
    /** @type {StageRequest} */
    const fields = {
      session: this.#session,
      serial: ++this.#serial,
      seen: this.#seen,
      language: this.language,
      settled: this.gesture === undefined,
      actions: waiting.slice(0, count),
      pointer: (this.#probing = this.pointer),
      replay: this.replay,
      hello: this.#greeted ? undefined : { root, pieces, session: this.#passing },
      ...read,
    };
    const request = JSON.stringify(fields);
    this.#inFlight = true;
    this.#lastPosted = Math.max(this.#lastPosted, waiting[count - 1]?.n ?? 0);
    this.#postedAt = this.#greeted ? performance.now() : 0;
    this.#wanted = count < waiting.length;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#overdue(),
      PATIENCE_MS + request.length / SLOW_BYTES_PER_MS,
    );
    this.#ends.post(request);
  }

  #overdue() {
    // An undo that has shown nothing gets pressed again, so those that are still here are dropped.
    const unsent = steps(this.unshown).blind.filter(({ n }) => n > this.#lastPosted);
    this.#log = this.#log.filter((action) => !unsent.includes(action));
    this.#outdated = true; // the request that was lost may have held the index
    if (++this.#misses > 1) this.#ends.connection(true);
    this.#keep();
    this.#post();
  }

  /** @param {Saved} saved */
  #save({ root, added, dropped, essential, records, session, query }) {
    const pieces = dropped ? Object.assign(this.#work.pieces, added) : added;
    for (const key of dropped ?? []) delete pieces[key];
    this.#address.query = query;
    this.#work = { ...this.#work, root, pieces, essential, query: this.#address.query };
    [this.#passing, this.#log] = [session, this.pending];
    this.#keep();
    this.#records.write(records).then(() => {
      this.#unsent.keep(this.#log);
      const fitted = this.#recordsFit;
      if (fitted !== (this.#recordsFit = !this.#records.failed)) this.#keep();
    });
  }

  #hearOfChange() {
    if (this.#isForgotten()) return;
    this.#outdated = true;
    if (document.hidden) document.addEventListener("visibilitychange", this.#wake, { once: true });
    else this.request();
  }

  #wake = () => this.request();

  /** Whether another tab has forgotten the work since this one began. If so, this one now does. */
  #isForgotten() {
    const forgotten = forgottenAt() > this.#since;
    if (forgotten) this.forget(false);
    return forgotten;
  }

  /**
   * Removes all the work, from the browser and from the server.
   * @param {boolean} everywhere - in the other tabs too
   */
  forget(everywhere = true) {
    forget(everywhere);
    this.#records.forget(everywhere);
    this.#since = Math.max(Date.now(), this.#since + 1, forgottenAt());
    const { log, ...work } = noWork();
    [this.#log, this.#work, this.#passing, this.#needs] = [log, work, {}, []];
    [this.#greeted, this.#forgottenAt] = [false, this.#serial];
    this.#address.query = "";
    this.#storage.stamp();
    if (this.#session) this.#post();
  }

  /** Another file takes the place of one that was never opened. */
  #dropPreview() {
    const opened = this.#log.findLastIndex(({ op }) => op === "open_upload");
    this.#log = this.#log.filter(({ op }, at) => at <= opened || !op.startsWith("upload"));
  }

  /** A whole file would not fit in the storage, and the visitor has it anyway. */
  get #keptLog() {
    return this.#log.filter(({ op }) => op !== "upload");
  }

  #keep() {
    if (this.#isForgotten()) return;
    const fits = this.#storage.keep({ ...this.#work, log: this.#keptLog });
    this.#ends.unsaved(!(fits && this.#recordsFit));
  }

  /** All the work, edits made offline included. */
  async workFiles() {
    return workFiles({ ...this.#work, log: this.#keptLog }, await this.#records.all());
  }
}
