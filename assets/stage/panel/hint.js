// The bubble that invites the first drag.

import { h } from "../dom.js";
import { Lens } from "../plot/lens.js";
import { filmOf } from "../plot/picture.js";

const [HALF_WIDTH, HEIGHT] = [58, 40]; // pixels, of the bubble with its tail
const AXES = { left: 24, top: 22, bottom: 22 }; // pixels that the ticks and the axes' names take
const MOST_TRIED = 40;

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {import("../plot/screen.js").Screen} Screen */

/**
 * A point with no other point and no label above it. One that was added is tried first.
 * @type {(stage: Stage, screen: Screen) => { x: number, y: number } | undefined}
 */
function clearAbove({ points, window }, { size, labels }) {
  const lens = new Lens(window, size);
  const places = points
    .map(({ x, y, changed }) => ({ x: lens.px(x), y: lens.py(y), changed }))
    .sort((a, b) => Number(b.changed) - Number(a.changed) || a.y - b.y);
  return places
    .filter(({ x }) => x > AXES.left + HALF_WIDTH && x < size - HALF_WIDTH)
    .filter(({ y }) => y > AXES.top + HEIGHT && y < size - AXES.bottom)
    .slice(0, MOST_TRIED)
    .find(
      ({ x, y }) =>
        labels.isFree([x - HALF_WIDTH, y - HEIGHT, x + HALF_WIDTH, y]) &&
        places.every((p) => Math.abs(p.x - x) > HALF_WIDTH || p.y >= y || p.y < y - HEIGHT),
    );
}

/**
 * @type {(stage: Stage, side: Side, screen: Screen) => { element: HTMLElement, place: () => void }}
 */
export function hint(stage, side, screen) {
  const element = h("div", { class: "hint", "data-testid": "hint" }, stage.word("hint"));
  const { hints } = stage.host.storage;
  let done = hints.get("dragged") !== null;
  function place() {
    const { dragged, tool, large, slide, replaying } = stage.local;
    if (dragged && !done) hints.set("dragged", "1");
    done ||= dragged;
    const busy = slide || replaying || stage.parts.lesson || filmOf(stage);
    const first = stage.sides.length < 2 ? 0 : large;
    const at = !done && !busy && side === first && tool === "move" && clearAbove(stage, screen);
    element.toggleAttribute("hidden", !at);
    if (at) Object.assign(element.style, { left: `${at.x}px`, top: `${at.y}px` });
  }
  stage.watch(["dragged", "tool", "large", "replaying"], place);
  return { element, place };
}
