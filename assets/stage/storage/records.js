// The records that outlast the tab (playground/state/records.py). The engine gets their index, and
// asks for the texts that it needs. A record that cannot be written stays in memory, and is tried
// again with the next write.

import { forgottenAt } from "./forgetting.js";

const FORMAT_2 = "lasting:";
const MOST_AT_ONCE = 4_000_000; // characters of texts in one request, unless the first is longer

/** @typedef {Saved["records"]} Changes */
/** @typedef {NonNullable<StageRequest["index"]>} Index */

export class Records {
  /** @type {Index} - as it was last read, with the changes since */
  known = {};
  /** @type {string[]} - the names whose texts the server has asked for */
  needs = [];
  serverIsOutdated = false; // its index lacks what another tab has written
  failed = false; // the last write was refused
  /** @type {Changes} */
  #unwritten = {};
  #host;

  /** @param {HostStorage} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * What the next request must carry, or null if nothing need be read for it.
   * @param {boolean} greeting
   * @param {boolean} settled - no gesture is under way, so there is time to read the index
   */
  forRequest(greeting, settled) {
    const indexed = greeting || (this.serverIsOutdated && settled);
    if (!indexed && !this.needs.length) return null;
    if (indexed) this.serverIsOutdated = false;
    const read = async () => ({
      index: indexed ? await this.#index() : undefined,
      records: await this.#texts(this.needs, MOST_AT_ONCE),
    });
    return read();
  }

  /** @returns {Promise<[string, NonNullable<Changes[string]>][]>} */
  async all() {
    const index = await this.#index();
    const texts = await this.#texts(Object.keys(index), Infinity);
    return Object.entries(index).map(([name, [stamp, summary]]) => [
      name,
      { stamp, summary, text: texts[name] ?? "" },
    ]);
  }

  /** @param {Changes} changes - null deletes a record */
  async write(changes) {
    const batch = { ...Object.assign(this.#unwritten, changes) };
    this.#note(changes);
    if (!Object.keys(batch).length) return;
    this.failed = !(await this.#host.records.write(batch, Date.now()));
    for (const name of this.failed ? [] : Object.keys(batch))
      if (this.#unwritten[name] === batch[name]) delete this.#unwritten[name];
  }

  clearMemory() {
    [this.known, this.#unwritten, this.needs] = [{}, {}, []];
  }

  async #index() {
    await this.#adoptFormat2();
    const stored = await this.#host.records.index();
    const since = forgottenAt(this.#host);
    this.known = Object.fromEntries(
      stored
        .filter(({ time }) => time >= since)
        .map(({ name, stamp, summary }) => [name, [stamp, summary]]),
    );
    this.#note(this.#unwritten);
    return this.known;
  }

  /** @param {Changes} changes */
  #note(changes) {
    for (const [name, record] of Object.entries(changes))
      if (record) this.known[name] = [record.stamp, record.summary];
      else delete this.known[name];
  }

  /**
   * @param {string[]} names
   * @param {number} most - characters; the engine asks again for the texts that did not fit
   */
  async #texts(names, most) {
    /** @type {Record<string, string | null>} */
    const found = {};
    let size = 0;
    for (const name of names) {
      const { records } = this.#host;
      const text = name in this.#unwritten ? this.#unwritten[name]?.text : await records.text(name);
      if (size && size + (text?.length ?? 0) > most) break;
      [found[name], size] = [text ?? null, size + (text?.length ?? 0)];
    }
    return found;
  }

  /** Format 2 kept its entries in localStorage. They move here, and the engine upgrades them. */
  async #adoptFormat2() {
    const { shared } = this.#host;
    const keys = shared.keys(FORMAT_2);
    if (!keys.length) return;
    const entries = keys.map((key) => {
      const [stamp, text] = (shared.get(key) ?? "").split(" ");
      return [key.replace(FORMAT_2, "format-2/"), { stamp, summary: "", text }];
    });
    await this.write(Object.fromEntries(entries));
    if (!this.failed) keys.forEach(shared.remove);
  }
}
