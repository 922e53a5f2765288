"""Decision functions f(x), and the regions of the plane that they mark out."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from contourpy import FillType, contour_generator

from ..arrays import Array
from ..window import Window, places

Region = list[Array]  # closed rings; a place is inside if an odd number of them surround it


def traced(xs: Array, ys: Array, heights: Array, levels: Sequence[float]) -> list[Region]:
    tracer = contour_generator(xs, ys, heights, fill_type=FillType.OuterOffset)
    found = [zip(*tracer.filled(level, np.inf), strict=True) for level in levels]
    return [
        [outline[a:b] for outline, starts in shapes for a, b in pairwise(starts.tolist())]
        for shapes in found
    ]


def corners(window: Window) -> Array:
    left, right = window.x - window.rx, window.x + window.rx
    bottom, top = window.y - window.ry, window.y + window.ry
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]])


class Decision:
    def __call__(self, x: Array) -> Array:
        raise NotImplementedError

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self(places(xs, ys)).reshape(len(ys), len(xs))

    def lowered(self, cut: float) -> "Decision":
        """f - cut"""
        return Lowered(self, cut)

    @property
    def tie_level(self) -> float:
        """Places with |f| under this belong to neither class."""
        return 0.0

    def resolution(self, window: Window) -> int:
        """How many grid lines trace the boundary to within a pixel."""
        return 160

    def grid_lines(self, window: Window) -> tuple[Array, Array]:
        return window.axes(self.resolution(window))

    def regions(self, window: Window, levels: Sequence[float]) -> list[Region]:
        """For each level, the part of the window in which f is above it."""
        xs, ys = self.grid_lines(window)
        return traced(xs, ys, self.on_grid(xs, ys), levels)


@dataclass(frozen=True, eq=False)
class Lowered(Decision):
    f: Decision
    cut: float

    def __call__(self, x: Array) -> Array:
        return self.f(x) - self.cut

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self.f.on_grid(xs, ys) - self.cut

    def resolution(self, window: Window) -> int:
        return self.f.resolution(window)


@dataclass(frozen=True, eq=False)
class Function(Decision):
    scores: Callable[[Array], Array]

    def __call__(self, x: Array) -> Array:
        return self.scores(x)


@dataclass(frozen=True, eq=False)
class Vote(Function):
    """The mean of `voters` labels. With an even number, f = 0 on whole regions."""

    voters: int

    @property
    def tie_level(self) -> float:
        return 0.0 if self.voters % 2 else 1 / self.voters


@dataclass(frozen=True, eq=False)
class Line(Decision):
    """f(x) = w·x + b"""

    w: Array
    b: float

    @classmethod
    def residual(cls, w: Array, b: float) -> "Line":
        """The residual of a regression line: f = target − (w x + b)."""
        return cls(np.array([-w[0], 1.0]), -b)

    def __call__(self, x: Array) -> Array:
        scores: Array = x @ self.w + self.b
        return scores

    def on_grid(self, xs: Array, ys: Array) -> Array:
        scores: Array = self.w[0] * xs + (self.w[1] * ys + self.b)[:, None]
        return scores

    def regions(self, window: Window, levels: Sequence[float]) -> list[Region]:
        outline = corners(window)
        return [self.clipped(outline, level) for level in levels]

    def clipped(self, outline: Array, level: float) -> Region:
        """The part of a convex outline in which f > level, by Sutherland–Hodgman clipping."""
        (w1, w2), ring = self.w.tolist(), []
        heights = [(x, y, w1 * x + w2 * y + self.b - level) for x, y in outline.tolist()]
        for (x, y, start), (next_x, next_y, end) in pairwise(heights):
            if start > 0:
                ring.append((x, y))
            if (start > 0) != (end > 0):
                share = start / (start - end)
                ring.append((x + share * (next_x - x), y + share * (next_y - y)))
        return [np.array([*ring, ring[0]])] if ring else []

    def lowered(self, cut: float) -> "Line":
        return Line(self.w, self.b - cut)

    def distance(self, x: Array) -> Array:
        """Signed: positive on the side to which w points."""
        return self(x) / math.hypot(*self.w.tolist())

    def foot(self, place: Array) -> Array:
        """The point of the line that is nearest to `place`."""
        foot: Array = place - self(place) * self.w / (self.w @ self.w)
        return foot


@dataclass(frozen=True, eq=False)
class Axis(Line):
    """A line that points are projected onto. f is the signed distance from it."""

    along: Line  # a point's coordinate on it

    @classmethod
    def through(cls, centre: Array, direction: Array) -> "Axis":
        normal = np.array([-direction[1], direction[0]])
        return cls(normal, -float(normal @ centre), Line(direction, -float(direction @ centre)))

    def reversed(self) -> "Axis":
        return Axis(-self.w, -self.b, Line(-self.along.w, -self.along.b))


@dataclass(frozen=True, eq=False)
class Graph(Decision):
    """A regression curve. f is the residual, target − prediction, so the curve is f = 0."""

    predict: Callable[[Array], Array]

    def __call__(self, x: Array) -> Array:
        return x[:, 1] - self.predict(x[:, 0])

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return ys[:, None] - self.predict(xs)

    def regions(self, window: Window, levels: Sequence[float]) -> list[Region]:
        xs, _ = window.axes(600)
        low, high = window.y - window.ry, window.y + window.ry
        lid = [[xs[-1], high], [xs[0], high]]
        curves = [(self.predict(xs) + level).clip(low, high) for level in levels]
        return [[np.vstack([np.column_stack([xs, curve]), lid])] for curve in curves]
