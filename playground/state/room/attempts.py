"""What each member of a room has made of the step on the projector."""

from dataclasses import replace

from wxb.core.refusal import Refusal

from ..teaching import progress
from ..teaching.deck import Step
from ..teaching.entries import Shot
from ..teaching.fairness import fair
from ..teaching.hand_in import HandIn, StepWork
from .rooms import Room

Attempt = tuple[StepWork | None, str]  # the work, and the seed of their own sample


def attempt_in(hand_in: HandIn, step: Step) -> Attempt | None:
    """None if their scene is still the teacher's."""
    own = (each for each in hand_in.steps if (each.step, each.revision) == (step.id, step.revision))
    work = max((each for each in own if each.shot), key=lambda each: each.time, default=None)
    sample = progress.sample_for(step, hand_in.number)
    return (work, sample) if work or sample else None


def attempts(room: Room, step: Step) -> dict[str, Attempt]:
    found = {member: attempt_in(each, step) for member, each in room.hand_ins().items()}
    return {member: attempt for member, attempt in found.items() if attempt}


def shots_of(step: Step, attempt: Attempt) -> tuple[Shot, Shot]:
    """Their start, and their work. It has the step's own names, since a student could type any."""
    work, sample = attempt
    start = progress.start_of(step, True, sample)
    shot = fair(start, (work and work.read_shot()) or start, step.show)
    return start, shot.changed(scene=replace(shot.scene, names=start.scene.names))


def shot_of(room: Room, step: Step, member: str) -> Shot:
    if (attempt := attempts(room, step).get(member)) is None:
        raise Refusal("room_no_work")
    return shots_of(step, attempt)[1]
