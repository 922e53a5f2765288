"""Points as the user sees them, and as a model sees them."""

from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .caching import cached
from .refusal import Refusal

MAX_POINTS = 20_000
MAX_COORDINATE = 1e15
# The labels of the classes in their order, with the names by which the rest of the code knows them.
CLASSES = {-1: "negative", 1: "positive", 2: "third", 3: "fourth"}
LABELS = {name: label for label, name in CLASSES.items()}


@dataclass(frozen=True, eq=False)
class Columns:
    """Read-only arrays of one length that compare and hash by content, to serve as cache keys."""

    def __post_init__(self) -> None:
        for column in self._columns():
            column.setflags(write=False)

    def _columns(self) -> list[Array]:
        return [getattr(self, name) for name in self.__dataclass_fields__]

    @cached
    def _digest(self) -> bytes:
        return blake2b(b"".join(column.tobytes() for column in self._columns())).digest()

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Columns) and self._digest == other._digest)

    def take(self, rows: Array) -> Self:
        return type(self)(*(column[rows] for column in self._columns()))

    def joined(self, other: Self) -> Self:
        pairs = zip(self._columns(), other._columns(), strict=True)
        return type(self)(*(np.concatenate(pair) for pair in pairs))


@dataclass(frozen=True, eq=False)
class Sample(Columns):
    """What a model is fitted to. In regression every y is +1, and x[:, 1] is the target."""

    x: Array
    y: Array

    def __len__(self) -> int:
        return len(self.y)

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike = 1) -> Self:
        """Points in n rows of 2, and a label for each or one for all. Regression needs no labels.

        Of two labels, the one that sorts last is the positive class, as in scikit-learn. Up to four
        become -1, +1, 2 and 3, in their order.
        """
        places = cls._places(x)
        return cls(places, cls._signs(y, len(places)))

    @cached
    def classes(self) -> tuple[int, ...]:
        return tuple(label for label in CLASSES if np.count_nonzero(self.y == label))

    @cached
    def centre(self) -> Array:
        return column_means(self.x)

    @cached
    def centred(self) -> Array:
        return np.asarray(self.x - self.centre)

    @cached
    def variances(self) -> list[float]:
        return list(column_means(self.centred**2).tolist())

    @property
    def is_binary(self) -> bool:
        """Whether it has only the labels -1 and +1."""
        return max(self.classes, default=1) <= 1

    @staticmethod
    def _places(x: ArrayLike) -> Array:
        try:
            if np.iscomplexobj(x):
                raise TypeError
            places = np.array(x, dtype=float, order="C")
        except (TypeError, ValueError):
            raise ValueError("The points must be real numbers, two in each row.") from None
        if places.shape in ((0,), (2,)):  # no point, or just one
            places = places.reshape(-1, 2)
        if places.shape[1:] != (2,):
            raise ValueError(
                f"The points must have shape (n, 2), not {places.shape}. "
                "For regression, pass the columns x and height, and no labels."
            )
        if not (finite := np.isfinite(places).all(axis=1)).all():
            raise ValueError(f"Row {finite.argmin()} of the points holds NaN or infinity.")
        return places

    @staticmethod
    def _signs(y: ArrayLike, count: int) -> Array:
        labels = np.array(y, dtype=object)  # or a NaN among strings would become "nan"
        if labels.ndim == 0:
            labels = labels.repeat(count)
        if labels.shape[1:] not in ((), (1,)):
            raise ValueError(f"The labels must be one column, not of shape {labels.shape}.")
        if len(labels) != count:
            raise ValueError(f"Each point needs one label: got {len(labels)} for {count}.")
        values = labels.ravel().tolist()
        for row, label in enumerate(values):
            if label is None or (isinstance(label, float | np.floating) and not np.isfinite(label)):
                raise ValueError(f"The label in row {row} is {label}, which names no class.")
        try:
            classes = sorted(set(values))
        except TypeError:
            raise ValueError("The labels must be all numbers or all text, none missing.") from None
        if len(classes) > len(CLASSES):
            raise ValueError(
                f"There are {len(classes)} different labels, and a classifier takes four at most. "
                "For regression, pass the columns x and height, and no labels."
            )
        if classes in ([-1], [0]):  # a lone label has no other to sort against
            return -np.ones(count)
        ours = dict(zip(classes, CLASSES if len(classes) > 1 else [1], strict=False))
        return np.array([float(ours[label]) for label in values])


