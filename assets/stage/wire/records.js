// Keeps the records that outlast the tab (playground/state/records.py) in IndexedDB.
//
// Their index is a store of its own, so that a visit reads no text until the engine needs it.
// A record that cannot be written stays in memory, and is tried again with the next write.

import { forgottenAt, PREFIX } from "./forgetting.js";

const STORES = ["index", "texts"];
const FORMAT_2 = `${PREFIX}lasting:`;
const MOST_AT_ONCE = 4_000_000; // characters of texts in one request, unless the first is longer

/** @typedef {Saved["records"]} Changes */
/** @typedef {NonNullable<StageRequest["index"]>} Index */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Records {
  /** @type {Index} - as it was last read, with the changes since */
  known = {};
  failed = false; // the last write did
  /** @type {Changes} */
  #unwritten = {};
  #tabs = new BroadcastChannel(PREFIX);
  #database = this.#open();

  /** @param {() => void} changed - by another tab */
  constructor(changed) {
    this.#tabs.onmessage = changed;
  }

  /** @returns {Promise<IDBDatabase | undefined>} nothing where storage is forbidden */
  async #open() {
    try {
      const request = indexedDB.open(PREFIX);
      request.onupgradeneeded = () =>
        STORES.forEach((name) => request.result.createObjectStore(name));
      return await resultOf(request);
    } catch {
      return undefined;
    }
  }

  /** @type {<T>(store: string, ask: (store: IDBObjectStore) => Promise<T>) => Promise<T | undefined>} */
  async #read(name, ask) {
    try {
      const database = await this.#database;
      return database && (await ask(database.transaction(name).objectStore(name)));
    } catch {
      return undefined;
    }
  }

  /** @returns {Promise<Index>} */
  async index() {
    await this.#adoptFormat2();
    const stored = (await this.#read("index", (store) => resultOf(store.getAll()))) ?? [];
    const since = forgottenAt();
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
   * As many as suit one request. The engine asks again for the others.
   * @param {string[]} names
   * @param {number} most
   */
  async texts(names, most = MOST_AT_ONCE) {
    /** @type {Record<string, string | null>} */
    const found = {};
    let size = 0;
    for (const name of names) {
      const stored = () => this.#read("texts", (store) => resultOf(store.get(name)));
      const text = name in this.#unwritten ? this.#unwritten[name]?.text : await stored();
      if (size && size + (text?.length ?? 0) > most) break;
      [found[name], size] = [text ?? null, size + (text?.length ?? 0)];
    }
    return found;
  }

  /** @returns {Promise<[string, NonNullable<Changes[string]>][]>} */
  async all() {
    const index = await this.index();
    const texts = await this.texts(Object.keys(index), Infinity);
    return Object.entries(index).map(([name, [stamp, summary]]) => [
      name,
      { stamp, summary, text: texts[name] ?? "" },
    ]);
  }

  /** @param {Changes} changes */
  async write(changes) {
    const [time, batch] = [Date.now(), { ...Object.assign(this.#unwritten, changes) }];
    this.#note(changes);
    if (!Object.keys(batch).length) return;
    const written = await this.#change((index, texts) => {
      for (const [name, record] of Object.entries(batch)) {
        if (record) index.put({ name, stamp: record.stamp, summary: record.summary, time }, name);
        if (record) texts.put(record.text, name);
        else for (const store of [index, texts]) store.delete(name);
      }
    });
    this.failed = !written;
    for (const name of written ? Object.keys(batch) : [])
      if (this.#unwritten[name] === batch[name]) delete this.#unwritten[name];
  }

  /** @type {(change: (index: IDBObjectStore, texts: IDBObjectStore) => void) => Promise<boolean>} */
  async #change(change) {
    try {
      const transaction = (await this.#database)?.transaction(STORES, "readwrite");
      if (!transaction) return false;
      change(transaction.objectStore("index"), transaction.objectStore("texts"));
      transaction.commit(); // at once, as the tab may be about to close
      await new Promise((done, fail) =>
        Object.assign(transaction, { oncomplete: done, onabort: fail }),
      );
      this.#tabs.postMessage(null);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {boolean} everywhere - and not only in this tab's memory */
  forget(everywhere) {
    [this.known, this.#unwritten] = [{}, {}];
    if (everywhere) this.#change((...stores) => stores.forEach((store) => store.clear()));
  }

  /** Format 2 kept its entries in localStorage. The engine turns them into records of today. */
  async #adoptFormat2() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(FORMAT_2));
      if (!names.length) return;
      const entries = names.map((name) => {
        const [stamp, text] = localStorage[name].split(" ");
        return [name.replace(FORMAT_2, "format-2/"), { stamp, summary: "", text }];
      });
      await this.write(Object.fromEntries(entries));
      for (const name of this.failed ? [] : names) localStorage.removeItem(name);
    } catch {
      // Storage is forbidden, so there are none.
    }
  }
}
