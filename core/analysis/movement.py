"""How far a boundary has moved."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Array
from ..learning.decisions import Decision, Line
from ..window import Window

CELLS = 120
NOISE_DIGITS = 8  # a smaller turn is the solvers' rounding


def sides(decision: Decision, window: Window) -> Array:
    """For each cell: 1 where f > 0, -1 where a vote is tied, and otherwise 0."""
    scores = decision.on_grid(*window.cells(CELLS))
    positive: Array = scores > 0
    return np.where(scores == 0, -1, positive) if decision.tie_level else positive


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
        (a, b), (c, d) = self.before.w, self.after.w
        return float(np.degrees(abs(np.arctan2(a * d - b * c, a * c + b * d))))

    def shift(self, centre: Array) -> float | None:
        """The change in the line's distance from `centre`. Lines only."""
        if not (isinstance(self.before, Line) and isinstance(self.after, Line)):
            return None
        return float(abs(self.after.distance(centre) - self.before.distance(centre)))

    @cached_property
    def changed(self) -> float:
        """The share of the window that changed class, or lies between two regression curves."""
        before, after = remembered_sides(self.before, self.window), sides(self.after, self.window)
        return int(np.count_nonzero(before != after)) / before.size

    def size(self, as_turn: bool) -> float:
        """Degrees turned, or the percentage of the window that changed."""
        turn = self.turn
        return round(turn, NOISE_DIGITS) if as_turn and turn is not None else 100 * self.changed
