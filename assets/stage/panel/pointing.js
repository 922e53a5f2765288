// The label that follows the pointer, a tap or the keyboard's cursor over a plot.

import { h, write } from "../dom.js";
import { Lens } from "../plot/lens.js";
import { effectAt, filmFrame, overlayOf } from "../plot/picture.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {Watched[]} */
const DEPENDS_ON = [
  "pointer",
  "cursor",
  "probed",
  "readings",
  "hovered",
  "selected",
  "report",
  "view",
  "plot",
  "frame",
];
const NEAR = 5; // per cent of the plot

/**
 * What the fit says at the place. Under the influence map, what the map says.
 * @type {(stage: Stage, side: Side) => [Place | null, string]}
 */
function reading(stage, side) {
  const [overlay, { pointer, cursor, probed }] = [overlayOf(stage, side), stage.local];
  const place = pointer ?? cursor;
  if (overlay && place) {
    const effect = effectAt(overlay, place);
    return [
      place,
      Number.isNaN(effect) ? "" : overlay.figure.replace("{value}", effect.toFixed(1)),
    ];
  }
  const silent = filmFrame(stage, side) || stage.parts.lesson?.asking;
  return [probed, silent ? "" : stage.parts.readings[side]];
}

/** @type {(stage: Stage, side: Side) => HTMLElement} */
export function placeFigure(stage, side) {
  const element = h("div", { class: "figure", "data-testid": "place-figure", hidden: true });
  stage.watch(DEPENDS_ON, () => {
    const [place, said] = reading(stage, side);
    if (!place || !said) return void element.toggleAttribute("hidden", true);
    const percent = new Lens(stage.window, 100);
    const [x, y] = [percent.px(place[0]), percent.py(place[1])];
    const withCard = stage.points.filter(({ id }) => id === stage.focus);
    const outside = Math.min(x, y) < 0 || Math.max(x, y) > 100;
    element.hidden = outside || percent.near(withCard, [x, y], NEAR).length > 0;
    write(element, said);
    element.style.setProperty("--x", `${x}%`);
    element.style.top = `${y}%`;
  });
  return element;
}
