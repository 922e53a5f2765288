"""How far a boundary has moved."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.answers import Answer, Clusters
from ..learning.decisions import Line
from ..learning.partitions import cluster_labels
from ..window import Window
from .matching import best_matching

CELLS = 120
NOISE_DIGITS = 8  # a smaller turn is the solvers' rounding


@lru_cache(maxsize=16)
def cell_labels(answer: Answer, window: Window) -> Array:
    """The predicted label at the centre of each cell of a grid over the window."""
    return answer.labels_on_grid(window.scaled(1 - 1 / CELLS), CELLS)


@dataclass(frozen=True)
class Movement:
    before: Answer
    after: Answer
    window: Window

    @cached
    def lines(self) -> tuple[Line, Line] | None:
        """The lines before and after, if both are lines and separate the same two classes."""
        before, after = self.before.facing(self.after).decision, self.after.decision
        if self.before.classes != self.after.classes:
            return None
        return (before, after) if isinstance(before, Line) and isinstance(after, Line) else None

    @property
    def turn(self) -> float | None:
        """The angle between w before and after, in degrees."""
        if self.lines is None:
            return None
        (a, b), (c, d) = (line.w.tolist() for line in self.lines)
        return math.degrees(abs(math.atan2(a * d - b * c, a * c + b * d)))

    @property
    def shift(self) -> float | None:
        """The change in the line's distance from the mean of the points before."""
        if self.lines is None:
            return None
        before, after = (line.distance(self.before.sample.centre) for line in self.lines)
        return float(abs(after - before))

    @cached
    def changed(self) -> float:
        """The share of the window that changed class, or lies between two regression curves."""
        before, after = self._cell_labels
        return int(np.count_nonzero(self.renamed(before) != after)) / before.size

    def renamed(self, labels: Array) -> Array:
        """Labels from before, as they are called after."""
        if not self.renaming:
            return labels
        return np.asarray(np.array(list(self.renaming.values()))[np.maximum(labels, 0)])

    @cached
    def _cell_labels(self) -> tuple[Array, Array]:
        before = self.before.facing(self.after)
        return cell_labels(before, self.window), cell_labels(self.after, self.window)

    @cached
    def renaming(self) -> dict[int, int]:
        """Maps old cluster labels, which are arbitrary, to the new ones that overlap most."""
        if not (isinstance(self.before, Clusters) and isinstance(self.after, Clusters)):
            return {}
        labels = cluster_labels(
            max(len(each.decision.labels) for each in (self.before, self.after))
        )
        before, after = (np.maximum(each, 0) for each in self._cell_labels)
        shared = np.bincount((before * len(labels) + after).ravel(), minlength=len(labels) ** 2)
        matched = best_matching(shared.reshape(len(labels), -1))
        return {label: labels[column] for label, column in zip(labels, matched, strict=True)}

    def size(self, as_turn: bool) -> float:
        """Degrees turned, or the percentage of the window that changed."""
        turn = self.turn
        return round(turn, NOISE_DIGITS) if as_turn and turn is not None else 100 * self.changed
