// Records in IndexedDB. The index is a store of its own, so that a visit reads no text it does not need.

const STORES = ["index", "texts"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Where storage is forbidden or full, a read finds nothing and a write returns false.
 * @param {string} name
 * @param {() => void} written
 * @returns {RecordStore}
 */
export function recordDatabase(name, written) {
  const open = async () => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () =>
      STORES.forEach((store) => request.result.createObjectStore(store));
    return resultOf(request);
  };
  const database = open();
  database.catch(() => {});

  /** @type {(store: string, ask: (store: IDBObjectStore) => IDBRequest) => Promise<any>} */
  const read = (store, ask) =>
    database.then((db) => resultOf(ask(db.transaction(store).objectStore(store)))).catch(() => {});

  /** @param {(index: IDBObjectStore, texts: IDBObjectStore) => void} edit */
  async function change(edit) {
    try {
      const transaction = (await database).transaction(STORES, "readwrite");
      edit(transaction.objectStore("index"), transaction.objectStore("texts"));
      transaction.commit(); // at once, as the tab may be about to close
      await new Promise((oncomplete, onabort) =>
        Object.assign(transaction, { oncomplete, onabort }),
      );
      written();
      return true;
    } catch {
      return false;
    }
  }

  return {
    index: async () => (await read("index", (store) => store.getAll())) ?? [],
    text: (key) => read("texts", (store) => store.get(key)),
    write: (changes, time) =>
      change((index, texts) => {
        for (const [key, record] of Object.entries(changes)) {
          if (record) {
            index.put({ name: key, stamp: record.stamp, summary: record.summary, time }, key);
            texts.put(record.text, key);
          } else for (const store of [index, texts]) store.delete(key);
        }
      }),
    clear: () => change((...stores) => stores.forEach((store) => store.clear())),
  };
}
