// What each line and mark on the stage means.

import { fill, h, write } from "../dom.js";
import { filmOf, showsFinalFit } from "../plot/picture.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @returns {[mark: string, meaning: string][]}
 */
export function legendEntries(stage) {
  const { scene, lesson } = stage.parts;
  const { sides } = stage;
  const any = (/** @type {keyof Shapes} */ part) =>
    sides.some((side) => stage.parts[`shapes${side}`]?.[part]);
  const [{ marks }, film] = [scene.task, filmOf(stage)];
  const [curve, residual] = [!marks.includes("regions"), marks.includes("residuals")];
  const compares = !film && (!lesson || sides.some((side) => stage.parts[`ghost${side}`]));
  const named = stage.hasClasses && (scene.dataset === null || scene.names.x !== "");
  /** @type {[unknown, string, string][]} */
  const entries = [
    [named, "positive", scene.names.positive],
    [named, "negative", scene.names.negative],
    [true, "boundary", stage.word(curve ? "curve" : "boundary")],
    [compares, "ghost", stage.word(curve ? "ghost_curve" : "ghost")],
    [showsFinalFit(stage), "ghost", stage.word("final")],
    [any("on"), "margin", stage.word("margin")],
    [any("on"), "on", stage.word("on_margin")],
    [any("on"), "inside", stage.word("inside_margin")],
    [!film && any("tie"), "tie", stage.word("tie")],
    [marks.includes("mistakes"), "wrong", stage.word("mistake")],
    [
      !film && any("residuals"),
      residual ? "residual" : "distance",
      stage.word(residual ? "residual" : "distance"),
    ],
    [
      film?.reels.some((reel) => typeof reel?.frames[0].culprit === "number"),
      "culprit",
      stage.word("culprit"),
    ],
    [typeof lesson?.marked === "number", "culprit", stage.word("marked")],
    [compares, "changed", stage.word("changed")],
    [scene.holdsOut, "held", stage.word("held")],
  ];
  return entries.filter(([shown]) => shown).map(([, mark, meaning]) => [mark, meaning]);
}

/** @param {import("../stage.js").Stage} stage */
export function legend(stage) {
  const [list, note] = [h("ul", { "data-testid": "legend" }), h("p")];
  let drawn = "";
  stage.watch(
    ["scene", "shapes0", "shapes1", "ghost0", "ghost1", "report", "lesson", "frame"],
    () => {
      const entries = legendEntries(stage);
      if (String(entries) === drawn) return;
      drawn = String(entries);
      fill(
        list,
        ...entries.map(([mark, meaning]) => h("li", {}, h("i", { class: mark }), meaning)),
      );
    },
  );
  stage.watch(["story", "lesson"], () =>
    write(note, stage.parts.lesson ? "" : stage.parts.story.note),
  );
  return h("div", { class: "legend" }, list, note, h("p", { id: "wxb-keys" }, stage.word("keys")));
}
