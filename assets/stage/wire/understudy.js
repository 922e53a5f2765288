// A second engine, in this browser, which stands in for a slow server while the hand moves.
//
// It is greeted as any server is, with the document and the log, and nothing that it says is kept:
// on release the server gets the same actions, and answers for good.

import { DRAWN_AT_ONCE, MERGES } from "./constants.js";

const FOLLOWED = [...MERGES, ...DRAWN_AT_ONCE, "select", "pen"]; // none needs an undo history
const SAMPLES = { least: 3, most: 5 };
const SLOW_SERVER_MS = 25; // a quicker server leaves nothing to gain
const PATIENCE_MS = { least: 80, most: 1000 };

/**
 * @typedef {object} Cue
 * @property {Omit<import("./storage.js").Work, "log">} work
 * @property {Saved["session"]} session
 * @property {StageRequest["index"]} index
 * @property {string} language
 * @property {Logged[]} log
 * @property {boolean} offline
 */

export class Understudy {
  /** @type {"" | "loading" | "ready" | "dead"} */
  state = "";
  /** @type {Worker | undefined} */
  #worker;
  /** @type {number[]} */
  #serverTimes = [];
  #session = "";
  #serial = 0;
  /** @type {Cue | undefined} - as it was when this engine was greeted */
  #greetedWith;
  /** @type {Cue["work"] | undefined} - from which it cannot follow */
  #declined;
  #through = 0; // the last action that it has been given
  #asked = false;
  #wanted = false;
  #overdue = false; // as it stays, if the worker has died
  #timer = 0;
  #ends;

  /**
   * @param {object} ends
   * @param {(() => Worker) | null} ends.start - null where no runtime is served
   * @param {() => Cue} ends.cue
   * @param {(reply: Reply) => void} ends.deliver
   * @param {() => void} ends.decline - so the server is to be asked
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
  timed(milliseconds) {
    this.#serverTimes = [...this.#serverTimes, milliseconds].slice(-SAMPLES.most);
    if (this.state || this.#serverTime < SLOW_SERVER_MS || !this.#ends.start) return;
    this.state = "loading";
    this.#worker = this.#ends.start();
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => ((this.state = "dead"), this.#giveUp());
  }

  /** Between gestures, so that its fits are warm for the next. Returns whether it can follow. */
  prepare() {
    const cue = this.#ends.cue();
    const quicker = cue.offline || this.#serverTime >= SLOW_SERVER_MS;
    if (this.state !== "ready" || this.#overdue || this.#declined === cue.work) return false;
    if (!quicker || !cue.work.root || !cue.log.every(({ op }) => FOLLOWED.includes(op)))
      return false;
    this.#wanted = this.#asked;
    if (!this.#asked) this.#ask(cue);
    return true;
  }

  /** Whether it answers in the server's place. If it is late, the server is asked after all. */
  follow() {
    if (!this.prepare()) return false;
    const { least, most } = PATIENCE_MS;
    const patience = this.#ends.cue().offline ? most : Math.max(least, 2 * this.#serverTime);
    this.#timer ||= setTimeout(() => this.#giveUp(), Math.min(most, patience));
    return true;
  }

  /** @param {Cue} cue */
  #ask(cue) {
    const { work, language, log } = cue;
    const greeted = this.#greetedWith?.work === work;
    if (!greeted) [this.#greetedWith, this.#through] = [cue, 0];
    /** @type {StageRequest} */
    const request = {
      session: this.#session,
      seen: this.#serial,
      serial: ++this.#serial,
      language,
      settled: false,
      actions: log.filter(({ n }) => n > this.#through),
      ...(greeted ? {} : { hello: greeting(cue), index: cue.index }),
    };
    [this.#asked, this.#through] = [true, log.at(-1)?.n ?? this.#through];
    this.#worker?.postMessage(JSON.stringify(request));
  }

  /** @param {Reply | string | null} reply */
  #hear(reply) {
    const [wanted, waited] = [this.#wanted, this.#timer];
    this.#asked = this.#wanted = this.#overdue = false;
    if (typeof reply === "string") {
      [this.#session, this.state] = [reply, "ready"];
      this.prepare();
    } else if (!reply || reply.needs || reply.flash.notice || hasFailed(reply.parts)) {
      // Whether a fit fails, or an action is refused, is for the server to say.
      this.#declined = this.#greetedWith?.work;
      this.#greetedWith = undefined;
      if (waited) this.#giveUp();
      else if (wanted) this.prepare();
    } else {
      clearTimeout(this.#timer);
      this.#timer = 0;
      if (wanted && !waited) this.prepare();
      else if (wanted && !this.follow()) this.#ends.decline();
      delete reply.parts.gallery;
      this.#ends.deliver(reply);
    }
    this.#ends.changed();
  }

  #giveUp() {
    clearTimeout(this.#timer);
    [this.#timer, this.#wanted, this.#declined] = [0, false, this.#ends.cue().work];
    this.#overdue = this.#asked;
    this.#ends.decline();
    this.#ends.changed();
  }
}

/** @type {(cue: Cue) => Hello} */
function greeting({ work, session }) {
  const pieces = Object.fromEntries(work.essential.map((key) => [key, work.pieces[key]]));
  // More data would need scikit-learn, for thumbnails that no gesture changes.
  return { root: work.root, pieces, session: { ...session, more_data: false } };
}

/** @param {Partial<Parts>} parts */
const hasFailed = ({ status0, status1 }) => Boolean(status0?.message || status1?.message);
