// What the page takes from the browser: the screen's size, the colour scheme and the language.

import { PALETTE } from "../plot/classes.js";

// Asked anew each time: during a resize event, WebKit's kept lists can still give the old answer.
const isSmall = () => matchMedia("(width <= 860px), (height <= 480px)").matches;
const isLandscape = () => matchMedia("(aspect-ratio > 3/2)").matches;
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

/** @type {(presenting: boolean) => Local["layout"]} */
export const layoutFor = (presenting) => (isSmall() ? "phone" : presenting ? "projector" : "desk");

/** @param {HTMLElement} root - with the class of its layout, which sets the size of its type */
export function proportions(root) {
  const zoom = parseFloat(getComputedStyle(root).fontSize) / DESK_TYPE;
  return { zoom, landscape: isLandscape() };
}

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
  return (asked ?? preferred ?? "en").slice(0, 2).toLowerCase();
}
