// Paints the points, and the marks around them. Classes differ in shape as well as in colour.

import { memo } from "./dom.js";
import { fill, stroke } from "./pen.js";

export const MARK_REACH = 26; // pixels from a point to the edge of its widest mark

const setOf = memo((/** @type {number[]} */ ids) => new Set(ids));
const sharesOf = memo(
  (/** @type {Sizes} */ { ids, shares }) => new Map(ids.map((id, i) => [id, shares[i]])),
);

/** @typedef {(pen: Pen, x: number, y: number, radius: number) => void} Outline */

/** @type {Outline} */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {Outline} */
export function triangle(pen, x, y, radius) {
  pen.beginPath();
  pen.moveTo(x, y - 1.25 * radius);
  pen.lineTo(x + 1.2 * radius, y + 0.85 * radius);
  pen.lineTo(x - 1.2 * radius, y + 0.85 * radius);
  pen.closePath();
}

/** @type {Outline} */
function square(pen, x, y, radius) {
  pen.beginPath();
  pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/**
 * @param {Pen} pen
 * @param {import("./lens.js").Lens} lens
 * @param {Picture} picture
 */
export function paintPoints(
  pen,
  lens,
  { points, shapes, sizes, colours, zoom, size, stale, focus, area },
) {
  const [left, top, right, bottom] = area ?? [0, 0, size, size];
  const reach = MARK_REACH * zoom;
  // Smaller as they crowd, and as the plot shrinks.
  const scale =
    zoom *
    Math.max(0.3, Math.min(1, (150 / points.length) ** 0.25)) *
    Math.min(1, (size / 440) ** 0.8);
  const radius = (/** @type {Point} */ point) =>
    scale * (sizes ? 1.8 + 8.5 * Math.sqrt(sharesOf(sizes).get(point.id) ?? 0) : 4.6);

  /** @type {(which: (point: Point) => unknown, outline: Outline, gap: number, finish: (point: Point) => void) => void} */
  const each = (which, outline, gap, finish) => {
    for (const point of points) {
      if (!which(point)) continue;
      const [x, y] = [lens.px(point.x), lens.py(point.y)];
      if (x < left - reach || y < top - reach || x > right + reach || y > bottom + reach) continue;
      outline(pen, x, y, radius(point) + gap * scale);
      finish(point);
    }
  };
  const among = (/** @type {number[] | undefined} */ ids) => {
    const set = ids && setOf(ids);
    return (/** @type {Point} */ point) => set?.has(point.id);
  };
  const alpha = stale ? 0.3 : 1;

  each(
    (point) => point.changed,
    circle,
    6,
    () => fill(pen, colours.accent, 0.16),
  );
  each(among(shapes?.on), circle, 5.5, () => stroke(pen, colours.ink, 1.7 * scale, { alpha }));
  each(among(shapes?.inside), circle, 5.5, () =>
    stroke(pen, colours.ink, 1.3 * scale, { dash: [2.6 * scale, 2.6 * scale], alpha }),
  );
  for (const [label, outline, colour] of /** @type {const} */ ([
    [-1, triangle, colours.negative],
    [1, circle, colours.positive],
  ])) {
    each(
      (point) => point.label === label,
      outline,
      0,
      (point) => {
        fill(pen, point.held ? colours.paper : colour);
        if (point.held) stroke(pen, colour, 1.5 * scale);
        else if (points.length <= 500) stroke(pen, colours.paper, 0.7);
      },
    );
  }
  each(among(shapes?.wrong), square, 3.6, () => stroke(pen, colours.wrong, 1.4 * scale, { alpha }));
  each(
    (point) => point.id === shapes?.culprit,
    circle,
    12,
    () => stroke(pen, colours.second, 4 * zoom),
  );
  each(
    (point) => point.id === focus,
    circle,
    10,
    () => stroke(pen, colours.accent, 3 * zoom),
  );
}
