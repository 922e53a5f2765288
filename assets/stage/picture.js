// What one panel shows just now: its fit, or a step of its training.

import { Lens } from "./lens.js";
import { MARK_REACH } from "./markers.js";

/** @typedef {import("./stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @param {number} side
 * @returns {FilmFrame | undefined}
 */
export function filmFrame({ parts, local }, side) {
  const frames = parts.view?.stale ? undefined : parts.report?.film?.reels[side]?.frames;
  return frames?.[Math.min(local.frame, frames.length - 1)];
}

/**
 * @param {Stage} stage
 * @param {number} side
 * @returns {Readout[]}
 */
export function readoutsOf(stage, side) {
  const { lesson } = stage.parts;
  const all = stage.parts[`status${side}`].readouts;
  return (
    filmFrame(stage, side)?.readouts ??
    all.filter(({ key }) => lesson?.readouts.includes(key) ?? true)
  );
}

/**
 * @param {Stage} stage
 * @param {number} side
 * @param {number} size
 * @returns {Picture}
 */
export function pictureOf(stage, side, size) {
  const { parts, local } = stage;
  const [frame, film, fitted] = [
    filmFrame(stage, side),
    parts.report?.film,
    parts[`shapes${side}`],
  ];
  return {
    size,
    zoom: local.presenting ? 1.55 : 1,
    window: stage.window,
    colours: local.colours,
    names: parts.scene.names,
    regression: parts.scene.task === "regression",
    points: stage.points,
    // During training, the dotted line is where it should end up.
    shapes: frame && film ? { ...frame, window: film.window } : fitted,
    ghost: frame ? fitted : film && !parts.view?.stale ? null : parts[`ghost${side}`],
    showsChange: !frame,
    stale: parts[`status${side}`].stale,
    overlay: (!parts.view?.stale && parts.report?.overlays?.[side]) || null,
    sizes: parts[`sizes${side}`],
    focus: stage.focus,
    cursor: local.cursor,
    brush: local.brush,
  };
}

/**
 * The story is about the final fits, which are not what a film shows.
 * @param {Stage} stage
 */
export function sentence(stage) {
  const filming = filmFrame(stage, 0) ?? filmFrame(stage, 1);
  if (!filming) return stage.parts.story.text;
  return stage.word(showsFinalFit(stage) ? "filming_to_final" : "filming");
}

/**
 * Training that fails has a film, but no final fit.
 * @param {Stage} stage
 */
export function showsFinalFit({ parts }) {
  return parts.report?.film?.reels.some((reel, side) => reel && parts[`shapes${side}`]?.region);
}

/**
 * If only a few points have moved, the pixels around them. Painting no more than that leaves the
 * processor free for the answer that is on its way.
 * @param {Picture} before
 * @param {Picture} after
 * @returns {Picture["area"]}
 */
export function changedArea(before, after) {
  const keys = /** @type {(keyof Picture)[]} */ (Object.keys(after));
  const others = keys.some((key) => key !== "points" && before[key] !== after[key]);
  if (others || before.points.length !== after.points.length) return undefined;
  const moved = after.points.flatMap((point, i) =>
    point === before.points[i] ? [] : [point, before.points[i]],
  );
  if (moved.length === 0 || moved.length > 100) return undefined;
  const lens = new Lens(after.window, after.size);
  const [xs, ys] = [moved.map(({ x }) => lens.px(x)), moved.map(({ y }) => lens.py(y))];
  const [low, high] = [
    (/** @type {number[]} */ at) => Math.floor(Math.min(...at) - MARK_REACH * after.zoom),
    (/** @type {number[]} */ at) => Math.ceil(Math.max(...at) + MARK_REACH * after.zoom),
  ];
  return [low(xs), low(ys), high(xs), high(ys)];
}
