"""A table with more columns than a plot has axes. It stays with the user's own work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array
from .caching import cached
from .points import Changes, Columns, Points
from .refusal import Refusal

MAX_KEPT_CELLS = 300_000  # so that a browser has room to keep them
COMPONENTS = -1  # in place of a column's number
COMPONENT = re.compile(r"PC[12] \(\d+%\)")  # a heading, with its share of the variance
ERASED, UNLABELLED = 0, -2  # in place of a row's label


@dataclass(frozen=True, eq=False)
class Measurements(Columns):
    """The columns of numbers. A missing value is NaN."""

    COLUMNS = ("values",)

    values: Array
    headings: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class WideTable(Columns):
    """A row's number is the id of its point."""

    COLUMNS = ("labels",)

    labels: Array
    measurements: Measurements
    axes: tuple[int, int]  # the columns on show

    @classmethod
    def of(
        cls, columns: list[Array], headings: list[str], labels: Array, axes: tuple[int, int]
    ) -> "WideTable":
        """If there are too many cells, the columns on show and the first others are kept."""
        room = MAX_KEPT_CELLS // max(len(labels), 1)
        kept = sorted([*axes, *(at for at in range(len(columns)) if at not in axes)][:room])
        values = np.column_stack([columns[at] for at in kept]).astype(float)
        measurements = Measurements(values, tuple(headings[at] for at in kept))
        return cls(labels.astype(np.int8), measurements, (kept.index(axes[0]), kept.index(axes[1])))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def headings(self) -> tuple[str, ...]:
        return self.measurements.headings

    @cached
    def points(self) -> Points:
        """The rows that have a label, and a value in both columns on show."""
        xy = self.measurements.values[:, self.axes]
        ids = np.flatnonzero(
            ~np.isnan(xy).any(axis=1) & ~np.isin(self.labels, (ERASED, UNLABELLED))
        )
        return replace(Points.of(xy[ids], self.labels[ids]), ids=ids.astype(np.int64))

    @cached
    def missing(self) -> int:
        """How many rows are left out for a missing value."""
        return int(np.count_nonzero(self.labels != ERASED)) - len(self.points)

    def with_components(self, held_out: Sequence[int] = ()) -> "WideTable":
        """With the first two principal components of the standardized columns as its axes.

        They are two more columns, which replace any earlier two. A row that lacks a value has none.
        """
        own = [at for at, name in enumerate(self.headings) if not COMPONENT.fullmatch(name)]
        values = self.measurements.values[:, own]
        taken = (self.labels != ERASED) & ~np.isin(np.arange(len(self)), held_out)
        whole = values[taken & ~np.isnan(values).any(axis=1)]
        varies = np.ptp(whole, axis=0) > 0 if len(whole) > 2 else np.zeros(len(own), bool)
        if varies.sum() < 2:
            raise Refusal("no_components")
        mean, sd = whole[:, varies].mean(axis=0), whole[:, varies].std(axis=0)
        _, sizes, directions = np.linalg.svd((whole[:, varies] - mean) / sd, full_matrices=False)
        first = directions[:2].T
        first *= np.sign(first[np.abs(first).argmax(axis=0), [0, 1]])  # as in scikit-learn
        scores = ((values[:, varies] - mean) / sd @ first).round(6) + 0.0
        names = [f"PC{at + 1} ({sizes[at] ** 2 / (sizes @ sizes):.0%})" for at in (0, 1)]
        headings = (*(self.headings[at] for at in own), *names)
        measurements = Measurements(np.column_stack([values, scores]), headings)
        return WideTable(self.labels, measurements, (len(own), len(own) + 1))

    def edited(self, old: Points, new: Points) -> "WideTable":
        """With the rows erased and relabelled as between these two sets of points."""
        changes, labels = Changes.between(old, new), self.labels.copy()
        flipped = changes.flipped & (new.ids < len(self))
        labels[new.ids[flipped]] = new.labels[flipped]
        labels[changes.removed[changes.removed < len(self)]] = ERASED
        return replace(self, labels=labels)
