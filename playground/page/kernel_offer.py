"""The button that tries a kernel, when both panels' linear models fit badly."""

from collections.abc import Iterator

from wxb.core.analysis import remedies
from wxb.core.analysis.outcome import Outcome

from ..jobs import Scheduler, Slot
from ..state.workspace import Workspace
from ..wire.actions import NewSettings, TuneBoth
from ..wire.controls import button
from ..wire.parts.common import Control


class KernelOffer:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._slot: Slot[NewSettings] = Slot(scheduler)
        self._changes: NewSettings | None = None  # kept through a drag, so that it does not flicker

    def part(self, work: Workspace, outcomes: list[Outcome] | None, settled: bool) -> list[Control]:
        self.busy, scene = False, work.scene
        if work.step or (outcomes and not remedies.lines_fail(scene, [o.fit for o in outcomes])):
            self._slot.drop()
            self._changes = None
        elif outcomes and settled:

            def steps() -> Iterator[NewSettings | float]:
                return (changes or 0.5 for changes in remedies.kernel_search(scene))

            job = self._slot.want((scene.panels, scene.training), steps)
            self.busy = not job.poll()
            self._changes = self._changes if self.busy else job.result
        if self._changes is None:
            return []
        return [button("try-kernel", work.words("advice.kernel"), TuneBoth(self._changes))]
