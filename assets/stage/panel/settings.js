// A panel's model and its settings. The chief setting stands in the panel's head, and ⚙ opens the rest.

import { h, write } from "../dom.js";
import { controlRow } from "../ui/controls.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {(side: Side) => Watched[]} */
const sortedBy = (side) => [`head${side}`, "lesson", "view", "scene", "compact"];

/** @type {(stage: Stage, side: Side) => Record<"model" | "chief" | "further", Control[]>} */
function sorted(stage, side) {
  const { lesson, view } = stage.parts;
  const inView = (/** @type {Control} */ { send }) =>
    !lesson && view?.controls.some((other) => JSON.stringify(other.send) === JSON.stringify(send));
  const all = stage.parts[`head${side}`].filter(
    (each) => stage.tunes(side, each.key) && !inView(each),
  );
  const [model, settings] = [true, false].map((wanted) =>
    all.filter(({ key }) => (key === "model") === wanted),
  );
  const few = settings.length <= 2 ? settings : [];
  const first = settings.filter(({ key }) => key !== "kernel").slice(0, 1);
  const chief = stage.local.compact ? [] : lesson ? few : first;
  return { model, chief, further: settings.filter((each) => !chief.includes(each)) };
}

/**
 * The menu of models lies unseen over the title, which can then be short where room is.
 * @type {(stage: Stage, side: Side) => HTMLElement}
 */
export function head(stage, side) {
  const [long, short] = [h("span", { class: "long" }), h("span", { class: "short" })];
  const [menu, chief] = [controlRow(stage), controlRow(stage)];
  const title = h("div", { class: "title" }, h("h2", {}, long, short), menu.element);
  stage.watch(sortedBy(side), () => {
    const [{ titles, shortTitles }, controls] = [stage.parts.scene, sorted(stage, side)];
    write(long, titles[side] ?? "");
    write(short, shortTitles[side]);
    title.classList.toggle("menu", controls.model.length > 0);
    menu.update(controls.model);
    chief.update(controls.chief);
  });
  const buttons = [side === 0 && reopener(stage), gear(stage, side)];
  const enlarge = stage.local.slide && enlarger(stage, side);
  return h("div", { class: "head" }, h("div", {}, title, enlarge, chief.element, ...buttons));
}

/**
 * It names the kernel, and has a dot while it hides a setting that is not at its default.
 * @type {(stage: Stage, side: Side) => HTMLElement}
 */
function gear(stage, side) {
  function onclick() {
    const { tuning, wide, drawer } = stage.local;
    stage.set({ tuning: !tuning, drawer: wide ? drawer : "" });
  }
  const kernel = h("span");
  const button = h("button", { class: "gear", "data-key": "drawer-models", onclick }, kernel, "⚙︎");
  stage.watch([...sortedBy(side), "tuning"], () => {
    const { further } = sorted(stage, side);
    const chosen = further.find(({ key }) => key === "kernel");
    const changed = further
      .filter((each) => each.changed)
      .map(({ label, value }) => `${label} = ${value ?? "…"}`);
    write(kernel, chosen?.options?.find(([value]) => value === chosen.value)?.[1] ?? "");
    button.hidden = Boolean(stage.parts.lesson);
    button.ariaExpanded = String(stage.local.tuning);
    const name = stage.word("model_settings", { title: stage.parts.scene.titles[side] ?? "" });
    button.ariaLabel = `${kernel.textContent} ${name}`.trim();
    button.title = changed.length
      ? stage.word("settings_changed", { names: changed.join(", ") })
      : name;
    button.classList.toggle("changed", changed.length > 0);
  });
  return button;
}

/** @param {Stage} stage */
function reopener(stage) {
  const onclick = () => stage.send({ op: "close_panel", side: null });
  const traits = { "data-key": "reopen-panel", title: stage.word("compare_hint"), onclick };
  const button = h("button", traits, stage.word("compare"));
  stage.watch(["scene", "lesson"], () => {
    button.hidden = Boolean(stage.parts.lesson) || stage.parts.scene.panels !== 1;
  });
  return button;
}

/**
 * On a slide, one plot can fill the screen for a moment without changing the scene.
 * @type {(stage: Stage, side: Side) => HTMLElement}
 */
function enlarger(stage, side) {
  const onclick = () => stage.set({ enlarged: stage.local.enlarged === null ? side : null });
  const button = h("button", { class: "enlarge", "data-key": "enlarge", onclick });
  let step = stage.parts.lesson?.key;
  stage.watch(["enlarged", "scene", "lesson"], () => {
    const { scene, lesson } = stage.parts;
    if (step !== (step = lesson?.key) || scene.panels < 2) stage.set({ enlarged: null });
    const alone = stage.local.enlarged === side;
    button.hidden = scene.panels < 2;
    write(button, alone ? stage.word("both") : "⤢");
    button.ariaLabel = button.title = alone
      ? stage.word("show_both")
      : stage.word("enlarge", { title: scene.titles[side] ?? "" });
  });
  return button;
}

/**
 * A column under each panel. A lesson has no ⚙, and always shows the settings that it offers.
 * @param {Stage} stage
 */
export function furtherSettings(stage) {
  const columns = /** @type {Side[]} */ ([0, 1]).map((side) => {
    const [name, row] = [h("h3"), controlRow(stage)];
    const onclick = () => stage.send({ op: "close_panel", side });
    const close = h(
      "button",
      { class: "quiet", "data-key": "close-panel", onclick },
      stage.word("close_panel"),
    );
    const column = h("div", { class: "further" }, name, row.element, close);
    stage.watch([...sortedBy(side), "enlarged"], () => {
      const { scene, lesson } = stage.parts;
      column.hidden = !stage.sides.includes(side);
      name.hidden = close.hidden = Boolean(lesson) || scene.panels < 2;
      write(name, scene.shortTitles[side]);
      row.update(sorted(stage, side).further);
    });
    return column;
  });
  const element = h("div", { class: "settings" }, ...columns);
  stage.watch(
    ["tuning", "lesson"],
    () => (element.hidden = !(stage.local.tuning || stage.parts.lesson)),
  );
  return element;
}
