// Typeset mathematics: the equation under a plot, and lines of MathML.

import { fill, h, write } from "../dom.js";

const NAMESPACE = "http://www.w3.org/1998/Math/MathML";
const ELEMENTS =
  /^m(ath|row|i|n|o|text|space|style|frac|sqrt|root|sub|sup|subsup|over|under|underover|table|tr|td)$/;
const MATH_ALPHABETS = /[\u{1D400}-\u{1D7FF}ℎ]/gu; // which phones lack
const ATTRIBUTES = ["mathvariant", "stretchy", "accent", "width", "lspace", "rspace"];

/**
 * A deck may come from anyone, so only harmless MathML elements and attributes are copied.
 * @param {Element} source
 * @returns {Element}
 */
function copied(source) {
  const tag = ELEMENTS.test(source.localName) ? source.localName : "mrow";
  const element = document.createElementNS(NAMESPACE, tag);
  for (const { name, value } of source.attributes)
    if (ATTRIBUTES.includes(name)) element.setAttribute(name, value);
  const text = source.textContent ?? "";
  element.append(...[...source.children].map(copied));
  if (element.hasChildNodes()) return element;
  element.textContent = text.replace(MATH_ALPHABETS, (letter) => letter.normalize("NFKC"));
  if (/[\u{1D400}-\u{1D433}\u{1D7CE}-\u{1D7D7}]/u.test(text)) element.classList.add("bold");
  if (tag === "mi" && /^\p{L}$/u.test(text) && !source.hasAttribute("mathvariant"))
    element.classList.add("variable");
  return element;
}

/**
 * A line of mathematics, which wraps between terms and never inside one.
 * @param {MathLine} line
 */
export function mathLine({ terms }) {
  const pieces = terms.map(({ mathml, text, label }) => {
    const parsed = mathml && new DOMParser().parseFromString(mathml, "application/xml");
    const lang = mathml && "en"; // or ‖ would be set as wide as a Chinese character
    const content = parsed ? copied(parsed.documentElement) : text;
    return h("span", { class: mathml ? "term" : "said", "data-label": label, lang }, content);
  });
  return h("div", { class: "math-line" }, ...pieces);
}

/** Reuses its elements while only the numbers change, as they do in a drag. */
export function equationLine() {
  const element = h("div", { class: "equation", "data-testid": "equation" });
  let [kinds, fitted] = ["", 0];
  /** @param {Token[]} tokens */
  function show(tokens) {
    if (kinds !== (kinds = String(tokens.map(({ kind }) => kind))))
      fill(
        element,
        ...tokens.map(({ kind }) => h("span", { class: kind, lang: kind === "plain" && "en" })),
      );
    tokens.forEach(({ text }, index) => write(element.children[index], text));
    // The length sets the font size. It is rounded up, so that the size holds still in a drag.
    const length = 6 * Math.ceil(element.textContent.replace(/\p{Script=Han}/gu, "nn").length / 6);
    if (length !== fitted) element.style.setProperty("--length", String((fitted = length)));
  }
  return { element, show };
}
