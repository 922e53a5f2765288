// What one panel shows just now: its fit, or a step of its training.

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
