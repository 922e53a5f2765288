// The drawing tools, undo and redo, and the perturbation.

import { controlRow } from "./controls.js";
import { h } from "../dom.js";

const SIGNS = { undo: "↶", redo: "↷" };

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function drawingTools(stage) {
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

  const stepNow = () => `${stage.parts.lesson?.key}${stage.parts.lesson?.show}`;
  let step = stage.parts.lesson ? "" : stepNow();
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
  );
}

/** @param {Stage} stage */
export function undoAndRedo(stage) {
  return /** @type {const} */ (["undo", "redo"]).map((op) => {
    const named = { "aria-label": stage.word(op), title: stage.word(op), "data-testid": op };
    const button = h("button", { ...named, onclick: () => stage.send({ op }) }, SIGNS[op]);
    stage.watch(["tools", "lesson", "sent", "offline"], () => {
      // With no server to say what is left to undo, both stay in reach.
      const unknown = stage.local.offline && stage.channel.pending.length > 0;
      button.toggleAttribute("disabled", !(stage.parts.tools[op] || unknown));
      const draws = stage.parts.scene.task.tools.some((tool) => stage.shows(tool));
      button.toggleAttribute("hidden", !draws);
    });
    return button;
  });
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} [replay]
 */
export function perturbation(stage, replay) {
  const [settings, buttons] = [controlRow(stage), controlRow(stage)];
  stage.watch(["tools", "lesson"], () => {
    const shown = stage.parts.tools.controls.filter(({ key }) => stage.shows(key));
    settings.update(shown.filter(({ kind }) => kind !== "button"));
    buttons.update(shown.filter(({ kind }) => kind === "button"));
  });
  return h("div", { class: "perturbing" }, settings.element, replay, buttons.element);
}
