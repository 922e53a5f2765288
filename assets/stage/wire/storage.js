// Keeps the visitor's document (playground/state/saving.py) in the tab's session storage.
//
// Each entry of the browser's history has a record of its own, so Back finds the work that was
// there. Pieces are named by their content, so the records share them.

import { forgottenAt, PREFIX } from "./forgetting.js";

const MAX_RECORDS = 100;

/**
 * @typedef {object} Work
 * @property {string} root
 * @property {Record<string, string>} pieces
 * @property {string[]} essential - the pieces that more than undo depends on
 * @property {boolean} presenting
 * @property {string} query - as we last wrote it into the address
 * @property {Logged[]} log - the actions that the document does not include
 */
/** @typedef {Omit<Work, "pieces"> & { id: string, keys: string[], time: number }} Stored */

/** @returns {Work} */
export const noWork = () => ({
  root: "",
  pieces: {},
  essential: [],
  presenting: false,
  query: "",
  log: [],
});

export class Storage {
  #prefix = PREFIX;
  #id = `${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`;

  /**
   * This history entry's work. A new entry starts from a copy of the tab's latest.
   * @param {import("./address.js").Address} address
   * @returns {Work}
   */
  recall(address) {
    try {
      const records = this.#records();
      // The address of an entry from before Forget my work holds work too.
      const [visited, since] = [
        history.state?.wxb ? (history.state.time ?? 0) : null,
        forgottenAt(),
      ];
      const returned =
        arrival() === "back_forward" && !records.some((r) => r.query === address.query);
      if (since && (visited === null ? returned : visited < since)) address.query = "";
      const { query } = address;
      // A host page can rebuild our frame, history and all. Then only the address tells entries
      // apart. A reload that crosses a change of address loses both, and is of the latest work.
      const came = arrival();
      const own =
        records.find(({ id }) => id === history.state?.wxb) ??
        (came === "navigate" ? undefined : records.findLast((each) => each.query === query)) ??
        (came === "reload" ? records.at(-1) : undefined);
      this.#id = own?.id ?? this.#id;
      this.stamp();
      const record = own ?? records.at(-1);
      if (record) {
        const texts = record.keys.map((key) => [key, sessionStorage.getItem(this.#piece(key))]);
        const pieces = Object.fromEntries(texts.filter(([, text]) => text));
        // The address can lag behind the work, and a reload is no reason to go back to it.
        return {
          ...noWork(),
          ...record,
          pieces,
          query: came === "reload" ? query : record.query,
        };
      }
    } catch {
      // Storage can be forbidden, as in some frames. `keep` then reports it.
    }
    return noWork();
  }

  /** Marks this history entry as ours, and as visited now. */
  stamp() {
    history.replaceState({ ...history.state, wxb: this.#id, time: Date.now() }, "");
  }

  /**
   * When room runs out, undo histories go first, and then the oldest history entries.
   * @param {Work} work
   * @returns {boolean} whether there was room
   */
  keep({ pieces, ...work }) {
    const own = { ...work, id: this.#id, keys: Object.keys(pieces), time: Date.now() };
    const lean = (/** @type {Stored} */ record) => ({ ...record, keys: record.essential });
    try {
      const others = this.#records()
        .filter(({ id }) => id !== own.id)
        .slice(1 - MAX_RECORDS);
      const plans = [
        [...others, own],
        [...others.map(lean), own],
        ...[...others, own].map((_, dropped) => [...others.slice(dropped), own].map(lean)),
      ];
      return plans.some((records) => this.#write(records, pieces));
    } catch {
      return false;
    }
  }

  /**
   * Leaves the storage with these records and their pieces alone.
   * @param {Stored[]} records
   * @param {Record<string, string>} pieces - of the last record
   */
  #write(records, pieces) {
    const names = records.map(({ id }) => `${this.#prefix}record:${id}`);
    const needed = new Set([...names, ...records.flatMap(({ keys }) => keys.map(this.#piece))]);
    const stored = new Set(Object.keys(sessionStorage));
    for (const name of stored)
      if (name.startsWith(this.#prefix) && !needed.has(name)) sessionStorage.removeItem(name);
    try {
      for (const key of records.at(-1)?.keys ?? [])
        if (!stored.has(this.#piece(key))) sessionStorage.setItem(this.#piece(key), pieces[key]);
      records.forEach((record, at) => sessionStorage.setItem(names[at], JSON.stringify(record)));
      return true;
    } catch {
      return false;
    }
  }

  #piece = (/** @type {string} */ key) => `${this.#prefix}piece:${key}`;

  /** @returns {Stored[]} the latest last */
  #records() {
    return Object.keys(sessionStorage)
      .filter((name) => name.startsWith(`${this.#prefix}record:`))
      .map((name) => JSON.parse(sessionStorage[name]))
      .filter(({ time }) => time >= forgottenAt())
      .sort((a, b) => a.time - b.time);
  }
}

/** How the visitor came to the outermost page that we may look at. */
function arrival() {
  const page = window.frameElement ? window.parent : window;
  const [entry] = page.performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming} */ (entry)?.type;
}
