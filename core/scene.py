"""A scene is everything that decides the picture."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from .arrays import Array
from .caching import cached
from .models import ModelSpec
from .params import Spec
from .points import CLASSES, Changes, Points, Sample, padded_to_two
from .scaling import UNSCALED, Scaling
from .tasks import Task
from .wide_table import WideTable
from .window import Window

MAX_NAME = 200


@dataclass(frozen=True)
class Names:
    """Axis and class names from the user's file. The page uses its own for an empty one."""

    x: str = ""
    y: str = ""
    negative: str = ""
    positive: str = ""
    third: str = ""
    fourth: str = ""

    def of_class(self, label: int) -> str:
        return str(getattr(self, CLASSES[label]))

    @property
    def classes(self) -> tuple[str, ...]:
        names = (self.negative, self.positive, self.third, self.fourth)
        return names if any(names) else ()


@dataclass(frozen=True)
class Spot:
    """Where a perturbation acts, the class that it adds, and its spread along each axis."""

    x: float
    y: float
    label: int = 1
    sx: float = 0.25
    sy: float = 0.25

    @property
    def xy(self) -> Array:
        return np.array([self.x, self.y])

    @property
    def spread(self) -> Array:
        return np.array([self.sx, self.sy])

    def rounded(self, xy: Array) -> Array:
        """Rounds as the window did in which the spot was placed, whose reach was 24 spreads."""
        return Window(self.x, self.y, 24 * self.sx, 24 * self.sy).rounded(xy)


@dataclass(frozen=True)
class Perturbation:
    """The chosen perturbation. Its spot is found when it is first used."""

    name: str
    strength: float = 0.0
    spot: Spot | None = None
    chosen: bool = False  # the spot was placed automatically, and has not been dragged


class PointEdit(NamedTuple):
    """What was done by hand to one point."""

    point: int  # a generated point's id; -1, -2, … for the points that follow those
    dx: float = 0.0
    dy: float = 0.0
    label: int = 0  # the new label, or 0 if it was not flipped
    erased: bool = False


@dataclass(frozen=True)
class HiddenEdits:
    """Edits of points that a slider has taken away. They apply again when the points return."""

    pinned: tuple[PointEdit, ...] = ()  # of `before`
    since: tuple[PointEdit, ...] = ()


@dataclass(frozen=True)
class Scene:
    task: Task
    points: Points
    before: Points
    panels: tuple[ModelSpec, ModelSpec]
    perturbation: Perturbation
    source: Spec | None = None  # the dataset that the points started from
    held_share: float = 0.0
    unedited: Points | None = None  # `before`, perturbed; None until there is an edit by hand
    hidden: HiddenEdits = field(default_factory=HiddenEdits)
    followed: int | None = None  # the id of the point last added or moved
    finite_C: tuple[float | None, float | None] = (None, None)  # each panel's C before C = ∞
    cluster: range = range(0)  # ids of added points that are dragged as one
    private: bool = False  # from a file or the clipboard, and not yet shared
    window: Window = field(default_factory=Window)
    scaling: Scaling = UNSCALED  # fixed in a drag, or one point would move all the others
    names: Names = field(default_factory=Names)
    # The side whose panel the user closed. The open panel is then the first of `panels`.
    closed: Literal[0, 1] | None = None
    table: WideTable | None = None  # that the points came from; never in a link or a file

    @property
    def open_panels(self) -> tuple[ModelSpec, ...]:
        return self.panels if self.closed is None else self.panels[:1]

    @property
    def edited(self) -> bool:
        """Whether the points were edited by hand since `before`."""
        return self.unedited is not None

    @property
    def seed(self) -> int:
        return int(self.source.settings.get("seed", 0)) if self.source else 0

    @cached
    def classes(self) -> tuple[int, ...]:
        """The points' classes in order, padded to two so that Flip has one to go to."""
        return padded_to_two(self.points.classes, self.before.classes)

    @cached
    def known_classes(self) -> tuple[int, ...]:
        """The classes that the tools offer: the first two, and any that has or had a point."""
        known = {-1, 1, *self.before.classes, *self.points.classes}
        return tuple(sorted(known & set(self.task.labels)))

    @cached
    def fitted_classes(self) -> tuple[int, ...]:
        """The classes that the models see. A class can have all its points held out."""
        return padded_to_two(self.training.classes, self.classes)

    @property
    def positive(self) -> int:
        """The class that a weight favours, and that is y = +1 if there are two."""
        return self.fitted_classes[1]

    @property
    def has_many(self) -> bool:
        return len(self.fitted_classes) > 2

    @property
    def is_binary(self) -> bool:
        return self.task.has_classes and not self.has_many

    @property
    def standardized(self) -> bool:
        return self.scaling != UNSCALED

    @cached
    def model_window(self) -> Window:
        return self.window.standardized(self.scaling)

    @cached
    def changes(self) -> Changes:
        return Changes.between(self.before, self.points)

    @cached
    def training(self) -> Sample:
        return sample_of(
            self.points, ~self.points.held, self.scaling, self.task, self.names.classes
        )

    @cached
    def training_before(self) -> Sample:
        return cached_sample(self.before, self.scaling, self.task, self.names.classes)

    @cached
    def held_out(self) -> Sample | None:
        held = self.points.held
        return sample_of(self.points, held, self.scaling, self.task) if held.any() else None

    @cached
    def touched(self) -> Sample:
        """The fitted points that were added, moved or flipped since "before"."""
        return self.sample(self.changes.touched)

    def sample(self, rows: Array) -> Sample:
        """The fitted points among the marked rows."""
        return sample_of(self.points, rows & ~self.points.held, self.scaling, self.task)


def sample_of(
    points: Points, rows: Array, scaling: Scaling, task: Task, names: tuple[str, ...] = ()
) -> Sample:
    labels = points.labels[rows].astype(float)
    xy = points.xy.compress(rows, axis=0)
    return Sample(xy, labels if task.has_classes else np.zeros(len(xy)), scaling, names)


@lru_cache(maxsize=32)
def cached_sample(points: Points, scaling: Scaling, task: Task, names: tuple[str, ...]) -> Sample:
    """Cached for `before`, which stays the same all through a drag."""
    return sample_of(points, ~points.held, scaling, task, names)
