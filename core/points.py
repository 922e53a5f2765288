"""Points as the user sees them, and as a model sees them."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .caching import cached
from .refusal import Refusal
from .scaling import UNSCALED, Scaling

MAX_POINTS = 20_000
MAX_COORDINATE = 1e15
# The four classes in their order, each with the key of its name and colour. A label only says
# which class a point is in. Whether that class is y = −1 or +1 to a model is decided by `Sample`.
CLASSES = {-1: "negative", 1: "positive", 2: "third", 3: "fourth"}
LABELS = {name: label for label, name in CLASSES.items()}


@dataclass(frozen=True, eq=False)
class Columns:
    """Read-only arrays of one length that compare and hash by content, to serve as cache keys."""

    COLUMNS: ClassVar[tuple[str, ...]]

    def __post_init__(self) -> None:
        for column in self._columns().values():
            column.setflags(write=False)

    def _columns(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in self.COLUMNS}

    @cached
    def _digest(self) -> Hashable:
        content = b"".join(column.tobytes() for column in self._columns().values())
        others = (name for name in self.__dataclass_fields__ if name not in self.COLUMNS)
        return blake2b(content).digest(), *(getattr(self, name) for name in others)

    def __hash__(self) -> int:
        return hash(self._digest)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Columns) and self._digest == other._digest)

    def take(self, rows: Array) -> Self:
        return replace(self, **{name: column[rows] for name, column in self._columns().items()})

    def joined(self, other: Self) -> Self:
        ours, theirs = self._columns(), other._columns()
        return replace(self, **{name: np.concatenate([ours[name], theirs[name]]) for name in ours})


def classes_among(labels: Array) -> tuple[int, ...]:
    return tuple(label for label in CLASSES if np.count_nonzero(labels == label))


def numbered_by_first_row(labels: Array) -> Array:
    """Numbers the classes in the order of their first rows, which relabelling does not change."""
    _, first, classes = np.unique(labels, return_index=True, return_inverse=True)
    return np.asarray(first.argsort().argsort()[classes])


@dataclass(frozen=True, eq=False)
class Sample(Columns):
    """Points to fit: `xy` and `labels` as the user has them, and `x` and `y` as a model does.

    In regression the second column is the target. There, and in clustering, every label is 0.
    """

    COLUMNS = ("xy", "labels")

    xy: Array
    labels: Array
    scaling: Scaling = UNSCALED
    class_names: tuple[str, ...] = ()  # from the user's data, for their own estimator

    def __len__(self) -> int:
        return len(self.labels)

    @classmethod
    def of(cls, x: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Points in n rows of 2, and a label for each or one for all. Regression needs no labels.

        Of two labels, the one that sorts last is the positive class, as in scikit-learn. Up to four
        become -1, +1, 2 and 3, in their order.
        """
        places = cls._places(x)
        return cls(places, np.zeros(len(places)) if y is None else cls._labels(y, len(places)))

    @cached
    def x(self) -> Array:
        return self.scaling.to_model(self.xy)

    @cached
    def y(self) -> Array:
        """−1 for the earlier of two classes and +1 for the later; otherwise the labels."""
        if not self.is_binary:
            return self.labels
        return np.where(self.labels == self.classes[1], 1.0, -1.0)

    @cached
    def classes(self) -> tuple[int, ...]:
        return classes_among(self.labels)

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    def costs(self, weight: float) -> Array:
        """Each point's factor on its loss: `weight` for the second class, and 1 for others."""
        return np.where(self.labels == self.classes[1], float(weight), 1.0)

    def without_labels(self) -> Self:
        return replace(self, labels=np.zeros(len(self))) if self.classes else self

    def restandardized(self) -> Self:
        """Standardized by its own mean and sd, if it is standardized at all."""
        return self if self.scaling == UNSCALED else replace(self, scaling=Scaling.of(self.xy))

    @cached
    def ranks(self) -> Array:
        """Each point's place in the order of each column."""
        return np.asarray(self.x.argsort(axis=0).argsort(axis=0))

    @cached
    def centre(self) -> Array:
        return column_means(self.x)

    @cached
    def centred(self) -> Array:
        return np.asarray(self.x - self.centre)

    @cached
    def variances(self) -> list[float]:
        return list(column_means(self.centred**2).tolist())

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
    def _labels(y: ArrayLike, count: int) -> Array:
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

    COLUMNS = ("ids", "xy", "labels", "held")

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
        classes = np.broadcast_to(labels, count).astype(np.int8)
        ids = np.arange(first_id, first_id + count, dtype=np.int64)
        return cls(ids, places, classes, np.zeros(count, dtype=bool))

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.ids) > MAX_POINTS:
            raise Refusal("too_many_points", limit=MAX_POINTS)

    @property
    def next_id(self) -> int:
        return int(self.ids[-1]) + 1 if len(self) else 0

    def among(self, ids: ArrayLike) -> Array:
        """A mask of the rows that have one of these ids."""
        if ids is self.ids:  # a shortcut for drags, which keep the ids
            return np.ones(len(self), dtype=bool)
        rows, marks = self.ids.searchsorted(ids), np.zeros(len(self), dtype=bool)
        marks[rows[rows < self.ids.searchsorted(ids, "right")]] = True
        return marks

    def with_added(self, xy: ArrayLike, labels: ArrayLike, first_id: int = 0) -> Self:
        return self.joined(self.of(xy, labels, max(first_id, self.next_id)))

    @cached
    def classes(self) -> tuple[int, ...]:
        return classes_among(self.labels)

    def with_flipped(self, ids: ArrayLike, classes: tuple[int, ...]) -> Self:
        """Moves each of these points to the next class, wrapping round from the last."""
        cycle = np.array(classes, dtype=np.int8)
        following = np.roll(cycle, -1)[cycle.searchsorted(self.labels)]
        return replace(self, labels=np.where(self.among(ids), following, self.labels))

    def with_held(self, ids: ArrayLike) -> Self:
        return replace(self, held=self.among(ids))

    def without(self, ids: ArrayLike) -> Self:
        return self.take(~self.among(ids))


def padded_to_two(present: tuple[int, ...], earlier: tuple[int, ...] = ()) -> tuple[int, ...]:
    """Pads the classes to two, first from `earlier` and then from CLASSES."""
    choices = list(dict.fromkeys([*present, *earlier, *CLASSES]))
    return tuple(sorted(choices[: max(2, len(present))]))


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
        return self.added | self.moved | self.flipped

    @cached
    def counts(self) -> dict[str, int]:
        masks = {"added": self.added, "moved": self.moved, "flipped": self.flipped}
        counts = {kind: int(np.count_nonzero(mask)) for kind, mask in masks.items()}
        return counts | {"removed": len(self.removed)}
