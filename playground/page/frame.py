"""From a panel's fits to the shapes that the stage paints."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from wxb.core.analysis.movement import cell_labels
from wxb.core.analysis.outcome import Outcome
from wxb.core.analysis.remedies import is_one_sided
from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, ClassScores
from wxb.core.learning.capabilities import (
    Centres,
    Confidence,
    LogOdds,
    Pulls,
    Remark,
    SupportVectors,
)
from wxb.core.learning.fit import Fit, Rough
from wxb.core.models.by_hand import HandSet
from wxb.core.models.logistic import sigmoid
from wxb.core.models.svr import Tube
from wxb.core.models.trees import Tree
from wxb.core.refusal import EstimatorError
from wxb.core.scene import Scene
from wxb.core.window import Window

from ..wire import drawing
from ..wire.packing import in_units, packed, regions, span
from ..wire.parts.common import Region
from ..wire.parts.panel import Contour, Mixture, Shading, Shapes, Sizes
from ..words import Words

MAX_RESIDUALS = 2000
SHADING_LINES = 44
CONTOURS = (0.1, 0.9)


@lru_cache(maxsize=64)
def ghost_region(answer: Answer, window: Window) -> Region:
    return regions(answer, window, (answer.decision.tie_level,))[0]


ghost_cells = lru_cache(maxsize=64)(drawing.cells)


@dataclass(frozen=True)
class Picture:
    """A panel's fits and shapes. They are slow to make, so a worker thread makes them."""

    outcome: Outcome  # as it is shown
    fitted: Outcome  # as it came from the model, to be used again
    shapes: Shapes
    ghost: Shapes | None
    refitted: bool  # it needed a new fit, as each move of a drag does

    @classmethod
    def of(
        cls,
        scene: Scene,
        side: int,
        earlier: "Picture | None" = None,
        contours: tuple[float, ...] = CONTOURS,
        rough: bool = False,
    ) -> "Picture":
        """With `rough`, as in a drag, a costly model is asked about fewer places."""
        outcome = fitted = Outcome.of(scene, side, earlier.fitted if earlier else None)
        refitted = bool(earlier and fitted.fit not in (earlier.fitted.fit, fitted.ghost))
        if rough:
            outcome = replace(fitted, fit=Rough.of(fitted.fit), ghost=Rough.of(fitted.ghost))
        try:
            drawn = shapes(outcome, contours)
            ghost = ghost_shapes(outcome, drawn)
            # These are cached here, in the worker, so that no request waits for them.
            _ = outcome.measures
            if outcome.spec.model.is_external and outcome.fit.answer:
                cell_labels(outcome.fit.answer, scene.window)
            return cls(outcome, fitted, drawn, ghost, refitted)
        except EstimatorError as error:  # it was fitted, but fails at other places
            failed = replace(outcome, fit=Fit.faulty(error))
            return cls(failed, fitted, Shapes(window=span(scene.window)), None, refitted)

    def note(self, words: Words) -> str:
        """A warning about the fit, or ""."""
        fit, scene = self.outcome.fit, self.outcome.scene
        if remark := fit.get(Remark):
            return words(f"note.{remark.key}", **remark.values)
        if is_one_sided(scene, fit):
            return words("note.one_sided")
        if (
            fit.centres is not None
            and fit.answer
            and len(set(fit.answer.predictions)) < len(fit.centres)
        ):
            return words("note.empty_cluster")
        if fit.margin and fit.margin.width is None:
            return words("note.no_true_margin")
        return (
            words("note.not_to_scale") if fit.margin and not scene.model_window.equal_axes else ""
        )


def ghost_shapes(outcome: Outcome, drawn: Shapes) -> Shapes | None:
    """A single region cannot be compared with one for other classes, so then both get cells."""
    scene, now, before = outcome.scene, outcome.fit.answer, outcome.ghost.answer
    if before is None or scene.training == scene.training_before:
        return None
    ghost = Shapes(window=span(scene.window))
    if before.scores.ndim > 1 or (now and now.classes != before.classes):
        renamed = outcome.movement.renaming if outcome.movement else {}
        ghost["cells"] = [
            {**cell, "label": renamed.get(cell["label"], cell["label"])}
            for cell in ghost_cells(before, scene.window)
        ]
        if now and "cells" not in drawn:
            drawn["cells"] = drawing.cells(now, scene.window)
    else:
        ghost["region"] = ghost_region(before, scene.window)
    return ghost


