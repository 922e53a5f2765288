// Keeps the visitor's document for as long as the tab lives.
//
// Each entry of the browser's history has a snapshot of its own, so Back finds the work that was
// there. Pieces are named by their content, so the snapshots share them.

import { forgottenAt } from "./forgetting.js";

const MAX_SNAPSHOTS = 100;
const [SNAPSHOT, PIECE] = ["record:", "piece:"];

/**
 * @typedef {object} Work
 * @property {string} root
 * @property {Record<string, string>} pieces
 * @property {string[]} essential - the pieces that are needed even without an undo history
 * @property {boolean} presenting
 * @property {string} query - as we last wrote it into the address
 * @property {Logged[]} log - the actions that the document does not include
 */
/** @typedef {Omit<Work, "pieces"> & { id: string, keys: string[], time: number }} Snapshot */

/** @returns {Work} */
export const noWork = () => ({
  root: "",
  pieces: {},
  essential: [],
  presenting: false,
  query: "",
  log: [],
});

export class TabStorage {
  #id = `${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`;
  #host;

  /** @param {HostStorage} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * Whether Back has led to an address from before "Forget my work". Such an address holds work too.
   * @param {string} query
   */
  holdsForgottenWork(query) {
    const [{ entry, arrival }, since] = [this.#host, forgottenAt(this.#host)];
    if (!since || entry) return Boolean(entry && entry.time < since);
    return arrival === "back_forward" && !this.#snapshots().some((each) => each.query === query);
  }

  /**
   * The work of this history entry. A new entry starts from a copy of the tab's latest.
   * @param {string} query
   * @returns {Work}
   */
  recall(query) {
    const [{ entry, arrival, tab }, snapshots] = [this.#host, this.#snapshots()];
    // An outer page can rebuild our frame and so lose the entry's id. The address then tells the
    // entries apart. If a reload has crossed a change of address too, the latest work is meant.
    const own =
      snapshots.find(({ id }) => id === entry?.id) ??
      (arrival === "navigate" ? undefined : snapshots.findLast((each) => each.query === query)) ??
      (arrival === "reload" ? snapshots.at(-1) : undefined);
    this.#host.markEntry((this.#id = own?.id ?? this.#id));
    const snapshot = own ?? snapshots.at(-1);
    if (!snapshot) return noWork();
    const texts = snapshot.keys.map((key) => [key, tab.get(PIECE + key)]);
    const pieces = Object.fromEntries(texts.filter(([, text]) => text));
    // The address can lag behind the work, so after a reload it is not opened as a new link.
    return { ...noWork(), ...snapshot, pieces, ...(arrival === "reload" && { query }) };
  }

  /**
   * When room runs out, undo histories are dropped first, and then the oldest history entries.
   * @param {Work} work
   * @returns {boolean} whether there was room
   */
  store({ pieces, ...work }) {
    const own = { ...work, id: this.#id, keys: Object.keys(pieces), time: Date.now() };
    const withoutUndo = (/** @type {Snapshot} */ each) => ({ ...each, keys: each.essential });
    const others = this.#snapshots()
      .filter(({ id }) => id !== own.id)
      .slice(1 - MAX_SNAPSHOTS);
    const plans = [
      [...others, own],
      [...others.map(withoutUndo), own],
      ...[...others, own].map((_, dropped) => [...others.slice(dropped), own].map(withoutUndo)),
    ];
    return plans.some((snapshots) => this.#write(snapshots, pieces));
  }

  clear() {
    this.#write([], {});
    this.#host.markEntry(this.#id);
  }

  /**
   * Leaves only these snapshots and their pieces in the storage.
   * @param {Snapshot[]} snapshots
   * @param {Record<string, string>} pieces - of the last snapshot
   */
  #write(snapshots, pieces) {
    const { tab } = this.#host;
    const stored = new Set(tab.keys(""));
    const needed = new Set(
      snapshots.flatMap(({ id, keys }) => [SNAPSHOT + id, ...keys.map((key) => PIECE + key)]),
    );
    for (const key of stored) if (!needed.has(key)) tab.remove(key);
    const missing = snapshots.at(-1)?.keys.filter((key) => !stored.has(PIECE + key)) ?? [];
    return (
      missing.every((key) => tab.set(PIECE + key, pieces[key])) &&
      snapshots.every((each) => tab.set(SNAPSHOT + each.id, JSON.stringify(each)))
    );
  }

  /** @returns {Snapshot[]} the latest last */
  #snapshots() {
    const [{ tab }, since] = [this.#host, forgottenAt(this.#host)];
    return tab
      .keys(SNAPSHOT)
      .map((key) => JSON.parse(tab.get(key) ?? "{}"))
      .filter(({ time }) => time >= since)
      .sort((a, b) => a.time - b.time);
  }
}
