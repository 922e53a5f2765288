// The course's table of contents.

import { h } from "../dom.js";
import { Lens } from "../plot/lens.js";
import { paintPoints } from "../plot/markers.js";
import { paintBack } from "../plot/paint.js";
import { bare } from "../plot/picture.js";
import { unpack } from "../wire/points.js";

const SIZE = 280;

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {(stage: Stage, cover: Cover | null) => HTMLElement} */
function picture(stage, cover) {
  const canvas = h("canvas", { width: String(SIZE), height: String(SIZE) });
  if (!cover) return canvas;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { marks, shapes, ghost } = cover;
  const shading = shapes.shading && { ...shapes.shading, contours: [] };
  const shown = {
    ...bare(stage, SIZE, 1.5),
    window: shapes.window,
    points: unpack(cover.points),
    shapes: { ...shapes, shading },
    marks,
    ghost,
  };
  paintBack(pen, shown);
  paintPoints(pen, new Lens(shown.window, SIZE), shown);
  return canvas;
}

/** @type {(stage: Stage, dialog: Dialog) => HTMLElement[]} */
export function contents(stage, { chapters = [] }) {
  const cards = chapters.map(({ name, title, progress, share, send, cover }) =>
    h(
      "button",
      { "data-lesson": name, onclick: () => stage.send(send) },
      picture(stage, cover),
      h("b", {}, title),
      h("progress", { value: String(share), "aria-hidden": true }),
      h("small", {}, progress),
    ),
  );
  return [h("div", { class: "contents", "data-testid": "contents" }, ...cards)];
}
