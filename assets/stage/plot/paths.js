// Traces the outlines that the engine packs as integers, and fills or strokes a path.

import { bytesOf, memo } from "../dom.js";
import { OVERHANG, UNITS } from "../constants.js";

/** @typedef {import("./lens.js").Lens} Lens */

export const pairsOf = (/** @type {string} */ packed) => new Int16Array(bytesOf(packed).buffer);
export const ringsOf = memo((/** @type {Region} */ region) => region.map(pairsOf));

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} alpha
 */
export function fill(pen, colour, alpha = 1) {
  pen.fillStyle = colour;
  pen.globalAlpha = alpha;
  pen.fill("evenodd");
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} width
 * @param {{ dash?: number[], alpha?: number }} style
 */
export function stroke(pen, colour, width, { dash = [], alpha = 1 } = {}) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.globalAlpha = alpha;
  pen.setLineDash(dash);
  pen.stroke();
}

/**
 * Adds the rings to the path. An open path leaves out the edges that only close a ring.
 * @param {Pen} pen
 * @param {Lens} lens
 * @param {Span} window - the window that the rings' coordinates are relative to
 * @param {Region} region
 * @param {boolean} open
 */
export function trace(pen, lens, window, region, open = false) {
  const units = lens.forUnits(window);
  const edge = UNITS * OVERHANG - 0.5;
  for (const ring of ringsOf(region)) {
    const onEdge = (/** @type {number} */ i) => Math.abs(ring[i]) > edge && ring[i] === ring[i - 2];
    for (let i = 0; i < ring.length; i += 2) {
      const lifted = i === 0 || (open && (onEdge(i) || onEdge(i + 1)));
      pen[lifted ? "moveTo" : "lineTo"](units.px(ring[i]), units.py(ring[i + 1]));
    }
    if (!open) pen.closePath();
  }
}
