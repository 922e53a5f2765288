// The address. playground/state/address.py writes the part of it that says what is on the screen.

/** @param {string} name */
const isOurs = (name) => /^(s|lesson|deck|answer|step|guess|view|view\..+)$/.test(name);

export class Address {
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

  /** The part that names a scene, a step or a view. */
  get query() {
    const entries = [...new URLSearchParams(location.search)];
    return new URLSearchParams(entries.filter(([name]) => isOurs(name))).toString();
  }

  set query(query) {
    const outdated = [...new URLSearchParams(this.query).keys()].map((name) => [name, null]);
    this.set(Object.fromEntries([...outdated, ...new URLSearchParams(query)]));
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
}
