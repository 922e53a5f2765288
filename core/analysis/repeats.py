"""Repeats a scene's changes on other samples, at other strengths, and at other values of C."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import nan

import numpy as np

from ..arrays import Array
from ..data.datasets import DATASETS, generate, varies_with_seed
from ..data.replay import replayed
from ..edits import held_ids, is_generated, perturb
from ..learning.fit import Answer
from ..models import ModelSpec, refit
from ..points import Changes, Points, numbered_by_first_row
from ..refusal import Refusal
from ..scene import Scene
from ..window import Window
from .movement import Movement
from .outcome import errors_on_same_points


@dataclass(frozen=True)
class Trial:
    before: Answer | None
    after: Answer | None
    window: Window
    gained_mistake: bool

    @classmethod
    def of(cls, scene: Scene, spec: ModelSpec) -> "Trial":
        before, after = (refit(spec, s).answer for s in (scene.training_before, scene.training))
        old, new = errors_on_same_points(scene, before, after) if before and after else (0, 0)
        return cls(before, after, scene.window, gained_mistake=new > old)

    @property
    def answers(self) -> tuple[Answer, Answer] | None:
        return (self.before, self.after) if self.before and self.after else None

    def size(self, as_turn: bool) -> float:
        return Movement(*self.answers, self.window).size(as_turn) if self.answers else nan


def singled_out(scene: Scene) -> Array:
    """A mask of the points of `before` that were moved, flipped or erased by hand."""
    if scene.unedited is None:
        return np.zeros(len(scene.before), dtype=bool)
    changes = Changes.between(scene.unedited, scene.points)
    return scene.before.among(
        np.append(scene.points.ids[changes.moved | changes.flipped], changes.removed)
    )


def draws_fresh(scene: Scene) -> bool:
    """Whether to generate new samples. To keep a point edited by hand, it must bootstrap."""
    generated = is_generated(scene) and scene.source is not None and varies_with_seed(scene.source)
    return generated and not singled_out(scene).any()


def another_sample(scene: Scene, seed: int) -> Scene:
    if scene.source and draws_fresh(scene):
        fresh = generate(DATASETS[scene.source.name].changed(scene.source, {"seed": seed}))
        before = fresh.with_held(held_ids(fresh, scene.held_share, seed))
    else:
        before = resampled(scene.before, singled_out(scene), seed)
    other = replace(scene, before=before)
    try:
        return replayed(scene, other, seed)
    except Refusal:  # such as no margin to trim to: the trial then counts as one with no boundary
        return replace(other, points=Points.of())


def resampled(points: Points, fixed: Array, seed: int) -> Points:
    """A bootstrap of the fitted points within each class. The `fixed` ones stay, once each."""
    random, xy = np.random.RandomState(seed), points.xy.copy()
    classes = numbered_by_first_row(points.labels)
    for each in np.unique(classes):
        rows = np.flatnonzero((classes == each) & ~points.held & ~fixed)
        xy[rows] = points.xy[random.choice(rows, len(rows))]
    return replace(points, xy=xy)


def over_seeds(scene: Scene, count: int = 100, panels: int = 2) -> Iterator[tuple[Trial, ...]]:
    for seed in range(count):
        other = another_sample(scene, seed)
        yield tuple(Trial.of(other, spec) for spec in scene.panels[:panels])


def at_strength(scene: Scene, spec: ModelSpec, strength: float) -> Trial:
    return Trial.of(perturb(scene, scene.perturbation.name, strength), spec)


def at_penalty(scene: Scene, spec: ModelSpec, C: float) -> Trial:
    return Trial.of(scene, spec.changed({"C": C}))
