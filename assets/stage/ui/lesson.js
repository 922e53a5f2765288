// The pieces of a lesson's step.

import { choices } from "./choices.js";
import { controlRow } from "./controls.js";
import { fill, h, rich, write } from "../dom.js";
import { paragraphs } from "./markdown.js";
import { mathLine } from "./maths.js";
import { gallery } from "./sidebar.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {import("../dom.js").Child} Child */

const MOST_DOTS = 5;
/** @type {Action} */
const HAND_IN = { op: "share", base: "", what: "hand_in" };

/**
 * Runs when what `read` takes from the step has changed. Its live numbers change in every drag.
 * @template Value
 * @param {Stage} stage
 * @param {(step: Lesson) => Value} read
 * @param {(value: Value) => void} run
 */
function follow(stage, read, run) {
  let drawn = "";
  stage.watch(["lesson", "room"], () => {
    const value = stage.parts.lesson && read(stage.parts.lesson);
    if (drawn !== (drawn = JSON.stringify([value])) && stage.parts.lesson)
      run(/** @type {Value} */ (value));
  });
}

/**
 * @template Value
 * @param {Stage} stage
 * @param {string} name
 * @param {(step: Lesson) => Value} read
 * @param {(value: Value) => Child[]} draw
 */
function piece(stage, name, read, draw) {
  const element = h("div", { class: name });
  follow(stage, read, (value) => fill(element, ...draw(value)));
  return element;
}

/** @type {(stage: Stage, ...pieces: HTMLElement[]) => HTMLElement} */
export function card(stage, ...pieces) {
  const element = h("div", { class: "lesson", "data-testid": "lesson" }, ...pieces);
  follow(
    stage,
    ({ key }) => key,
    (key) => (element.dataset.step = key),
  );
  return element;
}

/** @type {(stage: Stage, ...pieces: HTMLElement[]) => HTMLElement} */
export function scroller(stage, ...pieces) {
  const element = h("div", { class: "lesson-body", tabindex: "0" }, ...pieces);
  follow(
    stage,
    ({ key, asking }) => [key, asking],
    () => [element, element.closest(".drawers")].forEach((each) => each?.scrollTo(0, 0)),
  );
  return element;
}

/** @param {Stage} stage */
export function title(stage) {
  const element = h("h2", { class: "lesson-title" });
  follow(
    stage,
    (step) => step.title,
    (said) => write(element, said),
  );
  return element;
}

/** @param {Stage} stage */
export const text = (stage) => piece(stage, "text", (step) => step.text, paragraphs);

/** @param {Stage} stage */
export const formula = (stage) =>
  piece(
    stage,
    "formula",
    ({ math, formula: plain }) => ({ math, plain }),
    ({ math, plain }) => [
      ...math.map(mathLine),
      ...plain.split("\n").map((line) => line && h("div", {}, ...rich(line))),
    ],
  );

/** @param {Stage} stage */
export const task = (stage) =>
  piece(
    stage,
    "box",
    (step) => ({ kind: step.challenge ? "challenge" : "try_it", said: step.task }),
    ({ kind, said }) => (said.length ? [h("h3", {}, stage.word(kind)), ...paragraphs(said)] : []),
  );

/** @param {Stage} stage */
export function question(stage) {
  const said = piece(stage, "asked", (step) => step.question?.text ?? [], paragraphs);
  const boxes = controlRow(stage);
  const heading = h("h3", {}, stage.word("question"));
  const element = h(
    "div",
    { class: "box question", "data-testid": "question" },
    heading,
    said,
    boxes.element,
  );
  stage.watch(["lesson"], () => {
    const asked = stage.parts.lesson?.question;
    element.hidden = !asked;
    boxes.update(asked?.controls ?? []);
  });
  return element;
}

/**
 * A step with no plots has its words in their place, in type as large as fits.
 * @param {Stage} stage
 */
export function wordsAlone(stage) {
  const element = h("div", { class: "words-alone", "data-testid": "words" });
  const pieces = [text(stage), formula(stage)];
  const shrink = () => {
    for (let size = 100; size >= 30 && element.checkVisibility(); size -= 5) {
      element.style.setProperty("--share", String(size / 100));
      if (element.scrollHeight <= element.clientHeight + 1) break;
    }
  };
  stage.watch(["lesson", "scene"], () => {
    fill(element, ...(stage.sides.length ? [] : pieces));
    if (!stage.sides.length) queueMicrotask(shrink);
  });
  new ResizeObserver(() => requestAnimationFrame(shrink)).observe(element);
  return element;
}

/** @param {Stage} stage */
const asked =
  (stage) =>
  (/** @type {Lesson} */ { predict }) => {
    const { ballot = null, tallies = [] } = stage.parts.room ?? {};
    return predict && { ...predict, ballot, tallies };
  };

/** @param {Stage} stage */
export const answers = (stage) =>
  piece(stage, "choices", asked(stage), (predict) => [predict && choices(stage, predict)]);

