"""Moving through the course, or through a deck."""

import json
import time
from copy import deepcopy

from wxb.core.refusal import Refusal

from ...wire.actions import (
    AnswerQuestion,
    Demonstrate,
    Guess,
    LeaveLesson,
    OpenStep,
    Present,
    Restart,
    Resume,
    TurnPage,
)
from .. import course
from ..performing import handles
from ..room import teacher
from ..teaching import library, progress
from ..teaching.deck import NO_GUESS
from ..teaching.entries import MAX_TEXT
from ..teaching.progress import open_step, reset, reveal
from ..workspace import Workspace


def lesson_after(work: Workspace, by: int) -> str | None:
    """The built-in lesson `by` places from this one. None at either end, or in other decks."""
    names = list(course.lesson_files())
    at = names.index(work.deck.name) + by if work.deck and work.deck.name in names else -1
    return names[at] if 0 <= at < len(names) else None


@handles(OpenStep)
def lesson(work: Workspace, action: OpenStep) -> None:
    """Prefers the deck on the screen, which may be an older revision than the stored one."""
    same = work.deck if work.step and work.step.lesson == action.value else None
    deck = same or library.find(work, action.value)
    open_step(work, deck, deck.step(action.step))


@handles(Resume)
def resume(work: Workspace, _: Resume) -> None:
    if work.deck and work.last_step:
        return open_step(work, work.deck, work.last_step)
    name, step, *_rest = json.loads(work.records.summary(progress.PLACE) or '["", 1]')
    deck = library.find(work, name)
    return open_step(work, deck, deck.with_id(step) or deck.step(1))


@handles(TurnPage)
def page(work: Workspace, action: TurnPage) -> None:
    """Goes to the next or previous step. From the playground, returns to the last step.

    A prediction is revealed on the way, and in a room its tally is shown before that.
    """
    deck, step = work.deck, work.last_step
    if not (deck and step):
        return
    if work.step is None:
        open_step(work, deck, step)
    elif action.by > 0 and work.asking and not step.is_withheld:
        room = teacher.room_of(work)
        if room and room.deck.name == deck.name and step.key not in room.position.tallied:
            teacher.move(work, room, room.position.marking("tallied", step, True))
        else:
            reveal(work)
    elif 1 <= step.number + action.by <= len(deck.steps):
        open_step(work, deck, deck.steps[step.number + action.by - 1])
    elif name := lesson_after(work, action.by):
        deck = course.lesson(name)
        open_step(work, deck, deck.steps[0 if action.by > 0 else -1])


@handles(Restart)
def restart(work: Workspace, _: Restart) -> None:
    if work.step:
        reset(work, None)


@handles(Guess)
def guess(work: Workspace, action: Guess) -> None:
    """Records the guess, and resets to the reveal's scene so that the explanation is true."""
    if work.step and work.step.is_withheld:
        raise Refusal("withheld")
    if work.step and (predict := work.step.predict):
        known = 0 <= action.value < len(predict.options)
        reveal(work, predict.options[action.value].id if known else NO_GUESS)


@handles(AnswerQuestion)
def answer(work: Workspace, action: AnswerQuestion) -> None:
    if len(action.value) > MAX_TEXT:
        raise Refusal("text_length", limit=MAX_TEXT)
    slot = action.slot or work.slot
    if slot in work.editors:
        work.editors[slot].answer = action.value
    if progress.WORK + slot in work.records:
        work.records.put(progress.ANSWER + slot, action.value, str(time.time()))


@handles(Present)
def present(work: Workspace, action: Present) -> None:
    if work.deck:
        progress.load(work.records, work.deck.name)
    work.presenting = action.value
    if work.deck and work.step:
        work.editors.pop(progress.SLIDE + progress.slot_of(work.step), None)
        leaves = work.undo_leaves_lesson
        open_step(work, work.deck, work.step)
        work.undo_leaves_lesson = leaves
    for slot in [s for s in work.editors if s.startswith(progress.SLIDE) and s != work.slot]:
        del work.editors[slot]


@handles(Demonstrate)
def demonstrate(work: Workspace, action: Demonstrate) -> None:
    if work.step and work.step.then and not work.asking:
        shot = work.step.then if action.value else progress.start_on_screen(work)
        work.record(shot.scene)
        work.editor.open_view(shot)


@handles(LeaveLesson)
def playground(work: Workspace, action: LeaveLesson) -> None:
    taught = work.editor
    work.leave_lesson()
    if action.carry:
        work.record(taught.history.scene)
        work.editor.view, work.editor.view_settings = taught.view, deepcopy(taught.view_settings)
