import assert from "node:assert/strict";
import { test } from "node:test";

import { inMemory } from "../../assets/stage/hosts/memory.js";
import { Records } from "../../assets/stage/storage/records.js";
import { noWork, TabStorage } from "../../assets/stage/storage/tab.js";

const work = (root, pieces) => ({ ...noWork(), root, query: root, pieces, essential: [root] });

function withRoomFor(count) {
  const { storage } = inMemory();
  const { set, keys } = storage.tab;
  storage.tab.set = (key, text) =>
    !(key.startsWith("piece:") && keys("piece:").length >= count) && set(key, text);
  return storage;
}

test("Back finds the work of its own history entry", () => {
  const { storage } = inMemory();
  for (const name of "ab") new TabStorage(storage).store(work(name, { [name]: name }));
  const back = new TabStorage({ ...storage, arrival: "back_forward" });
  assert.deepEqual(back.recall("a").pieces, { a: "a" });
});

test("when room runs out, undo goes first, then the older entry, and then it says so", () => {
  const kept = (room) => {
    const storage = withRoomFor(room);
    new TabStorage(storage).store(work("a", { a: "1", undoA: "2" }));
    const fits = new TabStorage(storage).store(work("b", { b: "3", undoB: "4" }));
    return fits && storage.tab.keys("piece:").join(" ").replaceAll("piece:", "");
  };
  assert.deepEqual([4, 3, 2, 1, 0].map(kept), ["a undoA b undoB", "a b undoB", "a b", "b", false]);
});

test("a record that is refused stays readable, and goes with the next write", async () => {
  const { storage } = inMemory();
  const [records, { write }] = [new Records(storage), storage.records];
  const deck = { stamp: "1", summary: "", text: "kept" };
  storage.records.write = async () => false;
  await records.write({ deck });
  assert.deepEqual([records.failed, await records.all()], [true, [["deck", deck]]]);
  storage.records.write = write;
  await records.write({});
  assert.deepEqual([records.failed, await storage.records.text("deck")], [false, "kept"]);
});
