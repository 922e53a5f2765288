// A panel's model and its settings.

import { controlRow } from "../ui/controls.js";
import { h, write } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * The head has one height for every model, so that the plot holds still. Further sliders go under the plot.
 * @param {Stage} stage
 * @param {Side} side
 * @returns {[head: HTMLElement, foot: HTMLElement]}
 */
export function modelSettings(stage, side) {
  const [title, above, below] = [h("h2"), controlRow(stage), controlRow(stage, "foot")];
  const shown = (/** @type {string} */ key) => stage.tunes(side, key);
  /** @type {string[]} */
  let listed = [];
  // One that is optional is left to the view that has it too, and never goes from under the hand.
  const needed = (/** @type {Control} */ { key, optional, send }) => {
    const same = (/** @type {Control} */ other) =>
      JSON.stringify(other.send) === JSON.stringify(send);
    if (stage.parts.lesson) return true;
    if (stage.parts.view?.controls.some(same)) return false;
    return !optional || (stage.channel.gesture && listed.includes(key));
  };
  const head = h("div", { class: "head" }, h("div", {}, title, above.element));
  stage.watch([`head${side}`, "lesson", "view", "scene"], () => {
    head.hidden = below.element.hidden = side >= stage.parts.scene.panels;
    if (head.hidden) return;
    write(title, stage.parts.scene.titles[side]);
    title.classList.toggle("unseen", shown("model"));
    const all = stage.parts[`head${side}`].filter(
      (control) => shown(control.key) && needed(control),
    );
    listed = all.map(({ key }) => key);
    const few = all.filter(({ key }) => key !== "model").length <= 2;
    const further = few ? [] : all.filter(({ minor }) => minor);
    above.update(all.filter((control) => !further.includes(control)));
    below.update(further);
  });
  return [head, below.element];
}
