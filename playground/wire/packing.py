"""Points and shapes in the compact forms in which they travel."""

from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import DTypeLike

from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer
from wxb.core.scene import Scene
from wxb.core.window import Window

from .actions import Span
from .parts.common import Region

OVERHANG = 1.04  # regions are traced past the window, so that their closing edges stay out of sight
UNITS = 8000  # shapes travel as int16, with this many units from the window's centre to its edge
MAX_ERROR = 10  # how far simplifying may move an outline, in units: about a third of a pixel
FEW_VERTICES = 40
DARKEST, NO_TURN, NO_FIT = 253, 254, 255  # an overlay's darkest shade, and two special codes
POINTS_PER_BLOCK = 64
POINT_ROW = np.dtype([("xy", "<f8", 2), ("id", "<u4"), ("flags", "u1")])


def packed(values: Array, dtype: DTypeLike) -> str:
    return b64encode(values.astype(dtype, copy=False).tobytes()).decode()


@lru_cache(maxsize=32)
def unit_axes(window: Window) -> tuple[Array, Array]:
    return window.centre, UNITS / window.reach


def in_units(x: Array, window: Window) -> Array:
    origin, scale = unit_axes(window)
    units: Array = np.rint((x - origin) * scale)
    return np.asarray(np.minimum(np.maximum(units, -32000), 32000))


def without_flat_vertices(ring: Array) -> Array:
    """Drops every other vertex, where that moves the outline by less than MAX_ERROR."""
    before, middle, after = ring[:-2:2], ring[1:-1:2], ring[2::2]
    chord = after - before
    deviates = np.abs(((middle - before) * chord.conj()).imag) > MAX_ERROR * np.abs(chord)
    keep = np.ones(len(ring), dtype=bool)
    keep[1:-1:2] = deviates | (np.abs(middle.real) > UNITS) | (np.abs(middle.imag) > UNITS)
    return ring[keep]


def without_edge_vertices(ring: Array) -> Array:
    """Drops the vertices inside horizontal and vertical runs, as along the window's edge."""
    steps = ring[1:] - ring[:-1]
    upright, level = steps.real == 0, steps.imag == 0
    upright, level = upright & ~level, level & ~upright  # a repeated vertex is neither
    keep = np.ones(len(ring), dtype=bool)
    keep[1:-1] = ~((upright[1:] & upright[:-1]) | (level[1:] & level[:-1]))
    return ring[keep]


def packed_region(region: list[Array], window: Window) -> Region:
    rings = []
    for ring in region:
        units = in_units(ring, window)
        if len(units) > FEW_VERTICES:  # as x + iy, which NumPy handles quicker than pairs
            vertices = np.ascontiguousarray(units).view(complex).ravel()
            units = without_edge_vertices(without_flat_vertices(vertices)).view(float)
        rings.append(packed(units, "<i2"))
    return rings


def regions(answer: Answer, window: Window, levels: Sequence[float] = (0,)) -> list[Region]:
    return [packed_region(r, window) for r in answer.regions(window.scaled(OVERHANG), levels)]


def span(window: Window) -> Span:
    return window.x, window.y, window.rx, window.ry


def point_rows(scene: Scene) -> Array:
    points = scene.points
    rows = np.empty(len(points), dtype=POINT_ROW)
    rows["xy"], rows["id"] = points.xy, points.ids
    rows["flags"] = points.held + 2 * highlighted(scene) + 4 * np.maximum(points.labels, 0)
    return rows


def highlighted(scene: Scene) -> Array:
    """The points that have changed since "before", if there is one."""
    return np.asarray(scene.changes.touched & (len(scene.before) > 0))


def point_blocks(scene: Scene) -> list[str]:
    """The points in blocks, so that a reply need carry only the blocks that changed."""
    rows, size = point_rows(scene), POINTS_PER_BLOCK
    return [packed(rows[at : at + size], POINT_ROW) for at in range(0, len(rows), size)]
