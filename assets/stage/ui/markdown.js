// A caption, from the blocks of playground/wire/markdown.py.

import { h } from "../dom.js";
import { mathLine } from "./maths.js";

/**
 * @param {Run} run
 * @returns {Node | string}
 */
export function styled({ text, styles, math, apart, address }) {
  /** @type {Node | string} */
  let content = text;
  if (math) {
    const traits = { class: `math-line math${apart ? " apart" : ""}` };
    content = h("span", traits, ...mathLine(math).children);
  }
  for (const style of styles) content = h(style, {}, content);
  return address
    ? h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, content)
    : content;
}

/** @param {Block[]} blocks */
export const paragraphs = (blocks) =>
  blocks.map(({ runs, depth, marker, heading }) => {
    const traits = { class: heading ? "block head-line" : "block", "data-marker": marker };
    return h("div", { ...traits, style: depth > 0 && `--depth: ${depth}` }, ...runs.map(styled));
  });
