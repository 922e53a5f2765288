// What stands beside the plots, or under them: the data, a lesson, a slide's notes, and the views.

import { h } from "../dom.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {Watched[]} */
const DECIDED_BY = ["drawer", "folded", "wide", "lesson", "view"];

/**
 * A wide page has a column on each side. The data fills the left one while no view needs the room.
 * @param {Stage} stage
 */
function openDrawers({ parts: { lesson, view }, local: { drawer, folded, wide, slide }, address }) {
  const reading = Boolean(lesson && !slide);
  const card = reading && (wide || !folded);
  const views = drawer === "views" || Boolean(view && (wide || card));
  const docked = wide && !slide && !reading && !views && !address.has("embed");
  return {
    lesson: card,
    data: docked || drawer === "data",
    notes: drawer === "notes",
    views,
    docked,
  };
}

/** @type {(stage: Stage, name: Drawer, ...contents: HTMLElement[]) => HTMLElement} */
export function drawer(stage, name, ...contents) {
  const traits = { "data-drawer": name, "aria-label": stage.word(name), tabindex: "0" };
  const element = h("section", { class: "drawer", ...traits }, ...contents);
  stage.watch(DECIDED_BY, () => (element.hidden = !openDrawers(stage)[name]));
  return element;
}

/** @type {(stage: Stage, name: Drawer) => HTMLElement} */
export function opener(stage, name) {
  function onclick() {
    const { wide, slide, drawer: chosen, tuning } = stage.local;
    const closes = slide ? chosen === name : openDrawers(stage)[name];
    if (closes && name === "views" && wide && !slide) stage.send({ op: "view", value: "" });
    stage.set({ drawer: closes ? "" : name, tray: "", tuning: tuning && wide });
  }
  const button = h("button", { "data-key": `drawer-${name}`, onclick }, stage.word(name));
  stage.watch(DECIDED_BY, () => {
    const [open, { lesson }, { slide, drawer: chosen }] = [
      openDrawers(stage),
      stage.parts,
      stage.local,
    ];
    button.ariaExpanded = String(slide ? chosen === name : open[name]);
    // A copy of the step in the playground would show the number that it asks for.
    const locked = Boolean(lesson && (!slide || (lesson.question && !lesson.carries)));
    if (name === "notes") button.hidden = !lesson;
    else button.hidden = locked || (name === "data" && open.docked);
  });
  return button;
}

/**
 * Tells the style sheet which drawers are open.
 * @type {(stage: Stage, page: HTMLElement) => void}
 */
export function followDrawers(stage, page) {
  let [step, view] = /** @type {(string | undefined)[]} */ ([]);
  stage.watch(["lesson", "view"], () => {
    const { parts, local } = stage;
    const state = parts.lesson ? `${parts.lesson.key}${parts.lesson.asking}` : undefined;
    if (step !== (step = state)) stage.set({ drawer: "", tray: "", folded: false });
    if (view === (view = parts.view?.name)) return;
    const keepsData = local.wide && local.drawer === "data";
    if (view && !parts.lesson && !local.slide && !keepsData) stage.set({ drawer: "views" });
    if (!view && local.drawer === "views") stage.set({ drawer: "" });
    for (const each of page.querySelectorAll(".drawers, [data-drawer=views]")) each.scrollTo(0, 0);
  });
  stage.watch(DECIDED_BY, () => {
    const open = openDrawers(stage);
    const left = /** @type {const} */ (["lesson", "data", "notes"]).find((name) => open[name]);
    const listing = !stage.parts.view || (stage.local.slide && stage.local.drawer === "views");
    page.dataset.left = open.docked ? "docked" : (left ?? "");
    page.dataset.right = open.views ? (listing ? "menu" : stage.parts.view?.width) : "";
  });
}
