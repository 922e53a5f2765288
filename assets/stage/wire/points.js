// The points to draw: those of the last reply, with the edits that it does not include yet.

import { bytesOf } from "../dom.js";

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

/**
 * @param {Point[]} points
 * @param {Action} action
 * @param {SceneFacts} scene
 * @returns {Point[]}
 */
export function edited(points, action, { cluster: [first, end], classes }) {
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
