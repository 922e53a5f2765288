// Values between −1 and 1 as the two classes' colours.

import { bytesOf, h } from "../dom.js";

export const DEEPEST = 0.28; // of a class's colour, where the model is sure

/** @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/**
 * A pixel for each value. They come row by row from the bottom.
 * @param {(index: number) => number} valueAt
 * @param {number} count - on a side
 * @param {Colours} colours
 * @param {number} depth
 * @param {HTMLCanvasElement} canvas
 */
export function signedImage(valueAt, count, colours, depth, canvas = h("canvas")) {
  const [paper, positive, negative] = [colours.paper, colours.positive, colours.negative].map(
    channels,
  );
  const image = new ImageData(count, count);
  for (let index = 0; index < count * count; index++) {
    const value = valueAt(index);
    const [colour, share] = [value > 0 ? positive : negative, depth * Math.abs(value)];
    const at = 4 * ((count - 1 - Math.floor(index / count)) * count + (index % count));
    for (let c = 0; c < 3; c++) image.data[at + c] = paper[c] + share * (colour[c] - paper[c]);
    image.data[at + 3] = 255;
  }
  if (canvas.width !== count) canvas.width = canvas.height = count;
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  return canvas;
}

const scratch = h("canvas");

/**
 * @param {Pen} pen
 * @param {import("./lens.js").Lens} lens
 * @param {Span} window - whose edges the grid's outer lines lie on
 * @param {Shading} shading
 * @param {Colours} colours
 */
export function paintShading(pen, lens, [x, y, rx, ry], { count, probabilities }, colours) {
  const bytes = bytesOf(probabilities);
  const image = signedImage((at) => bytes[at] / 127.5 - 1, count, colours, DEEPEST, scratch);
  const grown = count / (count - 1); // to the outer pixels' edges, from their centres
  const [left, top] = [lens.px(x - grown * rx), lens.py(y + grown * ry)];
  const [right, bottom] = [lens.px(x + grown * rx), lens.py(y - grown * ry)];
  pen.drawImage(image, left, top, right - left, bottom - top);
}
