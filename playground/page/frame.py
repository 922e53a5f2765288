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
    PointWeights,
    Remark,
    SupportVectors,
)
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.fit import Fit, Rough
from wxb.core.models.by_hand import HandSet
from wxb.core.models.logistic import sigmoid
from wxb.core.models.pca import Principal
from wxb.core.models.svr import Tube
from wxb.core.models.trees import Tree
from wxb.core.refusal import EstimatorError
from wxb.core.scene import Scene
from wxb.core.window import Window

from ..wire import drawing
from ..wire.drawing import SHADING_LINES
from ..wire.packing import in_units, packed, regions, span
from ..wire.parts.common import Region
from ..wire.parts.panel import Contour, Shading, Shapes, Sizes
from ..words import Words

MAX_RESIDUALS = 2000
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
        if fit.get(Principal) and not scene.model_window.equal_axes:
            return words("note.not_square")
        if (
            fit.centres is not None
            and fit.answer
            and not fit.get(Gaussians)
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
        ghost["region"] = ghost_region(before.facing(now), scene.window)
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
        "probabilities": drawing.as_bytes(probabilities),
        "contours": contours,
    }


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
    if centres := fit.get(Centres):  # a failed fit keeps them, so that they can be moved
        found["starts"] = drawing.places_of(centres.starts)
    if answer is None:
        return found
    ids = scene.points.ids[~scene.points.held]
    if not isinstance(answer, ClassScores):
        found = level_sets(fit, answer, scene.window, contours)
    elif answer.classes and answer.probabilities is not None and not fit.get(Tree):
        found["mixture"] = drawing.mixture(answer, scene.window)
    found.update(drawing.classes_drawn(answer, scene, fit.centres))  # type: ignore[typeddict-item]
    if answer.classes and outcome.held:
        found["wrong"] += scene.points.ids[scene.points.held][outcome.held.wrong].tolist()
    if sketched := drawing.sketch(fit, scene):
        found["sketch"] = sketched
    if margin := fit.margin:
        found["on"], found["inside"] = ids[margin.on].tolist(), ids[margin.inside].tolist()
    elif vectors := fit.get(SupportVectors):
        found["supports"] = ids[vectors.support].tolist()

    def segments(distances: Array, direction: Array, rows: Array | slice = slice(None)) -> str:
        """From each of those points, back along the direction by its distance."""
        x = answer.sample.x[rows]
        ends = np.stack([x, x - np.outer(distances[rows], direction)], axis=1)
        return packed(in_units(ends[:MAX_RESIDUALS], scene.model_window), "<i2")

    if principal := fit.get(Principal):
        found["projections"] = segments(principal.axis(answer.sample.x), principal.axis.w)
    elif "residuals" in scene.task.marks:
        found["residuals"] = segments(answer.scores, np.array([0, 1]))
    if fit.get(HandSet) and (line := fit.line):
        foot = line.foot(scene.model_window.centre)
        handles = scene.scaling.to_data([foot, foot + line.w * min(scene.model_window.reach) / 3])
        found["handles"] = tuple(handles.tolist())
        found["residuals"] = segments(answer.scores, line.w, answer.wrong)
    return found


def weight_sizes(outcome: Outcome) -> Sizes | None:
    pulls = outcome.fit.get(PointWeights)
    largest = np.abs(pulls.weights).max() if pulls else 0
    return drawing.sizes(pulls.weights, largest, outcome.scene) if pulls and largest else None
