// The data: the task, the thumbnails and their settings.

import { TASKS } from "../constants.js";
import { controlRow } from "./controls.js";
import { fill, h } from "../dom.js";
import { keyOf, outlineOf } from "../plot/classes.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @param {Thumbnail} card
 * @param {Stage} stage
 */
function thumbnail({ dots }, { local: { colours }, parts }) {
  const { marks } = parts.scene.task;
  const canvas = h("canvas", { width: "200", height: "200" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [x, y, label] of dots) {
    outlineOf(label)(pen, 100 + 2 * x, 100 - 2 * y, dots.length < 10 ? 11 : 4.5);
    pen.fillStyle = colours[marks.includes("clusters") ? "muted" : keyOf(label)];
    pen.fill();
  }
  return canvas;
}

/**
 * @param {Stage} stage
 * @param {boolean} whole - shows every dataset, with no "More" button
 */
export function gallery(stage, whole = false) {
  const cards = h("div", { class: "gallery" });
  let expanded = whole;
  const more = h("button", {
    class: "quiet",
    "data-key": "more",
    onclick() {
      expanded = !expanded;
      stage.send({ op: "more_data" });
      mark();
    },
  });
  const mark = () => {
    const { gallery: all, scene } = stage.parts;
    all.forEach(({ name, extra }, index) => {
      const card = /** @type {HTMLElement} */ (cards.children[index]);
      card.ariaPressed = String(name === scene.dataset);
      card.hidden = extra && !expanded && name !== scene.dataset;
    });
    more.hidden = whole || !all.some(({ extra }) => extra);
    more.textContent = stage.word(expanded ? "fewer" : "more");
    more.ariaExpanded = String(expanded);
  };
  stage.watch(["gallery", "colours"], () => {
    const buttons = stage.parts.gallery.map((card) => {
      const onclick = () => stage.send({ op: "dataset", value: card.name });
      return h(
        "button",
        { "data-dataset": card.name, onclick },
        thumbnail(card, stage),
        card.label,
      );
    });
    const focused = [...cards.children].findIndex((card) => card === document.activeElement);
    fill(cards, ...buttons);
    buttons[focused]?.focus();
    mark();
  });
  stage.watch(["scene"], mark);
  return h("div", {}, cards, more);
}

/**
 * @param {Stage} stage
 * @param {boolean} inLesson - the lesson's card has a row of its own
 */
export function dataControls(stage, inLesson = false) {
  const row = controlRow(stage, "stacked");
  stage.watch(["data", "lesson"], () =>
    row.update(
      stage.parts.data.filter(
        ({ key }) => inLesson === Boolean(stage.parts.lesson) && stage.shows(key),
      ),
    ),
  );
  // Type them in moves the focus to the table. If that is not open yet, it takes the focus later.
  row.element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.key === "type")
      /** @type {HTMLElement} */ (stage.root.querySelector("tfoot input") ?? target).focus();
  });
  return row.element;
}

/** @param {Stage} stage */
export function sidebar(stage) {
  const tasks = /** @type {TaskTraits["name"][]} */ (TASKS).map((value) => {
    const button = h(
      "button",
      { class: "tab", "data-key": value, onclick: () => stage.send({ op: "task", value }) },
      stage.word(value),
    );
    stage.watch(
      ["scene"],
      () => (button.ariaPressed = String(stage.parts.scene.task.name === value)),
    );
    return button;
  });
  const named = { role: "group", "aria-label": stage.word("data") };
  const heading = h("div", { class: "heading tasks", ...named }, ...tasks);
  return h("div", { class: "sidebar" }, heading, gallery(stage), dataControls(stage));
}
