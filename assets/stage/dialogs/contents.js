// The table of contents, and the two small dialogs that it leads to.

import { fill, h } from "../dom.js";
import { picture } from "./cover.js";

/** @typedef {(stage: import("../stage.js").Stage) => import("./dialogs.js").Body} Maker */

/** @type {Maker} */
export function contents(stage) {
  const element = h("div", { class: "contents", "data-testid": "contents" });
  let listed = "";
  return {
    element,
    show({ chapters = [] }) {
      // The cards stay while their pictures come, so that a press on one is never lost.
      if (listed !== (listed = JSON.stringify(chapters.map((each) => ({ ...each, cover: null })))))
        fill(element, ...inParts(stage, chapters));
      const canvases = element.querySelectorAll("canvas");
      chapters.forEach(({ cover }, at) => canvases[at].replaceWith(picture(stage, cover, 280)));
    },
  };
}

/**
 * A part runs until the next chapter that starts one. Decks come before the first.
 * @type {(stage: import("../stage.js").Stage, chapters: Chapter[]) => HTMLElement[]}
 */
function inParts(stage, chapters) {
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const chapter of chapters) {
    if (chapter.part || !parts.length)
      parts.push(h("section", {}, h("h3", {}, chapter.part || stage.word("your_decks")), h("div")));
    parts.at(-1)?.lastElementChild?.append(card(stage, chapter));
  }
  return parts;
}

/** @type {(stage: import("../stage.js").Stage, chapter: Chapter) => HTMLElement} */
function card(stage, { name, title, topic, progress, share, send }) {
  return h(
    "button",
    { "data-lesson": name, onclick: () => stage.send(send) },
    h("canvas"),
    h("b", {}, title),
    h("span", {}, topic),
    h("progress", { value: String(share), "aria-hidden": true }),
    h("small", {}, progress),
  );
}

/** @type {Maker} */
export function glossary() {
  const element = h("dl", { class: "glossary", tabindex: "0" });
  return {
    element,
    show: ({ terms = [] }) =>
      fill(
        element,
        ...terms.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
      ),
  };
}

/** @type {Maker} */
export function forgetting(stage) {
  function onclick() {
    stage.work.forget();
    stage.whenAnswered(() => stage.set({ notice: { text: stage.word("forgotten") } }));
  }
  const traits = { class: "danger", "data-key": "forget-now", onclick };
  return { element: h("button", traits, stage.word("forget")), show() {} };
}
