// The bubble that invites the first drag.

import { h } from "../dom.js";
import { Lens } from "../plot/lens.js";
import { filmOf } from "../plot/picture.js";

const [HALF_WIDTH, HEIGHT] = [19, 14]; // of the bubble at its largest, in per cent of the plot
const MOST_TRIED = 40;

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * A point with nothing above it for the bubble to hide. One that was added comes first.
 * @param {Stage} stage
 */
function clearAbove({ points, window }) {
  const percent = new Lens(window, 100);
  const places = points
    .map(({ x, y, changed }) => ({ x: percent.px(x), y: percent.py(y), changed }))
    .sort((a, b) => Number(b.changed) - Number(a.changed) || a.y - b.y);
  return places
    .filter(({ x, y }) => Math.abs(x - 50) < 50 - HALF_WIDTH && y > HEIGHT && y < 100)
    .slice(0, MOST_TRIED)
    .find(({ x, y }) =>
      places.every(
        (other) => Math.abs(other.x - x) > HALF_WIDTH || other.y >= y || other.y < y - HEIGHT,
      ),
    );
}

/** @type {(stage: Stage, side: Side) => HTMLElement} */
export function hint(stage, side) {
  const element = h("div", { class: "hint", "data-testid": "hint" }, stage.word("hint"));
  const { hints } = stage.host.storage;
  let done = hints.get("dragged") !== null;
  stage.watch(["dragged", "plot", "lesson", "tool", "large", "report"], () => {
    const { dragged, tool, large, layout } = stage.local;
    if (dragged && !done) hints.set("dragged", "1");
    done ||= dragged;
    const invites = !done && side === large && tool === "move" && layout !== "projector";
    const place = invites && !stage.parts.lesson && !filmOf(stage) && clearAbove(stage);
    element.toggleAttribute("hidden", !place);
    if (place) Object.assign(element.style, { left: `${place.x}%`, top: `${place.y}%` });
  });
  return element;
}
