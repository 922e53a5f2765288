// One panel: the model's controls, the plot, and the readouts.

import { controlRow } from "./controls.js";
import { fill, h, write } from "../dom.js";
import { listenToPointers } from "../input/gestures.js";
import { listenToKeys } from "../input/keyboard.js";
import { equationOf, filmFrame, pictureOf, readoutsOf } from "../plot/picture.js";
import { equationLine } from "./maths.js";
import { placeFigure } from "./pointing.js";
import { Screen } from "../plot/screen.js";
import { zoom } from "../input/tools.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @param {Side} side
 */
export function panel(stage, side) {
  const element = h("section", { class: "panel" });
  /** @type {Watch} */
  const watch = (keys, run) =>
    stage.watch([...keys, "scene"], () => side < stage.parts.scene.panels && run());
  stage.watch(["scene"], () => (element.hidden = side >= stage.parts.scene.panels));

  const plot = h(
    "div",
    { class: "plot" },
    canvasFor(stage, side, watch),
    note(stage, side, watch),
    inspection(stage, side, watch),
    placeFigure(stage, side),
    zoomButtons(stage),
  );
  const [head, foot] = modelControls(stage, side, watch);
  const figures = [failure(stage, side, watch), readouts(stage, side, watch)];
  element.append(
    head,
    h("div", { class: "body" }, plot, equation(stage, side, watch), ...figures),
    foot,
  );
  return element;
}

/** @typedef {(keys: Watched[], run: () => void) => void} Watch */
/** @typedef {(stage: Stage, side: Side, watch: Watch) => HTMLElement} Piece */

/**
 * The head has one height for every model, so that the plot holds still. Further sliders go under the plot.
 * @param {Stage} stage
 * @param {Side} side
 * @param {Watch} watch
 */
function modelControls(stage, side, watch) {
  const [title, above, below] = [h("h2"), controlRow(stage), controlRow(stage, "foot")];
  const shown = (/** @type {string} */ key) => stage.shows(`${["left", "right"][side]}.${key}`);
  /** @type {string[]} */
  let listed = [];
  // One that is optional is left to the view that has it too, and never goes from under the hand.
  const needed = (/** @type {Control} */ { key, optional, send }) => {
    const same = (/** @type {Control} */ other) =>
      JSON.stringify(other.send) === JSON.stringify(send);
    if (stage.parts.lesson) return true;
    if (stage.parts.view?.controls.some(same)) return false;
    return !optional || (stage.channel.gesture && listed.includes(key));
  };
  watch([`head${side}`, "lesson", "view"], () => {
    title.textContent = stage.parts.scene.titles[side];
    title.classList.toggle("unseen", shown("model"));
    const all = stage.parts[`head${side}`].filter(
      (control) => shown(control.key) && needed(control),
    );
    listed = all.map(({ key }) => key);
    const few = all.filter(({ key }) => key !== "model").length <= 2;
    const further = few ? [] : all.filter(({ minor }) => minor);
    above.update(all.filter((control) => !further.includes(control)));
    below.update(further);
  });
  // On a phone the panels stack, while a lesson still speaks of left and right.
  const place = h("span", { class: "place" }, stage.word(side ? "right" : "left"));
  return [h("div", { class: "head" }, h("div", {}, place, title, above.element)), below.element];
}

/** @type {Piece} */
function canvasFor(stage, side, watch) {
  const canvas = h("canvas", {
    "data-testid": "panel",
    tabindex: "0",
    role: "application",
    "aria-describedby": "wxb-keys",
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
      "presenting",
    ],
    redraw,
  );
  watch(
    [],
    () => (canvas.ariaLabel = stage.word("plot", { title: stage.parts.scene.titles[side] })),
  );
  listenToPointers(stage, canvas, side);
  listenToKeys(stage, canvas);
  return h("div", { class: "screen" }, back, canvas);
}

/** @type {Piece} */
function note(stage, side, watch) {
  const [text, offers] = [h("span"), controlRow(stage)];
  const element = h("div", { class: "note" }, text, offers.element);
  watch([`status${side}`, "report", "view", "lesson", "frame"], () => {
    const status = stage.parts[`status${side}`];
    const silent = filmFrame(stage, side) || stage.parts.lesson?.asking; // it could give the answer away
    const said = status.stale ? stage.word("fitting") : silent ? "" : status.note;
    write(text, said);
    offers.update(status.note ? status.offers : []);
    element.hidden = !said;
  });
  return element;
}

/**
 * Why there is no fit. It takes the place of the readouts, so that it hides no point.
 * @type {Piece}
 */
function failure(stage, side, watch) {
  const [text, offers] = [h("span"), controlRow(stage)];
  const element = h("div", { class: "failure", "data-testid": "remark" }, text, offers.element);
  watch([`status${side}`, "report", "view", "frame"], () => {
    const status = stage.parts[`status${side}`];
    const said = filmFrame(stage, side) ? "" : status.message;
    write(text, said);
    element.hidden = !said;
    element.classList.toggle("stale", status.stale);
    offers.update(status.message ? status.offers : []);
  });
  return element;
}

/** @type {Piece} */
function inspection(stage, side, watch) {
  const card = h("dl", { class: "card", "data-testid": "inspector" });
  watch(["inspection", "hovered", "selected", "report", "view", "frame"], () => {
    const { inspection } = stage.parts;
    const point =
      inspection?.id === stage.focus
        ? stage.points.find(({ id }) => id === stage.focus)
        : undefined;
    const rows = (point && inspection?.cards[side]) ?? [];
    // The figures are the final fit's, and the table of points has them too.
    const needless = filmFrame(stage, side) || stage.parts.view?.name === "numbers";
    card.hidden = rows.length === 0 || Boolean(needless);
    if (point) card.dataset.corner = emptiestCorner(stage, point);
    fill(card, ...rows.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
  });
  return card;
}

/**
 * The quarter of the plot with the fewest points, other than the one that holds `avoided`.
 * @param {Stage} stage
 * @param {Point} avoided
 */
function emptiestCorner({ points, window }, avoided) {
  const corner = (/** @type {Point} */ { x, y }) =>
    `${y > window[1] ? "top" : "bottom"} ${x > window[0] ? "right" : "left"}`;
  const crowd = (/** @type {string} */ name) =>
    points.filter((point) => corner(point) === name).length;
  const others = ["bottom right", "bottom left", "top left", "top right"].filter(
    (name) => name !== corner(avoided),
  );
  return others.sort((a, b) => crowd(a) - crowd(b))[0];
}

/** @type {Piece} */
function equation(stage, side, watch) {
  const { element, show } = equationLine();
  watch([`status${side}`, "report", "view", "frame"], () => {
    element.classList.toggle("stale", stage.parts[`status${side}`].stale);
    show(equationOf(stage, side));
  });
  return element;
}

/** @param {Stage} stage */
function zoomButtons(stage) {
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

/** @type {Piece} */
function readouts(stage, side, watch) {
  const element = h("div", { class: "readouts" });
  let listed = "";
  watch([`status${side}`, "report", "view", "frame", "lesson"], () => {
    element.classList.toggle("stale", stage.parts[`status${side}`].stale);
    const items = readoutsOf(stage, side);
    const keys = items.map(({ key }) => key);
    if (String(keys) !== listed) {
      listed = String(keys);
      const boxes = keys.map((key) =>
        h("div", {}, h("b", { "data-testid": `readout-${key}` }), h("span")),
      );
      fill(element, ...boxes);
    }
    items.forEach(({ value, label }, index) => {
      const [figure, name] = element.children[index].children;
      write(figure, value);
      write(name, label);
    });
  });
  return element;
}
