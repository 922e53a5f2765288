// Paints one plot, onto a canvas or into an SVG.

import { bytesOf, memo, shortened } from "../dom.js";
import { NO_FIT, NO_TURN } from "../constants.js";
import {
  paintCells,
  paintCentres,
  paintChangedCells,
  paintDisagreement,
  traceBorders,
} from "./cells.js";
import { sidesOf } from "./classes.js";
import { paintClasswork } from "./classwork.js";
import { Labels } from "./labels.js";
import { Lens, ticks } from "./lens.js";
import { paintPoints } from "./markers.js";
import { labelContours, paintContours, paintHandles, paintStroke } from "./annotations.js";
import { fill, pairsOf, stroke, trace } from "./paths.js";
import { paintShading } from "./shading.js";

const shadesOf = memo((/** @type {Overlay} */ overlay) => bytesOf(overlay.shades));
const ticksOf = memo((/** @type {Span} */ [x, y, rx, ry]) => [ticks(x, rx), ticks(y, ry)]);

/** Starts above 0, so that the smallest effect is still visible. */
export const overlayAlpha = (/** @type {number} */ share) => 0.07 + 0.68 * share;

/**
 * The shading and the lines.
 * @param {Pen} pen
 * @param {Picture} picture
 */
export function paintBack(pen, picture) {
  const [lens, labels] = [new Lens(picture.window, picture.size), new Labels()];
  pen.globalAlpha = 1;
  const shaded = picture.shapes?.pair && !picture.overlay && !picture.shapes.shading;
  pen.fillStyle = picture.colours[shaded ? `${sidesOf(picture.shapes)[0]}-soft` : "paper"];
  pen.fillRect(0, 0, picture.size, picture.size);
  if (picture.overlay) paintOverlay(pen, lens, picture, picture.overlay);
  else {
    (picture.shapes?.region ? paintRegions : paintCells)(pen, lens, picture);
    paintChangedCells(pen, lens, picture);
    paintDisagreement(pen, lens, picture);
    paintContours(pen, lens, picture);
  }
  const strokes = [...(picture.shapes?.sketch ?? []), ...(picture.strokes ?? [])];
  const isUnder = (/** @type {Stroke} */ { shape }) => shape === "thin" || shape === "faint";
  for (const each of strokes.filter(isUnder)) paintStroke(pen, lens, picture, each, labels);
  paintClasswork(pen, lens, picture);
  paintLines(pen, lens, picture);
  for (const each of strokes) if (!isUnder(each)) paintStroke(pen, lens, picture, each, labels);
  if (!picture.overlay) labelContours(pen, lens, picture, labels);
  paintHandles(pen, lens, picture);
  return labels;
}

/**
 * The axes and the points.
 * @param {Pen} pen
 * @param {Picture} picture
 */
