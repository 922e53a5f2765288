// The tabs under the stage, and the report of the view that is open.

import { reportColumns } from "./columns.js";
import { controlRow } from "./controls.js";
import { fill, h } from "../dom.js";
import { player } from "./player.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function views(stage) {
  const [controls, buttons] = [controlRow(stage), controlRow(stage)];
  const progress = h("progress", { "aria-label": stage.word("working") });
  const [caption, notes, extras] = [
    h("p", { class: "caption" }),
    h("div", { class: "notes" }),
    h("div"),
  ];
  const charts = reportColumns(stage);
  const report = h(
    "div",
    { class: "report", "data-testid": "report" },
    caption,
    notes,
    extras,
    charts,
  );
  const bar = h(
    "div",
    { class: "view-bar" },
    player(stage, charts),
    controls.element,
    buttons.element,
  );
  const body = h("div", { class: "view" }, progress, bar, report);
  const element = h(
    "section",
    { class: "views", "aria-label": stage.word("views") },
    tabs(stage),
    body,
  );

  stage.watch(["view", "report", "lesson", "search"], () => {
    const { view, report: content } = stage.parts;
    body.hidden = !view;
    controls.update(view?.controls.filter(({ key }) => stage.shows(`view.${key}`)) ?? []);
    buttons.update(content?.buttons ?? []);
    const share = stage.parts.search?.progress ?? view?.progress ?? null;
    progress.style.visibility = share === null ? "hidden" : "visible";
    progress.value = share ?? 0;
    report.classList.toggle("stale", Boolean(view?.stale && content));
    caption.textContent = content ? content.caption : view?.trouble ? "" : stage.word("working");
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
  return element;
}

/** @param {Stage} stage */
function tabs(stage) {
  const open = (/** @type {string} */ value) =>
    stage.send({ op: "view", value }, () => value && reveal(stage));
  const current = () =>
    stage.parts.tabs.find((tab) => tab.views.some(([name]) => name === stage.parts.view?.name));
  const groups = stage.parts.tabs.map(({ label, views: [[first]] }) => {
    const isOpen = () => current()?.label === label;
    const button = h(
      "button",
      { class: "tab", "data-group": first, onclick: () => open(isOpen() ? "" : first) },
      label,
    );
    stage.watch(["view"], () => (button.ariaExpanded = String(isOpen())));
    return button;
  });
  const members = h("div", { class: "members" });
  let listed = "";
  stage.watch(["view"], () => {
    const inGroup = current()?.views ?? [];
    if (String(inGroup) !== listed) {
      listed = String(inGroup);
      fill(
        members,
        ...inGroup.map(
          ([name, label]) =>
            inGroup.length > 1 &&
            h("button", { "data-view": name, onclick: () => open(name) }, label),
        ),
      );
    }
    for (const button of members.querySelectorAll("button"))
      button.ariaPressed = String(button.dataset.view === stage.parts.view?.name);
  });
  return h("div", { class: "tabs" }, h("div", {}, ...groups), members);
}

/**
 * Scrolls so that the stage and the view are seen together.
 * @param {Stage} stage
 */
function reveal({ root, parts }) {
  const onAPhone = parts.view?.hasCharts ? ".views" : ".panel:nth-last-child(1 of :not([hidden]))";
  const anchor = root.querySelector(root.clientWidth > 760 ? ".story" : onAPhone);
  anchor?.scrollIntoView({
    behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth",
  });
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
    const buttons = cells.map(({ text, best, send }) =>
      h("td", {}, h("button", { class: best && "best", onclick: () => stage.send(send) }, text)),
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
