// One panel: the plot, with its equation and its figures.

import { h } from "../dom.js";
import { figures } from "./figures.js";
import { hint } from "./hint.js";
import { listenToPointers } from "../input/gestures.js";
import { listenToKeys } from "../input/keyboard.js";
import { equationOf, pictureOf } from "../plot/picture.js";
import { equationLine } from "../ui/maths.js";
import { placeFigure } from "./pointing.js";
import { Screen } from "../plot/screen.js";
import { zoom } from "../input/tools.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {(keys: Watched[], run: () => void) => void} Watch */
/** @typedef {(stage: Stage, side: Side, watch: Watch) => HTMLElement} Piece */

/**
 * @param {Stage} stage
 * @param {Side} side
 * @param {HTMLElement} head
 * @param {HTMLElement} [foot]
 */
export function panel(stage, side, head, foot) {
  /** @type {Watch} */
  const watch = (keys, run) =>
    stage.watch([...keys, "scene"], () => side < stage.parts.scene.panels && run());
  const plot = h(
    "div",
    { class: "plot" },
    canvasFor(stage, side, watch),
    placeFigure(stage, side),
    hint(stage, side),
    stage.local.layout !== "phone" && zoomButtons(stage),
  );
  const said = [equation(stage, side, watch), figures(stage, side, watch)];
  const element = h(
    "section",
    { class: "panel" },
    head,
    h("div", { class: "body" }, plot, ...said),
    foot,
  );
  stage.watch(["scene", "enlarged"], () => (element.hidden = !stage.sides.includes(side)));
  return element;
}

/** @type {Piece} */
function canvasFor(stage, side, watch) {
  const canvas = h("canvas", {
    "data-testid": "panel",
    tabindex: "0",
    role: "application",
    "aria-describedby": `${stage.id}-keys`,
  });
  const back = h("canvas", { "aria-hidden": true });
  const screen = new Screen(back, canvas);
  let size = 0;
  const redraw = () => {
    if (size && side < stage.parts.scene.panels) screen.show(pictureOf(stage, side, size));
  };
  new ResizeObserver(([{ contentRect }]) => {
    screen.resize((size = contentRect.width));
    redraw();
  }).observe(canvas);
  const own = /** @type {const} */ ([
    `shapes${side}`,
    `ghost${side}`,
    `sizes${side}`,
    `status${side}`,
  ]);
  watch(
    [
      ...own,
      "plot",
      "lesson",
      "report",
      "view",
      "frame",
      "colours",
      "hovered",
      "selected",
      "cursor",
      "brush",
      "zoom",
    ],
    redraw,
  );
  watch(
    [],
    () => (canvas.ariaLabel = stage.word("plot", { title: stage.parts.scene.titles[side] })),
  );
  listenToPointers(stage, canvas, side);
  listenToKeys(stage, canvas, side);
  return h("div", { class: "screen" }, back, canvas);
}

/** @type {Piece} */
function equation(stage, side, watch) {
  const { element, show } = equationLine();
  const busy = h("span", { class: "fitting" }, stage.word("fitting"));
  watch([`status${side}`, "report", "view", "frame"], () => {
    const { stale } = stage.parts[`status${side}`];
    element.classList.toggle("stale", stale);
    busy.toggleAttribute("hidden", !stale);
    show(equationOf(stage, side));
  });
  return h("div", { class: "under" }, element, busy);
}

/** @param {Stage} stage */
export function zoomButtons(stage) {
  /** @type {(key: string, sign: string, onclick: () => void) => HTMLElement} */
  const button = (key, sign, onclick) =>
    h("button", { "aria-label": stage.word(key), title: stage.word(key), onclick }, sign);
  return h(
    "div",
    { class: "zoom" },
    button("zoom_out", "−", () => zoom(stage, 1.25)),
    button("zoom_in", "+", () => zoom(stage, 0.8)),
    button("fit_window", "⤢", () => stage.send({ op: "fit_window" })),
  );
}
