// Text that was typed, and that no server has taken yet. If its tab closes, the next one sends it.

import { WRITES } from "./constants.js";
import { PREFIX } from "./forgetting.js";

const UNSENT = `${PREFIX}unsent:`;

export class Unsent {
  #name = UNSENT + Math.random().toString(36).slice(2);

  /** @param {Logged[]} log */
  keep(log) {
    const texts = log.filter(({ op }) => WRITES.includes(op));
    try {
      if (texts.length) localStorage.setItem(this.#name, JSON.stringify(texts));
      else localStorage.removeItem(this.#name);
    } catch {
      // The tab's own storage reports that there is no room.
    }
  }

  /** @returns {Action[]} those that other tabs have left, which are now this one's to send */
  take() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(UNSENT));
      const actions = names.flatMap((name) => JSON.parse(localStorage[name]));
      for (const name of names) localStorage.removeItem(name);
      return actions;
    } catch {
      return [];
    }
  }
}
