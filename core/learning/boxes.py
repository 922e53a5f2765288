"""Decision trees as arrays, and the function that their leaves make of the plane."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..window import Window
from .partitions import Partition

MAX_LINES = 300
# Votes are rounded to multiples of this. Their sums are then exact, so a tie stays a tie.
GRAIN = 2.0**-40


@dataclass(frozen=True, eq=False)
class Nodes:
    """A row for each node of some trees. A child comes after its parent."""

    counts: Array  # of its points, by class; or their weights
    axis: Array  # the column that it splits on
    threshold: Array  # infinite in a leaf
    below: Array  # the child for x ≤ threshold; the other is below + 1. A leaf points to itself.
    low: Array  # the corners of the box that it covers
    high: Array

    @classmethod
    def joined(cls, trees: Sequence["Nodes"]) -> tuple["Nodes", Array]:
        """Single trees as one table, and the row of each one's root."""
        roots = np.cumsum([0, *(len(tree.axis) for tree in trees[:-1])])
        tables = (
            (each.counts, each.axis, each.threshold, each.below + root, each.low, each.high)
            for each, root in zip(trees, roots, strict=True)
        )
        return cls(*map(np.concatenate, zip(*tables, strict=True))), roots

    def reached(self, roots: Array, x: Array) -> Array:
        """The leaf of each place, in a row for each tree."""
        at, first = roots[:, None].repeat(len(x), axis=1), 2 * np.arange(len(x))
        while np.isfinite(thresholds := self.threshold[at]).any():
            at = self.below[at] + (x.take(first + self.axis[at]) > thresholds)
        return at

    @cached
    def leaves(self) -> Array:
        return np.flatnonzero(np.isinf(self.threshold))


@dataclass(frozen=True, eq=False)
class Node:
    """One node as an object, for walking down a tree. A leaf has no children."""

    counts: Array
    axis: int
    threshold: float
    children: tuple["Node", ...]

    @classmethod
    def of(cls, nodes: Nodes, at: int = 0) -> "Node":
        below = int(nodes.below[at])
        children = () if below == at else (cls.of(nodes, below), cls.of(nodes, below + 1))
        return cls(nodes.counts[at], int(nodes.axis[at]), float(nodes.threshold[at]), children)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, eq=False)
class Boxes(Partition):
    """For each class, the sum of the votes of the leaves that a place falls in, over `total`."""

    nodes: Nodes
    roots: Array
    votes: Array  # a row for each node
    total: float

    @classmethod
    def mean(cls, labels: tuple[int, ...], nodes: Nodes, trees: int) -> "Boxes":
        """The mean of each class's share of the leaves. The roots are the first rows."""
        shares = nodes.counts / nodes.counts.sum(axis=1, keepdims=True)
        return cls(labels, nodes, np.arange(trees), shares, trees)

    @cached
    def exact_votes(self) -> Array:
        return np.asarray(np.rint(self.votes / GRAIN) * GRAIN)

    def __call__(self, x: Array) -> Array:
        leaves = self.nodes.reached(self.roots, x)
        return np.asarray(self.exact_votes.take(leaves, axis=0).sum(axis=0) / self.total)

    def probabilities(self, scores: Array) -> Array | None:
        return scores

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """Each leaf's votes go to the corners of its box, and running sums then fill the box."""
        leaves = self.nodes.leaves
        (left, bottom), (right, top) = (
            (
                xs.searchsorted(corner[leaves, 0], "right"),
                ys.searchsorted(corner[leaves, 1], "right"),
            )
            for corner in (self.nodes.low, self.nodes.high)
        )
        votes = self.exact_votes[leaves]
        steps = np.zeros((len(ys) + 1, len(xs) + 1, votes.shape[1]))
        corners = np.r_[bottom, bottom, top, top], np.r_[left, right, left, right]
        np.add.at(steps, corners, np.vstack([votes, -votes, -votes, votes]))
        return np.asarray(steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] / self.total)

    def grid_lines(self, window: Window) -> tuple[Array, Array]:
        """A grid line on each side of every threshold, so that traced corners are sharp."""

        def lines(axis: int, centre: float, reach: float) -> Array:
            cuts = np.unique(self.nodes.threshold[self.nodes.axis == axis])
            near = np.add.outer(cuts, [-5e-4 * reach, 5e-4 * reach]).ravel()
            near = near[np.abs(near - centre) < reach]
            if len(near) > MAX_LINES:
                return np.linspace(centre - reach, centre + reach, MAX_LINES)
            return np.unique(np.r_[centre - reach, near, centre + reach])

        return lines(0, window.x, window.rx), lines(1, window.y, window.ry)
