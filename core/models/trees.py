"""A decision tree, and a random forest of them.

A tree asks of one column at a time whether it is at or below a threshold. Of all such questions it
takes the one whose two sides have the lowest impurity, weighted by their sizes: Gini's 1 − Σ p², or
the entropy −Σ p log₂ p. It stops at a side that has one class, or at its depth.

A forest grows each tree on a bootstrap sample, with one column drawn at random for each question,
and averages their shares. All the nodes of a level are split at once, in every tree.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.boxes import Boxes, Node, Nodes
from ..learning.capabilities import Capability, Formula
from ..learning.fit import Answer, Fit, Status
from ..measures import Count, Quantity
from ..params import SEED, Choice, Number
from ..points import Sample
from .registry import model

DEPTH = Number("depth", 3, 1, 12, whole=True, typed=(1, 30), prominence=1, tuning=1, flexibility=1)
TREES = Number("trees", 30, 1, 200, log=True, whole=True, tuning=2)
CRITERION = Choice("criterion", "gini", ("gini", "entropy"), prominence=3)
MAX_WORK = 2.5e6  # trees × depth × (points + 300)
# A little past halfway, so that a point exactly between two others goes below in any units.
HALFWAY = 0.5 + 1e-9


@dataclass(frozen=True, eq=False)
class Tree(Capability):
    nodes: Nodes
    criterion: str

    @cached
    def root(self) -> Node:
        return Node.of(self.nodes)

    def measures(self) -> dict[str, Quantity]:
        return {"leaves": Count(len(self.nodes.leaves))}


@np.errstate(invalid="ignore", divide="ignore")  # a side with no points is ruled out afterwards
def impurity(counts: Array, criterion: str) -> Array:
    """The impurity times the number of points. Each row counts one class."""
    n = counts.sum(axis=0)
    if criterion == "gini":
        return np.asarray(n - (counts * counts).sum(axis=0) / n)
    return np.asarray(-(counts * np.log2(np.maximum(counts / n, 1e-300))).sum(axis=0))


def every_split(values: Array, node: Array, counts: Array, criterion: str) -> tuple[Array, Array]:
    """The impurity that is left by a threshold just above each point, and each node's first point.

    The points come sorted by node and then by value, with `counts` saying how often each is in each
    class. Where there is no such threshold, the impurity is infinite.
    """
    starts = np.ones(len(node) + 1, dtype=bool)
    starts[1:-1] = node[1:] != node[:-1]
    first = starts[:-1].nonzero()[0]
    totals = np.add.reduceat(counts, first, axis=1)
    below = counts.cumsum(axis=1) - (totals.cumsum(axis=1) - totals).take(node, axis=1)
    left = impurity(below, criterion) + impurity(totals.take(node, axis=1) - below, criterion)
    left[starts[1:]] = np.inf
    left[:-1][values[1:] == values[:-1]] = np.inf
    return left, first


def best_splits(values: Array, node: Array, counts: Array, criterion: str) -> tuple[Array, Array]:
    """For each node, the lowest impurity that is left, and the lowest threshold that leaves it."""
    left, first = every_split(values, node, counts, criterion)
    lowest = np.minimum.reduceat(left, first)
    best = (left <= lowest[node] + 1e-9).nonzero()[0]
    at = best[best.searchsorted(first)]
    value, following = values[at], values.take(at + 1, mode="clip")
    halfway = value + HALFWAY * (following - value)
    return lowest, np.where(halfway < following, halfway, value)


def grow(
    sample: Sample, draws: Array, depth: int, criterion: str, randoms: Array | None = None
) -> Nodes:
    """A tree for each row of `draws`, which has each point's weight, or how often it was drawn.

    `randoms` holds a random number for each tree, from which its nodes draw their columns.
    """
    x, ranks = sample.x, sample.ranks
    node, row = draws.nonzero()  # each point of each tree, and the node that it has reached
    counts = np.equal.outer(sample.classes, sample.labels[row]) * draws[node, row].astype(float)
    high = np.full((len(draws), 2), np.inf)
    low, made = -high, 0
    levels: list[tuple[Array, ...]] = []
    while size := len(high):
        totals = np.array([np.bincount(node, each, size) for each in counts], draws.dtype).T
        left, thresholds = np.full((2, 2, size), np.inf)
        if len(levels) == depth:
            levels.append((totals, np.zeros(size, int), left[0], made + np.arange(size), low, high))
            break
        for column in (0, 1):
            order = np.argsort(node * len(x) + ranks[row, column])
            ordered = x[row[order], column], node[order], counts.take(order, axis=1)
            left[column], thresholds[column] = best_splits(*ordered, criterion)
        axis = (left[1] < left[0] - 1e-9).astype(int)
        if randoms is not None:  # the drawn column is used if both can be split
            axis = np.where(np.isfinite(left).all(axis=0), randoms >= 0.5, axis)
        splits = np.isfinite(left).any(axis=0) & ((totals > 0).sum(axis=1) > 1)
        threshold = np.where(splits, thresholds[axis, np.arange(size)], np.inf)
        child = 2 * (splits.cumsum() - 1)  # among the nodes of the next level
        below = made + np.where(splits, size + child, np.arange(size))
        levels.append((totals, axis, threshold, below, low, high))
        made += size

        stays = splits[node]
        node, row, counts = node[stays], row[stays], counts[:, stays]
        node = child[node] + (x[row, axis[node]] > threshold[node])
        low, high = low[splits].repeat(2, axis=0), high[splits].repeat(2, axis=0)
        high[child[splits], axis[splits]] = low[child[splits] + 1, axis[splits]] = threshold[splits]
        randoms = None if randoms is None else child_randoms(randoms[splits])
    return Nodes(*map(np.concatenate, zip(*levels, strict=True)))


def child_randoms(randoms: Array) -> Array:
    """A random number for each child, by a linear congruential step from its parent's.

    So a node's column depends only on its path, and dragging a point redraws no other branch.
    """
    whole = (randoms * 2**32).astype(np.uint64)[:, None]
    steps = whole * np.array([1_664_525, 22_695_477], dtype=np.uint64) + np.uint64(1_013_904_223)
    return np.asarray(steps % 2**32 / 2**32).ravel()


@model("tree", [DEPTH, CRITERION], order=21, family="local", linear=False, many="own")
def tree(sample: Sample, depth: int, criterion: str) -> Fit:
    nodes = grow(sample, np.ones((1, len(sample)), int), depth, criterion)
    if len(nodes.leaves) == 1:
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes.mean(sample.classes, nodes, trees=1))
    formula = Formula("p = n(k) / n", "leaves", len(nodes.leaves))
    return Fit.of(answer, Tree(nodes, criterion), formula)


FOREST = [replace(DEPTH, default=6), TREES, SEED, CRITERION]


@model("forest", FOREST, order=22, family="local", linear=False, many="own")
def forest(sample: Sample, trees: int, depth: int, seed: int, criterion: str) -> Fit:
    count = len(sample)
    if trees * depth * (count + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="forest_budget")
    random = np.random.RandomState(seed).random_sample((trees, 1 + count))
    draws = np.array(
        [np.bincount((count * own[1:]).astype(int), minlength=count) for own in random]
    )
    nodes = grow(sample, draws, depth, criterion, randoms=random[:, 0])
    if len(nodes.leaves) == trees:
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes.mean(sample.classes, nodes, trees))
    return Fit.of(answer, Formula("p = (1/T) Σ pₜ(x)", "trees", trees))
