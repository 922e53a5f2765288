// Selecting, adding, moving and erasing points from the keyboard, while a plot has the focus.

import { addPoint, zoom } from "./tools.js";

/** @type {Record<string, Place>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
const STEPS_TO_THE_EDGE = 24;

/**
 * @param {import("./stage.js").Stage} stage
 * @param {HTMLCanvasElement} canvas
 */
export function listenToKeys(stage, canvas) {
  const selected = () => stage.points.find(({ id }) => id === stage.local.selected);
  const cursor = () =>
    stage.local.cursor ?? /** @type {Place} */ ([stage.window[0], stage.window[1]]);

  /** @param {number} by */
  function pick(by) {
    const { points } = stage;
    const at = points.findIndex(({ id }) => id === stage.local.selected);
    stage.point({
      selected: points.at((at < 0 ? Math.min(by, 0) : at + by) % points.length)?.id ?? null,
    });
  }

  /** @param {Place} direction */
  function nudge([dx, dy]) {
    const point = selected();
    const [x, y] = point ? [point.x, point.y] : cursor();
    const xy = /** @type {Place} */ ([
      x + (dx * stage.window[2]) / STEPS_TO_THE_EDGE,
      y + (dy * stage.window[3]) / STEPS_TO_THE_EDGE,
    ]);
    if (!point) return stage.set({ cursor: xy });
    if (!stage.shows("move")) return;
    if (!stage.channel.gesture) stage.channel.begin(); // a held key is one step to undo
    stage.send({ op: "move", id: point.id, xy });
  }

  /** @param {"erase" | "flip"} op */
  function change(op) {
    const point = selected();
    if (!point || !stage.shows(op)) return;
    stage.send({ op, ids: [point.id] });
    if (op === "erase") stage.point({ selected: null });
  }

  /** @param {number} label */
  function add(label) {
    if (stage.shows("add")) stage.point({ selected: addPoint(stage, cursor(), label) });
  }

  function announce() {
    const [point, { names, task }] = [selected(), stage.parts.scene];
    if (point) stage.set({ cursor: [point.x, point.y] });
    const [x, y] = cursor().map((value) => Number(value.toPrecision(4)));
    const name = task === "regression" ? "" : point?.label === 1 ? names.positive : names.negative;
    const number = point ? stage.points.indexOf(point) + 1 : 0;
    stage.set({
      spoken: stage.word(point ? "point" : "cursor", {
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
    1: () => add(1),
    2: () => add(-1),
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
    stage.set({ cursor: null });
  });
}
