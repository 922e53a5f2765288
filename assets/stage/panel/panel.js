// One panel: the plot, with its equation and its figures.

import { h, memo } from "../dom.js";
import { axisMenus } from "./axes.js";
import { figures } from "./figures.js";
import { hint } from "./hint.js";
import { listenToPointers } from "../input/gestures.js";
import { listenToKeys } from "../input/keyboard.js";
import { equationOf, filmFrame, pictureOf } from "../plot/picture.js";
import { equationLine } from "../ui/maths.js";
import { placeFigure } from "./pointing.js";
import { workAt } from "../plot/classwork.js";
import { Lens } from "../plot/lens.js";
import { Screen } from "../plot/screen.js";
import { head } from "./settings.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {(keys: Watched[], run: () => void) => void} Watch */
/** @typedef {(stage: Stage, side: Side, watch: Watch) => HTMLElement} Piece */

const withoutAxes = memo((/** @type {SceneNames} */ names) => ({ ...names, x: "", y: "" }));

/** @type {(stage: Stage, side: Side) => HTMLElement} */
export function panel(stage, side) {
  /** @type {Watch} */
  const watch = (keys, run) =>
    stage.watch([...keys, "scene"], () => side < stage.parts.scene.panels && run());
  const plot = h(
    "div",
    { class: "plot" },
    ...canvasAndHint(stage, side, watch),
    axisMenus(stage, side, watch),
    placeFigure(stage, side),
    swapper(stage, side, watch),
  );
  const said = [equation(stage, side, watch), figures(stage, side, watch)];
  const body = h("div", { class: "body" }, plot, ...said);
  const element = h("section", { class: "panel" }, head(stage, side), body);
  stage.watch(["scene", "enlarged", "large"], () => {
    element.hidden = !stage.sides.includes(side);
    element.classList.toggle("small", stage.sides.length > 1 && stage.local.large !== side);
  });
  return element;
}

/**
 * Where there is room for only one large plot, a tap on the small one swaps them.
 * @type {Piece}
 */
function swapper(stage, side, watch) {
  const traits = { class: "swap", "data-key": "swap", onclick: () => stage.set({ large: side }) };
  const button = h("button", traits, h("span", { "aria-hidden": true }, "⇅"));
  watch(
    [],
    () => (button.ariaLabel = stage.word("enlarge", { title: stage.parts.scene.titles[side] })),
  );
  return button;
}

/** @type {(stage: Stage, side: Side, watch: Watch) => HTMLElement[]} */
function canvasAndHint(stage, side, watch) {
  const canvas = h("canvas", {
    "data-testid": "panel",
    tabindex: "0",
    role: "application",
    "aria-describedby": `${stage.id}-keys`,
  });
  const back = h("canvas", { "aria-hidden": true });
  const screen = new Screen(back, canvas);
  const bubble = hint(stage, side, screen);
  const redraw = () => {
    if (!screen.size || side >= stage.parts.scene.panels) return;
    const picture = pictureOf(stage, side, screen.size);
    const hasMenus = stage.parts.scene.axes.length > 0; // which stand in for the axes' names
    screen.show(hasMenus ? { ...picture, names: withoutAxes(picture.names) } : picture);
    bubble.place();
  };
  new ResizeObserver(([{ contentRect }]) => {
    screen.resize(contentRect.width);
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
      side ? "shapes0" : "shapes1",
      "rivalry",
      "classwork",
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
  picksClasswork(stage, canvas, side);
  listenToPointers(stage, canvas, side);
  listenToKeys(stage, canvas, side);
  return [h("div", { class: "screen" }, back, canvas), bubble.element];
}

/**
 * While the class's work lies over a plot, a press on one student's opens it, whatever the tool.
 * @type {(stage: Stage, canvas: HTMLCanvasElement, side: Side) => void}
 */
function picksClasswork(stage, canvas, side) {
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || filmFrame(stage, side)) return;
    const [{ classwork }, lens] = [stage.parts, new Lens(stage.window, canvas.clientWidth)];
    const work = classwork && workAt(classwork, side, lens, [event.offsetX, event.offsetY]);
    if (!work) return;
    event.stopImmediatePropagation();
    stage.send(work.send);
  });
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
