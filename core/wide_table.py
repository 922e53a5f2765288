"""A table with more columns than a plot has axes. It stays with the user's own work."""

from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array
from .caching import cached
from .points import Changes, Columns, Points

MAX_KEPT_CELLS = 300_000  # so that a browser has room to keep them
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

    def edited(self, old: Points, new: Points) -> "WideTable":
        """With the rows erased and relabelled as between these two sets of points."""
        changes, labels = Changes.between(old, new), self.labels.copy()
        flipped = changes.flipped & (new.ids < len(self))
        labels[new.ids[flipped]] = new.labels[flipped]
        labels[changes.removed[changes.removed < len(self)]] = ERASED
        return replace(self, labels=labels)
