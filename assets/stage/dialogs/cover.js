// A small picture of a scene.

import { h } from "../dom.js";
import { paintCentres } from "../plot/cells.js";
import { Lens } from "../plot/lens.js";
import { paintPoints } from "../plot/markers.js";
import { paintBack } from "../plot/paint.js";
import { bare } from "../plot/picture.js";
import { unpack } from "../state/points.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @param {Cover | null | undefined} cover - none leaves it blank
 * @param {number} size - in the canvas's pixels
 */
export function picture(stage, cover, size) {
  const canvas = h("canvas", { class: "cover", width: String(size), height: String(size) });
  if (!cover) return canvas;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { marks, shapes, ghost } = cover;
  const own = { window: shapes.window, points: unpack(cover.points), shapes, marks, ghost };
  const shown = { ...bare(stage, size, 1.4), ...own };
  paintBack(pen, shown);
  for (const paint of [paintPoints, paintCentres]) paint(pen, new Lens(shown.window, size), shown);
  return canvas;
}
