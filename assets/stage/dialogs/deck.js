// My deck: its steps on the left, and the form of the chosen one on the right.

import { controlRow } from "../ui/controls.js";
import { fill, h, write } from "../dom.js";
import { chooser } from "./files.js";
import { paragraphs } from "../ui/markdown.js";
import { picture } from "./cover.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * Keeps one child for each item, in place, so that a reply never replaces a control in use.
 * @template Item
 * @param {HTMLElement} parent
 * @param {() => { element: HTMLElement, update: (item: Item, index: number) => void }} make
 */
function keptList(parent, make) {
  /** @type {ReturnType<typeof make>[]} */
  const children = [];
  return (/** @type {Item[]} */ items) => {
    for (const { element } of children.splice(items.length)) element.remove();
    items.forEach((item, index) => {
      if (!children[index]) parent.append((children[index] = make()).element);
      children[index].update(item, index);
    });
  };
}

/** @param {Stage} stage */
function slide(stage) {
  const [caption, problem] = [h("span"), h("small", { class: "problem" })];
  const element = h(
    "button",
    { "data-testid": "slide" },
    h("canvas"),
    h("span", {}, caption, problem),
  );
  return {
    element,
    update(/** @type {Slide} */ step, /** @type {number} */ index) {
      element.firstElementChild?.replaceWith(picture(stage, step.cover, 130));
      write(caption, `${index + 1}. ${step.caption || stage.word("no_caption")}`);
      write(problem, step.problem);
      element.ariaCurrent = String(step.current);
      element.onclick = () => stage.send(step.send);
    },
  };
}

/** @param {Stage} stage */
function section(stage) {
  const [title, rows, note, cover] = [h("h3"), h("div"), h("p"), h("div")];
  const showRows = keptList(rows, () => controlRow(stage));
  const preview = h("div", { class: "preview", "data-testid": "preview" });
  return {
    element: h("section", {}, title, rows, preview, h("div", { class: "remark" }, cover, note)),
    update(/** @type {Section} */ content) {
      write(title, content.title);
      showRows(content.rows);
      fill(preview, ...paragraphs(content.preview ?? []));
      write(note, content.note ?? "");
      cover.replaceChildren(...(content.cover ? [picture(stage, content.cover, 130)] : []));
    },
  };
}

/**
 * @param {Stage} stage
 * @returns {import("./dialogs.js").Body}
 */
export function deckEditor(stage) {
  const [list, form] = [h("div", { class: "slides" }), h("div", { class: "form" })];
  const [showSlides, showSections] = [
    keptList(list, () => slide(stage)),
    keptList(form, () => section(stage)),
  ];
  const shelf = controlRow(stage);
  const saveAll = h(
    "button",
    { "data-key": "save-all", onclick: () => stage.saveWork() },
    stage.word("save_all"),
  );
  const moving = h("div", { class: "controls" }, saveAll, ...chooser(stage, "bring_decks", "open"));
  return {
    element: h(
      "div",
      {},
      h("div", { class: "library" }, shelf.element, moving),
      h("div", { class: "deck" }, list, form),
    ),
    show({ library = [], slides = [], sections = [] }) {
      shelf.update(library);
      saveAll.hidden = !stage.parts.hasDeck;
      showSlides(slides);
      showSections(sections);
    },
  };
}