@dataclass(frozen=True, eq=False)
class Points(Columns):
    """Rows in order of their ids. A label is one of CLASSES; a held-out point is never fitted."""

    ids: Array
    xy: Array
    labels: Array
    held: Array

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def of(cls, xy: ArrayLike = (), labels: ArrayLike = 1, first_id: int = 0) -> Self:
        places = checked(xy)
        count = len(places)
        signs = np.broadcast_to(labels, count).astype(np.int8)
        ids = np.arange(first_id, first_id + count, dtype=np.int64)
        return cls(ids, places, signs, np.zeros(count, dtype=bool))

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.ids) > MAX_POINTS:
            raise Refusal("too_many_points", limit=MAX_POINTS)

    @property
    def next_id(self) -> int:
        return int(self.ids[-1]) + 1 if len(self) else 0

    def among(self, ids: ArrayLike) -> Array:
        """Marks the rows that have one of these ids."""
        if ids is self.ids:  # as all through a drag
            return np.ones(len(self), dtype=bool)
        rows, marks = self.ids.searchsorted(ids), np.zeros(len(self), dtype=bool)
        marks[rows[rows < self.ids.searchsorted(ids, "right")]] = True
        return marks

    def with_added(self, xy: ArrayLike, labels: ArrayLike, first_id: int = 0) -> Self:
        return self.joined(self.of(xy, labels, max(first_id, self.next_id)))

    @cached
    def classes(self) -> tuple[int, ...]:
        """The first two, and any other that has a point."""
        return tuple(k for k in CLASSES if k <= 1 or np.count_nonzero(self.labels == k))

    def with_flipped(self, ids: ArrayLike, classes: tuple[int, ...] = ()) -> Self:
        """Each of these goes to the next class, and the last to the first."""
        cycle = np.array(classes or self.classes, dtype=np.int8)
        following = np.roll(cycle, -1)[cycle.searchsorted(self.labels)]
        return replace(self, labels=np.where(self.among(ids), following, self.labels))

    def with_held(self, ids: ArrayLike) -> Self:
        return replace(self, held=self.among(ids))

    def without(self, ids: ArrayLike) -> Self:
        return self.take(~self.among(ids))


def column_means(x: Array) -> Array:
    """Several times quicker than `mean`, on rows of two."""
    return np.asarray(np.ones(len(x)) @ x / len(x))


def checked(xy: ArrayLike) -> Array:
    places = np.array(xy, dtype=float).reshape(-1, 2) + 0.0  # -0.0 would hash apart from 0.0
    if not (np.abs(places) <= MAX_COORDINATE).all():
        raise Refusal("coordinate", limit=f"{MAX_COORDINATE:g}")
    return np.asarray(places)


@dataclass(frozen=True)
class Changes:
    """Masks over the rows of `after`, the ids that are gone, and a mask over `before`."""

    added: Array
    moved: Array
    flipped: Array
    removed: Array
    altered: Array  # moved or flipped

    @classmethod
    def between(cls, before: Points, after: Points) -> Self:
        old, kept = after.among(before.ids), before.among(after.ids)
        moved, flipped = np.zeros((2, len(after)), dtype=bool)
        differs = after.xy.compress(old, axis=0) != before.xy.compress(kept, axis=0)
        moved[old] = differs[:, 0] | differs[:, 1]
        flipped[old] = after.labels[old] != before.labels[kept]
        altered = np.zeros(len(before), dtype=bool)
        altered[kept] = (moved | flipped)[old]
        return cls(~old, moved, flipped, before.ids[~kept], altered)

    @cached
    def touched(self) -> Array:
        touched: Array = self.added | self.moved | self.flipped
        return touched

    @cached
    def counts(self) -> dict[str, int]:
        masks = {"added": self.added, "moved": self.moved, "flipped": self.flipped}
        counts = {kind: int(np.count_nonzero(mask)) for kind, mask in masks.items()}
        return counts | {"removed": len(self.removed)}
