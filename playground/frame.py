"""From scene and fits to the plain data that the stage paints."""

from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.decisions import Decision, Region
from core.fit import Status
from core.models import MODELS
from core.outcome import Outcome
from core.remedies import is_one_sided
from core.scene import Scene
from core.window import Window

from .controls import Data, button
from .words import Words

OVERHANG = 1.04  # regions are traced past the window, so that their closing edges stay out of sight
UNITS = 8000  # to the window's reach, in the integers that carry shapes
POINTS_PER_PART = 64
MAX_STALKS = 2000


def packed(values: Array, dtype: str) -> str:
    return b64encode(values.astype(dtype).tobytes()).decode()


def in_units(x: Array, window: Window) -> Array:
    units: Array = np.rint((x - window.centre) * (UNITS / window.reach))
    return units.clip(-32000, 32000)


def packed_region(region: Region, window: Window) -> list[str]:
    rings = []
    for ring in region:
        units = in_units(ring, window)
        # Most vertices of a closing edge lie in line with both of their neighbours.
        level = units[1:] == units[:-1]
        needed = np.concatenate([[True], ~(level[1:] & level[:-1]).any(axis=1), [True]])
        repeated = level.all(axis=1)
        needed[1:-1] |= repeated[1:] | repeated[:-1]
        rings.append(packed(units[needed], "<i2"))
    return rings


def regions(
    decision: Decision, window: Window, levels: tuple[float, ...] = (0,)
) -> list[list[str]]:
    return [packed_region(r, window) for r in decision.regions(window.scaled(OVERHANG), levels)]


@lru_cache(maxsize=64)
def ghost_region(decision: Decision, window: Window) -> list[str]:
    return regions(decision, window, (decision.tie_level,))[0]


def window_part(window: Window) -> list[float]:
    return [window.x, window.y, window.rx, window.ry]


def point_parts(scene: Scene) -> Data:
    """In blocks, because only the parts that have changed are sent."""
    points = scene.points
    rows = np.empty(len(points), dtype=[("xy", "<f8", 2), ("id", "<u4"), ("flags", "u1")])
    touched = scene.changes.touched & (len(scene.before) > 0)
    rows["xy"], rows["id"] = points.xy, points.ids
    rows["flags"] = (points.labels > 0) + 2 * points.held + 4 * touched
    starts = range(0, len(rows), POINTS_PER_PART)
    blocks = (
        b64encode(rows[start : start + POINTS_PER_PART].tobytes()).decode() for start in starts
    )
    return {f"points{index}": block for index, block in enumerate(blocks)}


@dataclass(frozen=True)
class Picture:
    """All that is slow about one panel, so that it can be made in a worker."""

    outcome: Outcome
    shapes: Data
    ghost: Data | None
    refitted: bool  # after an edit of the points, as in a drag

    @classmethod
    def of(cls, scene: Scene, side: int, earlier: "Picture | None" = None) -> "Picture":
        outcome = Outcome.of(scene, side, earlier.outcome if earlier else None)
        ghost, window = None, window_part(scene.window)
        if outcome.ghost.answer and scene.training != scene.training_before:
            ghost = {
                "window": window,
                "region": ghost_region(outcome.ghost.answer.decision, scene.model_window),
            }
        refitted = bool(earlier and outcome.fit not in (earlier.outcome.fit, outcome.ghost))
        _ = outcome.measures  # worked out here, not in the script's thread
        return cls(outcome, {"window": window, **shapes(outcome)}, ghost, refitted)

    def remarks(self, words: Words) -> Data:
        """Why there is no boundary to see, or what is odd about the one that there is."""
        fit, spec = self.outcome.fit, self.outcome.spec
        limit = MODELS[spec.name].limit(spec)
        if fit.status is Status.TOO_MANY:
            label = words("page.take_sample", limit=f"{limit:,}")
            offer = button("sample", label, {"op": "sample", "value": limit})
            return {"message": words.failure(fit, limit), "offers": [offer]}
        if fit.answer is None:
            return {"message": words.failure(fit, limit)}
        if is_one_sided(self.outcome.scene, fit):
            return {"note": words("note.one_sided")}
        if fit.margin and fit.margin.width is None:
            return {"note": words("note.no_true_margin")}
        if fit.margin and not self.outcome.scene.model_window.equal_axes:
            return {"note": words("note.not_to_scale")}
        return {}


def shapes(outcome: Outcome) -> Data:
    fit, scene, answer = outcome.fit, outcome.scene, outcome.fit.answer
    if answer is None:
        return {}
    window, ids = scene.model_window, scene.points.ids[~scene.points.held]
    has_band = fit.margin is not None and fit.margin.width is not None
    tie = answer.decision.tie_level
    levels = (0, -1, 1) if has_band else (tie, -tie) if tie else (0,)
    region, *others = regions(answer.decision, window, levels)
    between = [ring for edge in others for ring in edge]
    found: Data = {"region": region, "band": between if has_band else []}
    if tie:
        found["tie"] = region + between
    if fit.margin:
        found |= {"on": ids[fit.margin.on].tolist(), "inside": ids[fit.margin.inside].tolist()}

    def stalks(starts: Array, steps: Array) -> str:
        return packed(
            in_units(np.stack([starts, starts - steps], axis=1)[:MAX_STALKS], window), "<i2"
        )

    if scene.task == "regression":
        return found | {"stalks": stalks(answer.sample.x, np.outer(answer.scores, [0, 1]))}
    wrong = answer.margins <= 0
    found["wrong"] = ids[wrong].tolist()
    if outcome.held:
        found["wrong"] += scene.points.ids[scene.points.held][outcome.held.margins <= 0].tolist()
    if fit.steer and fit.line:
        foot = fit.line.foot(window.centre)
        handles = np.array([foot, foot + fit.line.w * min(window.reach) / 3])
        found["handles"] = scene.scaling.to_data(handles).tolist()
        found["stalks"] = stalks(answer.sample.x[wrong], np.outer(answer.scores[wrong], fit.line.w))
    return found


def weight_sizes(outcome: Outcome) -> Data | None:
    """Each fitted point's weight, as a share of the largest."""
    weights, points = outcome.fit.weights, outcome.scene.points
    if weights is None or not weights.any():
        return None
    shares = np.abs(weights) / np.abs(weights).max()
    return {"ids": points.ids[~points.held].tolist(), "shares": shares.round(3).tolist()}
