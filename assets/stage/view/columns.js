// The items of a view's report, in columns.

import { chart } from "./charts.js";
import { diagram } from "./diagram.js";
import { fill, h } from "../dom.js";
import { filmOf } from "../plot/picture.js";
import { mathLine } from "../ui/maths.js";
import { pointTable } from "./table.js";

/** @typedef {import("../stage.js").Stage} Stage */

/**
 * @typedef {object} Box
 * @property {HTMLElement} element
 * @property {(content: any) => unknown} show - may return a promise
 * @property {() => void} [follow] - called when the points, the selection or the frame change
 * @property {() => void} [discard]
 */

/** @returns {Box} */
function text() {
  const element = h("p");
  return { element, show: (said) => (element.textContent = said) };
}

/**
 * @param {Stage} stage
 * @returns {Box}
 */
function worked(stage) {
  const [title, lines] = [h("h3"), h("div", { class: "lines", tabindex: "0" })];
  const element = h("div", { class: "worked", "data-testid": "worked" }, title, lines);
  return {
    element,
    show(/** @type {Worked} */ content) {
      title.textContent = content.title;
      const made = content.lines.map((line) => {
        const { frame } = line;
        if (frame === undefined) return mathLine(line);
        const onclick = () => stage.set({ frame });
        return h("button", { "data-frame": String(frame), onclick }, mathLine(line));
      });
      fill(lines, ...made);
    },
    follow() {
      // Beside the steps of a film, the other lines are about the final fit.
      const filming = lines.querySelector("button") && filmOf(stage);
      for (const line of lines.querySelectorAll(":scope > :not(button)"))
        line.toggleAttribute("hidden", Boolean(filming));
      for (const row of lines.querySelectorAll("button")) {
        const current = Number(row.dataset.frame) === stage.local.frame;
        if (current && row.ariaCurrent === "false")
          lines.scrollTop = row.offsetTop - lines.clientHeight / 2;
        row.ariaCurrent = String(current);
      }
    },
  };
}

/**
 * Wraps a box whose content differs for each frame of the film.
 * @type {(make: (stage: Stage) => Box) => (stage: Stage) => Box}
 */
const filmed = (make) => (stage) => {
  const box = make(stage);
  /** @type {unknown[]} */
  let frames = [];
  /** @type {unknown} */
  let shown;
  const current = () => frames[Math.min(stage.local.frame, frames.length - 1)];
  return {
    ...box,
    show: (content) => ((frames = content), box.show((shown = current()))),
    follow: () => shown === current() || box.show((shown = current())),
  };
};

/** @type {Record<string, (stage: Stage) => Box>} */
const BOXES = {
  text,
  figure: chart,
  figures: filmed(chart),
  worked,
  workings: filmed(worked),
  diagram,
  points: pointTable,
};

/**
 * Charts that follow each other share a box, in which they stand side by side if they fit.
 * @param {Box[]} boxes
 */
function inRows(boxes) {
  /** @type {HTMLElement[]} */
  const rows = [];
  for (const { element } of boxes) {
    if (!element.matches(".chart")) rows.push(element);
    else if (rows.at(-1)?.matches(".charts")) rows.at(-1)?.append(element);
    else rows.push(h("div", { class: "charts" }, element));
  }
  return rows;
}

/**
 * A slide has room for one large chart about each panel, or one in all.
 * @type {(stage: Stage, element: HTMLElement) => number} - how many there are to choose from
 */
function showOneChart({ parts, local }, element) {
  const columns = [...element.children];
  const byPanel = Boolean(parts.report?.byPanel) && columns.length === parts.scene.panels;
  const counts = (byPanel ? columns : [element]).map((holder) => {
    const charts = [...holder.querySelectorAll(".chart:not(.strip), .diagram")];
    const shown = Math.min(local.chart, charts.length - 1);
    charts.forEach((chart, at) => chart.toggleAttribute("hidden", at !== shown));
    return charts.length;
  });
  for (const row of element.querySelectorAll(".charts"))
    row.toggleAttribute("hidden", !row.querySelector(":scope > :not([hidden])"));
  columns.forEach((column, side) => {
    const empty = !column.querySelector(":scope > :not([hidden])");
    column.toggleAttribute("hidden", empty || (byPanel && local.enlarged === 1 - side));
  });
  return Math.max(0, ...counts);
}

/** @type {(stage: Stage, chart: number) => HTMLElement} */
function chartButton(stage, chart) {
  const label = stage.word("chart_number", { number: chart + 1 });
  return h("button", { "data-chart": String(chart), onclick: () => stage.set({ chart }) }, label);
}

/** @type {(stage: Stage, switcher: HTMLElement) => HTMLElement} - it fills `switcher` on a slide */
export function reportColumns(stage, switcher) {
  const element = h("div", { class: "columns" });
  /** @type {Box[]} */
  let boxes = [];
  let [shape, size, drawing] = ["", "", 0];
  const count = (/** @type {number} */ change) =>
    (element.ariaBusy = String((drawing += change) > 0));
  const follow = () => boxes.forEach((box) => box.follow?.());
  const update = () => {
    const columns = stage.parts.report?.columns ?? [];
    const kinds = columns.map((column) => column.flatMap(Object.keys));
    // The boxes are kept while the layout is the same, so that a chart changes without a flash.
    if (shape !== (shape = JSON.stringify([stage.parts.view?.name, kinds]))) {
      for (const box of boxes) box.discard?.();
      const made = kinds.map((column) => column.map((kind) => BOXES[kind](stage)));
      fill(element, ...made.map((column) => h("div", {}, ...inRows(column))));
      boxes = made.flat();
    }
    columns.flat().forEach((item, index) => {
      count(1);
      Promise.resolve(boxes[index].show(Object.values(item)[0])).finally(() => count(-1));
    });
    const choices = stage.local.slide ? showOneChart(stage, element) : 0;
    if (switcher.childElementCount !== (choices > 1 ? choices : 0))
      fill(
        switcher,
        ...Array.from({ length: choices > 1 ? choices : 0 }, (_, at) => chartButton(stage, at)),
      );
    [...switcher.children].forEach((button, at) => {
      button.ariaPressed = String(at === Math.min(stage.local.chart, choices - 1));
    });
    follow();
  };
  let subject = "";
  stage.watch(["lesson", "view"], () => {
    const { lesson, view } = stage.parts;
    if (subject !== (subject = `${lesson?.key} ${view?.name}`))
      stage.set({ chart: (lesson?.chart ?? 1) - 1 });
  });
  stage.watch(["report", "colours", "enlarged", "chart"], update);
  stage.watch(["plot", "view", "frame", "selected", "hovered", "typing"], follow);
  new ResizeObserver(() => {
    const now = `${element.clientWidth} ${element.clientHeight}`;
    if (size === (size = now) || !element.clientWidth) return;
    count(1);
    requestAnimationFrame(() => (update(), count(-1)));
  }).observe(element);
  return element;
}
