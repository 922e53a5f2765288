// Typed text that no server has taken yet. If its tab closes, the next tab sends it.

import { WRITES } from "../constants.js";

const UNSENT = "unsent:";

export class Unsent {
  #key = UNSENT + Math.random().toString(36).slice(2);
  #shared;

  /** @param {KeyValues} shared */
  constructor(shared) {
    this.#shared = shared;
  }

  /** @param {Action} action */
  static covers({ op }) {
    return WRITES.includes(op);
  }

  /** @param {Logged[]} log */
  store(log) {
    const texts = log.filter(Unsent.covers);
    if (texts.length) this.#shared.set(this.#key, JSON.stringify(texts));
    else this.#shared.remove(this.#key);
  }

  /** @returns {Action[]} those that other tabs have left, which this tab must now send */
  take() {
    const keys = this.#shared.keys(UNSENT);
    const actions = keys.flatMap((key) => JSON.parse(this.#shared.get(key) ?? "[]"));
    keys.forEach(this.#shared.remove);
    return actions;
  }
}
