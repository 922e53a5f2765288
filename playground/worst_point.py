"""The search for the point that moves a model most. It runs as a job, and then adds the point."""

from collections.abc import Iterator
from functools import partial

from core import edits
from core.influence import Probe, Worst, search_worst
from core.points import MAX_POINTS
from core.refusal import Refusal
from core.scene import Scene

from .desk import Desk
from .workers import Slot


def steps(scene: Scene, side: int, correct_only: bool) -> Iterator[Worst | float]:
    probe = Probe.of(scene.panels[side], scene.training, scene.model_window)
    if probe.fit.answer is None:
        return
    classes = scene.task == "classification"
    for share, worst in search_worst(probe, (1, -1) if classes else (1,), correct_only and classes):
        yield share
        if worst:
            yield worst


class WorstPoint:
    def __init__(self) -> None:
        self._slot: Slot[Worst] = Slot()

    def advance(self, desk: Desk) -> float | None:
        """The share of the search that is done, while there is one."""
        if desk.worst is None or desk.worst[0] != desk.scene:
            desk.worst = None
            self._slot.drop()
            return None
        scene, side = desk.worst
        correct_only = desk.bench.view_settings.get("influence", {}).get("where") == "correct"
        job = self._slot.want((desk.worst, correct_only), partial(steps, scene, side, correct_only))
        if not job.poll():
            return round(job.progress, 2)
        desk.worst = None
        if job.result is None or job.trouble:
            desk.flash["notice"] = desk.words(f"view.{job.trouble or 'no_worst'}")
        elif len(scene.points) == MAX_POINTS:
            desk.refuse(Refusal("too_many_points", limit=MAX_POINTS))
        else:  # pinned first, so that the readouts show what this one point does
            place = scene.scaling.to_data(job.result.place)
            desk.bench.history.record(edits.add(edits.pin(scene), place, job.result.label))
        return None