export function paintFront(pen, picture) {
  const lens = new Lens(picture.window, picture.size);
  paintAxes(pen, lens, picture);
  paintPoints(pen, lens, picture);
  paintCentres(pen, lens, picture);
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
function paintRegions(pen, lens, { shapes, ghost, colours, showsChange, stale }) {
  if (!shapes?.region) return;
  const alpha = stale ? 0.55 : 1;
  if (shapes.shading) paintShading(pen, lens, shapes, shapes.shading, colours);
  else if (shapes.pair) {
    pen.beginPath();
    trace(pen, lens, shapes.window, shapes.region);
    fill(pen, colours[`${sidesOf(shapes)[1]}-soft`]);
  }
  if (shapes.band) {
    pen.beginPath();
    trace(pen, lens, shapes.window, shapes.band);
    if (shapes.pair) fill(pen, colours.paper, 0.8 * alpha);
    else fill(pen, colours.positive, 0.1 * alpha);
  }
  if (shapes.tie) {
    pen.beginPath();
    trace(pen, lens, shapes.window, shapes.tie);
    fill(pen, colours.grid, alpha);
  }
  if (ghost?.region && showsChange) {
    pen.beginPath();
    trace(pen, lens, shapes.window, shapes.region);
    trace(pen, lens, ghost.window, ghost.region);
    fill(pen, colours.accent, 0.17 * alpha);
  }
}

/** @type {(pen: Pen, lens: Lens, picture: Picture, overlay: Overlay) => void} */
function paintOverlay(pen, lens, { colours }, overlay) {
  const [x, y, rx, ry] = overlay.window;
  const left = (/** @type {number} */ column) =>
    Math.round(lens.px(x + rx * ((2 * column) / overlay.count - 1)));
  const bottom = (/** @type {number} */ row) =>
    Math.round(lens.py(y + ry * ((2 * row) / overlay.count - 1)));
  shadesOf(overlay).forEach((shade, index) => {
    if (shade === 0) return;
    const [row, column] = [Math.floor(index / overlay.count), index % overlay.count];
    const [x0, x1, y0, y1] = [left(column), left(column + 1), bottom(row + 1), bottom(row)];
    pen.beginPath();
    if (shade === NO_FIT) {
      pen.moveTo(x0, y0);
      pen.lineTo(x1, y1);
      pen.moveTo(x1, y0);
      pen.lineTo(x0, y1);
      stroke(pen, colours.muted, 0.5);
    } else if (shade === NO_TURN) {
      pen.arc((x0 + x1) / 2, (y0 + y1) / 2, 1.2, 0, 2 * Math.PI);
      fill(pen, colours.accent);
    } else {
      pen.rect(x0, y0, x1 - x0, y1 - y0);
      fill(pen, colours.accent, overlayAlpha(shade / NO_FIT));
    }
  });
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
function paintAxes(pen, lens, { window, size, zoom, colours, names, area }) {
  const [across, up] = ticksOf(window);
  [pen.fillStyle, pen.globalAlpha] = [colours.ink, 0.05];
  for (const [x] of across) pen.fillRect(Math.round(lens.px(x)), 0, 1, size);
  for (const [y] of up) pen.fillRect(0, Math.round(lens.py(y)), size, 1);

  pen.globalAlpha = 1;
  // Text is slow to draw, so skip it if the repainted area is clear of the edges.
  const [left, top, , bottom] = area ?? [0, 0, size, size];
  const widest = 5 + 11 * zoom * Math.max(...up.map(([, label]) => label.length));
  if (left > widest && top > 24 * zoom && bottom < size - 38 * zoom) return;
  pen.fillStyle = colours.muted;
  pen.font = `${11 * zoom}px ${colours.font}`;
  pen.textAlign = "center";
  // Long numbers, such as times in seconds, would run into each other on a small plot.
  const longest = 7 * zoom * Math.max(...across.map(([, label]) => label.length));
  const every = Math.ceil((longest * across.length) / size);
  for (const [x, label] of across.filter((_, at) => at % every === 0))
    pen.fillText(label, lens.px(x), size - 6 * zoom);
  pen.textAlign = "left";
  for (const [y, label] of up) pen.fillText(label, 5, lens.py(y) + 4 * zoom);
  pen.font = `600 ${12 * zoom}px ${colours.font}`;
  if (names.y) pen.fillText(`↑ ${shortened(names.y, 40)}`, 38 * zoom, 17 * zoom);
  pen.textAlign = "right";
  if (names.x) pen.fillText(`${shortened(names.x, 40)} →`, size - 8, size - 22 * zoom);
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
function paintLines(pen, lens, { shapes, ghost, colours, zoom, stale }) {
  const alpha = stale ? 0.3 : 1;
  /** @type {(of: Shapes | null, part: "region" | "band" | "tie" | "cells", colour: string, width: number, dash?: number[]) => void} */
  const outline = (of, part, colour, width, dash = []) => {
    if (!of?.[part]?.length) return;
    pen.beginPath();
    if (part === "cells") traceBorders(pen, lens, of);
    else trace(pen, lens, of.window, of[part], true);
    stroke(pen, colour, width * zoom, { dash: dash.map((length) => length * zoom), alpha });
  };
  const segments = shapes?.residuals ?? shapes?.projections;
  if (shapes && segments) {
    const [ends, units] = [pairsOf(segments), lens.forUnits(shapes.window)];
    pen.beginPath();
    for (let i = 0; i < ends.length; i += 2)
      pen[i % 4 ? "lineTo" : "moveTo"](units.px(ends[i]), units.py(ends[i + 1]));
    stroke(pen, shapes.pair ? colours.wrong : colours.muted, zoom, { alpha: 0.7 * alpha });
  }
  outline(shapes, "band", colours.muted, 1, [6, 4]);
  outline(ghost, ghost?.cells ? "cells" : "region", colours.accent, 2.5, [2.5, 4.5]);
  if (!shapes?.region) outline(shapes, "cells", colours.ink, 2);
  outline(shapes, shapes?.tie ? "tie" : "region", colours.ink, 2.4);
}
