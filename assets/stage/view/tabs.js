// Choosing a view: by tabs where there is room, and else from one menu.

import { fill, h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @param {Stage} stage
 * @param {HTMLElement} box
 * @param {() => import("../dom.js").Child[]} make
 * @param {() => unknown} read - what its buttons are made from
 */
function keepListed(stage, box, make, read) {
  let listed = "";
  stage.watch(["tabs", "view"], () => {
    if (listed !== (listed = JSON.stringify([read()]))) fill(box, ...make());
    for (const button of box.querySelectorAll("[data-view]"))
      button.ariaPressed = String(button.getAttribute("data-view") === stage.parts.view?.name);
  });
}

/**
 * @param {Stage} stage
 * @param {() => void} opened
 */
export function tabs(stage, opened) {
  const open = (/** @type {string} */ value) =>
    stage.send({ op: "view", value }, () => value && opened());
  const current = () =>
    stage.parts.tabs.find((tab) => tab.views.some(([name]) => name === stage.parts.view?.name));
  const tab = (/** @type {Tab} */ { name, label, views: [[first]] }) => {
    const onclick = () => open(current()?.name === name ? "" : first);
    return h("button", { "data-group": name, onclick }, label);
  };
  const member = (/** @type {string[]} */ [name, label]) =>
    h("button", { "data-view": name, onclick: () => open(name) }, label);
  const [groups, members] = [h("div", { class: "groups" }), h("div", { class: "members" })];
  const several = () => (current()?.views[1] ? (current()?.views ?? []) : []);
  keepListed(
    stage,
    groups,
    () => stage.parts.tabs.map(tab),
    () => stage.parts.tabs,
  );
  keepListed(stage, members, () => several().map(member), several);
  stage.watch(["tabs", "view"], () => {
    for (const button of groups.querySelectorAll("button"))
      button.ariaExpanded = String(button.dataset.group === current()?.name);
  });
  return h("div", { class: "tabs" }, groups, members);
}

/**
 * The entry of the view that is open closes it.
 * @param {Stage} stage
 */
export function viewMenu(stage) {
  const entry = (/** @type {string[]} */ [name, label]) => {
    const onclick = () =>
      stage.send({ op: "view", value: stage.parts.view?.name === name ? "" : name });
    return h("button", { "data-view": name, onclick }, label);
  };
  const element = h("div", { class: "view-menu" });
  keepListed(
    stage,
    element,
    () => stage.parts.tabs.map(({ views }) => h("div", {}, ...views.map(entry))),
    () => stage.parts.tabs,
  );
  return element;
}
