// What is said beside or under a plot. Only a traceback lies on it, where it may hide points.

import { controlRow } from "../ui/controls.js";
import { fill, h, write } from "../dom.js";
import { filmFrame, readoutsOf } from "../plot/picture.js";

/** @typedef {import("./panel.js").Piece} Piece */

/** @type {Piece} */
export function figures(stage, side, watch) {
  const name = h("h3");
  watch([], () => write(name, stage.parts.scene.shortTitles[side]));
  const pieces = [failure, readouts, note, inspection].map((piece) => piece(stage, side, watch));
  return h("div", { class: "figures" }, name, ...pieces);
}

/**
 * Why there is no fit. It takes the place of the readouts.
 * @type {Piece}
 */
function failure(stage, side, watch) {
  const [text, offers] = [h("span"), controlRow(stage)];
  const element = h("div", { class: "failure", "data-testid": "remark" }, text, offers.element);
  watch([`status${side}`, "report", "view", "frame"], () => {
    const status = stage.parts[`status${side}`];
    const said = filmFrame(stage, side) ? "" : status.message;
    write(text, said);
    element.hidden = !said;
    element.classList.toggle("stale", status.stale);
    element.classList.toggle("faulty", Boolean(status.faulty));
    offers.update(status.message ? status.offers : []);
  });
  return element;
}

/** @type {Piece} */
function readouts(stage, side, watch) {
  const element = h("div", { class: "readouts" });
  let listed = "";
  watch([`status${side}`, "report", "view", "frame", "lesson", "compact"], () => {
    element.classList.toggle("stale", stage.parts[`status${side}`].stale);
    const items = readoutsOf(stage, side);
    const keys = items.map(({ key }) => key);
    if (String(keys) !== listed) {
      listed = String(keys);
      const boxes = keys.map((key) =>
        h("div", {}, h("b", { "data-testid": `readout-${key}` }), h("span")),
      );
      fill(element, ...boxes);
    }
    items.forEach(({ value, label, short }, index) => {
      const [figure, name] = element.children[index].children;
      write(figure, value);
      write(name, (stage.local.compact && short) || label);
    });
  });
  return element;
}

/** @type {Piece} */
function note(stage, side, watch) {
  const [text, offers] = [h("span"), controlRow(stage)];
  const element = h("div", { class: "note" }, text, offers.element);
  watch([`status${side}`, "report", "view", "lesson", "frame"], () => {
    const status = stage.parts[`status${side}`];
    const silent = filmFrame(stage, side) || stage.parts.lesson?.asking; // it could give the answer away
    const said = silent ? "" : status.note;
    write(text, said);
    offers.update(status.note ? status.offers : []);
    element.hidden = !said;
    element.classList.toggle("stale", status.stale);
  });
  return element;
}

/** @type {Piece} */
function inspection(stage, side, watch) {
  const card = h("dl", { class: "card", "data-testid": "inspector" });
  watch(["inspection", "hovered", "selected", "report", "view", "frame"], () => {
    const { inspection: found } = stage.parts;
    const rows = (found?.id === stage.focus && found.cards[side]) || [];
    // The figures are the final fit's, and the table of points has them too.
    const needless = filmFrame(stage, side) || stage.parts.view?.name === "numbers";
    card.hidden = rows.length === 0 || Boolean(needless);
    fill(card, ...rows.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));
  });
  return card;
}
