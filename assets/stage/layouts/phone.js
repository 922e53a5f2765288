// A phone's page. The plots never scroll away: all else opens under them, from a bar at the bottom.

import { drawer, opener } from "./drawers.js";
import { h, write } from "../dom.js";
import { brand, header, story } from "../ui/header.js";
import { legend, perturbationNote } from "../panel/legend.js";
import * as lesson from "../ui/lesson.js";
import { panel, zoomButtons } from "../panel/panel.js";
import { modelSettings } from "../panel/settings.js";
import { replayButton } from "../ui/replay.js";
import { dataControls, sidebar } from "../ui/sidebar.js";
import { viewMenu } from "../view/tabs.js";
import { drawingTools, perturbation, undoAndRedo } from "../ui/toolbar.js";
import { openView } from "../view/views.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {Side[]} */
const SIDES = [0, 1];

/** @param {Stage} stage */
export function phone(stage) {
  const [name, tagline] = brand(stage);
  const [undo, redo] = undoAndRedo(stage);
  const tools = drawingTools(stage);
  tools.addEventListener("click", () => stage.set({ drawer: "" }));
  const [perturbing, view] = [perturbation(stage), openView(stage)];
  const settings = h(
    "div",
    { class: "models" },
    ...SIDES.flatMap((side) => modelSettings(stage, side)),
  );
  const [perturb, models, views] = [
    drawer(stage, "perturb", perturbationNote(stage)),
    drawer(stage, "models"),
    drawer(stage, "views", viewHeading(stage), viewMenu(stage), legend(stage)),
  ];
  const formula = lesson.formula(stage);
  const card = lessonCard(stage, formula);
  // A lesson shows its own few controls with its text.
  let inLesson = /** @type {boolean | undefined} */ (undefined);
  stage.watch(["lesson"], () => {
    if (inLesson === (inLesson = stage.parts.lesson !== null)) return;
    stage.set({ drawer: "" });
    if (inLesson) return (formula.before(perturbing, settings), formula.after(view));
    perturb.prepend(perturbing);
    models.append(settings);
    views.lastElementChild?.before(view);
  });
  let open = "";
  stage.watch(["view"], () => {
    const fresh = open !== (open = stage.parts.view?.name ?? "");
    if (fresh && open && !stage.parts.lesson) stage.set({ drawer: "views" });
    if (fresh) views.scrollTo(0, 0);
  });
  stage.watch(["drawer", "lesson", "folded", "landscape"], () => {
    const { drawer: out, folded, landscape } = stage.local;
    const lowered = stage.parts.lesson ? !folded : !["", "tools"].includes(out);
    stage.root.classList.toggle("lowered", lowered);
    stage.root.classList.toggle("paired", lowered || landscape);
  });
  return [
    header(stage, name),
    tagline,
    story(stage),
    h("main", {}, h("div", { class: "panels" }, ...SIDES.map((side) => swappable(stage, side)))),
    drawer(stage, "data", sidebar(stage), lesson.forgetting(stage)),
    perturb,
    models,
    views,
    card,
    bar(stage, undo),
    drawer(stage, "tools", tools, redo, zoomButtons(stage)),
  ];
}

/**
 * One plot is large, and a tap on the other swaps them.
 * @param {Stage} stage
 * @param {Side} side
 */
function swappable(stage, side) {
  const [title, settings] = [h("h2"), opener(stage, "models", "⚙︎")];
  const element = panel(stage, side, h("div", { class: "head" }, title, settings));
  const swap = h("button", {
    class: "swap",
    "data-key": "swap",
    onclick: () => stage.set({ large: side }),
  });
  swap.append(h("span", { "aria-hidden": true }, "⇅"));
  element.querySelector(".plot")?.append(swap);
  const [long, short] = [h("span", { class: "long" }), h("span", { class: "short" })];
  title.append(long, short);
  stage.watch(["scene", "large"], () => {
    const { titles, shortTitles, panels } = stage.parts.scene;
    const named = { title: titles[side] ?? "" };
    write(long, named.title);
    write(short, shortTitles[side]);
    swap.ariaLabel = stage.word("enlarge", named);
    settings.ariaLabel = stage.word("model_settings", named);
    element.classList.toggle("small", panels > 1 && stage.local.large !== side);
  });
  return element;
}

/** @param {Stage} stage */
function viewHeading(stage) {
  const [title, onclick] = [h("h2"), () => stage.send({ op: "view", value: "" })];
  const close = h("button", { "data-key": "close-view", onclick }, stage.word("close"));
  const element = h("div", { class: "heading" }, title, close);
  stage.watch(["view", "tabs"], () => {
    const { view, tabs } = stage.parts;
    element.hidden = !view;
    write(title, tabs.flatMap(({ views }) => views).find(([key]) => key === view?.name)?.[1] ?? "");
  });
  return element;
}

/**
 * The question and the verdict stay in sight while the rest scrolls.
 * @param {Stage} stage
 * @param {HTMLElement} formula
 */
function lessonCard(stage, formula) {
  const [text, prediction] = [lesson.text(stage), lesson.prediction(stage)];
  const body = lesson.scroller(
    stage,
    h("div", { class: "heading" }, lesson.title(stage), lesson.dots(stage)),
    text,
    lesson.task(stage),
    lesson.question(stage),
    lesson.asides(stage),
    formula,
    lesson.datasets(stage),
    dataControls(stage, true),
    legend(stage),
    lesson.links(stage),
  );
  const card = lesson.card(stage, body, lesson.verdict(stage));
  let state = "";
  stage.watch(["lesson"], () => {
    const { key, asking } = stage.parts.lesson ?? {};
    if (state === (state = `${key}${asking}`)) return;
    stage.set({ folded: false });
    if (asking) body.after(prediction);
    else text.before(prediction);
    body.scrollTo(0, 0);
  });
  return card;
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} undo
 */
function bar(stage, undo) {
  const tool = opener(stage, "tools");
  stage.watch(["tool", "lesson"], () =>
    write(tool, `${stage.word(stage.shows(stage.local.tool) ? stage.local.tool : "zoom")} ▾`),
  );
  const fold = h(
    "button",
    { "data-key": "fold", onclick: () => stage.set({ folded: !stage.local.folded }) },
    stage.word("lesson_text"),
  );
  stage.watch(["folded"], () => (fold.ariaExpanded = String(!stage.local.folded)));
  const [back, next] = lesson.backAndNext(stage, "‹");
  const [data, perturb, views] = ["data", "perturb", "views"].map((name) => opener(stage, name));
  stage.watch(["lesson"], () => {
    for (const button of [back, fold, next]) button.hidden = !stage.parts.lesson;
    for (const button of [data, perturb, views]) button.hidden = Boolean(stage.parts.lesson);
  });
  const replay = replayButton(stage);
  return h("footer", { class: "bar" }, back, tool, undo, data, perturb, replay, views, fold, next);
}
