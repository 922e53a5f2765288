// The address, and the copy of the scene that this tab keeps for a reload or a lost server.

const SCENE_KEYS = ["s", "lesson", "step"];

/** @typedef {{ text: string, query: string, log: Action[] }} Kept */

export class Address {
  #key = `wxb:${location.pathname}`;
  #changed;

  /** @param {(search: string) => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {string} name */
  get(name) {
    return new URLSearchParams(location.search).get(name);
  }

  /** @param {string} name */
  has(name) {
    return ![null, "false", "0"].includes(this.get(name));
  }

  /** The part that names a scene or a step. */
  get query() {
    const entries = [...new URLSearchParams(location.search)];
    return new URLSearchParams(entries.filter(([name]) => SCENE_KEYS.includes(name))).toString();
  }

  set query(query) {
    const wanted = new URLSearchParams(query);
    this.set(Object.fromEntries(SCENE_KEYS.map((name) => [name, wanted.get(name)])));
  }

  /** Where others find this page. */
  get base() {
    return location.origin + location.pathname.replace(/~\/\+\/$/, "");
  }

  /**
   * In place, so that the browser's history does not fill up.
   * @param {Record<string, string | null>} changes
   */
  set(changes) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    if (url.href === location.href) return;
    try {
      history.replaceState(history.state, "", url);
      this.#changed(url.search);
    } catch {
      // Safari allows only so many changes in a row. The next one catches up.
    }
  }

  /** @returns {Kept} */
  recall() {
    const nothing = { text: "", query: "", log: [] };
    try {
      return JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? nothing;
    } catch {
      return nothing; // storage can be forbidden, as in some frames
    }
  }

  /**
   * @param {Kept} kept
   * @returns {boolean} whether there was room
   */
  keep(kept) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(kept));
      return true;
    } catch {
      return false;
    }
  }
}