def shading(f: Array, traced: dict[float, Region], threshold: float) -> Shading:
    """σ(f) on a coarse grid, which the stage smooths, and its contours at full resolution."""
    probabilities = sigmoid(f)
    contours: list[Contour] = [
        {"label": f"p = {p:g}", "side": int(np.sign(p - threshold)), "region": region}
        for p, region in traced.items()
    ]
    return {
        "count": SHADING_LINES,
        "probabilities": packed(np.rint(255 * probabilities), "u1"),
        "contours": contours,
    }


def mixture(answer: ClassScores, window: Window) -> Mixture | None:
    if answer.probabilities is None:
        return None
    probabilities = answer.decision.probabilities(answer.on_grid(window, SHADING_LINES))
    shares = packed(np.rint(255 * np.asarray(probabilities)), "u1")
    return {"count": SHADING_LINES, "labels": list(answer.classes), "probabilities": shares}


def level_sets(fit: Fit, answer: Answer, window: Window, contours: tuple[float, ...]) -> Shapes:
    """The boundary f = 0, and whatever lies along other levels of f."""
    found, tie, tube = Shapes(window=span(window)), answer.decision.tie_level, fit.get(Tube)
    half_band = 1 if fit.margin and fit.margin.width else tube and tube.epsilon
    if log_odds := fit.get(LogOdds):
        levels = (math.log(p / (1 - p)) - log_odds.cut for p in contours)
        found["region"], *others = regions(answer, window, (0, *levels))
        traced = dict(zip(contours, others, strict=True))
        threshold = round(float(sigmoid(np.array(log_odds.cut))), 9)  # to match a contour
        if log_odds.cut:  # the boundary is not at p = ½, so it gets a label too
            traced[threshold] = found["region"]
        found["shading"] = shading(log_odds.f.on_grid(window, SHADING_LINES), traced, threshold)
    elif half_band:
        found["region"], below, above = regions(answer, window, (0, -half_band, half_band))
        found["band"] = below + above
    elif tie:
        found["region"], below = regions(answer, window, (tie, -tie))
        found["tie"] = found["region"] + below
    else:
        [found["region"]] = regions(answer, window)
    if confidence := fit.get(Confidence):
        scaled = 2 * answer.on_grid(window, SHADING_LINES) / confidence.usual
        found["shading"] = shading(scaled, {}, 0.5)
    return found


def shapes(outcome: Outcome, contours: tuple[float, ...]) -> Shapes:
    fit, scene, answer = outcome.fit, outcome.scene, outcome.fit.answer
    found = Shapes(window=span(scene.window))
    if answer is None:
        return found
    ids = scene.points.ids[~scene.points.held]
    if not isinstance(answer, ClassScores):
        found = level_sets(fit, answer, scene.window, contours)
    elif not fit.get(Tree) and (mixed := mixture(answer, scene.window)):
        found["mixture"] = mixed
    found.update(drawing.classes_drawn(answer, scene, fit.centres))  # type: ignore[typeddict-item]
    if answer.classes and outcome.held:
        found["wrong"] += scene.points.ids[scene.points.held][outcome.held.wrong].tolist()
    if sketched := drawing.sketch(fit, scene):
        found["sketch"] = sketched
    if centres := fit.get(Centres):
        found["starts"] = drawing.places_of(centres.starts)
    if margin := fit.margin:
        found["on"], found["inside"] = ids[margin.on].tolist(), ids[margin.inside].tolist()
    elif vectors := fit.get(SupportVectors):
        found["supports"] = ids[vectors.support].tolist()

    def segments(rows: Array | slice, direction: Array) -> str:
        """From each of those points, along the direction, to where its score is 0."""
        x = answer.sample.x[rows]
        ends = np.stack([x, x - np.outer(answer.scores[rows], direction)], axis=1)
        return packed(in_units(ends[:MAX_RESIDUALS], scene.model_window), "<i2")

    if "residuals" in scene.task.marks:
        found["residuals"] = segments(slice(None), np.array([0, 1]))
    if fit.get(HandSet) and (line := fit.line):
        foot = line.foot(scene.model_window.centre)
        handles = scene.scaling.to_data([foot, foot + line.w * min(scene.model_window.reach) / 3])
        found["handles"] = tuple(handles.tolist())
        found["residuals"] = segments(answer.wrong, line.w)
    return found


def weight_sizes(outcome: Outcome) -> Sizes | None:
    """Each fitted point's weight, as a share of the largest."""
    pulls, points = outcome.fit.get(Pulls), outcome.scene.points
    if pulls is None or not pulls.weights.any():
        return None
    shares = np.abs(pulls.weights) / np.abs(pulls.weights).max()
    return {"ids": points.ids[~points.held].tolist(), "shares": shares.round(3).tolist()}
