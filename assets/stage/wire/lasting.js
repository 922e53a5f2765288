// Keeps decks and progress (playground/state/lasting.py) after the tab is closed.
//
// Each entry is stored with its piece's key. A tab writes only the entries that it has changed, and
// takes in those whose key is not the one that it knows.

export class Lasting {
  #prefix = `wxb:${location.pathname}:lasting:`;
  #forgotten = `wxb:${location.pathname}:forgotten`;

  /**
   * @param {() => void} changed - by another tab
   * @param {() => void} forgotten - likewise
   */
  constructor(changed, forgotten) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#forgotten && newValue) forgotten();
      else if (key?.startsWith(this.#prefix) && newValue) changed();
    });
  }

  /**
   * @param {Record<string, string>} known - the key of each entry, as this tab last wrote it
   * @returns {Record<string, string>} the texts of the others
   */
  news(known) {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(this.#prefix));
      const entries = names.map((stored) => {
        const [key, text] = localStorage[stored].split(" ");
        return { name: stored.slice(this.#prefix.length), key, text };
      });
      const fresh = entries.filter(({ name, key, text }) => text && known[name] !== key);
      return Object.fromEntries(fresh.map(({ name, text }) => [name, text]));
    } catch {
      return {}; // storage can be forbidden, which `keep` reports
    }
  }

  /**
   * @param {Record<string, string>} known - brought up to date with what was written
   * @param {Record<string, string>} entries
   * @param {Record<string, string>} pieces
   * @returns {boolean} whether there was room for all
   */
  keep(known, entries, pieces) {
    let whole = true;
    for (const name of new Set([...Object.keys(known), ...Object.keys(entries)])) {
      const key = entries[name];
      if (key === known[name]) continue;
      try {
        if (key) localStorage.setItem(this.#prefix + name, `${key} ${pieces[key]}`);
        else localStorage.removeItem(this.#prefix + name);
        if (key) known[name] = key;
        else delete known[name];
      } catch {
        whole = false;
      }
    }
    return whole;
  }

  /** @param {boolean} announces - to the other tabs, which then forget too */
  forget(announces) {
    try {
      for (const storage of [localStorage, sessionStorage])
        for (const name of Object.keys(storage))
          if (name.startsWith(`wxb:${location.pathname}:`)) storage.removeItem(name);
      if (!announces) return;
      localStorage.setItem(this.#forgotten, "1");
      localStorage.removeItem(this.#forgotten);
    } catch {
      // Then nothing was kept.
    }
  }
}
