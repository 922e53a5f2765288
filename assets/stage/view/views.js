// The view that is open: its controls and its report.

import { reportColumns } from "./columns.js";
import { controlRow } from "../ui/controls.js";
import { fill, h, write } from "../dom.js";
import { player } from "./player.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function openView(stage) {
  const [controls, buttons] = [controlRow(stage), controlRow(stage)];
  const progress = h("progress", { "aria-label": stage.word("working") });
  const [notes, extras] = [h("div", { class: "notes" }), h("div", { class: "extras" })];
  const switcher = h("div", { class: "members" });
  const charts = reportColumns(stage, switcher);
  const report = h(
    "div",
    { class: "report", "data-testid": "report" },
    notes,
    extras,
    charts,
    caption(stage),
  );
  const bar = h(
    "div",
    { class: "view-bar" },
    player(stage, charts),
    controls.element,
    buttons.element,
    switcher,
  );
  const body = h("div", { class: "view" }, progress, bar, report);

  stage.watch(["view", "report", "lesson", "search"], () => {
    const { view, report: content } = stage.parts;
    body.hidden = !view;
    controls.update(view?.controls.filter(({ key }) => stage.shows(`view.${key}`)) ?? []);
    buttons.update(content?.buttons ?? []);
    const share = stage.parts.search?.progress ?? view?.progress ?? null;
    progress.style.visibility = share === null ? "hidden" : "visible";
    progress.value = share ?? 0;
    report.classList.toggle("stale", Boolean(view?.stale && content));
    fill(
      notes,
      ...[...(content?.notes ?? []), view?.trouble].map((note) => note && h("p", {}, note)),
    );
  });
  stage.watch(["report"], () => {
    const content = stage.parts.report;
    fill(
      extras,
      content?.scale.length ? colourScale(content.scale) : null,
      content?.table && table(stage, content.table),
    );
  });
  stage.watch(["report", "view"], () => {
    for (const cell of extras.querySelectorAll("button"))
      cell.ariaPressed = String(cell.dataset.cell === stage.parts.view?.inForce);
  });
  return body;
}

/** @param {Stage} stage */
export function caption(stage) {
  const element = h("p", { class: "caption" });
  stage.watch(["view", "report"], () => {
    const { view, report } = stage.parts;
    write(element, report?.caption ?? (!view || view.trouble ? "" : stage.word("working")));
  });
  return element;
}

/** @param {string[]} labels */
function colourScale(labels) {
  return h(
    "div",
    { class: "scale" },
    h("i"),
    h("div", {}, ...labels.map((label) => h("span", {}, label))),
  );
}

/**
 * @param {Stage} stage
 * @param {Table} content
 */
function table(stage, { corner, columns, rows }) {
  const lines = rows.map(({ label, cells }) => {
    const buttons = cells.map(({ key, text, best, send }) =>
      h(
        "td",
        {},
        h(
          "button",
          { class: best && "best", "data-cell": key, onclick: () => stage.send(send) },
          text,
        ),
      ),
    );
    return h("tr", {}, h("th", { scope: "row" }, label), ...buttons);
  });
  const head = h("tr", {}, ...[corner, ...columns].map((name) => h("th", { scope: "col" }, name)));
  return h(
    "div",
    { class: "scroller" },
    h("table", { class: "contest" }, h("thead", {}, head), h("tbody", {}, ...lines)),
  );
}
