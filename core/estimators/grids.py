"""Scores on a grid, from a model that is costly to ask.

It is asked on a coarse grid first. That is halved again and again, and the model is asked only in
cells that a boundary crosses. Everywhere else the scores are interpolated.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from ..arrays import Array
from ..learning.decisions import Decision
from ..learning.partitions import ScoreColumns
from ..window import places

Scores = Callable[[Array], Array]  # a column for each class
FIRST_LINES = 60  # the fewest lines of the first grid
ROUGH_LINES, ROUGH_STRIDE = 81, 4


def doubled(values: Array) -> Array:
    """With a row between each two rows, and a column between each two columns."""
    for _ in ("rows", "columns"):
        finer = np.empty((2 * len(values) - 1, *values.shape[1:]))
        finer[::2], finer[1::2] = values, (values[:-1] + values[1:]) / 2
        values = finer.swapaxes(0, 1)
    return values


def extended(lines: Array, stride: int) -> Array:
    """Evenly spaced lines, continued until every `stride`th one includes the last."""
    if stride == 1:
        return lines
    more = 1 + np.arange(-(len(lines) - 1) % stride)
    return np.append(lines, lines[-1] + (lines[1] - lines[0]) * more)


@dataclass(frozen=True, eq=False)
class Sampler:
    scores: Scores
    # The fitted points and their winning columns. They give away regions too small for the grid.
    points: Array
    winners: Array

    def crossed(self, values: Array, xs: Array, ys: Array) -> Array:
        """A mask of the cells in which the corners and the points do not all have one winner."""
        winners = values.argmax(axis=-1)
        first = winners[:-1, :-1]
        mixed = (first != winners[1:, :-1]) | (first != winners[:-1, 1:])
        mixed |= first != winners[1:, 1:]
        column, row = xs.searchsorted(self.points[:, 0]) - 1, ys.searchsorted(self.points[:, 1]) - 1
        inside = (column >= 0) & (column < len(xs) - 1) & (row >= 0) & (row < len(ys) - 1)
        column, row = column[inside], row[inside]
        corners = (winners[row + up, column + across] for up in (0, 1) for across in (0, 1))
        odd = np.any([corner != self.winners[inside] for corner in corners], axis=0)
        self.mark(mixed, row[odd], column[odd])
        return np.asarray(mixed)

    def mark(self, cells: Array, rows: Array, columns: Array) -> None:
        """A tree's thin regions run along an axis, so a point marks its whole row and column."""
        cells[rows, :] = cells[:, columns] = True

    def on_grid(self, xs: Array, ys: Array) -> Array:
        stride = 2 ** max(0, math.floor(math.log2(min(len(xs), len(ys)) / FIRST_LINES)))
        found = self.refined(extended(xs, stride), extended(ys, stride), stride)
        return found[: len(ys), : len(xs)]

    def refined(self, xs: Array, ys: Array, stride: int) -> Array:
        """Starts from every `stride`th line."""
        coarse = xs[::stride], ys[::stride]
        values = self.scores(places(*coarse)).reshape(len(coarse[1]), len(coarse[0]), -1)
        asked = np.ones(values.shape[:2], dtype=bool)
        while stride > 1:
            mixed = self.crossed(values, xs[::stride], ys[::stride])
            values, stride = doubled(values), stride // 2
            known, wanted = np.zeros((2, *values.shape[:2]), dtype=bool)
            known[::2, ::2] = asked
            for up, across in product(range(3), repeat=2):
                wanted[up::2, across::2][: mixed.shape[0], : mixed.shape[1]] |= mixed
            rows, columns = np.nonzero(wanted & ~known)
            if len(rows):
                there = np.column_stack([xs[columns * stride], ys[rows * stride]])
                values[rows, columns] = self.scores(there)
            asked = known | wanted
        return values


def between(values: Array, lines: Array, wanted: Array) -> Array:
    """The rows of values, which belong to these lines, interpolated at the wanted ones."""
    at = np.interp(wanted, lines, np.arange(len(lines)))
    below = np.minimum(at.astype(int), len(lines) - 2)
    share = (at - below)[:, None, None]
    return np.asarray((1 - share) * values[below] + share * values[below + 1])


@dataclass(frozen=True, eq=False)
class RoughSampler(Sampler):
    """For a drag. One small grid serves the boundary, the shading and the readouts."""

    known: list[tuple[Array, Array, Array]] = field(default_factory=list)

    def mark(self, cells: Array, rows: Array, columns: Array) -> None:
        cells[rows, columns] = True

    def covering(self, xs: Array, ys: Array) -> tuple[Array, Array, Array]:
        for grid in self.known:
            pairs = zip(grid, (xs, ys), strict=False)
            if all(
                a[0] <= b[0] and b[-1] <= a[-1] and np.ptp(a) < 1.2 * np.ptp(b) for a, b in pairs
            ):
                return grid
        own_xs, own_ys = (np.linspace(each[0], each[-1], ROUGH_LINES) for each in (xs, ys))
        grid = own_xs, own_ys, self.refined(own_xs, own_ys, ROUGH_STRIDE)
        self.known[:] = [*self.known[-1:], grid]
        return grid

    def on_grid(self, xs: Array, ys: Array) -> Array:
        own_xs, own_ys, values = self.covering(xs, ys)
        return between(between(values.swapaxes(0, 1), own_xs, xs).swapaxes(0, 1), own_ys, ys)


@dataclass(frozen=True, eq=False)
class SampledScore(Decision):
    """Two classes: f is the second column minus the first."""

    sampler: Sampler

    def __call__(self, x: Array) -> Array:
        return np.diff(self.sampler.scores(x))[..., 0]

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return np.diff(self.sampler.on_grid(xs, ys))[..., 0]


@dataclass(frozen=True, eq=False, kw_only=True)
class SampledColumns(ScoreColumns):
    sampler: Sampler

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self.sampler.on_grid(xs, ys)
