// A laptop's page: the data or the lesson on the left, and the views under the plots.

import { h } from "../dom.js";
import { brand, header, story } from "../ui/header.js";
import { legend, perturbationNote } from "../panel/legend.js";
import * as lesson from "../ui/lesson.js";
import { panel } from "../panel/panel.js";
import { modelSettings } from "../panel/settings.js";
import { replayButton } from "../ui/replay.js";
import { dataControls, sidebar } from "../ui/sidebar.js";
import { tabs } from "../view/tabs.js";
import { drawingTools, perturbation, undoAndRedo } from "../ui/toolbar.js";
import { openView } from "../view/views.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function desk(stage) {
  const toolbar = h(
    "div",
    { class: "toolbar" },
    drawingTools(stage),
    h("div", { class: "group" }, ...undoAndRedo(stage)),
    perturbation(stage, replayButton(stage)),
  );
  const sides = /** @type {Side[]} */ ([0, 1]);
  const panels = sides.map((side) => panel(stage, side, ...modelSettings(stage, side)));
  const view = openView(stage);
  const main = h(
    "main",
    {},
    lesson.wordsAlone(stage),
    story(stage),
    toolbar,
    h("div", { class: "panels" }, ...panels),
    legend(stage, perturbationNote(stage)),
    lesson.forgetting(stage),
    h(
      "section",
      { class: "views", "aria-label": stage.word("views") },
      tabs(stage, () => bringIntoSight(stage, view)),
      view,
    ),
  );
  return [header(stage), h("aside", {}, ...brand(stage), sidebar(stage), lessonCard(stage)), main];
}

/** @param {Stage} stage */
function lessonCard(stage) {
  const body = lesson.scroller(
    stage,
    lesson.text(stage),
    lesson.formula(stage),
    lesson.prediction(stage),
    lesson.task(stage),
    lesson.question(stage),
    lesson.asides(stage),
    lesson.verdict(stage),
    lesson.datasets(stage),
    dataControls(stage, true),
  );
  const [back, next] = lesson.backAndNext(stage);
  const pager = h("div", { class: "pager" }, back, lesson.dots(stage), next);
  return lesson.card(stage, lesson.title(stage), body, pager, lesson.links(stage));
}

/**
 * Scrolls as far as the view needs, but never past the top of the plots.
 * @param {Stage} stage
 * @param {HTMLElement} view
 */
function bringIntoSight({ root }, view) {
  const panels = /** @type {HTMLElement} */ (root.querySelector(".panels"));
  const hidden = view.getBoundingClientRect().bottom - root.clientHeight;
  root.scrollBy({
    top: Math.max(0, Math.min(hidden, panels.getBoundingClientRect().top)),
    behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth",
  });
}
