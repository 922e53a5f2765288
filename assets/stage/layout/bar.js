// The toolbar and a lesson's pager. Where they do not fit, the tools fold into trays.

import { h, write } from "../dom.js";
import { share } from "../ui/header.js";
import * as lesson from "../ui/lesson.js";
import { replayButton } from "../ui/replay.js";
import { roomButton, teacherStrip } from "../ui/room.js";
import { dataControls } from "../ui/sidebar.js";
import { drawingTools, perturbation, undoAndRedo, zoomButtons } from "../ui/toolbar.js";
import { opener } from "./drawers.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {(key: string, label: string, onclick: () => void) => HTMLElement} */
const button = (key, label, onclick) => h("button", { "data-key": key, onclick }, label);

/** @type {(stage: Stage, name: Local["tray"], label: string) => HTMLElement} */
function trayOpener(stage, name, label) {
  const element = button(`drawer-${name}`, label, () =>
    stage.set({ tray: stage.local.tray === name ? "" : name }),
  );
  stage.watch(["tray"], () => (element.ariaExpanded = String(stage.local.tray === name)));
  return element;
}

/** @param {Stage} stage */
export function bar(stage) {
  const { slide } = stage.local;
  const [tools, [undo, redo]] = [drawingTools(stage), undoAndRedo(stage)];
  tools.addEventListener("click", () => stage.local.tray === "tools" && stage.set({ tray: "" }));
  const [tool, zoom] = [trayOpener(stage, "tools", ""), trayOpener(stage, "zoom", "")];
  zoom.ariaLabel = zoom.title = stage.word("zoom");
  stage.watch(["tool", "lesson"], () =>
    write(tool, `${stage.word(stage.shows(stage.local.tool) ? stage.local.tool : "zoom")} ▾`),
  );
  const toolbar = h(
    "div",
    { class: "toolbar" },
    opener(stage, "data"),
    tool,
    h(
      "div",
      { class: "drawing" },
      tools,
      redo,
      h("div", { class: "zooming" }, zoom, zoomButtons(stage)),
    ),
    undo,
    slide && dataControls(stage, true),
    trayOpener(stage, "perturb", stage.word("perturb")),
    perturbation(stage),
    replayButton(stage),
    opener(stage, "views"),
  );
  const element = h(
    "div",
    { class: "bar" },
    pager(stage),
    slide && teacherStrip(stage),
    toolbar,
    slide && doors(stage),
  );
  stage.watch(["tray", "tools", "lesson"], () => {
    element.dataset.tray = stage.local.tray;
    toolbar.classList.toggle("perturbed", stage.parts.tools.inForce && !stage.parts.lesson);
  });
  return element;
}

/** @param {Stage} stage */
function pager(stage) {
  const [back, next] = lesson.backAndNext(stage);
  if (stage.local.slide) {
    const place = button("lessons", "", () => stage.send({ op: "dialog", value: "contents" }));
    stage.watch(["lesson"], () => {
      const step = stage.parts.lesson;
      write(
        place,
        step ? `${step.title} · ${step.number}/${step.steps.length}` : stage.word("lessons"),
      );
    });
    return h("div", { class: "pager" }, back, place, next, opener(stage, "notes"));
  }
  const fold = button("fold", stage.word("lesson_text"), () =>
    stage.set({ folded: !stage.local.folded }),
  );
  stage.watch(["folded"], () => (fold.ariaExpanded = String(!stage.local.folded)));
  return h("div", { class: "pager" }, back, fold, next);
}

/** @param {Stage} stage */
const doors = (stage) =>
  h(
    "div",
    { class: "doors" },
    roomButton(stage),
    button("share", stage.word("qr_code"), () => share(stage)),
    button("present", stage.word("leave_presentation"), () => stage.present(false)),
  );
