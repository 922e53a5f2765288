// How each class is written and drawn. Classes differ in shape as well as in colour.

/** @typedef {(pen: Pen, x: number, y: number, radius: number) => void} Outline */
/** @typedef {"negative" | "positive" | "third" | "fourth"} ClassKey */

// There can be more clusters than classes.
export const PALETTE = [
  "negative",
  "positive",
  "third",
  "fourth",
  "fifth",
  "sixth",
  "seventh",
  "eighth",
];

/** @type {Outline} */
export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @type {(...corners: Place[]) => Outline} */
export function polygon(...corners) {
  return (pen, x, y, radius) => {
    pen.beginPath();
    corners.forEach(([dx, dy], at) =>
      pen[at ? "lineTo" : "moveTo"](x + dx * radius, y + dy * radius),
    );
    pen.closePath();
  };
}

/** @type {(half: number) => Outline} */
export const square = (half) => polygon([-half, -half], [half, -half], [half, half], [-half, half]);

const OUTLINES = [
  polygon([0, -1.25], [1.2, 0.85], [-1.2, 0.85]),
  circle,
  square(0.9),
  polygon([0, -1.3], [1.1, 0], [0, 1.3], [-1.1, 0]),
];

/** A label's index in PALETTE and OUTLINES. Labels run −1, 1, 2, 3 and so on. */
const placeOf = (/** @type {number} */ label) => Math.max(label, 0);

export const LABELS = [-1, 1, 2, 3];
export const outlineOf = (/** @type {number} */ label) => OUTLINES[placeOf(label)];

/**
 * Label 1 reads "+1" only if class −1 is present; otherwise it need not be the positive class.
 * @type {(label: number, classes: number[]) => string}
 */
export const labelText = (label, classes) => (label === 1 && classes[0] < 0 ? "+1" : String(label));

/** The key of a class's name, and of a class's or a cluster's colour. */
export const keyOf = (/** @type {number} */ label) =>
  /** @type {ClassKey} */ (PALETTE[placeOf(label) % PALETTE.length]);

/** The keys of the classes on the negative and the positive side of a boundary. */
export const sidesOf = (/** @type {{ pair?: number[] } | null} */ drawn) =>
  (drawn?.pair ?? [-1, 1]).map(keyOf);
