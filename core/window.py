"""The part of the plane that is on screen."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .arrays import Array
from .points import MAX_COORDINATE
from .scaling import Scaling

MIN_REACH = 1e-100
UNEVEN = 10  # spreads that differ by more than this cannot share one scale on screen


@lru_cache(maxsize=32)
def ticks(count: int) -> Array:
    return np.linspace(-1, 1, count)


@dataclass(frozen=True)
class Window:
    """A centre, and the reach from it to each edge."""

    x: float = 0.0
    y: float = 0.0
    rx: float = 6.0
    ry: float = 6.0

    @property
    def centre(self) -> Array:
        return np.array([self.x, self.y])

    @property
    def reach(self) -> Array:
        return np.array([self.rx, self.ry])

    @property
    def equal_axes(self) -> bool:
        """Whether the axes look equal. Holding points out changes the sd by a few per cent."""
        return math.isclose(self.rx, self.ry, rel_tol=0.15)

    def standardized(self, scaling: Scaling) -> "Window":
        (mx, my), (sx, sy) = scaling.mean, scaling.sd
        return Window((self.x - mx) / sx, (self.y - my) / sy, self.rx / sx, self.ry / sy)

    def scaled(self, factor: float) -> "Window":
        return Window(self.x, self.y, self.rx * factor, self.ry * factor)

    def axes(self, count: int) -> tuple[Array, Array]:
        """Grid lines from edge to edge."""
        return self.x + self.rx * ticks(count), self.y + self.ry * ticks(count)

    def cells(self, count: int) -> tuple[Array, Array]:
        """The centres of count × count equal cells."""
        return self.scaled(1 - 1 / count).axes(count)

    def rounded(self, xy: Array) -> Array:
        """To about a thousandth of the window: finer than a pixel, and short in a link."""
        rounded = np.empty(xy.shape)
        for axis, reach in enumerate((self.rx, self.ry)):
            rounded[..., axis] = xy[..., axis].round(math.ceil(-math.log10(reach / 200)))
        return rounded + 0.0  # never -0.0


def places(xs: Array, ys: Array) -> Array:
    """Every crossing of the grid lines, row by row from the bottom."""
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def is_uneven(xy: Array) -> bool:
    spreads = xy.std(axis=0)
    return bool(spreads.min() > 0 and spreads.max() > UNEVEN * spreads.min())


def is_stage_sized(xy: Array) -> bool:
    """Whether the points have about the spread and centre that the default settings suit."""
    spreads = xy.std(axis=0)
    return bool(((spreads >= 0.5) & (spreads <= 3.5) & (np.abs(xy.mean(axis=0)) <= spreads)).all())


def window_around(xy: Array, scaling: Scaling) -> Window:
    """Equal axes in the model's units, unless that would squash the points into a line."""
    if len(xy) == 0:
        return Window()
    low, high = xy.min(axis=0), xy.max(axis=0)
    reach = 1.2 * (high - low) / 2 / scaling.sd
    if not is_uneven(scaling.to_model(xy)):
        reach[:] = reach.max() or 6.0
    return Window(
        *((low + high) / 2).tolist(), *(reach * scaling.sd).clip(MIN_REACH, MAX_COORDINATE).tolist()
    )
