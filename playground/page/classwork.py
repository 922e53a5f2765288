"""The class's work on the projector's step: who has met its goal, and everyone's boundary."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from wxb.core.learning.answers import ClassScores
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.models import fit
from wxb.core.models.by_hand import HandSet
from wxb.core.points import Changes
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..jobs import Scheduler, Slot
from ..state.room.attempts import Attempt, attempts, shots_of
from ..state.room.rooms import Room
from ..state.teaching.deck import Step
from ..state.teaching.judging import judging
from ..wire import drawing
from ..wire.actions import ShowWork
from ..wire.packing import regions
from ..wire.parts.common import Region
from ..wire.parts.room import StudentWork

MOST_POINTS = 20  # that are drawn of one student's


@dataclass(frozen=True)
class Judged:
    attempt: Attempt
    scene: Scene | None = None  # None if the step's controls could not have made it
    drawn: StudentWork | None = None
    loss: float | None = None  # of a line by hand


def boundary(scene: Scene, side: int, start: Scene) -> Region:
    answer = fit(scene.panels[side], scene.training).answer
    if isinstance(answer, ClassScores):
        return [ring for each in drawing.cells(answer, start.window) for ring in each["region"]]
    return regions(answer, start.window)[0] if answer else []


def loss_by_hand(scene: Scene, start: Scene, panels: int) -> float | None:
    """On the step's own points and with its own loss, so that all lines are measured alike."""
    for theirs, ours in zip(scene.panels[:panels], start.panels, strict=False):
        if theirs.name == ours.name and not ours.model.learns:
            line = fit(theirs.changed({"loss": ours.settings["loss"]}), start.training)
            if line.get(HandSet) and (terms := line.get(ObjectiveTerms)):
                return terms.total
    return None


def judged(step: Step, member: str, attempt: Attempt) -> Iterator[Judged | None]:
    """Yields None between fits, so that other jobs can run."""
    met = False
    with suppress(Refusal):
        start, shot = shots_of(step, attempt)
        for verdict in judging(step, start, shot) if step.challenge else ():
            met = bool(verdict.met)
            yield None
        ours, scene = start.scene, shot.scene
        same_data = scene.source == ours.source
        touched = scene.points.xy[Changes.between(ours.points, scene.points).touched & same_data]
        drawn: StudentWork = {
            "points": drawing.places_of(touched[:MOST_POINTS]),
            "boundaries": [
                boundary(scene, side, step.start(True).scene) for side in range(step.panels)
            ],
            "met": met,
            "send": ShowWork(member),
        }
        yield Judged(attempt, scene, drawn, loss_by_hand(scene, ours, step.panels))
        return
    yield Judged(attempt)


class Judge:
    """Refits each student's work once, in a job, and keeps the results while the step stays."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._slot: Slot[bool] = Slot(scheduler)
        self._step: object = None
        self._known: dict[str, Judged] = {}

    def results(self, room: Room | None, step: Step | None) -> dict[str, Judged]:
        """By member. While a student's newest work is being fitted, their last result stands."""
        key = room and step and (room.code, step.key, step.revision)
        if key != self._step:
            self._step, self._known = key, {}
            self._slot.drop()
        known, wanted = self._known, attempts(room, step) if room and step else {}
        new = {m: a for m, a in wanted.items() if m not in known or known[m].attempt != a}

        def steps() -> Iterator[bool | float]:
            assert step
            for done, (member, attempt) in enumerate(new.items()):
                for result in judged(step, member, attempt):
                    if result:
                        known[member] = result
                    yield done / len(new)

        # A job that is under way is left to finish, and the next one takes what came meanwhile.
        running = self._slot.job and not self._slot.job.poll()
        if new and not running:
            self._slot.want(object(), steps).poll()
        self.busy = bool(new)
        return {member: known[member] for member in wanted if member in known}
