// Choosing a view. With none open it lists them all by group, and then it shrinks to a row of tabs.

import { fill, h } from "../dom.js";

/** @param {import("../stage.js").Stage} stage */
export function viewMenu(stage) {
  /** @param {string} value - the view that is open closes */
  function open(value) {
    const closes = !value || value === stage.parts.view?.name;
    stage.send({ op: "view", value: closes ? "" : value });
    if (stage.local.slide || (closes && stage.local.drawer === "views")) stage.set({ drawer: "" });
  }
  const current = () =>
    stage.parts.tabs.find(({ views }) => views.some(([name]) => name === stage.parts.view?.name));
  const group = (/** @type {Tab} */ { name, label, views, first }) => [
    h(
      "button",
      { "data-group": name, onclick: () => open(current()?.name === name ? "" : first) },
      label,
    ),
    h(
      "div",
      { class: "members" },
      ...views.map(([view, text]) =>
        h("button", { "data-view": view, onclick: () => open(view) }, text),
      ),
    ),
  ];
  const named = { "aria-label": stage.word("close"), title: stage.word("close") };
  const close = h("button", { "data-key": "close-view", onclick: () => open(""), ...named }, "×");
  const groups = h("div", { class: "groups" });
  let listed = "";
  stage.watch(["tabs", "view"], () => {
    const { tabs, view } = stage.parts;
    if (listed !== (listed = JSON.stringify(tabs))) fill(groups, ...tabs.flatMap(group));
    for (const each of groups.querySelectorAll("button")) {
      if (each.dataset.view) each.ariaPressed = String(each.dataset.view === view?.name);
      else each.ariaExpanded = String(each.dataset.group === current()?.name);
    }
  });
  return h("div", { class: "view-menu" }, groups, close);
}
