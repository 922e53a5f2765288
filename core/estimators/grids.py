"""Scores on a grid, from a model that is costly to ask.

It is asked on a coarse grid first. That is halved again and again, and the model is asked only in
cells that a boundary crosses. Everywhere else the scores are interpolated.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..arrays import Array
from ..learning.decisions import Decision
from ..learning.partitions import ScoreColumns
from ..window import places

Scores = Callable[[Array], Array]  # a column for each class
ROUGH, FINE = 11, 60  # the fewest lines of the first grid


def doubled(values: Array) -> Array:
    """With a row between each two rows, and a column between each two columns."""
    for _ in ("rows", "columns"):
        finer = np.empty((2 * len(values) - 1, *values.shape[1:]))
        finer[::2], finer[1::2] = values, (values[:-1] + values[1:]) / 2
        values = finer.swapaxes(0, 1)
    return values


def extended(lines: Array, stride: int) -> Array:
    """Evenly spaced lines, continued until every `stride`th one includes the last."""
    more = 1 + np.arange(-(len(lines) - 1) % stride)
    return np.append(lines, lines[-1] + (lines[1] - lines[0]) * more)


@dataclass(frozen=True, eq=False)
class Sampler:
    scores: Scores
    # The fitted points and their winning columns. They give away regions too small for the grid.
    points: Array
    winners: Array
    lines: int

    def crossed(self, values: Array, xs: Array, ys: Array) -> Array:
        """A mask of the cells in which the corners and the points do not all have one winner."""
        winners = values.argmax(axis=-1)
        first = winners[:-1, :-1]
        mixed = (first != winners[1:, :-1]) | (first != winners[:-1, 1:])
        mixed |= first != winners[1:, 1:]
        column, row = xs.searchsorted(self.points[:, 0]) - 1, ys.searchsorted(self.points[:, 1]) - 1
        inside = (column >= 0) & (column < len(xs) - 1) & (row >= 0) & (row < len(ys) - 1)
        column, row = column[inside], row[inside]
        # A tree's thin regions run along an axis, so the point's whole row and column are marked.
        corners = (winners[row + up, column + across] for up in (0, 1) for across in (0, 1))
        odd = np.any([corner != self.winners[inside] for corner in corners], axis=0)
        if self.lines == ROUGH:
            odd &= ~mixed[row, column]
        mixed[row[odd], :] = mixed[:, column[odd]] = True
        return np.asarray(mixed)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        height, width = len(ys), len(xs)
        stride = 2 ** max(0, math.floor(math.log2(min(height, width) / self.lines)))
        if stride > 1:
            xs, ys = extended(xs, stride), extended(ys, stride)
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
        return values[:height, :width]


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
