// Two stacked canvases, each repainted only where needed, to leave the processor to the fit.
// The front one has the points and axes, and the back one the shading and lines.

import { memo } from "../dom.js";
import { Labels } from "./labels.js";
import { Lens } from "./lens.js";
import { MARK_REACH, marksCarried, weightOf } from "./markers.js";
import { paintBack, paintFront } from "./paint.js";

/** @type {(keyof Picture)[]} */
const RESHAPE_THE_FRONT = [
  "size",
  "zoom",
  "window",
  "colours",
  "names",
  "sizes",
  "stale",
  "numbered",
  "starts",
];
const MANY = 200;
const marksOf = memo(marksCarried);
const weights = (/** @type {Picture} */ { shapes }) =>
  String([shapes?.on ?? shapes?.supports, shapes?.inside, shapes?.wrong].map(weightOf));

export class Screen {
  size = 0;
  labels = new Labels();
  #back;
  #front;
  /** @type {Picture | undefined} */
  #last;

  /**
   * @param {HTMLCanvasElement} back
   * @param {HTMLCanvasElement} front
   */
  constructor(back, front) {
    this.#back = /** @type {CanvasRenderingContext2D} */ (back.getContext("2d", { alpha: false }));
    this.#front = /** @type {CanvasRenderingContext2D} */ (front.getContext("2d"));
  }

  /** @param {number} size - in CSS pixels */
  resize(size) {
    this.size = size;
    for (const pen of [this.#back, this.#front]) {
      pen.canvas.width = pen.canvas.height = Math.round(size * devicePixelRatio);
      pen.scale(pen.canvas.width / size, pen.canvas.width / size);
      pen.lineJoin = "round";
    }
    this.#last = undefined;
  }

  /** @param {Picture} picture */
  show(picture) {
    const last = this.#last;
    this.#last = picture;
    const keys = /** @type {(keyof Picture)[]} */ (Object.keys(picture));
    const changed = keys.filter((key) => key !== "points" && last?.[key] !== picture[key]);
    if (changed.length) this.labels = paintBack(this.#back, picture);
    const whole =
      last?.points.length !== picture.points.length ||
      last.shapes?.centres !== picture.shapes?.centres ||
      weights(last) !== weights(picture) ||
      changed.some((key) => RESHAPE_THE_FRONT.includes(key));
    const area = whole ? [0, 0, picture.size, picture.size] : changedArea(last, picture);
    if (area) this.#repaintFront(picture, area);
  }

  /**
   * @param {Picture} picture
   * @param {number[]} area
   */
  #repaintFront(picture, area) {
    const pen = this.#front;
    // On whole device pixels, or the edge would leave a seam.
    const density = pen.canvas.width / picture.size;
    const [left, top, right, bottom] = area.map((edge) => Math.round(edge * density) / density);
    pen.save();
    pen.clip(new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`));
    pen.clearRect(0, 0, picture.size, picture.size);
    paintFront(pen, { ...picture, area: [left, top, right, bottom] });
    pen.restore();
  }
}

/**
 * The pixels around the points that have moved or changed their marks, if any have.
 * @param {Picture} before
 * @param {Picture} after
 */
function changedArea(before, after) {
  const [then, now] = [marksOf(before), marksOf(after)];
  const changed = after.points.flatMap((point, i) => {
    const old = before.points[i];
    return then[i] === now[i] && old.x === point.x && old.y === point.y ? [] : [old, point];
  });
  if (changed.length === 0) return undefined;
  if (changed.length > MANY) return [0, 0, after.size, after.size];
  const [lens, reach] = [new Lens(after.window, after.size), MARK_REACH * after.zoom];
  const [xs, ys] = [changed.map(({ x }) => lens.px(x)), changed.map(({ y }) => lens.py(y))];
  const [low, high] = [
    (/** @type {number[]} */ at) => Math.max(0, Math.min(...at) - reach),
    (/** @type {number[]} */ at) => Math.min(after.size, Math.max(...at) + reach),
  ];
  return [low(xs), low(ys), high(xs), high(ys)];
}
