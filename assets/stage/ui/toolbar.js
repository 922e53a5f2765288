// The drawing tools, undo and redo, zoom, and the perturbation.

import { controlRow } from "./controls.js";
import { h } from "../dom.js";
import { offersClass, zoom } from "../input/tools.js";
import { keyOf } from "../plot/classes.js";

const PENS = /** @type {const} */ ([1, -1, 2, 3]);
const SIGNS = { undo: "↶", redo: "↷" };

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {(typeof PENS)[number]} Label */

/** @param {Stage} stage */
export function drawingTools(stage) {
  const glyph = (/** @type {number} */ label) => h("i", { class: keyOf(label) });
  const sprayed = glyph(1);
  /** @type {{ tool: Local["tool"], label?: Label, icon?: HTMLElement }[]} */
  const specs = [
    { tool: "move" },
    ...PENS.map((label) => ({ tool: /** @type {const} */ ("add"), label, icon: glyph(label) })),
    { tool: "spray", icon: sprayed },
    { tool: "flip" },
    { tool: "erase" },
  ];
  /** @type {(tool: Local["tool"], label?: Label) => void} */
  const take = (tool, label) => {
    if (label && label !== stage.local.label) stage.send({ op: "pen", value: label });
    stage.set({ tool, label: label ?? stage.local.label, brush: null });
  };
  const tools = specs.map(({ tool, label, icon }) => {
    const testid = `tool-${tool}${label ? `-${keyOf(label)}` : ""}`;
    const text = h("span", {}, stage.word(tool));
    const onclick = () => take(tool, label);
    const button = h("button", { "data-testid": testid, onclick }, icon, text);
    button.classList.toggle("extra", (label ?? 1) > 1);
    return { tool, label, text, button };
  });
  const inUse = (/** @type {number} */ label) =>
    stage.parts.scene.knownClasses.includes(label) ||
    (label === stage.local.label && offersClass(stage, label));
  const unused = () => PENS.find((label) => !inUse(label) && offersClass(stage, label));
  const named = { "aria-label": stage.word("another_class"), title: stage.word("another_class") };
  const another = h("button", { ...named, class: "extra", "data-testid": "another-class" }, "+");
  another.onclick = () => take(stage.local.tool === "spray" ? "spray" : "add", unused());

  const stepNow = () => `${stage.parts.lesson?.key}${stage.parts.lesson?.show}`;
  let step = stage.parts.lesson ? "" : stepNow();
  stage.watch(["tool", "label", "scene", "lesson"], () => {
    const { local, parts } = stage;
    const { task, names } = parts.scene;
    for (const { tool, label, text, button } of tools) {
      button.hidden = !stage.shows(tool) || !task.tools.includes(tool) || !inUse(label ?? 1);
      button.ariaPressed = String(tool === local.tool && (!label || label === local.label));
      // With more classes, one word serves them all.
      text.hidden = Boolean(label && label !== 1) && (inUse(2) || inUse(3));
      if (label && stage.hasClasses)
        button.title = button.ariaLabel = stage.word("add_class", { name: names[keyOf(label)] });
    }
    sprayed.className = keyOf(local.label);
    another.hidden = !unused() || !["add", "spray"].includes(local.tool);
    // Each step of a lesson starts with the first tool that it names.
    const lost = tools.every(({ tool, button }) => button.hidden || tool !== local.tool);
    const first =
      parts.lesson?.show.find((key) => tools.some(({ tool }) => tool === key)) ?? "move";
    const fresh = step !== (step = stepNow());
    if (fresh || lost) stage.set({ tool: /** @type {Local["tool"]} */ (first) });
  });
  return h(
    "div",
    { class: "tools group", role: "group", "aria-label": stage.word("tools") },
    ...tools.map(({ button }) => button),
    another,
  );
}

/** @param {Stage} stage */
export function undoAndRedo(stage) {
  return /** @type {const} */ (["undo", "redo"]).map((op) => {
    const named = { "aria-label": stage.word(op), title: stage.word(op), "data-testid": op };
    const button = h("button", { ...named, onclick: () => stage.send({ op }) }, SIGNS[op]);
    stage.watch(["tools", "lesson", "sent", "offline"], () => {
      const possible = stage.foresees(op) || (stage.parts.tools[op] && !stage.local.offline);
      button.toggleAttribute("disabled", !possible);
      const draws = stage.parts.scene.task.tools.some((tool) => stage.shows(tool));
      button.toggleAttribute("hidden", !draws);
      // Both keep their place, but are not seen until there is a history.
      const used = possible || stage.parts.tools.undo || stage.parts.tools.redo;
      button.classList.toggle("unused", !used && !button.matches(":focus"));
    });
    return button;
  });
}

/** @param {Stage} stage */
export function zoomButtons(stage) {
  /** @type {(key: string, sign: string, onclick: () => void) => HTMLElement} */
  const button = (key, sign, onclick) =>
    h("button", { "aria-label": stage.word(key), title: stage.word(key), onclick }, sign);
  return h(
    "div",
    { class: "zoom" },
    button("zoom_out", "−", () => zoom(stage, 1.25)),
    button("zoom_in", "+", () => zoom(stage, 0.8)),
    button("fit_window", "⤢", () => stage.send({ op: "fit_window" })),
  );
}

/**
 * With no perturbation in force, only Pin is left, and only once there is something to pin.
 * @param {Stage} stage
 */
export function perturbation(stage) {
  const row = controlRow(stage, "perturbing");
  stage.watch(["tools", "lesson"], () => {
    const { tools, lesson } = stage.parts;
    const unfolded = lesson || tools.inForce;
    row.update(
      tools.controls.filter(
        ({ key, disabled }) => stage.shows(key) && (unfolded || (key === "pin" && !disabled)),
      ),
    );
  });
  return row.element;
}
