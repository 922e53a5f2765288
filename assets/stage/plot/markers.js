// Paints the points, and the marks around them.

import { memo } from "../dom.js";
import { circle, keyOf, LABELS, outlineOf, PALETTE, square } from "./classes.js";
import { blends } from "./shading.js";

export const MARK_REACH = 26; // pixels from a point to the edge of its widest mark

const FEW_MARKS = 8;
const setOf = memo((/** @type {number[]} */ ids) => new Set(ids));
const groupOf = memo(
  (/** @type {number[][]} */ groups) =>
    new Map(groups.flatMap((ids, at) => ids.map((id) => [id, keyOf(at)]))),
);
const sharesOf = memo(
  (/** @type {Sizes} */ { ids, shares }) => new Map(ids.map((id, i) => [id, shares[i]])),
);

/**
 * How strongly a kind of mark is drawn: fully while few points carry it, and less with each doubling.
 * @param {number[] | undefined} ids
 */
export const weightOf = (ids = []) =>
  0.8 ** Math.min(4, Math.max(0, Math.floor(Math.log2(ids.length / FEW_MARKS))));

/**
 * @typedef {object} Mark
 * @property {(point: Point) => unknown} on - which points carry it
 * @property {import("./classes.js").Outline} outline
 * @property {number} gap - between the point and the mark, before scaling
 * @property {string} [inside] - a colour
 * @property {[colour: string, width: number]} [edge]
 * @property {number} [alpha]
 * @property {number[]} [dash]
 */

/**
 * The marks in painting order, the lowest layer first.
 * @param {Picture} picture
 * @param {number} scale
 * @returns {Mark[]}
 */
function marks(picture, scale) {
  const { shapes, colours, zoom, stale, focus, marked, points } = picture;
  const among = (/** @type {number[] | undefined} */ ids) => {
    const set = ids && setOf(ids);
    return (/** @type {Point} */ point) => set?.has(point.id);
  };
  /** @type {Mark["edge"]} - separates overlapping points, unless they are too small */
  const halo = points.length <= 500 ? [colours.paper, 0.7] : undefined;
  const alpha = stale ? 0.3 : 1;
  /** @type {(on: Mark["on"], outline: Mark["outline"], colour: string) => Mark[]} */
  const dots = (on, outline, colour) => [
    { on: (p) => !p.held && on(p), outline, gap: 0, inside: colour, edge: halo },
    {
      on: (p) => p.held && on(p),
      outline,
      gap: 0,
      inside: colours.paper,
      edge: [colour, 1.5 * scale],
    },
  ];
  const groups = shapes?.groups && groupOf(shapes.groups);
  const bodies = picture.marks.includes("clusters")
    ? ["muted", ...PALETTE].flatMap((key) =>
        dots((p) => (groups?.get(p.id) ?? "muted") === key, circle, colours[key]),
      )
    : LABELS.flatMap((label) =>
        dots((p) => p.label === label, outlineOf(label), colours[keyOf(label)]),
      );
  /** @type {(ids: number[] | undefined, outline: Mark["outline"], gap: number, colour: string, width: number) => Mark} */
  const around = (ids, outline, gap, colour, width) => {
    const weight = weightOf(ids);
    const edge = /** @type {Mark["edge"]} */ ([colour, width * scale * Math.sqrt(weight)]);
    return { on: among(ids), outline, gap: gap * Math.sqrt(weight), edge, alpha: alpha * weight };
  };
  return [
    { on: (p) => p.changed, outline: circle, gap: 6, inside: colours.accent, alpha: 0.16 },
    around(shapes?.on ?? shapes?.supports, circle, 5.5, colours.ink, shapes?.on ? 1.7 : 1.2),
    { ...around(shapes?.inside, circle, 5.5, colours.ink, 1.3), dash: [2.6 * scale, 2.6 * scale] },
    around(shapes?.wrong, square(1), 3.6, colours.wrong, 1.4),
    ...bodies,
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
  // Points get smaller as their number grows, and as the plot shrinks.
  const crowding = Math.max(0.3, Math.min(1, (150 / points.length) ** 0.25));
  const scale = zoom * crowding * Math.min(1, (size / 440) ** 0.6);
  const shares = sizes && sharesOf(sizes);
  const tints = picture.shapes?.tints && blends(picture.shapes.tints, picture.colours);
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
      if (tints && inside && !gap) pen.fillStyle = tints.get(point.id) ?? inside;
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
