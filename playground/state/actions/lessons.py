"""Moving through the course."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

from core import edits
from core.history import History

from ...wire.actions import Guess, LeaveLesson, OpenStep, Restart, Resume, TurnPage
from ..course import Shot, Step, all_steps, course
from ..workspace import Editor, Workspace
from .registry import handles, perform

NO_GUESS = -1  # the prediction was revealed without an answer


def start(step: Step, answer: int | None = None) -> Editor:
    """A step as it opens or, with an answer, as its prediction's reveal leaves it."""
    return Editor.of(first_shot(step, revealed=answer is not None), answer)


def first_shot(step: Step, revealed: bool) -> Shot:
    if given := step.given_shots:
        return given[-1 if revealed else 0]
    return built(step.lesson, step.number, revealed)


@cache
def built(lesson: str, number: int, revealed: bool) -> Shot:
    """A lesson's scene is whatever its actions make of an empty one."""
    step = course()[lesson].step(number)
    scratch = Workspace({step.key: Editor(History(edits.blank()))}, step=step)
    for actions in (step.setup, step.predict.reveal if revealed and step.predict else []):
        for request in actions if isinstance(actions, list) else []:
            perform(scratch, request)
    return scratch.editor.shot


def open_step(work: Workspace, step: Step) -> None:
    if step.key not in work.editors:
        work.editors[step.key] = start(step)
    history = work.editors[step.key].history
    work.undo_leaves_lesson = work.step is None and not (history.past or history.future)
    work.step = work.last_step = step
    if work.session.dialog in ("contents", "check", "hand_in"):
        work.session.dialog = ""


def reset(work: Workspace, answer: int | None) -> None:
    """Puts the step's own scene on the stage. Whatever was made there is one Undo away."""
    assert work.step
    history, fresh = work.editor.history, start(work.step, answer)
    if history.scene == start(work.step, work.editor.guess).history.scene:
        history.scene = fresh.history.scene
    else:
        history.record(fresh.history.scene)
    work.editors[work.step.key] = replace(fresh, history=history)
    work.undo_leaves_lesson = False


@handles(OpenStep)
def lesson(work: Workspace, action: OpenStep) -> None:
    open_step(work, work.unit(action.value).step(action.step))


@handles(Resume)
def resume(work: Workspace, _: Resume) -> None:
    open_step(work, work.last_step or all_steps()[0])


@handles(TurnPage)
def page(work: Workspace, action: TurnPage) -> None:
    """From a detour into the playground, a clicker leads back to the step that was left."""
    if work.step is None and work.last_step:
        open_step(work, work.last_step)
    elif action.by > 0 and work.asking:
        reset(work, NO_GUESS)
    elif work.step and (step := work.step_after(work.step, action.by)):
        open_step(work, step)


@handles(Restart)
def restart(work: Workspace, _: Restart) -> None:
    if work.step:
        reset(work, None)


@handles(Guess)
def guess(work: Workspace, action: Guess) -> None:
    """The reveal starts from the step's own scene, so that what it then says is true."""
    if work.step and work.step.predict:
        reset(work, action.value)


@handles(LeaveLesson)
def playground(work: Workspace, action: LeaveLesson) -> None:
    taught = work.editor
    work.leave_lesson()
    if action.carry:
        work.record(taught.history.scene)
        work.editor.view, work.editor.view_settings = taught.view, deepcopy(taught.view_settings)
