// Keeps one request to the server in flight. It repeats a request that gets no reply, and polls
// while the server has work under way, or the visitor is in a room.

const PATIENCE_MS = 2000;
const SLOW_BYTES_PER_MS = 100;
const POLL_MS = { first: 30, last: 400 };

/** @typedef {Pick<StageRequest, "index" | "records">} Read */

/**
 * @typedef {object} Ends
 * @property {(request: string) => void} post
 * @property {(greeting: boolean) => Promise<Read> | null} read - from storage, for the next request
 * @property {(greeting: boolean) => Omit<StageRequest, "session" | "serial" | "seen">} compose
 * @property {(milliseconds: number | null) => void} finished - null after a greeting
 * @property {() => void} overdue
 */

export class Connection {
  /** Requests in a row that got no reply. */
  misses = 0;
  #session = "";
  #greeted = false;
  #greetings = 0;
  #serial = Date.now(); // so that it also rises across a reload
  #seen = 0;
  /** @type {"idle" | "reading" | "posted" | "polling"} */
  #state = "idle";
  #wanted = false;
  #timer = 0;
  #pollDelay = POLL_MS.first;
  /** @type {number | null} */
  #postedAt = null;
  #ends;

  /** @param {Ends} ends */
  constructor(ends) {
    this.#ends = ends;
  }

  get idle() {
    return this.#greeted && this.#state === "idle" && !this.#wanted;
  }

  /** Posts a request now, or as soon as the one in flight is answered. */
  ask() {
    this.#wanted = true;
    if (this.#session && ["idle", "polling"].includes(this.#state)) this.#post();
  }

  /** After a new action, whose result may be ready soon. */
  pollSoon() {
    this.#pollDelay = POLL_MS.first;
  }

  /** Sends all the work again, and ignores the replies to earlier requests. */
  greet() {
    [this.#greeted, this.#seen] = [false, this.#serial];
    this.#greetings++;
    if (this.#session) this.#post();
  }

  /**
   * Whether the reply is a new one from the session that we know. Another session is greeted.
   * @param {Reply} reply
   */
  accept({ session, serial }) {
    if (session !== this.#session) {
      this.#session = session;
      this.greet();
      return false;
    }
    if (serial <= this.#seen) return false;
    [this.#seen, this.#greeted, this.misses] = [serial, true, 0];
    return true;
  }

  /** @param {Reply} reply */
  isLatest({ serial }) {
    return serial === this.#serial;
  }

  /** @param {Reply} reply - one that was accepted and has been stored */
  proceed(reply) {
    this.#wanted ||= Boolean(reply.needs);
    if (!this.isLatest(reply) || this.#state === "reading") return;
    clearTimeout(this.#timer);
    if (!reply.busy) this.#ends.finished(this.#postedAt && performance.now() - this.#postedAt);
    this.#state = reply.busy ? "polling" : "idle";
    if (this.#wanted) this.#post();
    else if (reply.busy) {
      this.#timer = setTimeout(() => this.ask(), this.#pollDelay);
      this.#pollDelay = Math.min(POLL_MS.last, this.#pollDelay * 1.15);
    } else if (reply.watch) this.#timer = setTimeout(() => this.#post(true), reply.watch);
  }

  /** @param {boolean} watching - it only asks whether the room has news */
  async #post(watching = false) {
    if (this.#state === "reading") return;
    const greetings = this.#greetings;
    const reading = this.#ends.read(!this.#greeted);
    this.#state = "reading";
    const read = reading && (await reading);
    this.#state = "posted";
    // While the storage was read, the work may have been forgotten or the server replaced.
    if (greetings !== this.#greetings) return void this.#post();
    const bare = watching && !this.#wanted ? { watching } : {};
    this.#wanted = false;
    const fields = { ...this.#ends.compose(!this.#greeted), ...read, ...bare };
    const ids = { session: this.#session, serial: ++this.#serial, seen: this.#seen };
    const request = JSON.stringify({ ...ids, ...fields });
    this.#postedAt = this.#greeted ? performance.now() : null;
    clearTimeout(this.#timer);
    const patience = PATIENCE_MS + request.length / SLOW_BYTES_PER_MS;
    this.#timer = setTimeout(() => (this.misses++, this.#ends.overdue(), this.#post()), patience);
    this.#ends.post(request);
  }
}
