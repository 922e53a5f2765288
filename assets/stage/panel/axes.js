// For a wide table, the name of each axis is a menu of its columns.

import { h, shortened, write } from "../dom.js";
import { controlRow } from "../ui/controls.js";

/**
 * Each menu lies unseen over its name, so that it covers no more of the plot than that.
 * @type {import("./panel.js").Piece}
 */
export function axisMenus(stage, _side, watch) {
  const menus = /** @type {const} */ (["x", "y"]).map((axis, at) => {
    const [name, menu] = [h("span", { "aria-hidden": true }), controlRow(stage)];
    const element = h("div", { class: `axis ${axis}` }, name, menu.element);
    watch([], () => {
      const { axes, names } = stage.parts.scene;
      element.hidden = axes.length === 0;
      write(name, `${at ? "↑" : "→"} ${shortened(names[axis], 40)}`);
      menu.update(axes.slice(at, at + 1));
    });
    return element;
  });
  return h("div", { class: "axes" }, ...menus);
}
