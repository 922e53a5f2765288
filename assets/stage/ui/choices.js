// A prediction's options. Afterwards: the right one, the chosen one, and a room's tallies.

import { h } from "../dom.js";

/** @typedef {Prediction & Pick<RoomState, "ballot" | "tallies">} Asked */

/** @type {(stage: import("../stage.js").Stage, asked: Asked) => HTMLElement} */
export function choices(stage, { options, guess, answer, explanation, ballot, tallies }) {
  /** @param {number} index */
  function tally(index) {
    const rounds = tallies.map((counts, round) => {
      const share = counts[index] / Math.max(1, ...tallies.flat());
      const title = stage.word("round", { number: round + 1 });
      return h("span", { title, style: `--share: ${share}` }, String(counts[index]));
    });
    return rounds.length > 0 && h("span", { class: "tally", "data-testid": "tally" }, ...rounds);
  }
  if (explanation) {
    const marked = options.map((option, index) => {
      const mark = index === answer ? "✓ " : index === guess ? "✗ " : "";
      const traits = { class: mark ? "" : "unmarked" };
      return (mark || tallies.length > 0) && h("li", traits, mark + option, tally(index));
    });
    return h("ul", { class: "answers" }, ...marked);
  }
  const send = ballot ? ballot.send : { op: "guess" };
  const buttons = options.map((option, value) => {
    const onclick = () => stage.send(/** @type {Action} */ ({ ...send, value }));
    const pressed = ballot ? ballot.chosen === value : undefined;
    return h("button", { onclick, disabled: !send, "aria-pressed": pressed }, option, tally(value));
  });
  return h("div", { class: "options", "data-testid": "options" }, ...buttons);
}
