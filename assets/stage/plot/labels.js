// The labels on one plot, so that none is written over another, and the hint can avoid them all.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */

export class Labels {
  /** @type {Box[]} */
  #taken = [];

  /** @param {Box} box */
  isFree([left, top, right, bottom]) {
    return this.#taken.every(([l, t, r, b]) => r < left || l > right || b < top || t > bottom);
  }

  /**
   * Writes the text with the pen's font and alignment, unless its place is taken.
   * @type {(pen: Pen, text: string, baseline: Place, size: number) => void}
   */
  write(pen, text, baseline, size) {
    const box = boxOf(text, baseline, size, pen.textAlign);
    if (!this.isFree(box)) return;
    this.#taken.push(box);
    pen.fillText(text, ...baseline);
  }
}

/**
 * An estimate, because measuring text is slow, and a pen that draws SVG cannot do it.
 * @type {(text: string, baseline: Place, size: number, align: CanvasTextAlign) => Box}
 */
export function boxOf(text, [x, y], size, align) {
  const width = 0.6 * size * text.length;
  const left = align === "center" ? x - width / 2 : x;
  return [left, y - 0.85 * size, left + width, y + 0.15 * size];
}
