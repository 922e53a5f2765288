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
 * @param {(card: Thumbnail) => boolean} belongs
 */
export function gallery(stage, belongs = () => true) {
  const cards = h("div", { class: "gallery" });
  const mark = () => {
    for (const card of cards.querySelectorAll("button"))
      card.ariaPressed = String(card.dataset.dataset === stage.parts.scene.dataset);
  };
  stage.watch(["gallery", "colours"], () => {
    const buttons = stage.parts.gallery.filter(belongs).map((card) => {
      const onclick = () => stage.send({ op: "dataset", value: card.name });
      return h(
        "button",
        { "data-dataset": card.name, onclick },
        thumbnail(card, stage),
        card.label,
      );
    });
    const focused = [...cards.children].findIndex((card) => card.matches(":focus"));
    fill(cards, ...buttons);
    buttons[focused]?.focus();
    mark();
  });
  stage.watch(["scene"], mark);
  return cards;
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
  // The button "Type them in" moves the focus to the table, which may still have to open.
  row.element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.key === "type") stage.set({ typing: true });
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
  const rest = h(
    "div",
    { class: "rest" },
    dataControls(stage),
    gallery(stage, ({ extra }) => extra),
  );
  const more = h("button", { "data-key": "more", onclick: () => unfold(Boolean(rest.hidden)) });
  /** @param {boolean} unfolded */
  function unfold(unfolded) {
    if (unfolded) stage.send({ op: "more_data" });
    stage.set({ moreData: unfolded });
  }
  const first = gallery(stage, ({ extra }) => !extra);
  const element = h("div", { class: "sidebar" }, heading, first, more, rest);
  stage.watch(["moreData"], () => {
    rest.hidden = !stage.local.moreData;
    element.classList.toggle("unfolded", stage.local.moreData);
    more.ariaExpanded = String(stage.local.moreData);
    more.textContent = stage.word(stage.local.moreData ? "fewer" : "more");
  });
  return element;
}
