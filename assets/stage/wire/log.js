// The numbered actions that the saved document does not include yet.

import { MERGES } from "../constants.js";

export class ActionLog {
  /** @type {Logged[]} */
  actions;
  /** The number of the last action that the server has done. */
  acknowledged = 0;
  /** @type {string | undefined} - actions with the same gesture are undone together */
  gesture;
  #count;

  /** @param {Logged[]} actions */
  constructor(actions = []) {
    this.actions = actions;
    this.#count = actions.at(-1)?.n ?? 0;
  }

  get pending() {
    return this.actions.filter(({ n }) => n > this.acknowledged);
  }

  /** An uploaded file would not fit in the storage, and the visitor still has it. */
  get storable() {
    return this.actions.filter(({ op }) => op !== "upload");
  }

  beginGesture() {
    this.gesture = `${Date.now()}.${this.#count}`;
  }

  /**
   * Within a gesture, a move or a slider's value replaces the one before.
   * @param {Action} action
   * @returns {number} its number
   */
  add(action) {
    const last = this.actions.at(-1);
    const repeats = this.gesture && last?.gesture === this.gesture && last.op === action.op;
    if (repeats && MERGES.includes(action.op)) this.actions.pop();
    if (action.op === "upload" && !action.part && action.use === "open") this.#dropPreview();
    this.actions.push({ ...action, n: ++this.#count, gesture: this.gesture });
    return this.#count;
  }

  /** A new file replaces one that was previewed and never opened. */
  #dropPreview() {
    const opened = this.actions.findLastIndex(({ op }) => op === "open_upload");
    this.actions = this.actions.filter(({ op }, at) => at <= opened || !op.startsWith("upload"));
  }
}
