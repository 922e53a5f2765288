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

/** @type {(value: number, decimals: number | null) => string} */
export function figureText(value, decimals) {
  if (Number.isNaN(value)) return "";
  const size = Math.abs(value);
  const wanted = decimals ?? (size < 10 ? 3 : size < 1000 ? 1 : 0);
  const noise = decimals === null ? 1e-9 : 0.5 * 10 ** -decimals;
  const plain = decimals === null ? size < noise || (size >= 5e-4 && size < 1e9) : decimals <= 6;
  const rounded =
    size < noise ? 0 : decimals === null ? size : Number(size.toFixed(Math.min(wanted, 100)));
  const text = plain
    ? size.toFixed(wanted)
    : rounded.toExponential(decimals === null ? 1 : undefined);
  return `${value <= -noise ? "−" : ""}${text}`;
}

/**
 * @param {import("../stage.js").Stage} stage
 * @param {string[]} headings
 * @param {(FigureColumn & { numbers: Float64Array })[]} figures
 */
export function tableText({ points, parts }, headings, figures) {
  const names = figures.map(({ side, heading }) => `${parts.scene.titles[side]}: ${heading}`);
  // A spreadsheet would run a name that starts like a formula.
  const asText = (/** @type {string} */ name) =>
    name.replace(/\s/g, " ").replace(/^(?= *[-=+@"])/, "'");
  const rows = points.map(({ x, y, label }, index) => [
    ...[x, y, labelText(label, parts.scene.classes)].slice(0, headings.length),
    ...figures.map(({ numbers }) =>
      Number.isNaN(numbers[index]) ? "" : Number(numbers[index].toPrecision(12)),
    ),
  ]);
  return [[...headings, ...names].map(asText), ...rows].map((row) => row.join("\t")).join("\n");
}
