// What each tool does with a press, a drag and a tap.

import { Lens } from "../plot/lens.js";
import { BRUSH_RADIUS } from "../plot/annotations.js";
import { START_RADIUS } from "../plot/cells.js";
import { startsOf } from "../plot/picture.js";

const SPRAY = { everyMs: 60, spread: 14, touchDelayMs: 120 };

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {{ move?: (pixel: Place) => void, tap?: () => void, end?: () => void }} Drag */
/** @typedef {{ stage: Stage, side: Side, lens: () => Lens, at: Place, reach: number, touch: boolean }} Press */

/**
 * A lesson keeps to the classes that it has, unless it offers more.
 * @type {(stage: Stage, label: number) => boolean}
 */
export function offersClass(stage, label) {
  const { knownClasses, task } = stage.parts.scene;
  return knownClasses.includes(label) || (task.labels.includes(label) && stage.shows("classes"));
}

/**
 * @param {Stage} stage
 * @param {Place} xy
 * @param {number} label
 * @returns {number} the new point's id
 */
export function addPoint(stage, xy, label = stage.local.label) {
  const id = stage.nextId;
  stage.send({
    op: "add",
    xy: [xy],
    label: stage.hasClasses ? label : 1,
    id,
  });
  return id;
}

/**
 * A press on a handle of the model itself: a starting centre, or an end of w.
 * @param {Press} press
 * @returns {Drag | undefined}
 */
export function steering({ stage, side, lens, at, reach }) {
  const near = (/** @type {Place} */ [x, y]) =>
    Math.hypot(lens().px(x) - at[0], lens().py(y) - at[1]) < reach + 8;
  const index = startsOf(stage, side)?.findLastIndex(near) ?? -1;
  if (index >= 0 && stage.local.tool === "move") {
    const [x, y] = /** @type {Place[]} */ (startsOf(stage, side))[index];
    const [dx, dy] = [lens().px(x) - at[0], lens().py(y) - at[1]];
    // A centre's ring often surrounds a point. A press takes whichever is nearer: the point, or
    // the ring's outline.
    const room = Math.min(
      reach / 2,
      Math.abs(Math.hypot(dx, dy) - START_RADIUS * stage.local.zoom),
    );
    if (stage.shows("move") && lens().near(stage.points, at, room).length) return undefined;
    const move = (/** @type {Place} */ [left, top]) =>
      stage.send({ op: "start", side, index, xy: lens().place([left + dx, top + dy]) });
    return { move };
  }
  const handles = stage.parts[`shapes${side}`]?.handles;
  if (!handles || !["angle", "b"].every((key) => stage.tunes(side, key))) return undefined;
  const [foot, tip] = handles;
  if (near(tip))
    return { move: (pixel) => stage.send({ op: "steer", side, foot, tip: lens().place(pixel) }) };
  if (!near(foot)) return undefined;
  return {
    move(pixel) {
      const [x, y] = lens().place(pixel);
      stage.send({
        op: "steer",
        side,
        foot: [x, y],
        tip: [x + tip[0] - foot[0], y + tip[1] - foot[1]],
      });
    },
  };
}

/**
 * @param {Press} press
 * @returns {Drag}
 */
function moving({ stage, lens, at, reach, touch }) {
  const [point] = lens().near(stage.points, at, reach);
  const tap = () =>
    stage.point({ selected: point && point.id !== stage.local.selected ? point.id : null });
  if (point && stage.shows("move")) {
    const [dx, dy] = [lens().px(point.x) - at[0], lens().py(point.y) - at[1]];
    return {
      tap,
      move([x, y]) {
        stage.set({ dragged: true });
        stage.send({ op: "move", id: point.id, xy: lens().place([x + dx, y + dy]) });
      },
    };
  }
  const start = lens();
  return touch
    ? { tap }
    : { tap, move: (pixel) => stage.send({ op: "look", window: start.moved(at, pixel) }) };
}

/**
 * A finger adds when it moves or lifts, because it may be the first of a pinch.
 * @param {Press} press
 * @returns {Drag}
 */
function adding({ stage, lens, at, touch }) {
  let id = touch ? undefined : addPoint(stage, lens().place(at));
  const added = () => (id ??= addPoint(stage, lens().place(at)));
  return {
    tap: added,
    move: (pixel) => stage.send({ op: "move", id: added(), xy: lens().place(pixel) }),
  };
}

/**
 * Adds one point at random near a pixel.
 * @param {Stage} stage
 * @param {Lens} lens
 * @param {Place} pixel
 * @param {number} [label]
 */
export function puff(stage, lens, [left, top], label) {
  const distance = SPRAY.spread * Math.sqrt(-2 * Math.log(1 - Math.random()));
  const angle = 2 * Math.PI * Math.random();
  addPoint(
    stage,
    lens.place([left + distance * Math.cos(angle), top + distance * Math.sin(angle)]),
    label,
  );
}

/**
 * @param {Press} press
 * @returns {Drag}
 */
function spraying({ stage, lens, at, touch }) {
  let [count, timer] = [0, 0];
  const spray = () => {
    count++;
    puff(stage, lens(), at);
    timer = setTimeout(spray, SPRAY.everyMs);
  };
  if (touch) timer = setTimeout(spray, SPRAY.touchDelayMs);
  else spray();
  return {
    tap: () => count || puff(stage, lens(), at),
    move: (pixel) => (at = pixel),
    end: () => clearTimeout(timer),
  };
}

/**
 * A tap takes the nearest point. A stroke takes each point that the brush sweeps over, once.
 * @param {Press} press
 * @returns {Drag}
 */
function brushing({ stage, lens, at }) {
  const op = stage.local.tool === "flip" ? "flip" : "erase";
  const done = new Set();
  const take = (/** @type {Point[]} */ points) => {
    const ids = [...new Set(points.map(({ id }) => id))].filter((id) => !done.has(id));
    for (const id of ids) done.add(id);
    if (ids.length) stage.send({ op, ids });
  };
  return {
    tap: () => take(lens().near(stage.points, at, BRUSH_RADIUS).slice(0, 1)),
    move(pixel) {
      const [dx, dy] = [pixel[0] - at[0], pixel[1] - at[1]];
      const steps = Math.ceil(Math.hypot(dx, dy) / (BRUSH_RADIUS / 2)) || 1;
      const along = Array.from(
        { length: steps + 1 },
        (_, i) => /** @type {Place} */ ([at[0] + (dx * i) / steps, at[1] + (dy * i) / steps]),
      );
      take(along.flatMap((place) => lens().near(stage.points, place, BRUSH_RADIUS)));
      at = pixel;
    },
  };
}

/**
 * @param {Stage} stage
 * @param {number} factor
 */
export function zoom(stage, factor) {
  stage.send({ op: "look", window: new Lens(stage.window, 2).moved([1, 1], [1, 1], factor) });
}

export const TOOLS = {
  move: moving,
  add: adding,
  spray: spraying,
  flip: brushing,
  erase: brushing,
};
