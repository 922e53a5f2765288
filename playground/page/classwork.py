"""The class's work on the projector's step: who has met its goal, and everyone's boundary."""

import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass

from wxb.core.learning.answers import ClassScores
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.models import fit
from wxb.core.models.by_hand import HandSet
from wxb.core.points import Changes
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..jobs import SLICE_SECONDS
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


def judged(step: Step, member: str, attempt: Attempt) -> Generator[None, None, Judged]:
    """Yields between fits, where it can be put off."""
    met = False
    with suppress(Refusal):
        start, shot = shots_of(step, attempt)
        for verdict in judging(step, start, shot) if step.challenge else ():
            met = bool(verdict.met)
            yield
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
        return Judged(attempt, scene, drawn, loss_by_hand(scene, ours, step.panels))
    return Judged(attempt)


class Judge:
    """Refits each student's work once, and keeps the results while the step stays.

    It takes a little of each request, since a job would wait behind those of the whole class.
    """

    def __init__(self) -> None:
        self.busy = False
        self._step: object = None
        self._known: dict[str, Judged] = {}
        self._under_way: Iterator[None] = iter(())

    def results(self, room: Room | None, step: Step | None) -> dict[str, Judged]:
        """By member. While a student's newest work is being fitted, their last result stands."""
        key = room and step and (room.code, step.key, step.revision)
        if key != self._step:
            self._step, self._known, self._under_way = key, {}, iter(())
        known, wanted = self._known, attempts(room, step) if room and step else {}
        new = (m for m in wanted if m not in known or known[m].attempt != wanted[m])
        self.busy, deadline = False, time.monotonic() + SLICE_SECONDS
        while step and not self.busy:
            for _ in self._under_way:
                if time.monotonic() > deadline:
                    self.busy = True
                    break
            else:
                if (member := next(new, None)) is None:
                    break
                self._under_way = self._judging(step, member, wanted[member])
        return {member: known[member] for member in wanted if member in known}

    def _judging(self, step: Step, member: str, attempt: Attempt) -> Iterator[None]:
        self._known[member] = yield from judged(step, member, attempt)
        yield
