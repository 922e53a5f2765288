// The points to draw: those of the last reply, with the edits that it does not include yet.

import { DRAWN_AT_ONCE } from "../constants.js";
import { bytesOf } from "../dom.js";
import { inForce } from "../wire/foresight.js";

const ROW_BYTES = 21;

/**
 * @param {string} block - rows of x, y, id and flags, as playground/wire/packing.py packs them
 * @returns {Point[]}
 */
export function unpack(block) {
  const view = new DataView(bytesOf(block).buffer);
  return Array.from({ length: view.byteLength / ROW_BYTES }, (_, row) => {
    const at = row * ROW_BYTES;
    const flags = view.getUint8(at + 20);
    return {
      x: view.getFloat64(at, true),
      y: view.getFloat64(at + 8, true),
      id: view.getUint32(at + 16, true),
      label: flags >> 2 || -1,
      held: Boolean(flags & 1),
      changed: Boolean(flags & 2),
    };
  });
}

export class Drawing {
  /** @type {Point[]} */
  points = [];
  /** @type {Span} */
  window = [0, 0, 6, 6];
  /** @type {Point[][]} */
  #blocks = [];

  /** @param {Reply["blocks"]} blocks - those that have changed */
  receive(blocks) {
    for (const [at, block] of Object.entries(blocks)) this.#blocks[Number(at)] = unpack(block);
  }

  /** @type {(parts: Parts, unanswered: Logged[]) => void} */
  rebuild({ scene, window }, unanswered) {
    this.points = /** @type {Point[]} */ ([]).concat(...this.#blocks.slice(0, scene.blocks));
    this.window = window;
    for (const action of inForce(unanswered)) this.apply(action, scene);
  }

  /** @type {(action: Action, scene: SceneFacts) => boolean} - whether it is one that can be drawn */
  apply(action, scene) {
    if (action.op === "look") this.window = action.window;
    else this.points = edited(this.points, action, scene);
    return DRAWN_AT_ONCE.includes(action.op);
  }
}

/**
 * @param {Point[]} points
 * @param {Action} action
 * @param {SceneFacts} scene
 * @returns {Point[]}
 */
function edited(points, action, { cluster: [first, end], classes }) {
  switch (action.op) {
    case "add":
      return points.concat(
        action.xy.map(([x, y], index) => ({
          id: (action.id ?? 0) + index,
          x,
          y,
          label: action.label ?? 1,
          held: false,
          changed: false,
        })),
      );
    case "erase":
      return points.filter((point) => !action.ids.includes(point.id));
    case "flip": {
      const after = (/** @type {number} */ label) =>
        classes.find((next) => next > label) ?? classes[0];
      return points.map((point) =>
        action.ids.includes(point.id) ? { ...point, label: after(point.label) } : point,
      );
    }
    case "move": {
      const held = points.find((point) => point.id === action.id);
      if (!held) return points;
      const [dx, dy] = [action.xy[0] - held.x, action.xy[1] - held.y];
      const clustered = (/** @type {Point} */ point) => point.id >= first && point.id < end;
      const follows = (/** @type {Point} */ point) =>
        point === held || (clustered(held) && clustered(point));
      return points.map((point) =>
        follows(point) ? { ...point, x: point.x + dx, y: point.y + dy } : point,
      );
    }
    default:
      return points;
  }
}
