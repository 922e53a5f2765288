// The panels as a 16:9 picture, with the sentence, the readouts and the legend.

import { download, h } from "../dom.js";
import { legendEntries } from "../ui/legend.js";
import { paintBack, paintFront } from "./paint.js";
import { pictureOf, readoutsOf, sentence } from "./picture.js";
import { svg, SvgPen } from "./svg.js";

const [WIDTH, HEIGHT, PLOT, GAP, TOP] = [1600, 900, 640, 60, 130];

/** @type {Record<string, [glyph: string, colour: string]>} */
const MARKS = {
  positive: ["●", "positive"],
  negative: ["▲", "negative"],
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
  held: ["○", "positive"],
};

/** @param {import("../stage.js").Stage} stage */
function slide(stage) {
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
    const x = (WIDTH - scene.panels * (PLOT + GAP) + GAP) / 2 + side * (PLOT + GAP);
    const frame = { x, y: TOP, width: PLOT, height: PLOT };
    const plot = root.appendChild(svg("svg", frame));
    const picture = {
      ...pictureOf(stage, side, PLOT),
      zoom: 1.4,
      focus: null,
      cursor: null,
      brush: null,
    };
    for (const paint of [paintBack, paintFront]) paint(new SvgPen(plot), picture);
    root.append(svg("rect", { ...frame, fill: "none", stroke: colours.grid }));
    write([[scene.titles[side]]], x + PLOT / 2, TOP - 14, 24, PLOT, 700);
    const { message, note } = stage.parts[`status${side}`];
    const figures = readoutsOf(stage, side).flatMap(({ value, label }) => [
      [`${value}\u00a0`],
      [`${label}\u2003`, "muted"],
    ]);
    write(message ? [[message]] : figures, x + PLOT / 2, TOP + PLOT + 36, 24, PLOT);
    if (note) write([[note, "muted"]], x + PLOT / 2, TOP + PLOT + 62, 16, PLOT);
  }
  const entries = legendEntries(stage).flatMap(([mark, meaning]) => [
    MARKS[mark],
    [`\u00a0${meaning}\u2003`, "muted"],
  ]);
  write(entries, WIDTH / 2, HEIGHT - 34, 19, WIDTH - 80);
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

/** @param {import("../stage.js").Stage} stage */
export function saveSvg(stage) {
  download("wx+b.svg", slide(stage));
}

/** @param {import("../stage.js").Stage} stage */
export async function savePng(stage) {
  const image = h("img", { src: URL.createObjectURL(slide(stage)) });
  await image.decode();
  const canvas = h("canvas", { width: String(2 * WIDTH), height: String(2 * HEIGHT) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((png) => png && download("wx+b.png", png));
}
