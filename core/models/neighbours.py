"""k nearest neighbours: nothing is minimised, the answer is the mean over the k nearest points."""

from collections.abc import Callable

import numpy as np

from .. import routines
from ..arrays import Array
from ..learning.capabilities import Formula
from ..learning.decisions import Graph, Vote
from ..learning.fit import Answer, Fit, Status
from ..learning.partitions import ScoreColumns
from ..params import Number
from ..points import Sample
from ..tasks import REGRESSION
from .registry import model

K = Number("k", 5, 1, 50, whole=True, tuning=4, flexibility=2)
TIE_BREAK = 1e-12


def neighbour_means(x: Array, values: Array, k: int) -> tuple[Callable[[Array], Array], Array]:
    """The neighbours' mean as a function, and at each fitted point, which counts itself."""
    # A tiny extra coordinate, rising with the row, makes the earlier point win a tie in distance.
    spreads = x.std(axis=0)
    handicap = TIE_BREAK * min(spreads[spreads > 0], default=1) ** 2 * np.arange(len(x))
    search = routines.current().nearest(np.column_stack([x, np.sqrt(handicap)]), k)

    def nearest(places: Array) -> Array:
        return search(np.column_stack([places, np.zeros(len(places))]))

    own, rows = nearest(x), np.arange(len(x))
    crowded_out = (own != rows[:, None]).all(axis=1)  # by others at the very same place
    own[crowded_out, -1] = rows[crowded_out]
    return lambda places: values[nearest(places)].mean(axis=1), values[own].mean(axis=1)


@model("knn", [K], order=20, family="local", linear=False, many="own")
def knn(sample: Sample, k: int) -> Fit:
    if k >= len(sample):
        return Fit(Status.NO_BOUNDARY, cause="few_neighbours")
    if not sample.is_binary:
        votes, shares = neighbour_means(
            sample.x, 1.0 * np.equal(sample.labels[:, None], sample.classes), k
        )
        formula = Formula("argmax n(k)", "neighbours", k)
        return Fit.of(Answer.of(sample, ScoreColumns(sample.classes, votes), shares), formula)
    vote, scores = neighbour_means(sample.x, sample.y, k)
    formula = Formula("f(x) = (1/k) Σ yᵢ", "neighbours", k)
    return Fit.of(Answer.of(sample, Vote(vote, k), scores), formula)


@model("knn-regression", [K], order=20, task=REGRESSION, family="local", linear=False)
def knn_regression(sample: Sample, k: int) -> Fit:
    if k > len(sample):
        return Fit(Status.NO_BOUNDARY, cause="few_neighbours")
    heights = sample.x[:, 1]
    mean, fitted = neighbour_means(sample.x[:, :1], heights, k)
    answer = Answer.of(sample, Graph(lambda x: mean(x[:, None])), heights - fitted)
    return Fit.of(answer, Formula("ŷ = (1/k) Σ yᵢ", "neighbours", k))
