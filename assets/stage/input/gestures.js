// Turns the mouse and the fingers into presses, drags, taps, hovers and pinches.

import { Lens } from "../plot/lens.js";
import { steering, TOOLS } from "./tools.js";

const GRAB = { mouse: 11, touch: 22 }; // pixels
const SLOP = 3; // a press that moves less is a tap
const HOVER_MS = 250;
const PINCH_MS = 600; // a second finger this soon means that the first was not drawing

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {import("./tools.js").Drag} Drag */

/**
 * @param {Stage} stage
 * @param {HTMLCanvasElement} canvas
 * @param {Side} side
 */
export function listenToPointers(stage, canvas, side) {
  const lens = () => new Lens(stage.window, canvas.clientWidth);
  /** @type {(event: MouseEvent | Touch) => Place} */
  const pixelOf = (event) => {
    const box = canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  /** @type {Map<number, Place>} */
  const fingers = new Map();
  /** @type {{ drag: Drag, at: Place, moved: boolean, since: number } | null} */
  let held = null;
  let hoverTimer = 0;

  const release = (tapped = false) => {
    if (tapped && held && !held.moved) {
      held.drag.tap?.();
      stage.set({ pointer: lens().place(held.at) });
    }
    held?.drag.end?.();
    held = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    const [at, touch] = [pixelOf(event), event.pointerType === "touch"];
    fingers.set(event.pointerId, at);
    clearTimeout(hoverTimer);
    if (fingers.size > 1) {
      if (held && event.timeStamp - held.since < PINCH_MS) stage.send({ op: "retract" });
      return release();
    }
    stage.set({ pointer: null });
    stage.channel.begin();
    const press = { stage, side, lens, at, touch, reach: touch ? GRAB.touch : GRAB.mouse };
    const drag = steering(press) ?? TOOLS[stage.local.tool](press);
    held = { drag, at, moved: false, since: event.timeStamp };
  });

  canvas.addEventListener("pointermove", (event) => {
    const [pixel, last] = [pixelOf(event), fingers.get(event.pointerId)];
    if (["flip", "erase"].includes(stage.local.tool) && event.pointerType !== "touch") {
      stage.local.brush = lens().place(pixel);
      stage.repaint();
    }
    if (!last) return hover(pixel);
    fingers.set(event.pointerId, pixel);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return pinch(last, pixel, other);
    if (
      !held ||
      (!held.moved &&
        Math.hypot(pixel[0] - held.at[0], pixel[1] - held.at[1]) <
          SLOP * (event.pointerType === "touch" ? 2 : 1))
    )
      return;
    if (!held.moved) stage.point({ hovered: null });
    held.moved = true;
    held.drag.move?.(pixel);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      release(type === "pointerup");
      if (fingers.size === 0) stage.channel.end();
    });
  }

  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") stage.set({ pointer: null });
    clearTimeout(hoverTimer);
    stage.point({ hovered: null });
    stage.set({ brush: null });
  });

  // A finger scrolls the page, unless it lands on something to drag or holds a brush.
  canvas.addEventListener(
    "touchstart",
    (event) => {
      if (event.cancelable && (event.touches.length > 1 || held?.drag.move)) event.preventDefault();
    },
    { passive: false },
  );

  // A pinch on a trackpad arrives as a wheel with Ctrl. The plain wheel is left to the page.
  let wheelTimer = 0;
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey || fingers.size) return;
      event.preventDefault();
      if (!stage.channel.gesture) stage.channel.begin();
      clearTimeout(wheelTimer);
      wheelTimer = setTimeout(() => fingers.size || stage.channel.end(), 200);
      const [pixel, factor] = [
        pixelOf(event),
        Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 100),
      ];
      stage.send({ op: "look", window: lens().moved(pixel, pixel, factor) });
    },
    { passive: false },
  );

  /** @param {Place} pixel */
  function hover(pixel) {
    stage.set({ pointer: lens().place(pixel) });
    const [point] = stage.local.tool === "move" ? lens().near(stage.points, pixel, GRAB.mouse) : [];
    const handle = steering({ stage, side, lens, at: pixel, reach: GRAB.mouse, touch: false });
    canvas.style.cursor =
      handle || (point && stage.shows("move"))
        ? "grab"
        : stage.local.tool === "move"
          ? ""
          : "crosshair";
    clearTimeout(hoverTimer);
    if (point) hoverTimer = setTimeout(() => stage.point({ hovered: point.id }), HOVER_MS);
    else stage.point({ hovered: null });
  }

  /** @type {(from: Place, to: Place, other: Place) => void} */
  function pinch(from, to, other) {
    const gap = (/** @type {Place} */ [x, y]) =>
      Math.max(10, Math.hypot(x - other[0], y - other[1]));
    const middle = (/** @type {Place} */ [x, y]) =>
      /** @type {Place} */ ([(x + other[0]) / 2, (y + other[1]) / 2]);
    stage.send({ op: "look", window: lens().moved(middle(from), middle(to), gap(from) / gap(to)) });
  }
}
