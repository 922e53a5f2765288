// What each line and mark on the stage means.

import { fill, h, write } from "../dom.js";
import { keyOf } from "../plot/classes.js";
import { filmOf, pictureOf, showsFinalFit } from "../plot/picture.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @returns {[mark: string, meaning: string][]}
 */
export function legendEntries(stage) {
  const { scene, lesson } = stage.parts;
  const { sides } = stage;
  const pictures = sides.map((side) => pictureOf(stage, side, 0));
  /** @param {Exclude<keyof Shapes, "culprit" | "shading" | "mixture" | "tints">} part */
  const any = (part) => pictures.some(({ shapes }) => shapes?.[part]?.length);
  const sketched = pictures.flatMap(({ shapes }) => shapes?.sketch ?? []);
  const [{ marks }, film] = [scene.task, filmOf(stage)];
  const [curve, residual] = [!marks.includes("regions"), marks.includes("residuals")];
  const hasBoundary = (/** @type {Picture} */ { shapes }) =>
    shapes?.cells?.length || (shapes?.region?.length && (curve || !shapes.projections));
  const students = stage.parts.classwork?.students ?? [];
  const thin = sketched.filter(({ shape }) => shape === "thin");
  const ofView = pictures.some(({ strokes }) => strokes?.length) && stage.parts.report?.legend;
  const compares = !film && sides.some((side) => stage.parts[`ghost${side}`]);
  // Of two classes other than the first two, nothing else on the plot says which is positive.
  const signed = scene.classes.length === 2 && String(scene.classes) !== "-1,1";
  const named = stage.hasClasses && (signed || scene.dataset === null || scene.names.x !== "");
  /** @type {[unknown, string, string][]} */
  const classes = scene.classes.map((label, at) => {
    const sign = signed ? ` (y = ${at ? "+" : "−"}1)` : "";
    return [named, keyOf(label), scene.names[keyOf(label)] + sign];
  });
  /** @type {[unknown, string, string][]} */
  const entries = [
    ...(classes.length > 2 ? classes : classes.reverse()),
    [pictures.some(hasBoundary), "boundary", stage.word(curve ? "curve" : "boundary")],
    [!curve && any("projections"), "boundary", stage.word("direction")],
    [any("projections"), "projection", stage.word("projection")],
    [any("centres"), "centre", stage.word("centre")],
    [pictures.some(({ starts }) => starts), "start", stage.word("start")],
    [thin.some(({ colour }) => colour !== "muted"), "ellipse", stage.word("ellipse")],
    [thin.some(({ colour }) => colour === "muted"), "split", stage.word("split")],
    [sketched.some(({ shape }) => shape === "line"), "second", stage.word("new_tree")],
    [film?.reels.some((reel) => reel?.frames[0].sizes), "size", stage.word("weight_size")],
    [compares, "ghost", stage.word("ghost")],
    [pictures.some(({ rival }) => rival), "disagreement", stage.word("disagreement")],
    [showsFinalFit(stage), "ghost", stage.word("final")],
    [any("band"), "margin", stage.word(residual ? "tube" : "margin")],
    [any("supports"), "on", stage.word("support")],
    [any("on"), "on", stage.word("on_margin")],
    [any("inside"), "inside", stage.word("inside_margin")],
    [any("tie"), "tie", stage.word("tie")],
    [any("wrong"), "wrong", stage.word("mistake")],
    [
      any("residuals"),
      residual ? "residual" : "distance",
      stage.word(residual ? "residual" : "distance"),
    ],
    [
      film?.reels.some((reel) => typeof reel?.frames[0].culprit === "number"),
      "culprit",
      stage.word("culprit"),
    ],
    [typeof lesson?.marked === "number", "culprit", stage.word("marked")],
    [stage.points.some(({ changed }) => changed), "changed", stage.word("changed")],
    [students.some(({ met }) => !met), "split", stage.word("students")],
    [students.some(({ met }) => met), "second", stage.word("students_met")],
    [scene.holdsOut, "held", stage.word("held")],
  ];
  /** @type {[string, string][]} */
  const own = entries.filter(([shown]) => shown).map(([, mark, meaning]) => [mark, meaning]);
  return [...own, ...(ofView || [])];
}

/** @param {import("../stage.js").Stage} stage */
export function legend(stage) {
  const list = h("ul", { "data-testid": "legend" });
  let drawn = "";
  stage.watch(
    [
      "scene",
      "shapes0",
      "shapes1",
      "ghost0",
      "ghost1",
      "report",
      "view",
      "lesson",
      "frame",
      "enlarged",
      "rivalry",
      "classwork",
    ],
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
  const keys = h("p", { id: `${stage.id}-keys`, class: "keys" }, stage.word("keys"));
  const element = h("div", { class: "legend" }, list, perturbationNote(stage), keys);
  stage.watch(["cursor"], () => element.classList.toggle("keyed", stage.local.cursor !== null));
  return element;
}

/** @param {import("../stage.js").Stage} stage */
function perturbationNote(stage) {
  const element = h("p", { class: "perturbation-note" });
  stage.watch(["story", "lesson"], () =>
    write(element, stage.parts.lesson ? "" : stage.parts.story.note),
  );
  return element;
}
