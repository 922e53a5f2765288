// Building elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes - those starting with "on" are listeners
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value !== undefined)
      element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== undefined && value !== false && value !== "")
      element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.filter((child) => /** @type {any} */ (child)).map((c) => /** @type {Node} */ (c)),
  );
}

/**
 * Leaves unchanged text alone, so that it is neither laid out nor announced again.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  const node = element.firstChild;
  if (element.textContent === text) return;
  if (text && node instanceof Text) node.data = text;
  else element.textContent = text;
}

/**
 * Our own words may hold **bold**, _{subscripts} and ^{superscripts}.
 * @param {string} text
 * @returns {Child[]}
 */
export function rich(text) {
  return text.split(/(\*\*.+?\*\*|[_^]\{.+?\})/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece.startsWith("*")) return h("strong", {}, piece.slice(2, -2));
    return h(piece.startsWith("_") ? "sub" : "sup", {}, piece.slice(2, -1));
  });
}

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Caches a result for as long as its argument lives.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value}
 */
export function memo(compute) {
  const known = new WeakMap();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The clipboard API is missing on plain http, as in a classroom, and can be denied in a frame.
 * @param {string} text
 * @returns {Promise<boolean>} whether it worked
 */
export async function copy(text) {
  const written = navigator.clipboard?.writeText(text).then(() => true);
  if (await written?.catch(() => false)) return true;
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

/** @type {(name: string, most: number) => string} */
export const shortened = (name, most) =>
  name.length > most ? `${name.slice(0, most - 1)}…` : name;

/** 32 random hexadecimal digits. `randomUUID` is missing on plain http, as in a classroom. */
export const token = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (each) => (each % 16).toString(16)).join(
    "",
  );
