// Check homework: where the answers go in, and the table that comes out.

import { download, fill, h, write } from "../dom.js";
import { picture } from "./cover.js";
import { chooser, sendFiles } from "./files.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {(stage: Stage, name: string, cell: MarkCell) => HTMLElement} */
function markCell(stage, name, { text, met, remark, cover, send }) {
  const verdict = met === null ? "" : met ? `✓ ${stage.word("met")}` : `✗ ${stage.word("not_met")}`;
  const opens = {
    "aria-label": stage.word("open_work", { name }),
    onclick: () => send && stage.send(send),
  };
  const opener =
    send && h("button", opens, cover ? picture(stage, cover, 130) : stage.word("see_work"));
  return h(
    "td",
    { "data-met": String(met) },
    h(
      "div",
      {},
      opener,
      h(
        "div",
        {},
        h("b", { class: "met" }, verdict),
        h("span", { class: "written" }, text),
        h("small", {}, remark),
      ),
    ),
  );
}

/** @type {(stage: Stage, columns: string[], marks: MarkRow[]) => HTMLElement} */
function markTable(stage, columns, marks) {
  const first = ["name", "number", "total"].map((key) => stage.word(`column_${key}`));
  const head = [...first, ...columns].map((name) => h("th", { scope: "col" }, name));
  const rows = marks.map(({ name, number, total, cells }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      h("td", {}, number),
      h("td", { class: "total" }, total),
      ...cells.map((cell) => markCell(stage, name, cell)),
    ),
  );
  return h(
    "table",
    { "data-testid": "marks" },
    h("thead", {}, h("tr", {}, ...head)),
    h("tbody", {}, ...rows),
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
    if (text.trim()) stage.send({ op: "answers", text }, clear);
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
      ...chooser(stage, "answer_files", "answers"),
      ...chooser(stage, "answer_folder", "answers", { webkitdirectory: true }),
      ...chooser(stage, "deck_file", "against"),
      save,
    ),
    summary,
    progress,
    results,
  );
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    sendFiles(
      stage,
      [...event.dataTransfer.files].map((file) => [file.name, file]),
      "answers",
    );
  });
  return {
    element,
    show({ marks = [], columns = [], unread = [], votes = [], csv, ...dialog }) {
      write(summary, dialog.summary ?? "");
      progress.hidden = dialog.progress === undefined;
      progress.value = dialog.progress ?? 0;
      save.disabled = !csv;
      save.onclick = () => download("grade book.csv", new Blob([csv ?? ""]));
      fill(
        results,
        marks.length > 0 &&
          h("div", { class: "scroller", tabindex: "0" }, markTable(stage, columns, marks)),
        unread.length > 0 && h("h3", {}, stage.word("unread")),
        unread.length > 0 &&
          h(
            "ul",
            { "data-testid": "unread" },
            ...unread.map(([name, why]) => h("li", {}, h("b", {}, name), " ", why)),
          ),
        votes.length > 0 && h("h3", {}, stage.word("votes")),
        ...votes.map(tally),
      );
    },
  };
}
