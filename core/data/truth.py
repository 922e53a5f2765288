"""What a generated dataset's recipe knows: the true curve, or the Bayes boundary."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..learning.answers import Answer
from ..learning.decisions import Decision, Graph
from ..learning.kernels import exp_in_place
from ..learning.partitions import ScoreColumns, softmax
from ..params import Spec
from ..points import Sample, classes_among
from .datasets import DATASETS, Dataset, scatter

POPULATION, CENTRES = 6000, 1200
SEED = 10**6  # past those that a user can choose
# The tug of war begins with two fixed points, which follow no distribution. Leaving out a multiple
# of 60 keeps the classes in their turns.
LEFT_OUT = 60
LEAST_NOISE = 0.05  # with none there is no density, so its limit stands in


def drawn(source: Spec, size: int, seed: int = SEED, **changes: float) -> Sample:
    entry = DATASETS[source.name]
    xy, labels = entry.make(**source.settings | {"size": LEFT_OUT + size, "seed": seed} | changes)
    return Sample(xy[LEFT_OUT:], labels[LEFT_OUT:] * float(entry.task.has_classes))


def has_truth(entry: Dataset) -> bool:
    endless = not entry.real and any(param.name == "size" for param in entry.params)
    return endless and (entry.task.has_classes or entry.curve is not None)


def truth_of(source: Spec) -> Answer | None:
    """The best prediction, tried on many fresh points. Its error is the one that no fit avoids."""
    entry = DATASETS[source.name]
    return best_on(entry.changed(source, {"size": 10, "seed": 0})) if has_truth(entry) else None


@lru_cache(maxsize=8)
def best_on(source: Spec) -> Answer:
    curve = DATASETS[source.name].curve
    return Answer.of(drawn(source, POPULATION), Graph(curve) if curve else bayes_rule(source))


def bayes_rule(source: Spec) -> Decision:
    """Every recipe adds Gaussian noise to centres, so a class's density is a sum of bumps."""
    centres, noisy = (drawn(source, CENTRES, noise=noise) for noise in (0, 1))
    unit = scatter(LEFT_OUT + CENTRES, SEED)[LEFT_OUT:].std(axis=0)
    spread = max(source.settings["noise"], LEAST_NOISE) * (noisy.xy - centres.xy).std(axis=0) / unit
    spread[spread == 0] = np.inf  # a column that gets no noise says nothing of the class
    classes = classes_among(centres.labels)
    densities = [log_density(centres.xy[centres.labels == k] / spread) for k in classes]
    return ScoreColumns(
        classes, lambda x: np.stack([f(x / spread) for f in densities], -1), softmax
    )


def log_density(places: Array) -> Callable[[Array], Array]:
    """log Σ exp(−½‖x − place‖²), without the ‖x‖² that all classes share."""
    centres, counts = np.unique(places, axis=0, return_counts=True)
    levels = np.log(counts) - (centres**2).sum(axis=1) / 2

    def of_block(x: Array) -> Array:
        exponents = x @ centres.T + levels
        highest = exponents.max(axis=1)
        return np.asarray(highest + np.log(exp_in_place(exponents - highest[:, None]).sum(axis=1)))

    return lambda x: np.concatenate(list(map(of_block, np.array_split(x, 1 + len(x) // 500))))
