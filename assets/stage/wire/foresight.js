// Undo and redo among actions that no engine has answered yet, so that the stage can show them at once.

import { DRAWN_AT_ONCE, ONLY_LOOKS } from "../constants.js";

const NO_STEP = [...ONLY_LOOKS, "pen"];

/**
 * Sorts the actions into the steps that are in force and those that were undone.
 * `blind` holds each undo or redo whose effect only an engine knows.
 * @param {Logged[]} actions
 */
export function steps(actions) {
  /** @type {Logged[][][]} */
  const [done, undone] = [[], []];
  /** @type {Logged[]} */
  const blind = [];
  for (const action of actions) {
    const last = done.at(-1);
    if (action.op === "undo" || action.op === "redo") {
      const [from, to] = action.op === "undo" ? [done, undone] : [undone, done];
      if (canBeDrawn(from.at(-1))) {
        to.push(...from.splice(-1));
        continue;
      }
      blind.push(action);
    }
    if (NO_STEP.includes(action.op)) continue;
    if (action.gesture && last?.[0].gesture === action.gesture) last.push(action);
    else done.push([action]);
    undone.length = 0;
  }
  return { done, undone, blind };
}

/** @param {Logged[] | undefined} step */
export const canBeDrawn = (step) => Boolean(step?.every(({ op }) => DRAWN_AT_ONCE.includes(op)));

/**
 * The actions, less those that were undone.
 * @param {Logged[]} actions
 */
export function inForce(actions) {
  const kept = new Set(steps(actions).done.flat());
  return actions.filter((action) => kept.has(action) || NO_STEP.includes(action.op));
}
