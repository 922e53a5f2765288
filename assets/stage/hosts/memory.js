// An address and a storage in memory, for a stage that is a guest on someone else's page.

/** @returns {KeyValues} */
function keyValues() {
  const all = new Map();
  return {
    keys: (start) => [...all.keys()].filter((key) => key.startsWith(start)),
    get: (key) => all.get(key) ?? null,
    set: (key, text) => Boolean(all.set(key, text)),
    remove: (key) => all.delete(key),
  };
}

/** @returns {RecordStore} */
function recordStore() {
  const all = new Map();
  return {
    index: async () => [...all.values()],
    text: async (name) => all.get(name)?.text,
    async write(changes, time) {
      for (const [name, record] of Object.entries(changes))
        if (record) all.set(name, { ...record, name, time });
        else all.delete(name);
      return true;
    },
    clear: () => all.clear(),
  };
}

/** @returns {Pick<Host, "address" | "storage">} */
export function inMemory(search = "") {
  return {
    address: { base: "", search },
    storage: {
      tab: keyValues(),
      shared: keyValues(),
      hints: keyValues(),
      records: recordStore(),
      arrival: "navigate",
      entry: null,
      markEntry() {},
      listen() {},
    },
  };
}
