// The drawing tools, undo and redo, and the perturbation.

import { controlRow } from "./controls.js";
import { h } from "../dom.js";

/** @param {import("../stage.js").Stage} stage */
export function toolbar(stage) {
  const glyph = (/** @type {number} */ label) =>
    h("i", { class: label > 0 ? "positive" : "negative" });
  const sprayed = glyph(1);
  /** @type {{ tool: Local["tool"], label?: 1 | -1, icon?: HTMLElement }[]} */
  const specs = [
    { tool: "move" },
    { tool: "add", label: 1, icon: glyph(1) },
    { tool: "add", label: -1, icon: glyph(-1) },
    { tool: "spray", icon: sprayed },
    { tool: "flip" },
    { tool: "erase" },
  ];
  const tools = specs.map(({ tool, label, icon }) => {
    const testid = `tool-${tool}${label ? (label > 0 ? "-positive" : "-negative") : ""}`;
    const onclick = () => {
      if (label && label !== stage.local.label) stage.send({ op: "pen", value: label });
      stage.set({ tool, label: label ?? stage.local.label, brush: null });
    };
    return {
      tool,
      label,
      button: h("button", { "data-testid": testid, onclick }, icon, stage.word(tool)),
    };
  });
  const [undo, redo] = /** @type {const} */ (["undo", "redo"]).map((op) =>
    h("button", { "data-testid": op, onclick: () => stage.send({ op }) }, stage.word(op)),
  );
  const perturbing = controlRow(stage, "perturbing");

  let step = "";
  stage.watch(["tool", "label", "scene", "lesson"], () => {
    const { local, parts } = stage;
    const { task } = parts.scene;
    for (const { tool, label, button } of tools) {
      button.hidden =
        !stage.shows(tool) || !task.tools.includes(tool) || !task.labels.includes(label ?? 1);
      button.ariaPressed = String(tool === local.tool && (!label || label === local.label));
      const name = label === 1 ? parts.scene.names.positive : parts.scene.names.negative;
      if (label && stage.hasClasses)
        button.title = button.ariaLabel = stage.word("add_class", { name });
    }
    sprayed.className = local.label > 0 ? "positive" : "negative";
    // Each step of a lesson starts with the first tool that it names.
    const now = `${parts.lesson?.key}${parts.lesson?.show}`;
    const lost = tools.every(({ tool, button }) => button.hidden || tool !== local.tool);
    const first =
      parts.lesson?.show.find((key) => tools.some(({ tool }) => tool === key)) ?? "move";
    const fresh = now !== step;
    step = now;
    if (fresh || lost) stage.set({ tool: /** @type {Local["tool"]} */ (first) });
  });
  stage.watch(["tools", "lesson", "sent", "offline"], () => {
    const { tools: state } = stage.parts;
    // With no server to say what is left to undo, both stay in reach.
    const unknown = stage.local.offline && stage.channel.pending.length > 0;
    undo.toggleAttribute("disabled", !(state.undo || unknown));
    redo.toggleAttribute("disabled", !(state.redo || unknown));
    undo.hidden = redo.hidden =
      stage.parts.lesson !== null && tools.every(({ button }) => button.hidden);
  });
  stage.watch(["tools", "lesson"], () =>
    perturbing.update(stage.parts.tools.controls.filter(({ key }) => stage.shows(key))),
  );
  const group = h(
    "div",
    { class: "tools", role: "group", "aria-label": stage.word("tools") },
    ...tools.map(({ button }) => button),
    undo,
    redo,
  );
  return h("div", { class: "toolbar" }, group, perturbing.element);
}
