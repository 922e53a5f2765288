// The page is one tree for every screen. css/layout.css arranges it by the room that there is.

import { h } from "../dom.js";
import { legend } from "../panel/legend.js";
import { panel } from "../panel/panel.js";
import { furtherSettings } from "../panel/settings.js";
import { header, story } from "../ui/header.js";
import * as lesson from "../ui/lesson.js";
import { studentBox } from "../ui/room.js";
import { dataControls, sidebar } from "../ui/sidebar.js";
import { viewMenu } from "../view/menu.js";
import { caption, openView } from "../view/views.js";
import { banner } from "./banner.js";
import { bar } from "./bar.js";
import { drawer, followDrawers } from "./drawers.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {Side[]} */
const SIDES = [0, 1];

/**
 * A slide differs in two ways: a banner says the step's words, and the bar replaces the header.
 * @param {Stage} stage
 */
export function page(stage) {
  const { slide } = stage.local;
  const panels = h("div", { class: "panels" }, ...SIDES.map((side) => panel(stage, side)));
  const [sentence, top] = [story(stage), h("div", { class: "top" })];
  const [data, menu] = [sidebar(stage), viewMenu(stage)];
  if (slide) for (const element of [data, menu]) leavesTheStep(stage, element);
  top.append(slide ? banner(stage) : sentence);
  const element = h(
    "div",
    { class: slide ? "page slide" : "page" },
    !slide && header(stage),
    bar(stage),
    top,
    h("main", {}, lesson.wordsAlone(stage), panels),
    furtherSettings(stage),
    h(
      "div",
      { class: "drawers" },
      drawer(stage, "data", data, lesson.forgetting(stage)),
      slide ? notes(stage, sentence, top) : lessonCard(stage),
      drawer(stage, "views", menu, openView(stage)),
      legend(stage),
    ),
  );
  followDrawers(stage, element);
  stage.watch(["lesson", "scene", "enlarged", "room"], () => {
    element.classList.toggle("following", Boolean(stage.parts.room?.following));
    element.classList.toggle("in-room", Boolean(stage.parts.room?.code));
    element.classList.toggle("in-lesson", stage.parts.lesson !== null);
    element.classList.toggle("embedded", stage.address.has("embed"));
    element.classList.toggle("holds-out", stage.parts.scene.holdsOut && !stage.parts.lesson);
    element.dataset.panels = String(stage.sides.length);
  });
  return element;
}

/** @param {Stage} stage */
function lessonCard(stage) {
  const body = lesson.scroller(
    stage,
    studentBox(stage),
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
  const heading = h("div", { class: "heading" }, lesson.title(stage), lesson.dots(stage));
  return lesson.card(stage, heading, body, lesson.links(stage));
}

/**
 * The step's full text, for the teacher. While the banner has words, the sentence is here too.
 * @type {(stage: Stage, sentence: HTMLElement, top: HTMLElement) => HTMLElement}
 */
function notes(stage, sentence, top) {
  const element = drawer(stage, "notes", lesson.text(stage), lesson.task(stage), caption(stage));
  stage.watch(["lesson"], () => {
    const step = stage.parts.lesson;
    const said = step?.headline.length || step?.predict || step?.challenge || step?.question;
    const home = said ? element : top;
    if (sentence.parentElement !== home) home.append(sentence);
  });
  return element;
}

/**
 * A step's words are true only of its own scene. So other data, or another view, opens on a copy
 * in the playground, from which Page Down leads back.
 * @type {(stage: Stage, element: HTMLElement) => void}
 */
function leavesTheStep(stage, element) {
  const leave = (/** @type {Event} */ { target }) => {
    const button = /** @type {HTMLElement} */ (target).closest("button:not([data-key=more])");
    const allowed = button?.matches("[data-dataset]") && stage.shows("gallery");
    if (button && stage.parts.lesson && !allowed) stage.send({ op: "playground", carry: true });
  };
  element.addEventListener("click", leave, { capture: true });
}
