"""From a panel's fits to the shapes that the stage paints."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.analysis.outcome import Outcome
from core.analysis.remedies import is_one_sided
from core.arrays import Array
from core.learning.decisions import Decision
from core.learning.fit import Answer, Fit
from core.learning.partitions import Partition
from core.models.logistic import sigmoid
from core.scene import Scene
from core.window import Window

from ..wire import drawing
from ..wire.packing import in_units, packed, regions, span
from ..wire.parts.common import Region
from ..wire.parts.panel import Contour, Mixture, Shading, Shapes, Sizes
from ..words import Words

MAX_RESIDUALS = 2000
SHADING_LINES = 44
CONTOURS = (0.1, 0.9)


@lru_cache(maxsize=64)
def ghost_region(decision: Decision, window: Window) -> Region:
    return regions(decision, window, (decision.tie_level,))[0]


ghost_cells = lru_cache(maxsize=64)(drawing.cells)


@dataclass(frozen=True)
class Picture:
    """All that is slow about one panel, so that it can be made in a worker."""

    outcome: Outcome
    shapes: Shapes
    ghost: Shapes | None
    refitted: bool  # after an edit of the points, as in a drag

    @classmethod
    def of(
        cls,
        scene: Scene,
        side: int,
        earlier: "Picture | None" = None,
        contours: tuple[float, ...] = CONTOURS,
    ) -> "Picture":
        outcome = Outcome.of(scene, side, earlier.outcome if earlier else None)
        ghost = None
        if outcome.ghost.answer and scene.training != scene.training_before:
            ghost = Shapes(window=span(scene.window))
            before, window = outcome.ghost.answer.decision, scene.model_window
            if outcome.fit.sorting or outcome.ghost.sorting:
                renamed = outcome.movement.renaming if outcome.movement else {}
                ghost["cells"] = [
                    {**cell, "label": renamed.get(cell["label"], cell["label"])}
                    for cell in ghost_cells(before, window)
                ]
            else:
                ghost["region"] = ghost_region(before, window)
        refitted = bool(earlier and outcome.fit not in (earlier.outcome.fit, outcome.ghost))
        _ = outcome.measures  # worked out here, and not while a request waits
        drawn = shapes(outcome, contours)
        if ghost and "cells" in ghost and outcome.fit.f and outcome.fit.answer:  # to compare with
            drawn["cells"] = drawing.cells(outcome.fit.answer.decision, scene.model_window)
        return cls(outcome, drawn, ghost, refitted)

    def note(self, words: Words) -> str:
        """What is odd about the fit, if anything is."""
        fit, scene = self.outcome.fit, self.outcome.scene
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


def shading(f: Decision, window: Window, traced: dict[float, Region], threshold: float) -> Shading:
    """p on a coarse grid, which the stage smooths. The contours are traced as finely as ever."""
    probabilities = sigmoid(f.on_grid(*window.axes(SHADING_LINES)))
    contours: list[Contour] = [
        {"label": f"p = {p:g}", "side": int(np.sign(p - threshold)), "region": region}
        for p, region in traced.items()
    ]
    return {
        "count": SHADING_LINES,
        "probabilities": packed(np.rint(255 * probabilities), "u1"),
        "contours": contours,
    }


def mixture(partition: Partition, window: Window) -> Mixture | None:
    if partition.probabilities(np.zeros((1, len(partition.labels)))) is None:
        return None
    probabilities = partition.probabilities(partition.on_grid(*window.axes(SHADING_LINES)))
    shares = packed(np.rint(255 * np.asarray(probabilities)), "u1")
    return {"count": SHADING_LINES, "labels": list(partition.labels), "probabilities": shares}


def level_sets(fit: Fit, answer: Answer, scene: Scene, contours: tuple[float, ...]) -> Shapes:
    """The boundary f = 0, and whatever lies along other levels of f."""
    found, window, tie = (
        Shapes(window=span(scene.window)),
        scene.model_window,
        answer.decision.tie_level,
    )
    half_band = 1 if fit.margin and fit.margin.width else fit.tube
    if fit.probabilities and fit.f:
        levels = (math.log(p / (1 - p)) - fit.cut for p in contours)
        found["region"], *others = regions(answer.decision, window, (0, *levels))
        traced, threshold = (
            dict(zip(contours, others, strict=True)),
            float(sigmoid(np.array(fit.cut))),
        )
        if fit.cut:  # the boundary is no longer where it is expected, so it is labelled too
            traced[threshold] = found["region"]
        found["shading"] = shading(fit.f.decision, window, traced, threshold)
    elif half_band:
        found["region"], below, above = regions(answer.decision, window, (0, -half_band, half_band))
        found["band"] = below + above
    elif tie:
        found["region"], below = regions(answer.decision, window, (tie, -tie))
        found["tie"] = found["region"] + below
    else:
        [found["region"]] = regions(answer.decision, window)
    return found


def shapes(outcome: Outcome, contours: tuple[float, ...]) -> Shapes:
    fit, scene, answer = outcome.fit, outcome.scene, outcome.fit.answer
    found = Shapes(window=span(scene.window))
    if answer is None:
        return found
    window, ids = scene.model_window, scene.points.ids[~scene.points.held]
    if fit.sorting:
        found.update(drawing.sorted_points(fit.sorting, scene, fit.centres))  # type: ignore[typeddict-item]
        if not fit.tree and (mixed := mixture(fit.sorting.decision, window)):
            found["mixture"] = mixed
    else:
        found = level_sets(fit, answer, scene, contours)
    if sketched := drawing.sketch(fit, scene):
        found["sketch"] = sketched
    if fit.starts is not None:
        found["starts"] = drawing.in_data(fit.starts, scene)
    if fit.margin:
        found["on"], found["inside"] = ids[fit.margin.on].tolist(), ids[fit.margin.inside].tolist()
    elif fit.supports is not None:
        found["supports"] = ids[fit.supports].tolist()

    def segments(starts: Array, steps: Array) -> str:
        ends = np.stack([starts, starts - steps], axis=1)[:MAX_RESIDUALS]
        return packed(in_units(ends, window), "<i2")

    if "residuals" in scene.task.marks:
        found["residuals"] = segments(answer.sample.x, np.outer(answer.scores, [0, 1]))
    if "mistakes" in scene.task.marks:
        found["wrong"] = ids[answer.wrong].tolist()
        if outcome.held:
            found["wrong"] += scene.points.ids[scene.points.held][outcome.held.wrong].tolist()
    if fit.steer and fit.line:
        foot, wrong = fit.line.foot(window.centre), answer.wrong
        handles = scene.scaling.to_data([foot, foot + fit.line.w * min(window.reach) / 3])
        found["handles"] = tuple(handles.tolist())
        found["residuals"] = segments(
            answer.sample.x[wrong], np.outer(answer.scores[wrong], fit.line.w)
        )
    return found


def weight_sizes(outcome: Outcome) -> Sizes | None:
    """Each fitted point's weight, as a share of the largest."""
    weights, points = outcome.fit.weights, outcome.scene.points
    if weights is None or not weights.any():
        return None
    shares = np.abs(weights) / np.abs(weights).max()
    return {"ids": points.ids[~points.held].tolist(), "shares": shares.round(3).tolist()}
