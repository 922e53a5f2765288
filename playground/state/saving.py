"""A visitor's work as the document that their browser keeps (assets/stage/wire/storage.js).

The document is a short root and many pieces, each named by its content, so that an edit sends only
the pieces that it changed. It holds every undo history whole.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from core.formats import link
from core.formats.document import VERSION, Name, Strict, check_version
from core.formats.pieces import PieceReader, PieceWriter
from core.history import MAX_STEPS, History
from core.refusal import Refusal
from core.tasks import TASKS, TaskName

from ..views import VIEWS
from . import lasting
from .teaching import deck
from .workspace import OPENING, Editor, Session, Student, Submission, Workspace

FILE_FORMAT = "wx+b work"
MAX_LOGGED = 5000

SceneKeys = list[str]
Stack = Annotated[list[SceneKeys], Field(max_length=MAX_STEPS)]


class SavedEditor(Strict):
    scene: SceneKeys
    past: Stack
    future: Stack
    view: Name
    view_settings: dict[Name, dict[Name, int | float | Name]]
    guess: int | None


class Root(Strict):
    version: int
    task: TaskName
    step: str
    last_step: str
    undo_leaves_lesson: bool
    editors: dict[str, str]
    decks: dict[str, str]
    deck_past: list[str]
    deck_future: list[str]
    student: str
    answers: list[str]
    checked_against: str


class WorkFile(Strict):
    """What the browser can save with no server: its document, and the actions since."""

    format: Literal["wx+b work"]
    root: str
    pieces: dict[str, str]
    log: Annotated[list[dict[str, object]], Field(max_length=MAX_LOGGED)]


@dataclass(frozen=True)
class Document:
    root: str
    writer: PieceWriter
    essential: list[str]  # the pieces that are left when the undo histories are dropped
    lasting: dict[str, str]

    @property
    def pieces(self) -> dict[str, str]:
        return self.writer.pieces


def save(work: Workspace, earlier: Document | None = None) -> Document:
    writer = PieceWriter(earlier.writer if earlier else None)
    keys, essential = {}, []
    for name, editor in sorted(work.editors.items()):
        history = editor.history
        fields = {
            "scene": writer.scene(history.scene),
            "past": [writer.scene(scene) for scene in history.past],
            "future": [writer.scene(scene) for scene in history.future],
            "view": editor.view,
            "view_settings": editor.view_settings,
            "guess": editor.guess,
        }
        keys[name] = writer.text(json.dumps(fields, separators=(",", ":")))
        essential += [keys[name], *writer.scene(history.scene)]
    decks = {name: writer.text(each.packed) for name, each in work.decks.items()}
    answers = [writer.packed(answer, partial(json.dumps, answer)) for answer in work.answers]
    against = writer.text(work.checked_against.packed) if work.checked_against else ""
    kept = lasting.entries(work, writer)
    essential += [*decks.values(), *kept.values(), *filter(None, [against])]
    root = {
        "version": VERSION,
        "task": work.task.name,
        "step": work.step.key if work.step else "",
        "last_step": work.last_step.key if work.last_step else "",
        "undo_leaves_lesson": work.undo_leaves_lesson,
        "editors": keys,
        "decks": decks,
        "deck_past": [writer.text(text) for text in work.deck_past],
        "deck_future": [writer.text(text) for text in work.deck_future],
        "student": kept.get("student", ""),
        "answers": answers,
        "checked_against": against,
    }
    return Document(json.dumps(root, separators=(",", ":")), writer, sorted(set(essential)), kept)


def restore(root_text: str, pieces: Mapping[str, str], session: object = None) -> Workspace:
    reader = PieceReader(pieces)

    def whole(stack: list[SceneKeys]) -> list[SceneKeys]:
        """A browser that is short of room drops the pieces that only undo needs."""
        return stack if all(key in pieces for keys in stack for key in keys) else []

    def texts(keys: list[str]) -> list[str]:
        return [pieces[key] for key in keys if key in pieces]

    def editor(saved: SavedEditor) -> Editor:
        past, future = (map(reader.scene, whole(stack)) for stack in (saved.past, saved.future))
        history = History(reader.scene(saved.scene), past, future)
        return Editor(
            history, saved.view and VIEWS[saved.view].name, saved.view_settings, saved.guess
        )

    try:
        root = Root.model_validate_json(root_text)
        check_version(root.version)
        work = Workspace(task=TASKS[root.task], session=SESSION.validate_python(session or {}))
        for name, key in root.decks.items():
            work.decks[name] = deck.from_link(pieces[key]).as_lesson(name)
        work.deck_past, work.deck_future = texts(root.deck_past), texts(root.deck_future)
        if root.student:
            work.student = Student.read(link.unpacked(pieces[root.student])[1])
        work.answers = [ANSWER.validate_json(text) for text in texts(root.answers)]
        if root.checked_against:
            work.checked_against = deck.from_link(pieces[root.checked_against])
        work.editors |= {
            name: editor(SavedEditor.model_validate_json(pieces[key]))
            for name, key in root.editors.items()
            if name in OPENING or work.step_by_key(name)
        }
        work.step = work.step_by_key(root.step) if root.step in work.editors else None
        work.last_step = work.step_by_key(root.last_step)
        work.undo_leaves_lesson = root.undo_leaves_lesson
        return work
    except (ValueError, KeyError, zlib.error, RecursionError) as error:
        raise Refusal("saved") from error


SESSION, ANSWER = TypeAdapter(Session), TypeAdapter(Submission)
