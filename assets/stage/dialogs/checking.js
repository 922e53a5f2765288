// Check homework: where the answers go in, and the table that comes out.

import { download, fill, h, write } from "../dom.js";
import { picture } from "./cover.js";
import { MAX_UNPACKED } from "../wire/constants.js";

/** @typedef {import("../stage.js").Stage} Stage */

const LARGE = 50_000; // characters; such files go one at a time, since a request has a limit
const COLUMNS = ["name", "step", "work", "goal", "figures", "answer"];

/**
 * @param {Stage} stage
 * @param {Iterable<File>} files
 * @param {(text: string, name: string) => Action} action
 */
async function sendFiles(stage, files, action) {
  // One byte past the limit is enough to be refused.
  for (const file of [...files]) {
    const text = await file.slice(0, MAX_UNPACKED + 1).text();
    const answered = new Promise((done) => stage.send(action(text, file.name), () => done(0)));
    if (text.length > LARGE) await answered;
  }
}

/** @type {(text: string, name: string) => Action} */
const asAnswers = (text, name) => ({ op: "answers", text, name });

/** @type {(stage: Stage, key: string, action: typeof asAnswers) => HTMLElement[]} */
function chooser(stage, key, action) {
  const input = h("input", { type: "file", hidden: true, "data-testid": key });
  input.multiple = action === asAnswers;
  input.addEventListener("change", () => {
    sendFiles(stage, input.files ?? [], action);
    input.value = "";
  });
  return [h("button", { onclick: () => input.click() }, stage.word(key)), input];
}

/** @type {(stage: Stage, row: MarkRow) => HTMLElement} */
function markRow(stage, { name, step, cover, met, remark, written, send }) {
  const opens = {
    "aria-label": stage.word("open_work", { name }),
    onclick: () => send && stage.send(send),
  };
  const verdict =
    met === null ? "–" : met ? `✓ ${stage.word("met")}` : `✗ ${stage.word("not_met")}`;
  return h(
    "tr",
    { "data-met": String(met) },
    h("th", { scope: "row" }, name),
    h("td", {}, step),
    h("td", {}, send && h("button", opens, picture(stage, cover, 130))),
    h("td", { class: "met" }, verdict),
    h("td", {}, remark),
    h("td", { class: "written" }, written),
  );
}

/** @param {Tally} vote */
function tally({ step, question, options }) {
  const total = options.reduce((sum, [, count]) => sum + count, 0);
  const lines = options.flatMap(([text, count, right]) => [
    h("span", {}, right ? `✓ ${text}` : text),
    h("progress", { value: String(count / total), "aria-hidden": true }),
    h("b", {}, String(count)),
  ]);
  return h(
    "div",
    { class: "vote" },
    h("p", {}, h("b", {}, step), " ", question),
    h("div", {}, ...lines),
  );
}

/**
 * @param {Stage} stage
 * @returns {import("./dialogs.js").Body}
 */
export function checking(stage) {
  const label = stage.word("paste_answers");
  const box = h("textarea", {
    placeholder: label,
    "aria-label": label,
    rows: "3",
    "data-testid": "answers",
  });
  function add() {
    const text = box.value;
    // What was refused stays in the box.
    const clear = () =>
      queueMicrotask(() => stage.local.notice || box.value !== text || (box.value = ""));
    if (text.trim()) stage.send(asAnswers(text, ""), clear);
  }
  box.addEventListener("paste", () => setTimeout(add));
  const save = h("button", { "data-key": "grade-book" }, stage.word("grade_book"));
  const [progress, summary] = [
    h("progress", { "aria-label": stage.word("working") }),
    h("p", { role: "status" }),
  ];
  const results = h("div", { class: "results" });
  const element = h(
    "div",
    { class: "checking", ondragover: (/** @type {DragEvent} */ event) => event.preventDefault() },
    box,
    h(
      "div",
      { class: "controls" },
      h("button", { "data-key": "add-answers", onclick: add }, stage.word("add_answers")),
      ...chooser(stage, "answer_files", asAnswers),
      ...chooser(stage, "deck_file", (text) => ({ op: "check_against", text })),
      save,
    ),
    summary,
    progress,
    results,
  );
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    sendFiles(stage, event.dataTransfer.files, asAnswers);
  });
  return {
    element,
    show({ marks = [], votes = [], csv, ...dialog }) {
      write(summary, dialog.summary ?? "");
      progress.hidden = dialog.progress === undefined;
      progress.value = dialog.progress ?? 0;
      save.disabled = !csv;
      save.onclick = () => download("grade book.csv", new Blob([csv ?? ""]));
      const head = COLUMNS.map((key) => h("th", { scope: "col" }, stage.word(`column_${key}`)));
      const rows = h("tbody", {}, ...marks.map((row) => markRow(stage, row)));
      const table = h(
        "table",
        { "data-testid": "marks" },
        h("thead", {}, h("tr", {}, ...head)),
        rows,
      );
      fill(
        results,
        marks.length > 0 && h("div", { class: "scroller", tabindex: "0" }, table),
        votes.length > 0 && h("h3", {}, stage.word("votes")),
        ...votes.map(tally),
      );
    },
  };
}
