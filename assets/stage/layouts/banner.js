// The words of a slide. What does not fit in two large lines becomes the next Page Down.

import { fill, h, rich } from "../dom.js";
import * as lesson from "../ui/lesson.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {{ kind: string, text: string }} Page */

// A word, a Chinese character, or a whole piece of markup, with what must not start a line after it.
const WORD =
  /(?:\*\*.+?\*\*|\p{Script=Han}|[^\s\p{Script=Han}*]+|[^])[，。；：、！？）”.,;:]*\s*/gu;
const ENDS_SENTENCE = /[.?!]\s+$|[。？！；]”?$/;

/**
 * @param {Lesson} step
 * @returns {Page[]}
 */
function passages({ headline, predict, challenge, task }) {
  if (predict?.explanation) {
    const explained = { kind: "explanation", text: predict.explanation };
    return challenge ? [explained, { kind: "task", text: task }] : [explained];
  }
  const asked = predict ? predict.question : challenge ? task : "";
  return [
    { kind: "headline", text: headline },
    { kind: "task", text: asked },
  ].filter(({ text }) => text);
}

/**
 * Breaks after a sentence where it can, and else after a word.
 * @param {string} text
 * @param {(text: string) => boolean} fits
 */
export function paginate(text, fits) {
  const [words, pages] = [text.match(WORD) ?? [], /** @type {string[]} */ ([])];
  while (!fits(words.join("")) && words.length > 1) {
    let count = 1;
    while (fits(words.slice(0, count + 1).join(""))) count++;
    const sentences = words.slice(0, count).findLastIndex((word) => ENDS_SENTENCE.test(word)) + 1;
    pages.push(words.splice(0, sentences || count).join(""));
  }
  return [...pages, words.join("")];
}

/** @param {Stage} stage */
export function banner(stage) {
  const [words, formula, answers] = [h("p"), lesson.formula(stage), lesson.answers(stage)];
  const lines = h("div", { class: "banner", "aria-live": "polite" }, words);
  const strip = h("div", { class: "strip" });
  const rest = [strip, answers, lesson.verdict(stage), lesson.asides(stage)];
  const element = lesson.card(stage, lines, ...rest);
  /** @type {Page[]} */
  let pages = [];
  let [index, slide, measured] = [0, "", ""];

  function layOut() {
    const step = stage.parts.lesson;
    lines.hidden = !step || passages(step).length === 0; // the page's own sentence stands in
    if (!step || !element.clientWidth) return;
    if (slide !== (slide = `${step.key}${step.asking}`)) index = 0;
    // Charts that stand under two plots leave no room for a formula as well.
    const crowded = stage.parts.view?.hasCharts && stage.sides.length > 1 && !stage.local.landscape;
    const later = Boolean(crowded && formula.hasChildNodes() && !lines.hidden);
    const wanted = passages(step);
    const state = JSON.stringify([wanted, later, lines.clientWidth, stage.local.zoom]);
    if (measured !== (measured = state)) {
      const fits = (/** @type {string} */ text) => {
        fill(words, ...rich(text));
        return words.offsetHeight <= lines.clientHeight;
      };
      words.hidden = false;
      pages = wanted.flatMap(({ kind, text }) =>
        paginate(text, fits).map((part) => ({ kind, text: part })),
      );
      if (later) pages.splice(step.asking ? -1 : pages.length, 0, { kind: "formula", text: "" });
      (later ? lines : strip).append(formula);
      show(Math.min(index, pages.length - 1));
    }
  }

  /** @param {number} wanted */
  function show(wanted) {
    const { kind = "", text = "" } = pages[(index = wanted)] ?? {};
    fill(words, ...rich(text));
    words.dataset.testid = kind;
    words.hidden = kind === "formula";
    formula.hidden = formula.parentElement === lines && kind !== "formula";
    const pagesLeft = Math.max(0, pages.length - 1 - index);
    answers.style.visibility = stage.parts.lesson?.asking && pagesLeft ? "hidden" : "";
    Object.assign(element.dataset, { pagesBefore: index, pagesLeft });
    stage.set({ pagesBefore: index, pagesLeft });
  }

  // Presses that come while a step is on its way wait for it, so that each turns one page.
  /** @type {(1 | -1)[] | null} */
  let waiting = null;
  stage.turn = (by) => {
    if (waiting) return void waiting.push(by);
    if (stage.parts.lesson && pages[index + by]) return show(index + by);
    waiting = [];
    stage.send({ op: "page", by }, () => {
      const presses = waiting ?? [];
      waiting = null;
      for (const press of presses) stage.turn(press);
    });
  };
  stage.watch(["lesson", "view", "zoom", "landscape", "enlarged"], layOut);
  new ResizeObserver(() => requestAnimationFrame(layOut)).observe(element);
  return element;
}
