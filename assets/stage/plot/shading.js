// Shades probabilities, and other signed values, in the colours of the classes.

import { bytesOf, h } from "../dom.js";
import { keyOf, sidesOf } from "./classes.js";

/** @typedef {import("./lens.js").Lens} Lens */

export const DEEPEST = 0.28; // the strength of a class's colour at probability 1

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/**
 * Paints a pixel for each index of `tintAt`, row by row from the bottom.
 * @param {(index: number) => [colour: number[], share: number]} tintAt
 * @param {number} count - on a side
 * @param {Colours} colours
 * @param {HTMLCanvasElement} canvas
 */
function tinted(tintAt, count, colours, canvas) {
  const [paper, image] = [channels(colours.paper), new ImageData(count, count)];
  for (let index = 0; index < count * count; index++) {
    const [colour, share] = tintAt(index);
    const at = 4 * ((count - 1 - Math.floor(index / count)) * count + (index % count));
    for (let c = 0; c < 3; c++) image.data[at + c] = paper[c] + share * (colour[c] - paper[c]);
    image.data[at + 3] = 255;
  }
  if (canvas.width !== count) canvas.width = canvas.height = count;
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * @param {(index: number) => number} valueAt - between −1 and 1
 * @param {number} count
 * @param {Colours} colours
 * @param {string[]} sides - the names of the negative colour and the positive one
 * @param {number} depth
 * @param {HTMLCanvasElement} canvas
 */
export function signedImage(valueAt, count, colours, sides, depth, canvas = h("canvas")) {
  const [negative, positive] = sides.map((name) => channels(colours[name]));
  /** @type {(value: number) => [number[], number]} */
  const tint = (value) => [value > 0 ? positive : negative, depth * Math.abs(value)];
  return tinted((index) => tint(valueAt(index)), count, colours, canvas);
}

/**
 * Each point's colour, by its id: its clusters' colours, mixed by its shares in them.
 * @type {(tints: Tints, colours: Colours) => Map<number, string>}
 */
export function blends({ ids, shares }, colours) {
  const bytes = bytesOf(shares);
  const count = bytes.length / ids.length;
  const palette = Array.from({ length: count }, (_, at) => channels(colours[keyOf(at)]));
  /** @type {(row: number, channel: number) => number} */
  const mixed = (row, channel) =>
    palette.reduce((sum, colour, at) => sum + (colour[channel] * bytes[row * count + at]) / 255, 0);
  return new Map(
    ids.map((id, row) => [id, `rgb(${[0, 1, 2].map((c) => Math.round(mixed(row, c)))})`]),
  );
}

/** @type {HTMLCanvasElement | undefined} */
let reused;
const scratch = () => (reused ??= h("canvas"));

/** @type {(pen: Pen, lens: Lens, window: Span, image: HTMLCanvasElement) => void} */
function spread(pen, lens, [x, y, rx, ry], image) {
  const grown = image.width / (image.width - 1); // to the outer pixels' edges, from their centres
  const [left, top] = [lens.px(x - grown * rx), lens.py(y + grown * ry)];
  const [right, bottom] = [lens.px(x + grown * rx), lens.py(y - grown * ry)];
  pen.drawImage(image, left, top, right - left, bottom - top);
}

/** @type {(pen: Pen, lens: Lens, shapes: Shapes, shading: Shading, colours: Colours) => void} */
export function paintShading(pen, lens, shapes, { count, probabilities }, colours) {
  const bytes = bytesOf(probabilities);
  const image = signedImage(
    (at) => bytes[at] / 127.5 - 1,
    count,
    colours,
    sidesOf(shapes),
    DEEPEST,
    scratch(),
  );
  spread(pen, lens, shapes.window, image);
}

/**
 * Shades in the likeliest class's colour, by how far its probability exceeds the runner-up's.
 * @type {(pen: Pen, lens: Lens, window: Span, mixture: Mixture, colours: Colours) => void}
 */
export function paintMixture(pen, lens, window, { count, labels, probabilities }, colours) {
  const bytes = bytesOf(probabilities);
  const palette = labels.map((label) => channels(colours[keyOf(label)]));
  /** @type {(index: number) => [number[], number]} */
  const tintAt = (index) => {
    let [best, first, second] = [0, 0, 0];
    for (let at = 0; at < labels.length; at++) {
      const share = bytes[index * labels.length + at];
      if (share > first) [best, first, second] = [at, share, first];
      else second = Math.max(second, share);
    }
    return [palette[best], (DEEPEST * (first - second)) / 255];
  };
  spread(pen, lens, window, tinted(tintAt, count, colours, scratch()));
}
