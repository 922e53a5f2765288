// What one panel shows just now: its fit, or a step of its training.

import { bytesOf, memo } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

const MOST_NUMBERED = 20;
const effectsOf = memo(
  (/** @type {Overlay} */ { effects }) => new Float32Array(bytesOf(effects).buffer),
);

/**
 * @param {Stage} stage
 * @param {Side} side
 */
export function overlayOf({ parts }, side) {
  return (!parts.view?.outdated && parts.report?.overlays?.[side]) || null;
}

/**
 * The influence map's value at a place. NaN outside the map, and where no fit is left.
 * @param {Overlay} overlay
 * @param {Place} place
 */
export function effectAt(overlay, place) {
  const { window, count } = overlay;
  const [column, row] = [0, 1].map((axis) =>
    Math.floor((count / 2) * (1 + (place[axis] - window[axis]) / window[axis + 2])),
  );
  return (column >= 0 && column < count ? effectsOf(overlay)[row * count + column] : NaN) ?? NaN;
}

/**
 * The training film on show. A `restsAtEnd` film is replaced by the fits on its last frame.
 * @param {Stage} stage
 */
export function filmOf({ parts, local }) {
  const film = parts.report?.film;
  const ended = film?.reels.every((reel) => !reel || local.frame >= reel.frames.length - 1);
  return film?.restsAtEnd && ended ? undefined : film;
}

/**
 * @param {Stage} stage
 * @param {Side} side
 * @returns {FilmFrame | undefined}
 */
export function filmFrame(stage, side) {
  const frames = stage.parts.view?.outdated ? undefined : filmOf(stage)?.reels[side]?.frames;
  return frames?.[Math.min(stage.local.frame, frames.length - 1)];
}

/**
 * @param {Stage} stage
 * @param {Side} side
 */
export function equationOf(stage, side) {
  return (filmFrame(stage, side) ?? stage.parts[`status${side}`]).equation;
}

/**
 * @param {Stage} stage
 * @param {Side} side
 * @returns {Readout[]}
 */
export function readoutsOf(stage, side) {
  const { lesson } = stage.parts;
  const all = stage.parts[`status${side}`].readouts;
  return (
    filmFrame(stage, side)?.readouts ??
    all.filter(({ key }) => lesson?.readouts?.includes(key) ?? true)
  );
}

/**
 * A panel's starting centres for k-means, if they may be dragged.
 * @param {Stage} stage
 * @param {Side} side
 */
export function startsOf(stage, side) {
  return (stage.tunes(side, "start") && stage.parts[`shapes${side}`]?.starts) || null;
}

/**
 * A picture of the points alone, with no fit.
 * @type {(stage: Stage, size: number, zoom: number) => Picture}
 */
export function bare({ parts, local, window, points }, size, zoom) {
  const { names, task } = parts.scene;
  const fits = { shapes: null, ghost: null, rival: null, showsChange: true, stale: false };
  const views = { overlay: null, strokes: null, numbered: false, sizes: null, classwork: null };
  const hand = { starts: null, focus: null, marked: null, cursor: null, brush: null };
  const { colours } = local;
  return {
    side: 0,
    size,
    zoom,
    window,
    colours,
    names,
    marks: task.marks,
    points,
    ...fits,
    ...views,
    ...hand,
  };
}

/**
 * @param {Stage} stage
 * @param {Side} side
 * @param {number} size
 * @returns {Picture}
 */
export function pictureOf(stage, side, size) {
  const { parts, local } = stage;
  const [frame, film, fitted] = [filmFrame(stage, side), filmOf(stage), parts[`shapes${side}`]];
  const [{ rivalry }, other] = [parts, side ? parts.shapes0 : parts.shapes1];
  return {
    ...bare(stage, size, local.zoom),
    rival: rivalry?.side === side && other && !film ? { ...rivalry, shapes: other } : null,
    // During training, the dotted line is the final fit.
    shapes: frame && film ? { ...frame, window: film.window } : fitted,
    ghost: frame ? fitted : film && !parts.view?.outdated ? null : parts[`ghost${side}`],
    side,
    classwork: frame ? null : parts.classwork,
    showsChange: !frame,
    stale: parts[`status${side}`].stale,
    overlay: overlayOf(stage, side),
    strokes: (!frame && !parts.view?.outdated && parts.report?.strokes[side]) || null,
    numbered: parts.view?.name === "numbers" && stage.points.length <= MOST_NUMBERED,
    sizes: frame?.sizes ?? parts[`sizes${side}`],
    starts: startsOf(stage, side),
    focus: stage.focus,
    marked: parts.lesson?.marked ?? null,
    cursor: local.cursor,
    brush: local.brush,
  };
}

/**
 * The sentence under the plots. It describes the final fits, so a film shows another instead.
 * @param {Stage} stage
 */
export function sentence(stage) {
  const filming = filmFrame(stage, 0) ?? filmFrame(stage, 1);
  if (!filming) return stage.parts.story.text;
  return stage.word(showsFinalFit(stage) ? "filming_to_final" : "filming");
}

/**
 * Whether a filmed panel has a final fit. Failed training has a film but no fit.
 * @param {Stage} stage
 */
export function showsFinalFit(stage) {
  const { parts } = stage;
  const fits = [parts.shapes0, parts.shapes1].map((shapes) => shapes?.region ?? shapes?.cells);
  return filmOf(stage)?.reels.some((reel, side) => reel && fits[side]);
}
