"""A decision tree, and a random forest of them, both by scikit-learn.

A tree asks of one column at a time whether it is below a threshold, choosing the question that
leaves the lowest Gini impurity, 1 − Σ p². A forest grows each tree on a bootstrap sample, with one
column drawn at random for each question, and averages their shares.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.fit import Answer, Fit, Formula, Node, Status
from ..learning.partitions import Partition
from ..params import SEED, Number
from ..points import Sample
from ..window import Window
from .registry import model, unchecked

DEPTH = Number("depth", 3, 1, 12, whole=True, typed=(1, 30), prominence=1, tuning=1, flexibility=1)
TREES = Number("trees", 30, 1, 200, log=True, whole=True, tuning=2)
MAX_WORK = 2.5e6  # trees × depth × (points + 300)
MAX_LINES = 300


@dataclass(frozen=True, eq=False)
class Boxes(Partition):
    """The mean, over some trees, of each class's share of the leaf that a place falls in."""

    trees: tuple[Any, ...]  # scikit-learn's `tree_`

    def __call__(self, x: Array) -> Array:
        x = single(x)
        shares = sum(nodes.value[:, 0].take(nodes.apply(x), axis=0) for nodes in self.trees)
        return np.asarray(shares / len(self.trees))

    def probabilities(self, scores: Array) -> Array:
        return scores

    @cached
    def cuts(self) -> list[Array]:
        """Every threshold along each axis."""
        thresholds = np.concatenate([nodes.threshold for nodes in self.trees])
        axes = np.concatenate([nodes.feature for nodes in self.trees])
        return [np.unique(thresholds[axes == axis]) for axis in (0, 1)]

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """Nothing changes between two thresholds, so one line stands for all that lie there."""
        (_, columns, across), (_, rows, up) = (
            np.unique(cuts.searchsorted(single(lines)), return_index=True, return_inverse=True)
            for cuts, lines in zip(self.cuts, (xs, ys), strict=True)
        )
        return super().on_grid(xs[columns], ys[rows])[np.ix_(up, across)]

    def grid_lines(self, window: Window) -> tuple[Array, Array]:
        """One on each side of every threshold, so that the corners are sharp."""

        def lines(cuts: Array, centre: float, reach: float) -> Array:
            near = np.add.outer(cuts, [-5e-4 * reach, 5e-4 * reach]).ravel()
            near = near[np.abs(near - centre) < reach]
            if len(near) > MAX_LINES:
                return np.linspace(centre - reach, centre + reach, MAX_LINES)
            return np.unique(np.r_[centre - reach, near, centre + reach])

        return lines(self.cuts[0], window.x, window.rx), lines(self.cuts[1], window.y, window.ry)


def node_of(nodes: Any, at: int = 0) -> Node:
    counts = np.rint(nodes.value[at, 0] * nodes.n_node_samples[at]).astype(int)
    if nodes.children_left[at] < 0:
        return Node(counts)
    below, above = (
        node_of(nodes, side[at]) for side in (nodes.children_left, nodes.children_right)
    )
    return Node(counts, int(nodes.feature[at]), float(nodes.threshold[at]), (below, above))


def single(x: Array) -> Array:
    """scikit-learn's trees compare in single precision."""
    return np.ascontiguousarray(x, dtype=np.float32)


@model("tree", [DEPTH], order=21, family="local", linear=False, many="own")
def tree(sample: Sample, depth: int) -> Fit:
    from sklearn.tree import DecisionTreeClassifier

    grown = DecisionTreeClassifier(max_depth=depth, random_state=0)
    with unchecked():
        nodes = grown.fit(single(sample.x), sample.y, check_input=False).tree_
    if nodes.node_count == 1:
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes(sample.classes, (nodes,)))
    formula = Formula("p = n(k) / n", "leaves", int(nodes.n_leaves))
    return Fit(answer=answer, tree=node_of(nodes), formula=formula)


@model(
    "forest", [replace(DEPTH, default=6), TREES, SEED], 22, family="local", linear=False, many="own"
)
def forest(sample: Sample, trees: int, depth: int, seed: int) -> Fit:
    from sklearn.ensemble import RandomForestClassifier

    if trees * depth * (len(sample) + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="forest_budget")
    with unchecked():
        grown = RandomForestClassifier(trees, max_depth=depth, random_state=seed)
        grown.fit(sample.x, sample.y)
    members = tuple(each.tree_ for each in grown.estimators_)
    if all(nodes.node_count == 1 for nodes in members):
        return Fit(Status.NO_BOUNDARY)
    answer = Answer.of(sample, Boxes(sample.classes, members))
    return Fit(answer=answer, formula=Formula("p = (1/T) Σ pₜ(x)", "trees", trees))
