"""The part of a visitor's document that outlasts the tab: decks, and progress in lessons.

Each entry stands alone, so that two tabs can each change their own without undoing the other's.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from core.formats import link
from core.formats.pieces import PieceWriter
from core.refusal import Refusal

from .course import Entry, Shot, Step
from .teaching import deck
from .workspace import Editor, Student, Workspace

MAX_ENTRIES = 1000


class Progress(Entry):
    shot: Shot
    guess: int | None


def entries(work: Workspace, writer: PieceWriter) -> dict[str, str]:
    """The key of each one's piece, by its name."""
    found = {name: writer.text(d.packed) for name, d in work.decks.items() if name != deck.REVIEW}
    for key, editor in work.editors.items():
        if (step := work.step_by_key(key)) and step.lesson != deck.REVIEW:
            shot = editor.shot
            content = (shot.scene, shot.view, tuple(shot.view_settings.items()), editor.guess)
            found[key] = writer.packed(content, partial(progress, shot, editor.guess))
    if work.student != Student():
        found["student"] = writer.text(link.packed(work.student.model_dump()))
    if work.last_step and work.last_step.lesson != deck.REVIEW:
        found["place"] = writer.text(work.last_step.key)
    return found


def progress(shot: Shot, guess: int | None) -> str:
    return link.packed(Progress(shot=shot, guess=guess).model_dump())


def adopt(work: Workspace, kept: Mapping[str, str]) -> None:
    """Takes in the entries that another tab has written. One that is damaged spoils no other."""
    names = sorted(kept, key=lambda name: ("/" in name, name == "place"))  # a deck before its steps
    for name in names[:MAX_ENTRIES]:
        with suppress(Refusal):
            adopt_entry(work, name, kept[name])
    work.last_step = work.last_step or work.step_by_key(kept.get("place", ""))


def adopt_entry(work: Workspace, name: str, text: str) -> None:
    if name == "student":
        work.student = Student.read(link.unpacked(text)[1])
    elif name == deck.MINE:
        work.edit_deck(deck.from_link(text))
    elif step := work.step_by_key(name):
        adopt_progress(work, step, Progress.read(link.unpacked(text)[1]))
    elif name.startswith("deck.") and "/" not in name:
        work.put_deck(deck.from_link(text))


def adopt_progress(work: Workspace, step: Step, kept: Progress) -> None:
    """What was done in this tab stays on its screen."""
    own = work.editors.get(step.key)
    if own is None or not (own.history.past or own.history.future or own.guess is not None):
        work.editors[step.key] = Editor.of(kept.shot, kept.guess)
