// What the page takes from the browser: the room that it has, the colour scheme and the language.

import { PALETTE } from "../plot/classes.js";

const DESK_TYPE = 14; // pixels
const COLOURS = [
  "ink",
  "muted",
  "grid",
  "paper",
  ...PALETTE,
  "positive-soft",
  "negative-soft",
  "third-soft",
  "fourth-soft",
  "accent",
  "accent-soft",
  "second",
  "second-soft",
  "wrong",
  "font",
];

/**
 * The container queries of css/layout.css decide, and leave their verdicts in custom properties.
 * @param {HTMLElement} root
 */
export function roomOf(root) {
  const style = getComputedStyle(root, "::before");
  const [wide, compact, landscape] = ["wide", "compact", "landscape"].map(
    (name) => style.getPropertyValue(`--${name}`).trim() === "1",
  );
  return { wide, compact, landscape };
}

/** @param {HTMLElement} root */
export const zoomOf = (root) =>
  parseFloat(getComputedStyle(root.firstElementChild ?? root).fontSize) / DESK_TYPE;

/**
 * Reads the colours now, and whenever light turns to dark or back.
 * @type {(root: HTMLElement, take: (colours: Colours) => void) => void}
 */
export function followColours(root, take) {
  const read = () => {
    const style = getComputedStyle(root);
    const entries = COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]);
    take(Object.fromEntries(entries));
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", read);
  read();
}

/** @param {string | null} asked - by the address */
export function languageFor(asked) {
  const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag));
  return /^zh/i.test(asked ?? preferred ?? "") ? "zh" : "en";
}
