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
        fill(element, ...chapters.map((chapter) => card(stage, chapter)));
      chapters.forEach(({ cover }, index) =>
        element.children[index].firstElementChild?.replaceWith(picture(stage, cover, 280)),
      );
    },
  };
}

/** @type {(stage: import("../stage.js").Stage, chapter: Chapter) => HTMLElement} */
function card(stage, { name, title, progress, share, send }) {
  return h(
    "button",
    { "data-lesson": name, onclick: () => stage.send(send) },
    h("canvas"),
    h("b", {}, title),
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
