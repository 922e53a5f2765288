// The points as a table that can be typed in. Only the rows in sight exist.

import { field } from "../ui/controls.js";
import { bytesOf, copy, fill, h, write } from "../dom.js";
import { labelText } from "../plot/classes.js";
import { filmFrame } from "../plot/picture.js";
import { cellsOf, figureText, tableText } from "./clipboard.js";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {FigureColumn & { numbers: Float64Array }} Figures */

const ROW_HEIGHT = 26;
const ROWS = 18; // more than are ever in sight

/**
 * @param {Stage} stage
 * @returns {import("./columns.js").Box}
 */
export function pointTable(stage) {
  const [head, body, foot] = [h("thead"), h("tbody"), h("tfoot")];
  const [above, below] = [h("tr", { "aria-hidden": true }), h("tr", { "aria-hidden": true })];
  const table = h("table", { "aria-label": stage.word("table") }, head, body, foot);
  const scroller = h("div", { class: "rows", onscroll: draw }, table);
  const onclick = async () =>
    (await copy(tableText(stage, headings, current()))) && write(copier, stage.word("copied"));
  const hint = h("span", {}, stage.word("table_hint"));
  const copier = h("button", { class: "quiet", "data-key": "copy", onclick });
  const element = h("div", { class: "point-table", "data-testid": "points" }, scroller);
  element.append(h("p", {}, hint, " ", copier));
  /** @type {string[]} */
  let headings = [];
  /** @type {Figures[]} */
  let figures = [];
  /** @type {Map<number, ReturnType<typeof row>>} */
  const rows = new Map();
  let [layout, named, selected] = ["", "", -1];
  // Figures are hidden while they are for an earlier set of points, and during a film.
  const current = () =>
    figures.filter(
      ({ numbers, side }) => numbers.length === stage.points.length && !filmFrame(stage, side),
    );

  function draw() {
    const { points } = stage;
    const top = Math.floor(scroller.scrollTop / ROW_HEIGHT) - 2;
    const first = Math.max(0, Math.min(top, points.length - ROWS));
    const end = Math.min(points.length, first + ROWS);
    for (const [index, old] of [...rows])
      if (index < first || index >= end) (rows.delete(index), old.element.remove());
    const valid = current();
    write(
      hint,
      stage.word(
        stage.sides.some((side) => filmFrame(stage, side)) ? "table_filming" : "table_hint",
      ),
    );
    let next = /** @type {HTMLElement} */ (below);
    for (let index = end - 1; index >= first; index--) {
      const shown = rows.get(index) ?? row(stage, index, headings, draw);
      if (!rows.has(index)) (rows.set(index, shown), next.before(shown.element));
      shown.show(
        figures.map((each) =>
          valid.includes(each) ? figureText(each.numbers[index], each.decimals) : "",
        ),
      );
      next = shown.element;
    }
    above.style.height = `${first * ROW_HEIGHT}px`;
    below.style.height = `${(points.length - end) * ROW_HEIGHT}px`;
    table.ariaRowCount = String(points.length + 3);
  }

  /** @param {number} index */
  function scrollTo(index) {
    const room = scroller.clientHeight - head.offsetHeight - foot.offsetHeight - ROW_HEIGHT;
    const top = index * ROW_HEIGHT;
    scroller.scrollTop = Math.max(top - room, Math.min(top, scroller.scrollTop));
    draw();
  }

  // Enter and the arrows move along a column, as in a spreadsheet.
  body.addEventListener("keydown", ({ key, target }) => {
    const { row: from, column } = /** @type {HTMLElement} */ (target).dataset;
    const by = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (!by || !from) return;
    scrollTo(Number(from) + by);
    const next = rows.get(Number(from) + by)?.element ?? (by > 0 ? foot : undefined);
    next?.querySelectorAll("input")[Number(column)]?.focus({ preventScroll: true });
  });

  return {
    element,
    show(/** @type {PointTable} */ content) {
      write(copier, stage.word("copy_table"));
      headings = content.headings;
      figures = content.figures.map((column) => ({
        ...column,
        numbers: new Float64Array(bytesOf(column.values).buffer),
      }));
      const { titles } = stage.parts.scene;
      const kinds = figures.map(({ side, heading }) => [titles[side], heading]);
      if (layout !== (layout = JSON.stringify([headings, kinds])))
        fill(head, ...headRows(stage, headings, figures));
      if (named === (named = JSON.stringify([headings, !stage.parts.lesson]))) return;
      rows.clear();
      fill(body, above, below);
      hint.hidden = Boolean(stage.parts.lesson);
      fill(foot, !hint.hidden && newRow(stage, headings, () => scrollTo(stage.points.length - 1)));
    },
    follow() {
      draw();
      if (stage.local.typing) requestAnimationFrame(() => foot.querySelector("input")?.focus());
      stage.set({ typing: false });
      const index = stage.points.findIndex(({ id }) => id === stage.local.selected);
      if (selected !== (selected = index) && index >= 0) scrollTo(index);
    },
  };
}

