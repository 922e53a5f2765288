// Selecting, adding, moving and erasing points from the keyboard, while a plot has the focus.

import { Lens } from "../plot/lens.js";
import { BRUSH_RADIUS } from "../plot/annotations.js";
import { keyOf } from "../plot/classes.js";
import { startsOf } from "../plot/picture.js";
import { addPoint, offersClass, puff, zoom } from "./tools.js";

/** @type {Record<string, Place>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
const STEPS_TO_THE_EDGE = 24;
const EDGE = 23 / 24; // of the window's reach: the last step at which the cursor is whole
const TAKEN_PIXELS = 4;
const PUFFS = 5;

/**
 * @param {import("../stage.js").Stage} stage
 * @param {HTMLCanvasElement} canvas
 * @param {Side} side
 */
export function listenToKeys(stage, canvas, side) {
  let picked = -1; // the index of the selected starting centre; N and B reach them after the points
  const starts = () => startsOf(stage, side) ?? [];
  const ring = () => (stage.local.selected === null && picked < starts().length ? picked : -1);
  const selected = () => stage.points.find(({ id }) => id === stage.local.selected);
  /** @type {(place: Place) => Place} */
  const inSight = ([x, y]) => {
    const [cx, cy, rx, ry] = stage.window;
    const clamp = (/** @type {number} */ share) => Math.max(-EDGE, Math.min(EDGE, share));
    return [cx + rx * clamp((x - cx) / rx), cy + ry * clamp((y - cy) / ry)];
  };
  const cursor = () => inSight(stage.local.cursor ?? [stage.window[0], stage.window[1]]);
  const lens = () => new Lens(stage.window, canvas.clientWidth);
  /** @type {(place: Place) => Place} */
  const pixelOf = ([x, y]) => [lens().px(x), lens().py(y)];
  /** @type {(place: Place, direction: Place) => Place} */
  const stepped = ([x, y], [dx, dy]) =>
    inSight([
      x + (dx * stage.window[2]) / STEPS_TO_THE_EDGE,
      y + (dy * stage.window[3]) / STEPS_TO_THE_EDGE,
    ]);

  /** @param {number} by */
  function pick(by) {
    const { points } = stage;
    const row = points.findIndex(({ id }) => id === stage.local.selected);
    const [at, count] = [
      ring() < 0 ? row : points.length + ring(),
      points.length + starts().length,
    ];
    const next = ((at < 0 ? Math.min(by, 0) : at + by) + count) % count;
    picked = Math.max(-1, next - points.length);
    stage.point({ selected: points[next]?.id ?? null });
    if (ring() >= 0) stage.set({ cursor: starts()[ring()] });
  }

  /** @param {Place} direction */
  function nudge(direction) {
    const point = selected();
    // An undo can have moved the ring from under the cursor.
    const settled = ring() >= 0 && !stage.channel.pending.length;
    const from = settled ? starts()[ring()] : cursor();
    const xy = stepped(point ? [point.x, point.y] : from, direction);
    if (!point) stage.set({ cursor: xy });
    if (ring() >= 0) hold({ op: "start", side, index: ring(), xy });
    else if (point && stage.shows("move")) hold({ op: "move", id: point.id, xy });
  }

  /**
   * A key that is held down makes one step to undo.
   * @param {Action} action
   */
  function hold(action) {
    if (!stage.channel.gesture) stage.channel.begin();
    stage.send(action);
  }

  /** @param {"erase" | "flip"} op */
  function change(op) {
    const point = selected();
    if (!point || !stage.shows(op)) return;
    stage.send({ op, ids: [point.id] });
    if (op === "erase") stage.point({ selected: null });
  }

  /**
   * Adds a point at the cursor or, if one is there already, at the next free place.
   * @param {number} label
   */
  function add(label) {
    if (!stage.shows("add")) return;
    let place = cursor();
    const direction = /** @type {Place} */ ([place[0] > stage.window[0] ? -1 : 1, 0]);
    const taken = () => lens().near(stage.points, pixelOf(place), TAKEN_PIXELS).length > 0;
    for (let step = 0; step < STEPS_TO_THE_EDGE && taken(); step++)
      place = stepped(place, direction);
    stage.point({ selected: null });
    stage.set({ cursor: place });
    addPoint(stage, place, label);
  }

  /** @param {number} label */
  function spray(label) {
    stage.channel.begin();
    for (let count = 0; count < PUFFS; count++) puff(stage, lens(), pixelOf(cursor()), label);
  }

  /** @param {number} label */
  const draw = (label) => (stage.local.tool === "spray" ? spray(label) : add(label));

  /** Does what a tap at the cursor would do. */
  function useTool() {
    const { tool, label } = stage.local;
    if (tool === "add" || tool === "spray") return draw(label);
    const [point] = lens().near(stage.points, pixelOf(cursor()), BRUSH_RADIUS);
    stage.point({ selected: point?.id ?? null });
    if (tool !== "move") change(tool);
  }

  function announce() {
    const [point, { names }] = [selected(), stage.parts.scene];
    stage.set({ cursor: point ? inSight([point.x, point.y]) : cursor() });
    const [x, y] = (point ? [point.x, point.y] : cursor()).map((value) =>
      Number(value.toPrecision(4)),
    );
    const name = !stage.hasClasses ? "" : names[keyOf(point?.label ?? 1)];
    const number = 1 + (point ? stage.points.indexOf(point) : ring());
    stage.set({
      spoken: stage.word(point ? "point" : number ? "ring" : "cursor", {
        x,
        y,
        name,
        number,
        count: stage.points.length,
      }),
    });
  }

  /** @type {Record<string, () => void>} */
  const commands = {
    ...Object.fromEntries(
      Object.entries(ARROWS).map(([key, direction]) => [key, () => nudge(direction)]),
    ),
    n: () => pick(1),
    b: () => pick(-1),
    1: () => draw(1),
    2: () => draw(-1),
    3: () => offersClass(stage, 2) && draw(2),
    4: () => offersClass(stage, 3) && draw(3),
    enter: useTool,
    " ": useTool,
    f: () => change("flip"),
    delete: () => change("erase"),
    backspace: () => change("erase"),
    escape: () => stage.point({ selected: null }),
    "+": () => zoom(stage, 0.8),
    "-": () => zoom(stage, 1.25),
  };

  canvas.addEventListener("keydown", (event) => {
    const command = commands[event.key.toLowerCase()];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!/^(arrow.*|[nb+-])$/i.test(event.key)) picked = -1;
    command();
    announce();
  });
  canvas.addEventListener("keyup", () => stage.channel.end());
  canvas.addEventListener(
    "focus",
    () => canvas.matches(":focus-visible") && stage.set({ cursor: cursor() }),
  );
  canvas.addEventListener("blur", () => {
    if (stage.local.cursor) stage.channel.end();
    picked = -1;
    stage.set({ cursor: null });
  });
}
