// The top of the page: where to go, and the sentence that says what happened.

import { fill, h, rich } from "../dom.js";
import { sentence } from "../plot/picture.js";

const ANNOUNCE_MS = 800; // a screen reader hears the sentence once it has come to rest

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function header(stage) {
  /** @type {(key: string, onclick: () => void, more?: object) => HTMLButtonElement} */
  const link = (key, onclick, more = {}) =>
    h("button", { onclick, "data-key": key, ...more }, stage.word(key));
  const playground = link("playground", () => stage.send({ op: "playground" }));
  const lessons = link("lessons", () => stage.parts.lesson || stage.send({ op: "resume" }));
  const present = link("present", () => stage.present(!stage.local.presenting));
  const other = stage.parts.words.language === "zh" ? "en" : "zh";
  stage.watch(["lesson", "presenting"], () => {
    const { lesson } = stage.parts;
    playground.ariaCurrent = lesson ? null : "page";
    lessons.ariaCurrent = lesson ? "page" : null;
    present.textContent = stage.word(stage.local.presenting ? "leave_presentation" : "present");
  });
  return h(
    "header",
    {},
    link(
      "skip",
      () => /** @type {HTMLElement} */ (stage.root.querySelector(".plot [tabindex]")).focus(),
      { class: "skip" },
    ),
    h("nav", {}, playground, lessons),
    present,
    link("share", () => share(stage)),
    link("other_language", () => stage.speak(other), { class: "language", lang: other }),
  );
}

/** @param {Stage} stage */
function share(stage) {
  if (!stage.local.offline) return stage.send({ op: "share", base: stage.address.base });
  stage.saveWork();
  stage.set({ notice: { text: stage.word("work_saved") } });
}

/** @param {Stage} stage */
export function story(stage) {
  const [shown, heard] = [
    h("span", { "data-testid": "story" }),
    h("span", { class: "unseen", role: "status" }),
  ];
  let timer = 0;
  stage.watch(["story", "report", "view", "frame"], () => {
    const text = sentence(stage);
    const { stale } = stage.parts.story;
    fill(shown, ...rich(text));
    shown.classList.toggle("stale", stale);
    clearTimeout(timer);
    if (!stale) timer = setTimeout(() => (heard.textContent = shown.textContent), ANNOUNCE_MS);
  });
  shown.ariaHidden = "true";
  return h("p", { class: "story" }, shown, heard);
}
