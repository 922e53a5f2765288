"""From a panel's fits to the shapes that the stage paints."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.analysis.outcome import Outcome
from core.analysis.remedies import is_one_sided
from core.arrays import Array
from core.learning.decisions import Decision
from core.models.logistic import sigmoid
from core.scene import Scene
from core.window import Window

from ..wire.packing import in_units, packed, regions, span
from ..wire.parts import Contour, Region, Shading, Shapes, Sizes
from ..words import Words

MAX_RESIDUALS = 2000
SHADING_LINES = 44
CONTOURS = (0.1, 0.9)


@lru_cache(maxsize=64)
def ghost_region(decision: Decision, window: Window) -> Region:
    return regions(decision, window, (decision.tie_level,))[0]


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
            region = ghost_region(outcome.ghost.answer.decision, scene.model_window)
            ghost = Shapes(window=span(scene.window), region=region)
        refitted = bool(earlier and outcome.fit not in (earlier.outcome.fit, outcome.ghost))
        _ = outcome.measures  # worked out here, and not while a request waits
        return cls(outcome, shapes(outcome, contours), ghost, refitted)

    def note(self, words: Words) -> str:
        """What is odd about the fit, if anything is."""
        fit, scene = self.outcome.fit, self.outcome.scene
        if is_one_sided(scene, fit):
            return words("note.one_sided")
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


def shapes(outcome: Outcome, contours: tuple[float, ...]) -> Shapes:
    fit, scene, answer = outcome.fit, outcome.scene, outcome.fit.answer
    found = Shapes(window=span(scene.window))
    if answer is None:
        return found
    window, ids = scene.model_window, scene.points.ids[~scene.points.held]
    has_band, tie = bool(fit.margin and fit.margin.width), answer.decision.tie_level
    levels: tuple[float, ...] = (0, -1, 1) if has_band else (tie, -tie) if tie else (0,)
    if fit.probabilities:
        levels = (0, *(math.log(p / (1 - p)) - fit.cut for p in contours))
    found["region"], *others = regions(answer.decision, window, levels)
    between = [ring for edge in others for ring in edge]
    if fit.probabilities and fit.f:
        traced = dict(zip(contours, others, strict=True))
        threshold = outcome.spec.settings["threshold"]
        if fit.cut:  # the boundary is no longer where it is expected, so it is labelled too
            traced[threshold] = found["region"]
        found["shading"] = shading(fit.f.decision, window, traced, threshold)
    elif has_band:
        found["band"] = between
    elif tie:
        found["tie"] = found["region"] + between
    if fit.margin:
        found["on"], found["inside"] = ids[fit.margin.on].tolist(), ids[fit.margin.inside].tolist()

    def segments(starts: Array, steps: Array) -> str:
        ends = np.stack([starts, starts - steps], axis=1)[:MAX_RESIDUALS]
        return packed(in_units(ends, window), "<i2")

    if "residuals" in scene.task.marks:
        found["residuals"] = segments(answer.sample.x, np.outer(answer.scores, [0, 1]))
    wrong = answer.margins <= 0
    if "mistakes" in scene.task.marks:
        found["wrong"] = ids[wrong].tolist()
        if outcome.held:
            found["wrong"] += scene.points.ids[scene.points.held][
                outcome.held.margins <= 0
            ].tolist()
    if fit.steer and fit.line:
        foot = fit.line.foot(window.centre)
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
