import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { Tab } from "./tab.js";

const ADD = { op: "add", xy: [[1, 1]], label: 1, id: 1000 };
const OVERDUE_MS = 3000;

beforeEach(({ mock }) => mock.timers.enable({ apis: ["setTimeout"] }));

test("an edit and its undo are drawn before any reply", async () => {
  const { stage } = await Tab.open();
  stage.send(ADD);
  assert.equal(stage.points.length, 71);
  stage.send({ op: "undo" });
  assert.equal(stage.points.length, 70);
});

test("one request is in flight, and a drag's moves merge into one step to undo", async () => {
  const tab = await Tab.open();
  const [{ stage, outbox }, { x }] = [tab, tab.stage.points[0]];
  stage.channel.begin();
  for (const to of [1, 2, 3, 4]) stage.send({ op: "move", id: 0, xy: [to, 0] });
  stage.channel.end();
  assert.equal(outbox.length, 1);
  await tab.settle();
  assert.deepEqual(
    tab.posted.at(-1).actions.map(({ xy }) => xy),
    [[4, 0]],
  );
  await tab.do({ op: "undo" });
  assert.equal(stage.points[0].x, x);
});

for (const lost of ["request", "reply"])
  test(`after a lost ${lost} the action is done once`, async ({ mock }) => {
    const tab = await Tab.open();
    tab.stage.send(ADD);
    if (lost === "request") tab.outbox.length = 0;
    else await tab.carry();
    mock.timers.tick(OVERDUE_MS);
    await tab.settle();
    assert.deepEqual([tab.count, tab.stage.points.length, tab.stage.channel.idle], [71, 71, true]);
    assert.equal((await tab.reload()).count, 71);
  });

test("offline, an undo that cannot be shown is refused, and edits wait", async ({ mock }) => {
  const tab = await Tab.open();
  await tab.do({ op: "dataset", value: "moons", settings: { size: 40 } });
  tab.stage.send({ op: "select", id: 0 });
  while (!tab.stage.local.offline) {
    mock.timers.tick(OVERDUE_MS);
    await tab.carry();
  }
  tab.stage.send({ op: "undo" });
  assert.equal(tab.stage.local.notice.text, tab.stage.word("needs_connection"));
  tab.stage.send(ADD);
  await tab.replaceServer();
  assert.deepEqual([tab.count, tab.stage.local.offline], [41, false]);
});

test("a reload keeps unanswered edits and the undo history", async () => {
  const tab = await Tab.open();
  await tab.do(ADD);
  tab.stage.send({ op: "erase", ids: [0, 1, 2] });
  const again = await tab.reload();
  assert.equal(again.count, 68);
  await again.do({ op: "undo" }, { op: "undo" });
  assert.equal(again.count, 70);
});

test("a file travels one part at a time, and is never stored", async () => {
  const tab = await Tab.open();
  const parts = ["x,y,label\n1,2,0\n", "3,4,1\n"].map(btoa);
  const upload = { op: "upload", name: "a.csv", use: "open" };
  tab.stage.send({ op: "dialog", value: "open" });
  await tab.do(...parts.map((data, part) => ({ ...upload, data, part, more: !part })));
  assert.deepEqual(
    tab.posted.slice(-2).map(({ actions }) => actions.map(({ part }) => part)),
    [[0], [1]],
  );
  assert.equal(tab.stage.parts.dialog.file, "a.csv");
  assert.equal((await tab.reload()).stage.parts.dialog, null);
});

test("another tab hears of a deck, and reads its text only when it needs it", async () => {
  const tab = await Tab.open();
  const other = await tab.sibling();
  await tab.do({ op: "deck_add" });
  other.changed(false);
  await other.settle();
  assert.ok(other.stage.parts.hasDeck);
  assert.ok(other.posted.every(({ records }) => !Object.keys(records ?? {}).length));
  await other.do({ op: "dialog", value: "deck" });
  assert.equal(other.stage.parts.dialog.slides.length, 1);
});

test("typed text that no server has taken is sent by the next tab", async () => {
  const tab = await Tab.open();
  await tab.do({ op: "deck_add" });
  tab.stage.send({ op: "deck_name", value: "Week 6" });
  const next = await tab.sibling();
  await next.do({ op: "dialog", value: "deck" });
  assert.match(JSON.stringify(next.stage.parts.dialog), /Week 6/);
});

test("forgetting reaches a tab that hears no event, and a reply that is on its way", async () => {
  const tab = await Tab.open();
  const other = await tab.sibling();
  await other.do(ADD, { op: "deck_add" });
  other.stage.send(ADD);
  const late = await other.carry();
  tab.stage.work.forget();
  other.stage.channel.receive(late);
  await other.settle();
  assert.deepEqual([other.count, other.stage.parts.hasDeck], [70, false]);
  assert.equal(other.host.address.search, "");
});