/** @param {Stage} stage */
export const prediction = (stage) =>
  piece(stage, "box prediction", asked(stage), (predict) => {
    if (!predict) return [];
    const { question, explanation, ballot } = predict;
    return [
      h("h3", {}, stage.word("predict")),
      ...paragraphs(question),
      choices(stage, predict),
      ballot && h("p", { class: "ballot", role: "status", "data-testid": "ballot" }, ballot.note),
      explanation && h("div", { "data-testid": "explanation" }, ...paragraphs(explanation)),
    ];
  });

/** @param {Stage} stage */
export function asides(stage) {
  const element = h("p", { class: "aside", role: "status", "data-testid": "aside" });
  follow(
    stage,
    (step) => step.asides.join(" "),
    (said) => write(element, said),
  );
  return element;
}

/** @param {Stage} stage */
export function verdict(stage) {
  const element = h("div", { class: "verdict", role: "status", "data-testid": "verdict" });
  const [said, offers] = [h("span"), controlRow(stage)];
  follow(
    stage,
    (step) => step.challenge,
    (goal) => {
      write(said, (goal && (goal.met ? `✓ ${goal.praise}` : goal.reminder)) ?? "");
      offers.update(goal?.offers ?? []);
      if (element.hasChildNodes() !== Boolean(goal))
        fill(element, ...(goal ? [said, offers.element] : []));
      element.dataset.met = String(Boolean(goal?.met));
    },
  );
  return element;
}

/** @param {Stage} stage */
export function datasets(stage) {
  const element = gallery(stage);
  stage.watch(["lesson"], () => (element.hidden = !stage.shows("gallery")));
  return element;
}

/** @param {Stage} stage */
export const dots = (stage) =>
  piece(
    stage,
    "dots",
    ({ steps, number }) => ({ steps, current: number }),
    ({ steps, current }) =>
      steps.map((action, index) => {
        const number = index + 1;
        const first = Math.max(1, Math.min(current - 2, steps.length - MOST_DOTS + 1));
        if (number < first || number >= first + MOST_DOTS) return null;
        const traits = {
          "aria-label": stage.word("step", { number }),
          "aria-current": number === current ? "step" : undefined,
          onclick: () => stage.send(action),
        };
        return h("button", traits, String(number));
      }),
  );

/** @param {Stage} stage */
export function backAndNext(stage) {
  const { slide } = stage.local;
  const back = h("button", { "data-key": "back", onclick: () => stage.turn(-1) });
  // On the last step, Next becomes Hand in.
  const handsIn = () => !slide && stage.parts.lesson?.isLast && stage.parts.lesson.handsIn;
  const onclick = () => (handsIn() ? stage.send(HAND_IN) : stage.turn(1));
  const next = h("button", { "data-key": "next", class: "primary", onclick });
  back.ariaLabel = stage.word("back");
  stage.watch(["lesson", "pagesBefore", "pagesLeft", "wide"], () => {
    const [step, { pagesBefore, pagesLeft }] = [stage.parts.lesson, stage.local];
    next.ariaLabel = stage.word(
      handsIn() ? "hand_in" : step?.asking && !pagesLeft ? "reveal" : "next",
    );
    write(next, slide ? "›" : next.ariaLabel);
    write(back, slide || !stage.local.wide ? "‹" : stage.word("back"));
    back.hidden = next.hidden = !step;
    back.toggleAttribute("disabled", Boolean(step?.isFirst && !pagesBefore));
    next.toggleAttribute("disabled", Boolean(step?.isLast && !pagesLeft && !handsIn()));
  });
  return [back, next];
}

/** @param {Stage} stage */
export function links(stage) {
  /** @type {(key: string, action: Action) => HTMLElement} */
  const link = (key, action) =>
    h(
      "button",
      { class: "quiet", "data-key": key, onclick: () => stage.send(action) },
      stage.word(key),
    );
  const handIn = link("hand_in", HAND_IN);
  const toTable = link("back_to_table", { op: "dialog", value: "check" });
  const carry = link("carry", { op: "playground", carry: true });
  stage.watch(["lesson"], () => {
    carry.hidden = !stage.parts.lesson?.carries;
    toTable.hidden = Boolean(stage.parts.lesson?.handsIn);
    handIn.hidden = !toTable.hidden;
  });
  return h(
    "div",
    { class: "links" },
    handIn,
    toTable,
    link("again", { op: "restart" }),
    carry,
    link("glossary", { op: "dialog", value: "glossary" }),
    forgetting(stage),
  );
}

/**
 * An embedded page has no header, so it needs its own button for Forget my work.
 * @param {Stage} stage
 */
export function forgetting(stage) {
  const onclick = () => stage.send({ op: "dialog", value: "forget" });
  const traits = { class: "quiet", "data-key": "forget", onclick };
  return h("button", traits, `${stage.word("forget")}…`);
}
