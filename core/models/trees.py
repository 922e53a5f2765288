"""A decision tree, and a random forest of them.

A tree asks of one column at a time whether it is at or below a threshold. Of all such questions it
takes the one whose two sides have the lowest Gini impurity, 1 − Σ p², weighted by their sizes. It
stops at a side that has one class, or at its depth.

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
from ..params import SEED, Number
from ..points import Sample
from .registry import model

DEPTH = Number("depth", 3, 1, 12, whole=True, typed=(1, 30), prominence=1, tuning=1, flexibility=1)
TREES = Number("trees", 30, 1, 200, log=True, whole=True, tuning=2)
MAX_WORK = 2.5e6  # trees × depth × (points + 300)
# A little past halfway, so that a point exactly between two others goes below in any units.
HALFWAY = 0.5 + 1e-9


@dataclass(frozen=True, eq=False)
class Tree(Capability):
    nodes: Nodes

    @cached
    def root(self) -> Node:
        return Node.of(self.nodes)

    def measures(self) -> dict[str, Quantity]:
        return {"leaves": Count(len(self.nodes.leaves))}


@np.errstate(invalid="ignore")  # a side with no points is ruled out afterwards
def impurity(counts: Array) -> Array:
    """The Gini impurity times the number of points: n (1 − Σ p²). Each row counts one class."""
    n = counts.sum(axis=0)
    return np.asarray(n - (counts**2).sum(axis=0) / n)


def best_splits(values: Array, node: Array, counts: Array) -> tuple[Array, Array]:
    """For each node, the lowest impurity that a threshold on one column leaves, and the threshold.

    The points come sorted by node and then by value, with `counts` saying how often each is in each
    class. Of equally good thresholds the lowest is taken.
    """
    first = np.flatnonzero(np.diff(node, prepend=-1))
    totals = np.add.reduceat(counts, first, axis=1)
    below = counts.cumsum(axis=1) - (totals.cumsum(axis=1) - totals).take(node, axis=1)
    left = impurity(below) + impurity(totals.take(node, axis=1) - below)
    following = np.append(values[1:], values[-1])
    left[(values == following) | (np.diff(node, append=-1) != 0)] = np.inf
    lowest = np.minimum.reduceat(left, first)
    best = np.flatnonzero(left <= lowest[node] + 1e-9)
    at = best[best.searchsorted(first)]
    halfway = values[at] + HALFWAY * (following[at] - values[at])
    return lowest, np.where(halfway < following[at], halfway, values[at])


def grow(sample: Sample, draws: Array, depth: int, randoms: Array | None = None) -> Nodes:
    """A tree for each row of `draws`, which says how often each point is in its sample.

    `randoms` holds a random number for each tree, from which its nodes draw their columns.
    """
    x, ranks = sample.x, sample.x.argsort(axis=0).argsort(axis=0)
    node, row = draws.nonzero()  # each point of each tree, and the node that it has reached
    counts = np.equal.outer(sample.classes, sample.labels[row]) * draws[node, row].astype(float)
    high = np.full((len(draws), 2), np.inf)
    low, made = -high, 0
    levels: list[tuple[Array, ...]] = []
    while size := len(high):
        totals = np.column_stack([np.bincount(node, each, size) for each in counts]).astype(int)
        left, thresholds = np.full((2, 2, size), np.inf)
        for column in (0, 1) if len(levels) < depth else ():
            order = np.argsort(node * len(x) + ranks[row, column])
            found = best_splits(x[row[order], column], node[order], counts.take(order, axis=1))
            left[column], thresholds[column] = found
        axis = (left[1] < left[0] - 1e-9).astype(int)
        if randoms is not None:  # the drawn column is used if both can be split
            axis = np.where(np.isfinite(left).all(axis=0), randoms >= 0.5, axis)
        splits = np.isfinite(left).any(axis=0) & (np.count_nonzero(totals, axis=1) > 1)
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


@model("tree", [DEPTH], order=21, family="local", linear=False, many="own")
def tree(sample: Sample, depth: int) -> Fit:
    nodes = grow(sample, np.ones((1, len(sample))), depth)
    if len(nodes.leaves) == 1:
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes(sample.classes, nodes, trees=1))
    return Fit.of(answer, Tree(nodes), Formula("p = n(k) / n", "leaves", len(nodes.leaves)))


@model(
    "forest", [replace(DEPTH, default=6), TREES, SEED], 22, family="local", linear=False, many="own"
)
def forest(sample: Sample, trees: int, depth: int, seed: int) -> Fit:
    count = len(sample)
    if trees * depth * (count + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="forest_budget")
    random = np.random.RandomState(seed).random_sample((trees, 1 + count))
    draws = np.array(
        [np.bincount((count * own[1:]).astype(int), minlength=count) for own in random]
    )
    nodes = grow(sample, draws, depth, randoms=random[:, 0])
    if len(nodes.leaves) == trees:
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes(sample.classes, nodes, trees))
    return Fit.of(answer, Formula("p = (1/T) Σ pₜ(x)", "trees", trees))
