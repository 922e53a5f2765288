// A slide: a line or two of text, the plots with their view, and a bar. Nothing on it scrolls.

import { banner } from "./banner.js";
import { drawer, opener } from "./drawers.js";
import { h, write } from "../dom.js";
import { share, story } from "../ui/header.js";
import { legend } from "../panel/legend.js";
import * as lesson from "../ui/lesson.js";
import { panel } from "../panel/panel.js";
import { modelSettings } from "../panel/settings.js";
import { replayButton } from "../ui/replay.js";
import { dataControls, sidebar } from "../ui/sidebar.js";
import { viewMenu } from "../view/tabs.js";
import { drawingTools, perturbation, undoAndRedo } from "../ui/toolbar.js";
import { caption, openView } from "../view/views.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function projector(stage) {
  const panels = /** @type {Side[]} */ ([0, 1]).map((side) => enlargeable(stage, side));
  const main = h(
    "main",
    {},
    lesson.wordsAlone(stage),
    h("div", { class: "panels" }, ...panels),
    h("section", { class: "views", "aria-label": stage.word("views") }, openView(stage)),
  );
  const sentence = story(stage);
  const top = h("div", { class: "top" }, banner(stage));
  const notes = [lesson.text(stage), lesson.task(stage), caption(stage)];
  const views = viewMenu(stage);
  views.addEventListener("click", () => stage.set({ drawer: "" }));
  const drawers = [
    drawer(stage, "notes", ...notes),
    detour(stage, drawer(stage, "data", sidebar(stage))),
    detour(stage, drawer(stage, "views", views)),
  ];
  stage.watch(["lesson"], () => {
    const step = stage.parts.lesson;
    const home =
      step?.headline.length || step?.predict || step?.challenge || step?.question
        ? drawers[0]
        : top;
    if (sentence.parentElement !== home) home.append(sentence);
    if (!stage.parts.lesson && stage.local.drawer === "notes") stage.set({ drawer: "" });
  });
  stage.watch(["drawer"], () => stage.root.classList.toggle("drawer-open", !!stage.local.drawer));
  return [top, main, legend(stage), ...drawers, bar(stage)];
}

/**
 * A step's words are true only of its own scene. So other data, or another view, opens on a copy
 * in the playground, from which Page Down leads back.
 * @param {Stage} stage
 * @param {HTMLElement} element
 */
function detour(stage, element) {
  const leave = (/** @type {Event} */ { target }) => {
    const button = /** @type {HTMLElement} */ (target).closest("button:not([data-key=more])");
    const allowed = button?.matches("[data-dataset]") && stage.shows("gallery");
    if (button && stage.parts.lesson && !allowed) stage.send({ op: "playground", carry: true });
  };
  element.addEventListener("click", leave, { capture: true });
  return element;
}

/**
 * @param {Stage} stage
 * @param {Side} side
 */
function enlargeable(stage, side) {
  const [head, foot] = modelSettings(stage, side);
  const onclick = () => stage.set({ enlarged: stage.local.enlarged === null ? side : null });
  const button = h("button", { class: "enlarge", "data-key": "enlarge", onclick });
  head.firstElementChild?.append(button);
  let step = stage.parts.lesson?.key;
  stage.watch(["enlarged", "scene", "lesson"], () => {
    const { scene, lesson: shown } = stage.parts;
    if (step !== (step = shown?.key)) stage.set({ enlarged: null });
    const alone = stage.local.enlarged === side;
    button.hidden = scene.panels < 2;
    write(button, alone ? stage.word("both") : "⤢");
    button.ariaLabel = button.title = alone
      ? stage.word("show_both")
      : stage.word("enlarge", { title: scene.titles[side] ?? "" });
  });
  return panel(stage, side, head, foot);
}

/** @param {Stage} stage */
function bar(stage) {
  /** @type {(key: string, label: string, onclick: () => void) => HTMLElement} */
  const button = (key, label, onclick) => h("button", { "data-key": key, onclick }, label);
  const place = button("lessons", "", () => stage.send({ op: "dialog", value: "contents" }));
  const [back, next] = lesson.backAndNext(stage, "‹", "›");
  const notes = opener(stage, "notes");
  stage.watch(["lesson"], () => {
    const shown = stage.parts.lesson;
    back.hidden = next.hidden = notes.hidden = !shown;
    const position = shown && `${shown.title} · ${shown.number}/${shown.steps.length}`;
    write(place, position ?? stage.word("lessons"));
  });
  const toolbar = h(
    "div",
    { class: "toolbar" },
    drawingTools(stage),
    h("div", { class: "group" }, ...undoAndRedo(stage)),
    dataControls(stage, true),
    perturbation(stage, replayButton(stage)),
  );
  const doors = [
    opener(stage, "data"),
    opener(stage, "views"),
    button("share", stage.word("qr_code"), () => share(stage)),
    button("present", stage.word("leave_presentation"), () => stage.present(false)),
  ];
  return h(
    "footer",
    { class: "bar" },
    h("div", { class: "pager" }, back, place, next, notes),
    toolbar,
    h("div", { class: "doors" }, ...doors),
  );
}
