"""How fits to many samples differ from each other, and their mean from the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import nan

import numpy as np

from ..arrays import Array
from ..data.truth import drawn, truth_of
from ..learning.answers import Answer
from ..models import ModelSpec, refit
from ..points import CLASSES, Sample, numbered_by_first_row
from ..scene import Scene
from .repeats import draws_fresh
from .validation import FOLDS, folds_of

PLACES = 200  # along x, at which curves are compared


def known_truth(scene: Scene) -> Answer | None:
    """None for points that are resampled, of which nothing more is known."""
    return truth_of(scene.source) if scene.source and draws_fresh(scene) else None


def heights(answer: Answer, xs: Array) -> Array:
    return answer.at(np.column_stack([xs, np.full(len(xs), answer.sample.xy[0, 1])])).predictions


@dataclass(frozen=True)
class SquaredErrorSplit:
    """E(y − ŷ)² = bias² + variance + noise. With no truth, only the variance is known."""

    bias: float  # squared
    variance: float
    noise: float

    @classmethod
    def of(cls, fits: Sequence[Answer], truth: Answer | None, own: Sample) -> "SquaredErrorSplit":
        if len(fits) < 2:
            return cls(nan, nan, nan)
        xs = np.quantile(
            (truth.sample if truth else own).xy[:, 0], (np.arange(PLACES) + 0.5) / PLACES
        )
        curves = np.array([heights(each, xs) for each in fits])
        variance = float(curves.var(axis=0, ddof=1).mean())
        if truth is None:
            return cls(nan, variance, nan)
        # The mean of a few fits is itself off by chance, which is variance and not bias.
        both = float(((curves - heights(truth, xs)) ** 2).mean())
        return cls(max(both - variance, 0), min(variance, both), truth.measures["mse"])

    @property
    def error(self) -> float:
        return self.bias + self.variance + self.noise


def majority(predictions: Array) -> Array:
    """The commonest label in each column. A tie goes to the one that comes first in it."""
    support = sum((votes := predictions == label) * votes.sum(axis=0) for label in CLASSES)
    return np.asarray(np.take_along_axis(predictions, np.argmax(support, axis=0)[None], 0)[0])


def error_of(answer: Answer) -> float:
    """The percentage of mistakes, or the mean squared error."""
    found = answer.measures
    return 100 - found["accuracy"] if "accuracy" in found else found["mse"]


def learning_trials(scene: Scene, size: int, repeats: int) -> Iterator[tuple[Sample, Sample]]:
    """Samples of this size to fit, each with points to test on: fresh ones, or else a fold."""
    if scene.source and (truth := learning_truth(scene)):
        for seed in range(repeats):
            yield replace(drawn(scene.source, size, seed), scaling=scene.scaling), truth.sample
        return
    sample = scene.training
    fold, classes = folds_of(sample), numbered_by_first_row(sample.labels)
    for trial in range(repeats):
        rest = np.random.RandomState(trial).permutation(np.flatnonzero(fold != trial % FOLDS))
        # Each class is spread evenly through the order, so that a small sample has its share.
        turn = np.empty(len(rest))
        for each in np.unique(classes[rest]):
            own = classes[rest] == each
            turn[own] = np.arange(own.sum()) / own.sum()
        taken = rest[turn.argsort(kind="stable")[:size]]
        yield sample.take(taken), sample.take(fold == trial % FOLDS)


def learning_truth(scene: Scene) -> Answer | None:
    """Larger samples can be drawn only of points that are as they were generated."""
    return known_truth(scene) if scene.points == scene.before else None


def training_and_test_error(spec: ModelSpec, training: Sample, test: Sample) -> tuple[float, float]:
    answer = refit(spec, training.restandardized()).answer
    return (error_of(answer), error_of(answer.on(test))) if answer and len(test) else (nan, nan)
