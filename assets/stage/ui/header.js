// The top of the page: where to go, and the sentence that says what happened.

import { controlRow } from "./controls.js";
import { fill, h, rich } from "../dom.js";
import { sentence } from "../plot/picture.js";

const ANNOUNCE_MS = 800; // a screen reader hears the sentence once it has come to rest
const TYPE_SIZES = ["1em", "0.93em", "0.86em"];

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function header(stage) {
  /** @type {(key: string, onclick: () => void, more?: object) => HTMLButtonElement} */
  const link = (key, onclick, more = {}) =>
    h("button", { onclick, "data-key": key, ...more }, stage.word(key));
  const playground = link("playground", () => stage.send({ op: "playground" }));
  const lessons = link("lessons", () => stage.send({ op: "dialog", value: "contents" }));
  const deck = link("deck", () => stage.send({ op: "dialog", value: "deck" }));
  const present = link("present", () => stage.present(true));
  const addStep = link("add_step", () => stage.send({ op: "deck_add" }));
  stage.watch(["hasDeck", "wide", "lesson"], () => {
    addStep.hidden = deck.hidden = !(stage.parts.hasDeck && stage.local.wide);
    present.hidden = !stage.local.wide;
    playground.hidden = !stage.parts.lesson;
  });
  const other = stage.parts.words.language === "zh" ? "en" : "zh";
  return h(
    "header",
    {},
    link(
      "skip",
      () => /** @type {HTMLElement} */ (stage.root.querySelector(".plot [tabindex]")).focus(),
      { class: "skip" },
    ),
    h("h1", {}, "wx + b"),
    h("p", { class: "tagline" }, stage.word("tagline")),
    h("nav", {}, playground, lessons, deck),
    addStep,
    present,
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
  // A long sentence is set a little smaller, and then takes another line, but never in a drag.
  const shrink = () => {
    const room = parseFloat(getComputedStyle(element).minHeight) || Infinity;
    TYPE_SIZES.find((size) => ((shown.style.fontSize = size), shown.offsetHeight <= room + 0.5));
  };
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  let [timer, said, measured] = [0, "", ""];
  stage.watch(["story", "report", "view", "frame", "gesture"], () => {
    const text = sentence(stage);
    if (!stage.channel.gesture) element.style.height = "";
    else element.style.height ||= `${element.getBoundingClientRect().height}px`;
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
