"""Decision trees as arrays, and the function that their leaves make of the plane."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..window import Window
from .partitions import Partition

MAX_LINES = 300
# Shares are rounded to multiples of this. Their sums are then exact, so a tie stays a tie.
GRAIN = 2.0**-40


@dataclass(frozen=True, eq=False)
class Nodes:
    """A row for each node of some trees. The roots come first, and a child after its parent."""

    counts: Array  # of its points, by class
    axis: Array  # the column that it splits on
    threshold: Array  # infinite in a leaf
    below: Array  # the child for x ≤ threshold; the other is below + 1. A leaf points to itself.
    low: Array  # the corners of the box that it covers
    high: Array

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
    """The mean, over the trees, of each class's share of the leaf that a place falls in."""

    nodes: Nodes
    trees: int

    @cached
    def shares(self) -> Array:
        counts = self.nodes.counts
        return np.asarray(np.rint(counts / counts.sum(axis=1, keepdims=True) / GRAIN) * GRAIN)

    def __call__(self, x: Array) -> Array:
        nodes, first = self.nodes, 2 * np.arange(len(x))
        at = np.arange(self.trees)[:, None].repeat(len(x), axis=1)
        while np.isfinite(thresholds := nodes.threshold[at]).any():
            at = nodes.below[at] + (x.take(first + nodes.axis[at]) > thresholds)
        return np.asarray(self.shares.take(at, axis=0).sum(axis=0) / self.trees)

    def probabilities(self, scores: Array) -> Array:
        return scores

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """Each leaf's shares go to the corners of its box, and running sums then fill the box."""
        leaves = self.nodes.leaves
        (left, bottom), (right, top) = (
            (
                xs.searchsorted(corner[leaves, 0], "right"),
                ys.searchsorted(corner[leaves, 1], "right"),
            )
            for corner in (self.nodes.low, self.nodes.high)
        )
        steps, shares = np.zeros((len(ys) + 1, len(xs) + 1, len(self.labels))), self.shares[leaves]
        corners = np.r_[bottom, bottom, top, top], np.r_[left, right, left, right]
        np.add.at(steps, corners, np.vstack([shares, -shares, -shares, shares]))
        return np.asarray(steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] / self.trees)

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
