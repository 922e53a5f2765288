// What a bar's buttons open. One drawer is out at a time.

import { h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {HTMLElement[]} contents
 */
export function drawer(stage, name, ...contents) {
  const element = h(
    "section",
    { class: "drawer", "data-drawer": name, tabindex: "0" },
    ...contents,
  );
  stage.watch(["drawer"], () => (element.hidden = stage.local.drawer !== name));
  return element;
}

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {string} label
 */
export function opener(stage, name, label = stage.word(name)) {
  const onclick = () => stage.set({ drawer: stage.local.drawer === name ? "" : name });
  const button = h("button", { "data-key": `drawer-${name}`, onclick }, label);
  stage.watch(["drawer"], () => (button.ariaExpanded = String(stage.local.drawer === name)));
  return button;
}
