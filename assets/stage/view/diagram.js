// A network: each neuron shows its response, and each connection its weight.

import { bytesOf, h, shortened } from "../dom.js";
import { sidesOf } from "../plot/classes.js";
import { signedImage } from "../plot/shading.js";

const [TALLEST, LARGEST_TILE, MARGIN] = [250, 40, 34];

/**
 * @param {import("../stage.js").Stage} stage
 * @returns {import("./columns.js").Box}
 */
export function diagram(stage) {
  const [title, canvas] = [h("h3"), h("canvas", { role: "img", "data-testid": "diagram" })];
  const element = h("div", { class: "diagram" }, title, canvas);
  /** @type {Diagram} */
  let network;
  /** @type {NetworkFrame | undefined} */
  let drawn;
  return {
    element,
    show(content) {
      [network, drawn] = [content, undefined];
      title.textContent = canvas.ariaLabel = network.title;
    },
    follow() {
      const frame = network.frames[Math.min(stage.local.frame, network.frames.length - 1)];
      if (frame !== drawn) paint(canvas, network, (drawn = frame), stage.local);
    },
  };
}

/** @type {(canvas: HTMLCanvasElement, network: Diagram, frame: NetworkFrame, local: Local) => void} */
function paint(canvas, { widths, tile, inputs, outputs, pair }, frame, { colours, zoom }) {
  const [width, most] = [canvas.clientWidth, Math.max(...widths)];
  const wanted = Math.max(120, Math.min(TALLEST, most * 1.3 * LARGEST_TILE));
  canvas.style.setProperty("--height", `${wanted}px`);
  const height = canvas.clientHeight;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const layers = widths.map((count, layer) => {
    const x = MARGIN * zoom + (layer * (width - 2 * MARGIN * zoom)) / (widths.length - 1);
    const size = Math.min(
      LARGEST_TILE * zoom ** 2,
      (0.85 * height) / count,
      width / widths.length / 2,
    );
    return Array.from({ length: count }, (_, n) => ({ x, y: (height * (n + 0.5)) / count, size }));
  });

  const weights = new Float32Array(bytesOf(frame.weights).buffer);
  const pairs = layers
    .slice(1)
    .flatMap((next, layer) => layers[layer].flatMap((from) => next.map((to) => [from, to])));
  pairs.forEach(([from, to], index) => {
    const [x0, x1] = [from.x + from.size / 2, to.x - to.size / 2];
    const strength = Math.tanh(Math.abs(weights[index]) / 3); // one scale for the whole film
    pen.strokeStyle = colours[weights[index] > 0 ? "positive" : "negative"];
    pen.lineWidth = 0.4 + strength * Math.min(5, 40 / most);
    pen.globalAlpha = 0.25 + 0.55 * strength;
    pen.beginPath();
    pen.moveTo(x0, from.y);
    pen.bezierCurveTo((x0 + x1) / 2, from.y, (x0 + x1) / 2, to.y, x1, to.y);
    pen.stroke();
  });

  const tiles = new Int8Array(bytesOf(frame.tiles).buffer);
  [pen.globalAlpha, pen.lineWidth, pen.strokeStyle] = [1, 1, colours.ink];
  layers.flat().forEach(({ x, y, size }, index) => {
    const values = tiles.subarray(index * tile * tile, (index + 1) * tile * tile);
    const [left, top] = [x - size / 2, y - size / 2];
    pen.beginPath();
    if (inputs.length > 1) {
      const isOutput = outputs.length === 1 && (index + 1) * tile * tile === tiles.length;
      const sides = sidesOf(isOutput ? { pair } : null);
      const image = signedImage((at) => values[at] / 127, tile, colours, sides, 0.85);
      pen.drawImage(image, left, top, size, size);
    } else {
      // With one input, the response is a curve.
      const along = (/** @type {number} */ at) => left + (size * at) / (tile - 1);
      for (let at = 0; at < tile; at++) pen.lineTo(along(at), y - (0.42 * size * values[at]) / 127);
    }
    pen.rect(left, top, size, size);
    pen.stroke();
  });

  [pen.fillStyle, pen.font, pen.textAlign] = [
    colours.ink,
    `${12 * zoom}px ${colours.font}`,
    "center",
  ];
  const named = [...layers[0], ...layers[layers.length - 1]];
  [...inputs, ...outputs].forEach((name, index) => {
    const { x, y, size } = named[index];
    pen.fillText(
      shortened(name, 12),
      x,
      Math.min(y + size / 2 + 12 * zoom, height - 1),
      2 * MARGIN,
    );
  });
}
