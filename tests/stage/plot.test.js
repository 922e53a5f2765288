import assert from "node:assert/strict";
import { test } from "node:test";

import { Labels } from "../../assets/stage/plot/labels.js";
import { weightOf } from "../../assets/stage/plot/markers.js";

test("a label is not written over another", () => {
  const [labels, written] = [new Labels(), []];
  const pen = { textAlign: "center", fillText: (text) => written.push(text) };
  labels.write(pen, "p = 0.9", [100, 100], 11);
  labels.write(pen, "p = 0.85", [120, 105], 11);
  labels.write(pen, "p = 0.1", [100, 130], 11);
  assert.deepEqual(written, ["p = 0.9", "p = 0.1"]);
});

test("marks grow lighter as they grow many, and never vanish", () => {
  const weights = [3, 20, 60, 150, 20_000].map((count) => weightOf(Array(count)));
  assert.deepEqual(weights, weights.toSorted().reverse());
  assert.ok(weights[0] === 1 && weights[2] < 0.7 && weights[4] > 0.4);
});
