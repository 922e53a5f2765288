// What is drawn over a fit to explain it or to handle it: contours, arrows, hulls and cursors.

import { UNITS } from "../constants.js";
import { circle, sidesOf } from "./classes.js";
import { boxOf } from "./labels.js";
import { fill, ringsOf, stroke, trace } from "./paths.js";

/** @typedef {import("./lens.js").Lens} Lens */
/** @typedef {import("./labels.js").Labels} Labels */

export const BRUSH_RADIUS = 18;
/** @type {Record<string, number>} */
const WIDTHS = { line: 3, dashed: 2, faint: 0.9 };
const MOST_AVOIDED = 400; // with more points, a contour's label finds no clear place anyway
const SMALLEST_LABELLED = 200; // in a smaller plot, labels would lie on the names of the axes

/** @type {(shapes: Shapes, colours: Colours, side: number) => string} */
const colourOf = (shapes, colours, side) =>
  colours[side ? sidesOf(shapes)[Number(side > 0)] : "ink"];

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} - the lines of equal probability */
export function paintContours(pen, lens, { shapes, colours, zoom, stale }) {
  if (!shapes?.shading) return;
  for (const { side, region } of shapes.shading.contours) {
    pen.beginPath();
    trace(pen, lens, shapes.window, region, true);
    stroke(pen, colourOf(shapes, colours, side), zoom, { alpha: stale ? 0.3 : 0.8 });
  }
}

/**
 * A label can stand anywhere along its line, so these are written last, where there is room.
 * @type {(pen: Pen, lens: Lens, picture: Picture, labels: Labels) => void}
 */
export function labelContours(pen, lens, { shapes, colours, zoom, size, points }, labels) {
  if (!shapes?.shading || size < SMALLEST_LABELLED) return;
  const units = lens.forUnits(shapes.window);
  const pixels =
    points.length > MOST_AVOIDED ? [] : points.map(({ x, y }) => [lens.px(x), lens.py(y)]);
  for (const { label, side, region } of shapes.shading.contours) {
    // Each side has its own part of the plot, so that the labels of close lines stay apart.
    const wanted = [size * (0.62 - 0.18 * side), size * (0.5 - 0.2 * side)];
    const drop = (side < 0 ? 14 : -6) * zoom;
    const isClear = (/** @type {Place} */ [x, y]) =>
      y + drop < size - 42 * zoom && // clear of the axis and its name
      labels.isFree(boxOf(label, [x, y + drop], 11 * zoom, "center")) &&
      pixels.every(
        ([px, py]) =>
          Math.abs(px - x) > 27 * zoom || Math.abs(py - y - drop + 4 * zoom) > 12 * zoom,
      );
    const place = nearestOn(ringsOf(region), units, wanted, 24 * zoom, isClear);
    if (!place) continue;
    [pen.globalAlpha, pen.fillStyle, pen.textAlign] = [
      1,
      colourOf(shapes, colours, side),
      "center",
    ];
    pen.font = `600 ${11 * zoom}px ${colours.font}`;
    labels.write(pen, label, [place[0], place[1] + drop], 11 * zoom);
  }
}

/**
 * The pixel of the rings that is nearest to the one wanted, and not within `inset` of the edge.
 * A pixel at which the label would cover a point is a last resort.
 * @type {(rings: Int16Array[], units: Lens, wanted: number[], inset: number, isClear: (pixel: Place) => boolean) => Place | undefined}
 */
function nearestOn(rings, units, [wantedX, wantedY], inset, isClear) {
  /** @type {Place | undefined} */
  let best;
  let least = Infinity;
  for (const ring of rings)
    for (let i = 2; i < ring.length; i += 2) {
      const [dx, dy] = [ring[i] - ring[i - 2], ring[i + 1] - ring[i - 1]];
      const steps = Math.ceil(Math.hypot(dx, dy) / (UNITS / 40));
      for (let step = 0; step < steps; step++) {
        const x = units.px(ring[i] - (dx * step) / steps);
        const y = units.py(ring[i + 1] - (dy * step) / steps);
        const distance = (x - wantedX) ** 2 + (y - wantedY) ** 2;
        const inside = Math.min(x, y, units.size - x, units.size - y) > inset;
        if (!inside || distance >= least) continue;
        const cost = distance + (isClear([x, y]) ? 0 : 2 * units.size ** 2);
        if (cost < least) [best, least] = [[x, y], cost];
      }
    }
  return best;
}

