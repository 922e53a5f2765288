"""Thumbnails of scenes. They need real fits, so they arrive a little after their dialog."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from wxb.core.arrays import Array, some_rows
from wxb.core.scene import Scene

from ...jobs import Scheduler, Slot
from ...wire.packing import POINT_ROW, highlighted, packed, point_rows, span
from ...wire.parts.dialogs import Cover
from ...wire.parts.panel import Shapes
from ..frame import Picture

MOST_POINTS = 250


def thinned(marked: Array) -> Array:
    rows = np.flatnonzero(marked)
    return rows[some_rows(len(rows), MOST_POINTS)]


def unfitted(scene: Scene) -> Cover:
    """Samples the changed points separately, so that a student's one point is always shown."""
    changed = highlighted(scene)
    shown = np.union1d(thinned(changed), thinned(~changed))
    return {
        "points": packed(point_rows(scene)[shown], POINT_ROW),
        "marks": list(scene.task.marks),
        "shapes": Shapes(window=span(scene.window)),
        "ghost": None,
    }


@lru_cache(maxsize=64)
def cover_of(scene: Scene, side: int = 0) -> Cover:
    picture = Picture.of(scene, side, contours=())
    return unfitted(scene) | {"shapes": picture.shapes, "ghost": picture.ghost}


class Covers:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._slot: Slot[dict[Scene, Cover]] = Slot(scheduler)
        self._known: dict[Scene, Cover] = {}

    def of(self, scenes: list[Scene]) -> dict[Scene, Cover]:
        """Starts making the scenes' covers, and returns those that are ready."""
        known = self._known

        def steps() -> Iterator[dict[Scene, Cover] | float]:
            found = {}
            for done, scene in enumerate(scenes, 1):
                found[scene] = known.get(scene) or cover_of(scene)
                yield done / len(scenes)
            yield found

        job = self._slot.want(set(scenes), steps)
        self.busy = not job.poll(0.02)
        self._known = job.result or known
        return self._known
