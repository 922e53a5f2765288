"""The search for the point that moves a model most. It runs as a job."""

from collections.abc import Iterator
from functools import partial

from wxb.core.influence import Probe, Worst, search_worst
from wxb.core.scene import Scene

from ..jobs import Scheduler, Slot
from ..state.workspace import Workspace
from ..wire.actions import FoundNothing, FoundWorst
from ..wire.parts.view import Search


def steps(scene: Scene, side: int, correct_only: bool) -> Iterator[Worst | float]:
    probe = Probe.of(scene.panels[side], scene.training, scene.window)
    if probe.fit.answer is None:
        return
    correct_only &= scene.task.has_classes
    labels = scene.fitted_classes[::-1] if scene.task.has_classes else scene.task.labels
    for share, worst in search_worst(probe, labels, correct_only):
        yield share
        if worst:
            yield worst


class WorstPoint:
    def __init__(self, scheduler: Scheduler) -> None:
        self._slot: Slot[Worst] = Slot(scheduler)

    def part(self, work: Workspace) -> Search | None:
        """The search's progress and, once it has ended, the action for the stage to send."""
        scene, side = work.scene, work.session.searching
        if side is None:
            self._slot.drop()
            return None
        correct_only = work.editor.view_settings.get("influence", {}).get("where") == "correct"
        job = self._slot.want(
            (scene, side, correct_only), partial(steps, scene, side, correct_only)
        )
        if not job.poll():
            return {"progress": round(job.progress, 2), "send": None}
        if job.result is None or job.trouble:
            return {"progress": 1, "send": FoundNothing(job.trouble or "no_worst")}
        return {"progress": 1, "send": FoundWorst(job.result.place, job.result.label)}
