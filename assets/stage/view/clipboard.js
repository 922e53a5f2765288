// The table of points as text, to and from a spreadsheet.

import { labelText } from "../plot/classes.js";

/**
 * @param {string} text
 * @param {boolean} wholeRows - so that a lone comma parts x from y, and is no decimal mark
 */
export function cellsOf(text, wholeRows) {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const separators = [/\t/, /;/, /,\s+|，/, /\s+/, wholeRows || /,.*,/.test(text) ? /,/ : /\t/];
  const separator = separators.find((each) => each.test(lines.at(-1)?.trim() ?? "")) ?? /\t/;
  return lines.map((line) => (line.includes("\t") ? line : line.trim()).split(separator));
}

/** @param {number} value */
export function figureText(value) {
  if (Number.isNaN(value)) return "";
  const size = Math.abs(value);
  const usual = size < 1e-9 || (size >= 5e-4 && size < 1e5);
  const text = usual ? size.toFixed(size < 10 ? 3 : size < 1000 ? 1 : 0) : size.toExponential(0);
  return `${value <= -1e-9 ? "−" : ""}${text}`;
}

/**
 * @param {import("../stage.js").Stage} stage
 * @param {string[]} headings
 * @param {(FigureColumn & { numbers: Float32Array })[]} figures
 */
export function tableText({ points, parts }, headings, figures) {
  const names = figures.map(({ side, heading }) => `${parts.scene.titles[side]}: ${heading}`);
  // A spreadsheet would run a name that starts like a formula.
  const asText = (/** @type {string} */ name) =>
    name.replace(/\s/g, " ").replace(/^(?= *[-=+@"])/, "'");
  const rows = points.map(({ x, y, label }, index) => [
    ...[x, y, labelText(label)].slice(0, headings.length),
    ...figures.map(({ numbers }) =>
      Number.isNaN(numbers[index]) ? "" : Number(numbers[index].toPrecision(7)),
    ),
  ]);
  return [[...headings, ...names].map(asText), ...rows].map((row) => row.join("\t")).join("\n");
}
