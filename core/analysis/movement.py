"""How far a boundary has moved."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.decisions import Decision, Line
from ..learning.partitions import Partition
from ..window import Window

CELLS = 120
NOISE_DIGITS = 8  # a smaller turn is the solvers' rounding


def sides(decision: Decision, window: Window) -> Array:
    return decision.labels_on_grid(*window.cells(CELLS))


remembered_sides = lru_cache(maxsize=16)(sides)


@dataclass(frozen=True)
class Movement:
    before: Decision
    after: Decision
    window: Window

    @property
    def turn(self) -> float | None:
        """The angle between w before and after, in degrees. Lines only."""
        if not (isinstance(self.before, Line) and isinstance(self.after, Line)):
            return None
        (a, b), (c, d) = self.before.w.tolist(), self.after.w.tolist()
        return math.degrees(abs(math.atan2(a * d - b * c, a * c + b * d)))

    def shift(self, centre: Array) -> float | None:
        """The change in the line's distance from `centre`. Lines only."""
        if not (isinstance(self.before, Line) and isinstance(self.after, Line)):
            return None
        return float(abs(self.after.distance(centre) - self.before.distance(centre)))

    @cached
    def changed(self) -> float:
        """The share of the window that changed class, or lies between two regression curves."""
        before, after = self._sides
        if renamed := self.renaming:
            before = np.array(list(renamed.values()))[np.maximum(before, 0)]
        return int(np.count_nonzero(before != after)) / before.size

    @cached
    def _sides(self) -> tuple[Array, Array]:
        return remembered_sides(self.before, self.window), sides(self.after, self.window)

    @cached
    def renaming(self) -> dict[int, int]:
        """Clusters have no names. So each earlier one takes the label that changes the least."""
        if not isinstance(self.before, Partition) or self.before.is_named:
            return {}
        from scipy.optimize import linear_sum_assignment

        labels, (before, after) = self.before.labels, (np.maximum(s, 0) for s in self._sides)
        shared = np.bincount((before * len(labels) + after).ravel(), minlength=len(labels) ** 2)
        _, matched = linear_sum_assignment(shared.reshape(len(labels), -1), maximize=True)
        return {label: labels[column] for label, column in zip(labels, matched, strict=True)}

    def size(self, as_turn: bool) -> float:
        """Degrees turned, or the percentage of the window that changed."""
        turn = self.turn
        return round(turn, NOISE_DIGITS) if as_turn and turn is not None else 100 * self.changed
