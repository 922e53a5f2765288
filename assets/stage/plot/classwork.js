// The work of a room's students, over the teacher's plot.

import { circle } from "./classes.js";
import { fill, stroke, trace } from "./paths.js";

/** @typedef {import("./lens.js").Lens} Lens */

const REACH = 10; // pixels, within which a press picks a student's work

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
export function paintClasswork(pen, lens, { classwork, side, colours, zoom }) {
  if (!classwork) return;
  const { students, window, best } = classwork;
  // The more lines there are, the fainter each is, so that it is their crowding that shows.
  const alpha = Math.max(0.15, Math.min(0.8, 2.2 / Math.sqrt(students.length)));
  for (const { boundaries, points, met } of students) {
    const colour = met ? colours.second : colours.muted;
    pen.beginPath();
    trace(pen, lens, window, boundaries[side] ?? [], true);
    stroke(pen, colour, 1.3 * zoom, { alpha: best === null ? alpha : alpha / 2 });
    for (const [x, y] of points) {
      circle(pen, lens.px(x), lens.py(y), 4 * zoom);
      fill(pen, colour, 0.85);
      stroke(pen, colours.paper, zoom);
    }
  }
  if (best === null) return;
  pen.beginPath();
  trace(pen, lens, window, students[best].boundaries[side] ?? [], true);
  stroke(pen, students[best].met ? colours.second : colours.muted, 5 * zoom);
}

/**
 * The student whose point, or else whose boundary, is nearest to a pixel.
 * @type {(classwork: Classwork, side: Side, lens: Lens, pixel: Place) => StudentWork | undefined}
 */
export function workAt({ students, window }, side, lens, [x, y]) {
  /** @param {StudentWork} student */
  const toPoints = ({ points }) =>
    Math.min(...points.map(([a, b]) => Math.hypot(lens.px(a) - x, lens.py(b) - y)));

  /** @param {StudentWork} student */
  function toBoundary({ boundaries }) {
    let [least, fromX, fromY] = [Infinity, 0, 0];
    const ruler = {
      moveTo: (/** @type {number} */ a, /** @type {number} */ b) => ([fromX, fromY] = [a, b]),
      lineTo(/** @type {number} */ a, /** @type {number} */ b) {
        const [dx, dy] = [a - fromX, b - fromY];
        const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
        const share = Math.max(0, Math.min(1, along));
        least = Math.min(least, Math.hypot(fromX + share * dx - x, fromY + share * dy - y));
        [fromX, fromY] = [a, b];
      },
    };
    trace(/** @type {any} */ (ruler), lens, window, boundaries[side] ?? [], true);
    return least;
  }
  for (const distances of [students.map(toPoints), students.map(toBoundary)]) {
    const least = Math.min(...distances);
    if (least < REACH) return students[distances.indexOf(least)];
  }
}
