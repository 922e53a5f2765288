// Paints the points, and the marks around them. Classes differ in shape as well as in colour.

import { memo } from "../dom.js";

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
 * @typedef {object} Mark
 * @property {(point: Point) => unknown} on - which points carry it
 * @property {Outline} outline
 * @property {number} gap - between the point and the mark, before scaling
 * @property {string} [inside] - a colour
 * @property {[colour: string, width: number]} [edge]
 * @property {number} [alpha]
 * @property {number[]} [dash]
 */

/**
 * From the bottom up.
 * @param {Picture} picture
 * @param {number} scale
 * @returns {Mark[]}
 */
function marks({ shapes, colours, zoom, stale, focus, marked, points }, scale) {
  const among = (/** @type {number[] | undefined} */ ids) => {
    const set = ids && setOf(ids);
    return (/** @type {Point} */ point) => set?.has(point.id);
  };
  /** @type {Mark["edge"]} - parts points that overlap, while they are large enough to tell */
  const halo = points.length <= 500 ? [colours.paper, 0.7] : undefined;
  const alpha = stale ? 0.3 : 1;
  /** @type {(label: number, outline: Outline, colour: string) => Mark[]} */
  const ofClass = (label, outline, colour) => [
    { on: (p) => p.label === label && !p.held, outline, gap: 0, inside: colour, edge: halo },
    {
      on: (p) => p.label === label && p.held,
      outline,
      gap: 0,
      inside: colours.paper,
      edge: [colour, 1.5 * scale],
    },
  ];
  const dash = [2.6 * scale, 2.6 * scale];
  return [
    { on: (p) => p.changed, outline: circle, gap: 6, inside: colours.accent, alpha: 0.16 },
    { on: among(shapes?.on), outline: circle, gap: 5.5, edge: [colours.ink, 1.7 * scale], alpha },
    {
      on: among(shapes?.inside),
      outline: circle,
      gap: 5.5,
      edge: [colours.ink, 1.3 * scale],
      dash,
      alpha,
    },
    ...ofClass(-1, triangle, colours.negative),
    ...ofClass(1, circle, colours.positive),
    {
      on: among(shapes?.wrong),
      outline: square,
      gap: 3.6,
      edge: [colours.wrong, 1.4 * scale],
      alpha,
    },
    {
      on: (p) => p.id === shapes?.culprit || p.id === marked,
      outline: circle,
      gap: 12,
      edge: [colours.second, 4 * zoom],
    },
    { on: (p) => p.id === focus, outline: circle, gap: 10, edge: [colours.muted, 3 * zoom] },
  ];
}

/**
 * @param {Pen} pen
 * @param {import("./lens.js").Lens} lens
 * @param {Picture} picture
 */
export function paintPoints(pen, lens, picture) {
  const { points, sizes, zoom, size, area } = picture;
  // Smaller as they crowd, and as the plot shrinks.
  const crowding = Math.max(0.3, Math.min(1, (150 / points.length) ** 0.25));
  const scale = zoom * crowding * Math.min(1, (size / 440) ** 0.6);
  const shares = sizes && sharesOf(sizes);
  const [[left, top, right, bottom], reach] = [area ?? [0, 0, size, size], MARK_REACH * zoom];
  const [[x0, y1], [x1, y0]] = [
    lens.place([left - reach, top - reach]),
    lens.place([right + reach, bottom + reach]),
  ];
  const visible = points.filter(({ x, y }) => x > x0 && x < x1 && y > y0 && y < y1);
  for (const { on, outline, gap, inside, edge, alpha = 1, dash = [] } of marks(picture, scale)) {
    pen.globalAlpha = alpha;
    pen.setLineDash(dash);
    if (inside) pen.fillStyle = inside;
    if (edge) [pen.strokeStyle, pen.lineWidth] = edge;
    for (const point of visible) {
      if (!on(point)) continue;
      const radius = shares ? 1.8 + 8.5 * Math.sqrt(shares.get(point.id) ?? 0) : 4.6;
      outline(pen, lens.px(point.x), lens.py(point.y), scale * (radius + gap));
      if (inside) pen.fill();
      if (edge) pen.stroke();
    }
  }
  if (!picture.numbered) return;
  [pen.globalAlpha, pen.fillStyle, pen.textAlign] = [1, picture.colours.ink, "left"];
  pen.font = `${11 * zoom}px ${picture.colours.font}`;
  points.forEach(({ x, y }, row) =>
    pen.fillText(String(row + 1), lens.px(x) + 9 * zoom, lens.py(y) - 9 * zoom),
  );
}

/**
 * For each point, the marks that it carries, as bits.
 * @param {Picture} picture
 */
export function marksCarried(picture) {
  const all = marks(picture, 1);
  return picture.points.map((point) =>
    all.reduce((bits, { on }) => 2 * bits + (on(point) ? 1 : 0), 0),
  );
}
