// The words of a slide. What does not fit in two large lines becomes the next Page Down.

import { fill, h } from "../dom.js";
import * as lesson from "../ui/lesson.js";
import { styled } from "../ui/markdown.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {{ kind: string, runs: Run[], demonstrates?: boolean }} Page */

// A word or a Chinese character, with what must not start a line after it.
const WORD = /(?:\p{Script=Han}|[^\s\p{Script=Han}]+|[^])[，。；：、！？）”.,;:]*\s*/gu;
const CLINGS = /^[，。；：、！？）”.,;:]/;
const ENDS_SENTENCE = /[.?!]\s+$|[。？！；]”?$|\n$/;

/**
 * A slide's two lines have no room for paragraphs and lists, so they run on.
 * @type {(kind: string, blocks?: Block[]) => Page}
 */
function passage(kind, blocks = []) {
  const runs = blocks.flatMap(({ runs: own, marker }, at) => [
    { text: (at ? " " : "") + (marker && `${marker} `), styles: [] },
    ...own,
  ]);
  return { kind, runs: runs.filter(({ text, math }) => text || math) };
}

/** @param {Lesson} step */
function passages({ headline, predict, challenge, task, question }) {
  const asking = predict && !predict.explanation;
  return [
    predict?.explanation
      ? passage("explanation", predict.explanation)
      : passage("headline", headline),
    passage("task", asking ? predict.question : challenge ? task : []),
    passage("task", question?.text),
  ].filter(({ runs }) => runs.length);
}

/**
 * Breaks after a sentence where it can, and else after a word.
 * @param {Run[]} runs
 * @param {(runs: Run[]) => boolean} fits
 */
export function paginate(runs, fits) {
  /** @type {Run[][][]} */
  const [words, pages] = [[], []];
  for (const run of runs)
    for (const text of run.math ? [""] : (run.text.match(WORD) ?? []))
      if (words.length && CLINGS.test(text)) words[words.length - 1].push({ ...run, text });
      else words.push([{ ...run, text }]);
  while (!fits(words.flat()) && words.length > 1) {
    let count = 1;
    while (fits(words.slice(0, count + 1).flat())) count++;
    const sentences = words
      .slice(0, count)
      .findLastIndex((word) => ENDS_SENTENCE.test(word[word.length - 1].text));
    pages.push(words.splice(0, sentences + 1 || count).flat());
  }
  return [...pages, words.flat()];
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
    const crowded = stage.parts.view && stage.sides.length > 1 && !stage.local.landscape;
    const later = Boolean(crowded && formula.hasChildNodes() && !lines.hidden);
    const wanted = passages(step);
    const state = JSON.stringify([
      wanted,
      later,
      step.demonstrates,
      lines.clientWidth,
      stage.local.zoom,
    ]);
    if (measured !== (measured = state)) {
      const fits = (/** @type {Run[]} */ runs) => {
        fill(words, ...runs.map(styled));
        return words.offsetHeight <= lines.clientHeight;
      };
      words.hidden = false;
      pages = wanted.flatMap(({ kind, runs }) =>
        paginate(runs, fits).map((part) => ({ kind, runs: part })),
      );
      // The words stay while the picture does what they say.
      const shown = step.demonstrates && { ...(pages.at(-1) ?? passage("")), demonstrates: true };
      if (later) pages.splice(step.asking ? -1 : pages.length, 0, passage("formula"));
      if (shown) pages.push(shown);
      (later ? lines : strip).append(formula);
      show(Math.min(index, pages.length - 1));
    }
  }

  /** @param {number} wanted */
  function show(wanted) {
    const { kind = "", runs = [] } = pages[(index = wanted)] ?? {};
    fill(words, ...runs.map(styled));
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
    if (stage.parts.lesson && pages[index + by]) {
      if (pages[Math.max(index, index + by)].demonstrates) demonstrate(stage, by > 0);
      return show(index + by);
    }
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

/** @type {(stage: Stage, onwards: boolean) => void} */
function demonstrate(stage, onwards) {
  stage.send({ op: "demonstrate", value: onwards });
  if (stage.parts.view?.name === "training") stage.set({ playing: onwards, frame: 0 });
}
