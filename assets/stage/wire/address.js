// The query of the address. playground/state/address.py writes the keys that say what is on screen.

/** @param {string} name */
const namesTheWork = (name) => /^(s|lesson|deck|answer|room|step|guess|view|view\..+)$/.test(name);

export class Address {
  #host;

  /** @param {HostAddress} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {string} name */
  get(name) {
    return new URLSearchParams(this.#host.search).get(name);
  }

  /** @param {string} name */
  has(name) {
    return ![null, "false", "0"].includes(this.get(name));
  }

  /** The part that names a scene, a step or a view. */
  get query() {
    const entries = [...new URLSearchParams(this.#host.search)];
    return new URLSearchParams(entries.filter(([name]) => namesTheWork(name))).toString();
  }

  set query(query) {
    const outdated = [...new URLSearchParams(this.query).keys()].map((name) => [name, null]);
    this.set(Object.fromEntries([...outdated, ...new URLSearchParams(query)]));
  }

  /** @param {Record<string, string | null>} changes - null removes a key */
  set(changes) {
    const keys = new URLSearchParams(this.#host.search);
    const before = keys.toString();
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) keys.delete(name);
      else keys.set(name, value);
    }
    if (keys.toString() !== before) this.#host.search = keys.toString();
  }
}
