// The top of the page: where to go, and the sentence that says what happened.

import { controlRow } from "./controls.js";
import { fill, h, rich } from "../dom.js";
import { sentence } from "../plot/picture.js";

const ANNOUNCE_MS = 800; // a screen reader hears the sentence once it has come to rest
const TYPE_SIZES = ["1em", "0.9em", "0.8em", "0.7em"];

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function brand(stage) {
  return [h("h1", {}, "wx + b"), h("p", { class: "tagline" }, stage.word("tagline"))];
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} [name]
 */
export function header(stage, name) {
  /** @type {(key: string, onclick: () => void, more?: object) => HTMLButtonElement} */
  const link = (key, onclick, more = {}) =>
    h("button", { onclick, "data-key": key, ...more }, stage.word(key));
  const playground = link("playground", () => stage.send({ op: "playground" }));
  const lessons = link("lessons", () => stage.send({ op: "dialog", value: "contents" }));
  const deck = link("deck", () => stage.send({ op: "dialog", value: "deck" }));
  const addStep = link("add_step", () => stage.send({ op: "deck_add" }));
  stage.watch(["hasDeck"], () => (addStep.hidden = !stage.parts.hasDeck));
  const roomy = stage.local.layout === "desk";
  const other = stage.parts.words.language === "zh" ? "en" : "zh";
  stage.watch(["lesson"], () => {
    const { lesson } = stage.parts;
    playground.ariaCurrent = lesson ? null : "page";
    lessons.ariaCurrent = lesson ? "page" : null;
  });
  return h(
    "header",
    {},
    link(
      "skip",
      () => /** @type {HTMLElement} */ (stage.root.querySelector(".plot [tabindex]")).focus(),
      { class: "skip" },
    ),
    name,
    h("nav", {}, playground, lessons, roomy && deck),
    roomy && addStep,
    roomy && link("present", () => stage.present(true)),
    link("share", () => share(stage)),
    link("other_language", () => stage.speak(other), { class: "language", lang: other }),
  );
}

/** @param {Stage} stage */
export function share(stage) {
  if (!stage.local.offline) return stage.send({ op: "share", base: "" });
  stage.saveWork();
  stage.set({ notice: { text: stage.word("work_saved") } });
}

/** @param {Stage} stage */
export function story(stage) {
  const [shown, heard] = [
    h("span", { "data-testid": "story" }),
    h("span", { class: "unseen", role: "status" }),
  ];
  const offers = controlRow(stage);
  const element = h("div", { class: "story" }, shown, offers.element, heard);
  // A long sentence is set smaller, so that it is whole and yet the plots hold still.
  const shrink = () => {
    const room = parseFloat(getComputedStyle(element).minHeight) || Infinity;
    TYPE_SIZES.find((size) => ((shown.style.fontSize = size), shown.offsetHeight <= room + 0.5));
  };
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  let [timer, said, measured] = [0, "", ""];
  stage.watch(["story", "report", "view", "frame"], () => {
    const text = sentence(stage);
    const { stale } = stage.parts.story;
    if (said !== (said = text)) fill(shown, ...rich(text));
    offers.update(stage.parts.story.offers);
    if (measured !== (measured = `${text.length} ${stage.parts.story.offers.length}`)) shrink();
    shown.classList.toggle("stale", stale);
    clearTimeout(timer);
    if (!stale) timer = setTimeout(() => (heard.textContent = shown.textContent), ANNOUNCE_MS);
  });
  shown.ariaHidden = "true";
  return element;
}
