"""The same disturbance again: on other samples, at other strengths, and at other values of C."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import nan

import numpy as np

from .datasets import DATASETS, generate, varies_with_seed
from .decisions import Decision
from .edits import held_ids, is_generated
from .fit import Answer
from .models import MODELS, refit
from .movement import Movement
from .params import Spec
from .perturbations import perturbed
from .points import Points
from .refusal import Refusal
from .scene import Scene
from .window import Window


@dataclass(frozen=True)
class Trial:
    before: Answer | None
    after: Answer | None
    window: Window

    @classmethod
    def of(cls, scene: Scene, spec: Spec) -> "Trial":
        before, after = (refit(spec, s).answer for s in (scene.training_before, scene.training))
        return cls(before, after, scene.model_window)

    @property
    def decisions(self) -> tuple[Decision, Decision] | None:
        return (self.before.decision, self.after.decision) if self.before and self.after else None

    @property
    def gained_mistake(self) -> bool:
        return bool(self.before and self.after and self.after.errors > self.before.errors)

    def size(self, as_turn: bool) -> float:
        return Movement(*self.decisions, self.window).size(as_turn) if self.decisions else nan


def draws_fresh(scene: Scene) -> bool:
    """Whether other samples can be generated. Otherwise the points are resampled."""
    return is_generated(scene) and scene.source is not None and varies_with_seed(scene.source)


def another_sample(scene: Scene, seed: int) -> Scene:
    if scene.source and draws_fresh(scene):
        fresh = generate(DATASETS[scene.source.name].changed(scene.source, {"seed": seed}))
        before = fresh.with_held(held_ids(fresh, scene.held_share, seed))
        by_hand = before.with_changes(scene.before, scene.points)
    else:
        before, by_hand = resampled(scene, seed)
    other = replace(scene, before=before, points=by_hand)
    if scene.edited:
        return other
    try:
        return replace(other, points=perturbed(other, seed))
    except Refusal:  # such as no margin to trim to: the trial then counts as one with no boundary
        return replace(other, points=Points.of())


def resampled(scene: Scene, seed: int) -> tuple[Points, Points]:
    """A bootstrap within each class. Each copy of a point shares the fate of its original."""
    before, after, random = scene.before, scene.points, np.random.RandomState(seed)
    classes = [np.flatnonzero(before.labels == label) for label in np.unique(before.labels)]
    drawn = before.take(np.concatenate([random.choice(rows, len(rows)) for rows in classes]))
    kept = drawn.among(after.ids)
    changed = after.take(np.searchsorted(after.ids, drawn.ids[kept]))
    ids, added = np.arange(len(drawn)), after.take(scene.changes.added)
    return replace(drawn, ids=ids), replace(changed, ids=ids[kept]).with_added(
        added.xy, added.labels, len(ids)
    )


def over_seeds(scene: Scene, count: int = 100) -> Iterator[tuple[Trial, Trial]]:
    for seed in range(count):
        other = another_sample(scene, seed)
        yield Trial.of(other, scene.panels[0]), Trial.of(other, scene.panels[1])


def at_strength(scene: Scene, spec: Spec, strength: float) -> Trial:
    nudged = replace(scene, nudge=replace(scene.nudge, strength=strength))
    return Trial.of(replace(nudged, points=perturbed(nudged, scene.seed)), spec)


def at_penalty(scene: Scene, spec: Spec, C: float) -> Trial:
    return Trial.of(scene, MODELS[spec.name].changed(spec, {"C": C}))
