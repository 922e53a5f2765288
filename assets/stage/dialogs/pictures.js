// The panels as a 16:9 picture, with all that says what they show, and the open view's charts.

import { chartImages } from "../view/charts.js";
import { download, h } from "../dom.js";
import { legendEntries } from "../panel/legend.js";
import { sidesOf } from "../plot/classes.js";
import { overlayAlpha, paintBack, paintFront } from "../plot/paint.js";
import { DEEPEST } from "../plot/shading.js";
import { equationOf, pictureOf, readoutsOf, sentence } from "../plot/picture.js";
import { svg, SvgPen } from "../plot/svg.js";

const [WIDTH, HEIGHT, COLUMN, TOP] = [1600, 900, 740, 140];
const CHARTS = { top: 580, height: 265 };
const SCALE_STEPS = 40;

/** @type {Record<string, [glyph: string, colour: string]>} */
const MARKS = {
  positive: ["●", "positive"],
  negative: ["▲", "negative"],
  third: ["■", "third"],
  fourth: ["◆", "fourth"],
  centre: ["★", "ink"],
  start: ["◌", "ink"],
  ellipse: ["⬭", "positive"],
  split: ["─", "muted"],
  boundary: ["━", "ink"],
  ghost: ["┅", "accent"],
  margin: ["╌", "muted"],
  on: ["◯", "ink"],
  inside: ["◌", "ink"],
  tie: ["■", "grid"],
  wrong: ["□", "wrong"],
  residual: ["│", "muted"],
  distance: ["│", "wrong"],
  culprit: ["◯", "second"],
  changed: ["●", "accent-soft"],
  disagreement: ["■", "second"],
  projection: ["╱", "muted"],
  faint: ["─", "muted"],
  second: ["━", "second"],
  rival: ["╌", "second"],
  truth: ["╌", "ink"],
  size: ["●", "muted"],
  held: ["○", "positive"],
};

/** @param {Control[]} controls */
function settingsText(controls) {
  const texts = controls.map(({ kind, key, label, value, checked, options }) => {
    if (key === "model" || kind === "button") return "";
    if (kind === "toggle") return checked ? label : "";
    return `${label} = ${options?.find(([name]) => name === value)?.[1] ?? value}`;
  });
  return texts.filter(Boolean).join(" · ");
}

/**
 * Beside a plot, what its shades mean.
 * @type {(pen: Pen, picture: Picture, labels: string[], x: number) => void}
 */
function paintScale(pen, { overlay, shapes, size, colours }, labels, x) {
  const step = size / SCALE_STEPS;
  for (let index = 0; index < SCALE_STEPS; index++) {
    const share = (index + 0.5) / SCALE_STEPS;
    pen.fillStyle = colours[overlay ? "accent" : sidesOf(shapes)[Number(share > 0.5)]];
    pen.globalAlpha = overlay ? overlayAlpha(share) : DEEPEST * Math.abs(2 * share - 1);
    pen.fillRect(x, TOP + size - (index + 1) * step, 14, step);
  }
  [pen.fillStyle, pen.font] = [colours.muted, `15px ${colours.font}`];
  labels.forEach((label, index) =>
    pen.fillText(label, x + 19, TOP + size - (index * (size - 12)) / (labels.length - 1)),
  );
}

/** @param {import("../stage.js").Stage} stage */
async function slide(stage) {
  const charts = await chartImages(stage);
  const size = charts.length ? 340 : 590;
  const { colours } = stage.local;
  const { scene } = stage.parts;
  const root = svg("svg", { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
  root.append(svg("rect", { width: WIDTH, height: HEIGHT, fill: colours.paper }));
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  const pen = new SvgPen(root);

  /**
   * One line in several colours, centred on x, in type small enough to fit `room`.
   * @type {(pieces: string[][], x: number, y: number, size: number, room: number, weight?: number) => void}
   */
  const write = (pieces, x, y, size, room, weight = 400) => {
    ruler.font = `${weight} ${size}px ${colours.font}`;
    const widths = pieces.map(([text]) => ruler.measureText(text).width);
    const total = widths.reduce((sum, width) => sum + width, 0);
    const shrink = Math.min(1, room / total);
    let left = x - (total * shrink) / 2;
    pen.font = `${weight} ${size * shrink}px ${colours.font}`;
    pieces.forEach(([text, colour = "ink"], index) => {
      pen.fillStyle = colours[colour];
      pen.fillText(text, left, y);
      left += widths[index] * shrink;
    });
  };

  write([[sentence(stage).replaceAll("**", "")]], WIDTH / 2, 58, 28, WIDTH - 80);
  for (const side of stage.sides) {
    const middle = WIDTH / 2 + COLUMN * (stage.sides.length > 1 ? side - 0.5 : 0);
    const frame = { x: middle - size / 2, y: TOP, width: size, height: size };
    const plot = root.appendChild(svg("svg", frame));
    const plain = { zoom: charts.length ? 1.1 : 1.4, focus: null, cursor: null, brush: null };
    const picture = { ...pictureOf(stage, side, size), ...plain };
    for (const paint of [paintBack, paintFront]) paint(new SvgPen(plot), picture);
    root.append(svg("rect", { ...frame, fill: "none", stroke: colours.grid }));
    const scale = picture.overlay
      ? stage.parts.report?.scale
      : picture.shapes?.shading && ["p = 0", "0.5", "p = 1"];
    if (scale) paintScale(pen, picture, scale, frame.x + size + 8);

    /** @type {(pieces: string[][], y: number, type: number, weight?: number) => void} */
    const line = (pieces, y, type, weight) => write(pieces, middle, y, type, COLUMN - 40, weight);
    line([[scene.titles[side]]], TOP - 36, 24, 700);
    line([[settingsText(stage.parts[`head${side}`]), "muted"]], TOP - 12, 17);
    line(
      [
        [
          equationOf(stage, side)
            .map(({ text }) => text)
            .join(""),
        ],
      ],
      TOP + size + 32,
      23,
    );
    const { message, note } = stage.parts[`status${side}`];
    const figures = readoutsOf(stage, side).flatMap(({ value, label }) => [
      [`${value}\u00a0`],
      [`${label}\u2003`, "muted"],
    ]);
    line(message ? [[message]] : figures, TOP + size + 66, 22);
    if (note) line([[note, "muted"]], TOP + size + 90, 16);
  }
  const total = charts.reduce((sum, { width }) => sum + width, 0);
  const tallest = Math.max(...charts.map(({ height }) => height));
  const zoom = Math.min((WIDTH - 80) / total, CHARTS.height / tallest);
  let x = (WIDTH - total * zoom) / 2;
  for (const { href, width, height } of charts) {
    root.append(
      svg("image", { href, x, y: CHARTS.top, width: width * zoom, height: height * zoom }),
    );
    x += width * zoom;
  }
  const entries = legendEntries(stage).flatMap(([mark, meaning]) => [
    MARKS[mark],
    [`\u00a0${meaning}\u2003`, "muted"],
  ]);
  write(entries, WIDTH / 2, HEIGHT - 34, 19, WIDTH - 80);
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

/** @param {import("../stage.js").Stage} stage */
export async function saveSvg(stage) {
  download("wx+b.svg", await slide(stage));
}

/** @param {import("../stage.js").Stage} stage */
export async function savePng(stage) {
  const image = h("img", { src: URL.createObjectURL(await slide(stage)) });
  await image.decode();
  const canvas = h("canvas", { width: String(2 * WIDTH), height: String(2 * HEIGHT) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => png && download("wx+b.png", png));
}