/** @type {(stage: Stage, headings: string[], figures: Figures[]) => HTMLElement[]} */
function headRows({ parts }, headings, figures) {
  const models = [...new Set(figures.map(({ side }) => side))].map((index) => {
    const [title, colspan] = [
      parts.scene.titles[index],
      figures.filter(({ side }) => side === index).length,
    ];
    return h("th", { colspan, scope: "colgroup", title }, title);
  });
  const names = [...headings, ...figures.map(({ heading }) => heading)];
  const columns = names.map((name) => h("th", { scope: "col", title: name }, name));
  const span = { colspan: headings.length + 1 };
  return [
    h("tr", {}, h("td", span), ...models, h("td")),
    h("tr", {}, h("td"), ...columns, h("td")),
  ];
}

/**
 * Several cells, pasted into one, fill those beside it and below.
 * @type {(input: HTMLInputElement, isNew: boolean, send: (cells: string[][]) => void) => void}
 */
function takePastes(input, isNew, send) {
  input.addEventListener("paste", (event) => {
    const cells = cellsOf(event.clipboardData?.getData("text") ?? "", isNew);
    if (cells.flat().length < 2 || input.readOnly) return;
    event.preventDefault();
    send(cells);
  });
}

/**
 * @param {Stage} stage
 * @param {number} index
 * @param {string[]} headings
 * @param {() => void} redraw
 */
function row(stage, index, headings, redraw) {
  const point = () => stage.points[index];
  const [number, locked] = [index + 1, Boolean(stage.parts.lesson)];
  let underWay = 0;
  const fields = headings.map((heading, at) => {
    const column = /** @type {0 | 1 | 2} */ (at);
    const send = (/** @type {string[][]} */ cells) => {
      underWay++;
      stage.send({ op: "type", id: point().id, column, cells }, () => (underWay--, redraw()));
    };
    const cell = field(`${stage.word("row", { number })}, ${heading}`, (text) => send([[text]]));
    Object.assign(cell.input.dataset, { row: index, column });
    cell.input.readOnly = locked;
    cell.input.addEventListener("focus", () => cell.input.select());
    takePastes(cell.input, false, send);
    return cell;
  });
  const erase = h("button", { class: "quiet", hidden: locked, tabindex: "-1" }, "×");
  erase.ariaLabel = erase.title = stage.word("erase_row", { number });
  erase.onclick = (event) => {
    event.stopPropagation();
    // The next row moves up under the pointer, so a double click's second half would erase it too.
    if (event.detail < 2) stage.send({ op: "erase", ids: [point().id] });
  };
  const select = (/** @type {Event} */ { target }) =>
    target !== erase && stage.point({ selected: point().id });
  const element = h(
    "tr",
    { "aria-rowindex": index + 3, onfocusin: select, onclick: select },
    h("th", { scope: "row" }, String(number)),
    ...fields.map(({ input }) => h("td", { class: "typed" }, input)),
    h("td", {}, erase),
  );
  /** @param {string[]} figures */
  function show(figures) {
    const { id, x, y, label } = point();
    const texts = [x, y].map((value) => String(Number(value.toPrecision(12))));
    texts.push(labelText(label, stage.parts.scene.classes).replace("-", "−"));
    if (!underWay) fields.forEach((cell, at) => cell.show(texts[at]));
    const start = fields.length + 1;
    while (element.cells.length - start - 1 < figures.length) element.insertCell(start);
    while (element.cells.length - start - 1 > figures.length) element.deleteCell(start);
    figures.forEach((text, at) => write(element.cells[start + at], text));
    element.dataset.label = String(label);
    element.ariaCurrent = String(id === stage.focus);
  }
  return { element, show };
}

/** @type {(stage: Stage, headings: string[], added: () => void) => HTMLElement} */
function newRow(stage, headings, added) {
  const inputs = headings.map((heading) =>
    h("input", { type: "text", "aria-label": `${stage.word("new_row")}, ${heading}` }),
  );
  const send = (/** @type {string[][]} */ cells) => {
    const [count, typed] = [stage.points.length, inputs.map(({ value }) => value)];
    for (const input of inputs) input.value = "";
    stage.send({ op: "type", id: null, column: 0, cells }, () => {
      if (stage.points.length > count) added();
      else inputs.forEach((input, at) => (input.value ||= typed[at])); // refused, and kept to mend
    });
  };
  const missing = () => inputs.slice(0, 2).find(({ value }) => !value.trim());
  const finish = () => missing() ?? send([inputs.map(({ value }) => value)]);
  for (const input of inputs) takePastes(input, true, send);
  const element = h(
    "tr",
    {
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const last = event.key === "Tab" && !event.shiftKey && event.target === inputs.at(-1);
        if (event.isComposing || !(event.key === "Enter" || (last && !missing()))) return;
        event.preventDefault();
        (finish() ?? inputs[0]).focus();
      },
      onfocusout: (/** @type {FocusEvent} */ { relatedTarget }) =>
        element.contains(/** @type {Node} */ (relatedTarget)) || finish(),
    },
    h("th", { scope: "row", title: stage.word("new_row") }, "+"),
    ...inputs.map((input) => h("td", { class: "typed" }, input)),
    h("td", { colspan: "13" }),
  );
  return element;
}
