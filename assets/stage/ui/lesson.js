// The card beside the stage in a lesson.

import { controlRow } from "./controls.js";
import { fill, h, rich, write } from "../dom.js";
import { mathLine } from "./maths.js";
import { dataControls, gallery } from "./sidebar.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @param {Stage} stage */
export function lessonCard(stage) {
  const menu = controlRow(stage, "lesson-menu");
  const [dots, text, formula, question, task] = ["dots", "text", "formula", "box", "box"].map(
    (name) => h("div", { class: name }),
  );
  const verdict = h("p", { class: "verdict", role: "status", "data-testid": "verdict" });
  const asides = h("p", { class: "aside", role: "status", "data-testid": "aside" });
  const thumbnails = gallery(stage, true);
  /** @type {(key: string, action: Action, style?: string) => HTMLButtonElement} */
  const button = (key, action, style = "quiet") =>
    h(
      "button",
      { class: style, "data-key": key, onclick: () => stage.send(action) },
      stage.word(key),
    );
  const [back, next] = [
    button("back", { op: "page", by: -1 }, ""),
    button("next", { op: "page", by: 1 }, "primary"),
  ];
  const links = h(
    "div",
    { class: "links" },
    button("again", { op: "restart" }),
    button("carry", { op: "playground", carry: true }),
    button("glossary", { op: "dialog", value: "glossary" }),
  );
  const body = h(
    "div",
    { class: "lesson-body", tabindex: "0" },
    text,
    formula,
    question,
    task,
    asides,
    verdict,
    thumbnails,
    dataControls(stage, true),
  );
  const footer = h(
    "div",
    { class: "lesson-footer" },
    h("div", { class: "pager" }, back, dots, next),
    links,
  );
  const element = h(
    "div",
    { class: "lesson", "data-testid": "lesson" },
    menu.element,
    body,
    footer,
  );

  let drawn = "";
  stage.watch(["lesson"], () => {
    const { lesson } = stage.parts;
    if (!lesson) return void (drawn = "");
    const plain = lesson.formula.split("\n").map((line) => line && h("div", {}, ...rich(line)));
    fill(formula, ...lesson.math.map(mathLine), ...plain);
    write(asides, lesson.asides.join(" "));
    const { challenge } = lesson;
    const said = challenge && (challenge.met ? `✓ ${challenge.praise}` : challenge.reminder);
    write(verdict, said ?? "");
    verdict.dataset.met = String(Boolean(challenge?.met));
    const state = `${lesson.key}/${lesson.predict?.guess}`;
    if (state === drawn) return;
    const revealed = element.dataset.step === lesson.key && lesson.predict?.explanation;
    // On a phone this brings the plots up under the answer.
    if (revealed && stage.root.clientWidth <= 860)
      requestAnimationFrame(() => question.querySelector(".answers")?.scrollIntoView());
    if (element.dataset.step !== lesson.key)
      for (const scrolled of [stage.root, body]) scrolled.scrollTo(0, 0);
    [drawn, element.dataset.step] = [state, lesson.key];

    menu.update([lesson.menu]);
    fill(
      dots,
      ...lesson.steps.map((action, index) => {
        const current = index + 1 === lesson.number ? "step" : undefined;
        const label = stage.word("step", { number: index + 1 });
        return h(
          "button",
          { "aria-label": label, "aria-current": current, onclick: () => stage.send(action) },
          String(index + 1),
        );
      }),
    );
    fill(text, ...rich(lesson.text));
    fill(question, ...(lesson.predict ? prediction(stage, lesson.predict) : []));
    fill(
      task,
      lesson.task && h("h2", {}, stage.word(challenge ? "challenge" : "try_it")),
      ...rich(lesson.task),
    );
    thumbnails.hidden = !stage.shows("gallery");
    next.textContent = stage.word(lesson.asking ? "reveal" : "next");
    back.disabled = lesson.isFirst;
    next.disabled = lesson.isLast;
  });
  return element;
}

/**
 * @param {Stage} stage
 * @param {Prediction} predict
 */
function prediction(stage, { question, options, guess, answer, explanation }) {
  const heading = [h("h2", {}, stage.word("predict")), ...rich(question)];
  if (explanation) {
    const marked = options.map(
      (option, index) =>
        (index === answer || index === guess) &&
        h("li", {}, `${index === answer ? "✓" : "✗"} ${option}`),
    );
    return [
      ...heading,
      h("ul", { class: "answers" }, ...marked),
      h("p", { "data-testid": "explanation" }, ...rich(explanation)),
    ];
  }
  const buttons = options.map((option, value) =>
    h("button", { onclick: () => stage.send({ op: "guess", value }) }, option),
  );
  return [...heading, h("div", { class: "options", "data-testid": "options" }, ...buttons)];
}
