// The regions of several classes or clusters, and the centres that clusters have.

import { OVERHANG, UNITS } from "../constants.js";
import { circle, keyOf, polygon } from "./classes.js";
import { fill, ringsOf, stroke, trace } from "./paths.js";
import { paintMixture } from "./shading.js";

/** @typedef {import("./lens.js").Lens} Lens */

export const START_RADIUS = 11;
const CELL_DEPTH = 0.11; // the opacity of a cell's colour
const star = polygon(
  ...Array.from({ length: 10 }, (_, at) => {
    const [angle, reach] = [(Math.PI * at) / 5, at % 2 ? 0.48 : 1];
    return /** @type {Place} */ ([reach * Math.sin(angle), -reach * Math.cos(angle)]);
  }),
);

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
export function paintCells(pen, lens, { shapes, colours }) {
  if (!shapes?.cells) return;
  if (shapes.mixture) paintMixture(pen, lens, shapes.window, shapes.mixture, colours);
  else
    for (const { label, region } of shapes.cells) {
      pen.beginPath();
      trace(pen, lens, shapes.window, region);
      fill(pen, colours[keyOf(label)], CELL_DEPTH);
    }
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
export function paintChangedCells(pen, lens, { shapes, ghost, colours, showsChange, stale }) {
  if (!shapes?.cells || !ghost?.cells || !showsChange) return;
  // A place that changed is painted twice: for the class that lost it, and the one that won it.
  for (const label of new Set([...shapes.cells, ...ghost.cells].map((cell) => cell.label))) {
    pen.beginPath();
    for (const { cells, window } of [shapes, ghost])
      trace(pen, lens, window, cells?.find((cell) => cell.label === label)?.region ?? []);
    fill(pen, colours.accent, stale ? 0.05 : 0.09);
  }
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
export function paintDisagreement(pen, lens, { shapes, rival, colours }) {
  if (!shapes || !rival) return;
  /** @type {(of: Shapes, label: number) => void} */
  const outline = ({ cells, region, window }, label) =>
    trace(pen, lens, window, region ?? cells?.find((cell) => cell.label === label)?.region ?? []);
  for (const [theirs, ours] of rival.pairs) {
    pen.beginPath();
    outline(rival.shapes, theirs);
    outline(shapes, ours);
    // Among several classes, a place is painted twice: once for each model's choice.
    fill(pen, colours.second, rival.pairs.length > 1 ? 0.24 : 0.42);
  }
}

/**
 * Two neighbouring cells run along their border in opposite directions. Only one direction is
 * traced, or two dotted lines would fill each other's gaps.
 * @type {(pen: Pen, lens: Lens, shapes: Shapes) => void}
 */
export function traceBorders(pen, lens, { cells = [], window }) {
  const [units, edge] = [lens.forUnits(window), UNITS * OVERHANG - 0.5];
  for (const ring of cells.flatMap(({ region }) => ringsOf(region))) {
    let joined = false;
    for (let i = 0; i < ring.length; i += 2) {
      const next = (i + 2) % ring.length;
      const [dx, dy] = [ring[next] - ring[i], ring[next + 1] - ring[i + 1]];
      const onEdge = (!dx && Math.abs(ring[i]) > edge) || (!dy && Math.abs(ring[i + 1]) > edge);
      if (!dx && !dy) continue;
      const drawn = !onEdge && dx + dy / Math.PI > 0; // no border is likely to have that slope
      if (drawn && !joined) pen.moveTo(units.px(ring[i]), units.py(ring[i + 1]));
      if (drawn) pen.lineTo(units.px(ring[next]), units.py(ring[next + 1]));
      joined = drawn;
    }
  }
}

/** @type {(pen: Pen, lens: Lens, picture: Picture) => void} */
export function paintCentres(pen, lens, { shapes, starts, colours, zoom, size, stale }) {
  const [scale, alpha] = [zoom * Math.min(1, (size / 440) ** 0.4), stale ? 0.3 : 1];
  starts?.forEach(([x, y], at) => {
    circle(pen, lens.px(x), lens.py(y), START_RADIUS * scale);
    fill(pen, colours[keyOf(at)], 0.25);
    stroke(pen, colours.ink, 1.5 * scale, { dash: [3 * scale, 2.5 * scale] });
  });
  shapes?.centres?.forEach(([x, y], at) => {
    star(pen, lens.px(x), lens.py(y), 12 * scale);
    stroke(pen, colours.paper, 5 * scale, { alpha });
    fill(pen, colours[keyOf(at)], alpha);
    stroke(pen, colours.ink, 1.5 * scale, { alpha });
  });
}
