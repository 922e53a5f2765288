// Filling and stroking the current path in one call.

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
