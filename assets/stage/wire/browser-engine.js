// The engine in the browser's own Python. It answers during a gesture, when the server is slow.
//
// It is greeted as a server is, with the document and the log. Nothing that it says is saved: when
// the gesture ends, the server gets the same actions and has the last word.

import { DRAWN_AT_ONCE, MERGES } from "../constants.js";

// None of these needs an undo history. A view's own slider can start a long job.
const FOLLOWED = [...MERGES, ...DRAWN_AT_ONCE, "select", "pen"].filter(
  (op) => op !== "view_setting",
);
const SAMPLES = { least: 3, most: 5 };
const SLOW_SERVER_MS = 25; // a quicker server leaves nothing to gain
// The server fits about 2.5 times as fast, so it wins once ours takes this many round trips.
const LEAD = 1.6;
const PATIENCE_MS = { least: 80, most: 1000 };

/** @typedef {import("./saved-work.js").SavedWork} SavedWork */

export class BrowserEngine {
  /** @type {"" | "loading" | "ready" | "dead"} */
  state = "";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {number[]} */
  #serverTimes = [];
  #session = "";
  #serial = 0;
  /** @type {SavedWork["document"] | undefined} */
  #greetedWith;
  /** @type {SavedWork["document"] | undefined} - it is not asked again until the document changes */
  #declined;
  #through = 0; // the last action that it has been given
  #asked = false;
  #wanted = false;
  #overdue = false; // it has not answered in time; true for good if the worker has died
  #timer = 0;
  #ends;

  /**
   * @param {object} ends
   * @param {(() => Worker) | null} ends.start - null where no runtime is served
   * @param {SavedWork} ends.work
   * @param {() => string} ends.language
   * @param {() => boolean} ends.offline
   * @param {(reply: Reply) => void} ends.deliver
   * @param {() => void} ends.decline - the server must answer after all
   * @param {() => void} ends.changed
   */
  constructor(ends) {
    this.#ends = ends;
  }

  get idle() {
    return !this.#asked;
  }

  get wantsTiming() {
    return Boolean(this.#ends.start) && this.#serverTimes.length < SAMPLES.least;
  }

  get #serverTime() {
    const times = this.#serverTimes.toSorted((a, b) => a - b);
    return times.length < SAMPLES.least ? 0 : times[times.length >> 1];
  }

  /** @param {number} milliseconds - that the server took over light work */
  timeServer(milliseconds) {
    this.#serverTimes = [...this.#serverTimes, milliseconds].slice(-SAMPLES.most);
    if (this.state || this.#serverTime < SLOW_SERVER_MS || !this.#ends.start) return;
    this.state = "loading";
    this.#worker = this.#ends.start();
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => ((this.state = "dead"), this.#giveUp());
  }

  /** Brings it up to date, so that its fits are warm. Returns whether it can follow a gesture. */
  prepare() {
    const { document, log } = this.#ends.work;
    const quicker = this.#ends.offline() || this.#serverTime >= SLOW_SERVER_MS;
    if (this.state !== "ready" || this.#overdue || this.#declined === document) return false;
    if (!quicker || !document.root || !log.actions.every(({ op }) => FOLLOWED.includes(op)))
      return false;
    this.#wanted = this.#asked;
    if (!this.#asked) this.#ask();
    return true;
  }

  /** Whether it answers in the server's place. If it is late, the server is asked after all. */
  follow() {
    if (!this.prepare()) return false;
    const { least, most } = PATIENCE_MS;
    const patience = this.#ends.offline() ? most : Math.max(least, LEAD * this.#serverTime);
    this.#timer ||= setTimeout(() => this.#giveUp(), Math.min(most, patience));
    return true;
  }

  #ask() {
    const { work } = this.#ends;
    const [log, greeted] = [work.log.actions, this.#greetedWith === work.document];
    if (!greeted) [this.#greetedWith, this.#through] = [work.document, 0];
    /** @type {StageRequest} */
    const request = {
      session: this.#session,
      seen: this.#serial,
      serial: ++this.#serial,
      language: this.#ends.language(),
      settled: false,
      actions: log.filter(({ n }) => n > this.#through),
      ...(greeted ? {} : { hello: greeting(work), index: work.records.known }),
    };
    [this.#asked, this.#through] = [true, log.at(-1)?.n ?? this.#through];
    this.#worker?.postMessage(JSON.stringify(request));
  }

  /** @param {WorkerMessage} message */
  #hear(message) {
    if ("loaded" in message) return;
    const [wanted, waited, reply] = [
      this.#wanted,
      this.#timer,
      "reply" in message && message.reply,
    ];
    this.#asked = this.#wanted = this.#overdue = false;
    if (this.state === "loading") {
      [this.#session, this.state] = reply ? [reply.session, "ready"] : ["", "dead"];
      this.prepare();
    } else if (!reply || reply.needs || reply.flash.notice) {
      // Whether an action is refused is for the server to say.
      this.#declined = this.#greetedWith;
      this.#greetedWith = undefined;
      if (waited) this.#giveUp();
      else if (wanted) this.prepare();
    } else {
      clearTimeout(this.#timer);
      this.#timer = 0;
      if (wanted && !waited) this.prepare();
      else if (wanted && !this.follow()) this.#ends.decline();
      this.#ends.deliver(reply);
    }
    this.#ends.changed();
  }

  #giveUp() {
    clearTimeout(this.#timer);
    [this.#timer, this.#wanted, this.#declined] = [0, false, this.#ends.work.document];
    this.#overdue = this.#asked;
    this.#ends.decline();
    this.#ends.changed();
  }
}

/** @type {(work: SavedWork) => Hello} */
function greeting({ document: { root, pieces, essential }, session }) {
  const needed = Object.fromEntries(essential.map((key) => [key, pieces[key]]));
  return { root, pieces: needed, session };
}