/** @type {(pen: Pen, from: number[], to: number[], zoom: number) => void} */
function traceArrow(pen, [x0, y0], [x1, y1], zoom) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  for (const side of [-0.45, 0.45]) {
    pen.moveTo(x1 - 14 * zoom * Math.cos(angle + side), y1 - 14 * zoom * Math.sin(angle + side));
    pen.lineTo(x1, y1);
  }
}

/**
 * Draws a line, arrow, area or rings that a view or a model adds to the plot.
 * @type {(pen: Pen, lens: Lens, picture: Picture, drawn: Stroke, labels: Labels) => void}
 */
export function paintStroke(
  pen,
  lens,
  { colours, zoom },
  { points, colour, shape, label },
  labels,
) {
  const pixels = points.map(([x, y]) => [lens.px(x), lens.py(y)]);
  if (shape === "rings") {
    for (const [x, y] of pixels) (circle(pen, x, y, 11 * zoom), stroke(pen, colours[colour], 2.5));
    return;
  }
  pen.beginPath();
  if (shape === "arrow") traceArrow(pen, pixels[0], pixels[1], 0.65 * zoom);
  else pixels.forEach(([x, y], index) => pen[index ? "lineTo" : "moveTo"](x, y));
  if (shape === "area") (pen.closePath(), fill(pen, colours[colour], 0.14));
  const dash = shape === "dashed" ? [6 * zoom, 4 * zoom] : [];
  const alpha = shape === "faint" ? 0.45 : 1;
  stroke(pen, colours[colour], (WIDTHS[shape] ?? 1.5) * zoom, { dash, alpha });
  if (!label) return;
  const [x, y] = shape === "arrow" ? pixels[1] : pixels.reduce((a, b) => (b[1] < a[1] ? b : a));
  [pen.fillStyle, pen.textAlign] = [colours[colour], shape === "arrow" ? "left" : "center"];
  const size = (shape === "arrow" ? 14 : 10) * zoom;
  pen.font = `${shape === "arrow" ? "italic 700 " : ""}${size}px ${colours.font}`;
  labels.write(pen, label, [x + (shape === "arrow" ? 6 * zoom : 0), y - 2], size);
}

/**
 * The normal w of a line that is set by hand, and the keyboard's cursor or the brush.
 * @type {(pen: Pen, lens: Lens, picture: Picture) => void}
 */
export function paintHandles(pen, lens, { shapes, colours, zoom, cursor, brush }) {
  if (shapes?.handles) {
    const [[x0, y0], [x1, y1]] = shapes.handles.map(([x, y]) => [lens.px(x), lens.py(y)]);
    const angle = Math.atan2(y1 - y0, x1 - x0);
    pen.beginPath();
    traceArrow(pen, [x0, y0], [x1, y1], zoom);
    stroke(pen, colours.ink, 2.4 * zoom);
    for (const [x, y] of [
      [x0, y0],
      [x1, y1],
    ]) {
      circle(pen, x, y, 12 * zoom);
      fill(pen, colours.second, 0.25);
      stroke(pen, colours.second, 1.5);
    }
    pen.fillStyle = colours.ink;
    pen.font = `italic 700 ${17 * zoom}px ${colours.font}`;
    pen.textAlign = "center";
    pen.fillText("w", x1 + 24 * zoom * Math.cos(angle), y1 + 24 * zoom * Math.sin(angle) + 5);
  }
  if (cursor) {
    const [x, y] = [lens.px(cursor[0]), lens.py(cursor[1])];
    pen.beginPath();
    pen.rect(x - 12, y, 24, 0.1);
    pen.rect(x, y - 12, 0.1, 24);
    stroke(pen, colours.ink, 2);
  }
  if (brush) {
    circle(pen, lens.px(brush[0]), lens.py(brush[1]), BRUSH_RADIUS);
    stroke(pen, colours.muted, 1);
  }
}
