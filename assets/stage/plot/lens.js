// Converts between the data's coordinates and a plot's pixels.

import { UNITS } from "../constants.js";

const MOST_ZOOM = 1e-10;

export class Lens {
  /**
   * @param {Span} window
   * @param {number} size - of the square plot, in pixels
   */
  constructor(window, size) {
    this.window = window;
    this.size = size;
  }

  /** @param {number} x */
  px(x) {
    return (this.size / 2) * (1 + (x - this.window[0]) / this.window[2]);
  }

  /** @param {number} y */
  py(y) {
    return (this.size / 2) * (1 - (y - this.window[1]) / this.window[3]);
  }

  /**
   * @param {Place} pixel
   * @returns {Place}
   */
  place([left, top]) {
    const [x, y, rx, ry] = this.window;
    return [x + rx * ((2 * left) / this.size - 1), y - ry * ((2 * top) / this.size - 1)];
  }

  /**
   * A lens for a shape's integer coordinates, which are relative to the window `packedIn`.
   * @param {Span} packedIn
   */
  forUnits([x, y, rx, ry]) {
    const [cx, cy, reachX, reachY] = this.window;
    const [sx, sy] = [UNITS / rx, UNITS / ry];
    return new Lens([(cx - x) * sx, (cy - y) * sy, reachX * sx, reachY * sy], this.size);
  }

  /**
   * The window, `factor` times as wide, in which what lay at pixel `from` lies at pixel `to`.
   * @param {Place} from
   * @param {Place} to
   * @param {number} factor
   * @returns {Span}
   */
  moved(from, to, factor = 1) {
    const [x, y] = this.place(from);
    const [rx, ry] = [this.window[2] * factor, this.window[3] * factor];
    const tooFar =
      Math.max(rx, ry) > 1e15 ||
      rx < MOST_ZOOM * (Math.abs(x) + MOST_ZOOM) ||
      ry < MOST_ZOOM * (Math.abs(y) + MOST_ZOOM);
    if (tooFar) return this.window;
    const [dx, dy] = new Lens([0, 0, rx, ry], this.size).place(to);
    return [x - dx, y - dy, rx, ry];
  }

  /**
   * The points within `radius` pixels, the nearest first.
   * @param {Point[]} points
   * @param {Place} pixel
   * @param {number} radius
   */
  near(points, [left, top], radius) {
    const distance = (/** @type {Point} */ point) =>
      Math.hypot(this.px(point.x) - left, this.py(point.y) - top);
    return points
      .filter((point) => distance(point) <= radius)
      .sort((a, b) => distance(a) - distance(b));
  }
}

/**
 * Round values across one axis, with their labels.
 * @param {number} centre
 * @param {number} reach
 * @returns {[number, string][]}
 */
export function ticks(centre, reach) {
  const power = 10 ** Math.floor(Math.log10(reach / 3.5));
  const step = power * ([1, 2, 5, 10].find((factor) => factor * power >= reach / 3.5) ?? 10);
  const first = Math.ceil((centre - 0.94 * reach) / step);
  const count = Math.floor((centre + 0.94 * reach) / step) - first + 1;
  return Array.from({ length: Math.min(count, 12) }, (_, index) => {
    const value = Number(((first + index) * step).toPrecision(13));
    return [value, String(value).replace("-", "−")];
  });
}
