"""A visitor's work as the document that their browser keeps (assets/stage/wire/saved-work.js).

The document is a short root and many pieces, each named by its content, so that an edit sends only
the pieces that it changed. It holds every undo history whole, and the deck on the screen.
Whatever must outlast the tab is in records.py instead.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from wxb.core.formats.document import VERSION, Listed, Name, Strict, check_version
from wxb.core.formats.pieces import NEEDED, PieceReader, PieceWriter
from wxb.core.formats.shape import parsed_json
from wxb.core.history import MAX_STEPS, UndoHistory
from wxb.core.models import MODELS, Menu
from wxb.core.refusal import Refusal
from wxb.core.tasks import CLASSIFICATION, TASKS, TaskName

from ..views import VIEWS
from ..wire.messages import StoredRecord
from . import course, format_2
from .records import Records
from .teaching import library, progress, upgrades
from .teaching.deck import REVIEW
from .workspace import OPENING, Editor, Session, Workspace

FILE_FORMAT = "wx+b work"
MAX_LOGGED = 5000

SceneKeys = Listed[str]
Stack = Annotated[Listed[SceneKeys], Field(max_length=MAX_STEPS)]


class SavedEditor(Strict):
    scene: SceneKeys
    past: Stack
    future: Stack
    view: Name
    view_settings: dict[Name, dict[Name, int | float | Name]]
    guess: int | Name | None
    answer: str = ""
    time: float = 0


class BaseRoot(Strict):
    version: int
    task: TaskName
    undo_leaves_lesson: bool
    editors: dict[str, str]
    deck_past: Listed[str]
    deck_future: Listed[str]


class Root(BaseRoot):
    deck: tuple[Name, Name, str] | None  # its name, its short name, and its piece unless built in
    last_step: Name
    slot: str
    presenting: bool
    own_id: Name
    room: Name = ""
    pristine: bool = False  # the screen is as its address opens, so a site's first picture is true


class Format2Root(BaseRoot):
    """The root of format 2, which also held every deck and hand-in."""

    step: str
    last_step: str
    decks: dict[str, str]
    student: str
    answers: Listed[str]
    checked_against: str


class WorkFile(Strict):
    """What a browser can save with no server: its document, the actions since, and its records."""

    format: Literal["wx+b work"]
    root: str
    pieces: dict[str, str]
    log: Annotated[Listed[dict[str, object]], Field(max_length=MAX_LOGGED)]
    records: dict[str, StoredRecord] = Field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    root: str
    writer: PieceWriter
    essential: list[str]  # the pieces that are needed even if the undo histories are dropped

    @property
    def pieces(self) -> dict[str, str]:
        return self.writer.pieces


def is_pristine(work: Workspace) -> bool:
    if work.step:
        return work.editor.guess is None and work.editor.shot == work.step.setup
    return work.scene == OPENING[CLASSIFICATION.name] and not work.editor.view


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
            "answer": editor.answer,
            "time": editor.time,
        }
        keys[name] = writer.text(json.dumps(fields, separators=(",", ":")))
        essential += [keys[name], *writer.scene(history.scene)[:NEEDED]]
    deck, piece = work.deck, ""
    if deck and deck.name not in course.lesson_files():
        essential.append(piece := writer.packed(deck.packed, lambda: deck.packed))
    root = {
        "version": VERSION,
        "task": work.task.name,
        "undo_leaves_lesson": work.undo_leaves_lesson,
        "editors": keys,
        "deck_past": [writer.packed(text, partial(str, text)) for text in work.deck_past],
        "deck_future": [writer.packed(text, partial(str, text)) for text in work.deck_future],
        "deck": deck and (deck.name, deck.short_name, piece),
        "last_step": work.last_step.id if work.last_step else "",
        "slot": work.slot,
        "presenting": work.presenting,
        "own_id": work.own_id,
        "room": work.room,
        "pristine": is_pristine(work),
    }
    return Document(json.dumps(root, separators=(",", ":")), writer, sorted(set(essential)))


def restore(
    root_text: str,
    pieces: Mapping[str, str],
    session: object = None,
    records: Records | None = None,
    models: Menu = MODELS,
) -> Workspace:
    reader = PieceReader(pieces, models)

    def whole(stack: list[SceneKeys]) -> list[SceneKeys]:
        """Empty if a piece is missing: a browser that is short of room drops undo pieces."""
        return stack if all(key in pieces for keys in stack for key in keys) else []

    def texts(keys: list[str]) -> list[str]:
        return [pieces[key] for key in keys if key in pieces]

    def editor(saved: SavedEditor) -> Editor:
        past, future = (map(reader.scene, whole(stack)) for stack in (saved.past, saved.future))
        history = UndoHistory(reader.scene(saved.scene), past, future)
        view = saved.view and VIEWS[saved.view].name
        guess = saved.guess if isinstance(saved.guess, str) else upgrades.option_id(saved.guess)
        return Editor(history, view, saved.view_settings, guess, saved.answer, saved.time)

    try:
        fields = parsed_json(root_text.encode())
        check_version(version := fields["version"])
        root = (Root if version >= 3 else Format2Root).model_validate(fields)
        work = Workspace(task=TASKS[root.task], session=SESSION.validate_python(session or {}))
        work.records, work.models = records or work.records, models
        work.deck_past, work.deck_future = texts(root.deck_past), texts(root.deck_future)
        work.editors |= {
            name: editor(SavedEditor.model_validate(parsed_json(pieces[key].encode())))
            for name, key in root.editors.items()
        }
        if isinstance(root, Root):
            restore_place(work, root, pieces)
        elif isinstance(root, Format2Root):
            restore_format_2(work, root, pieces)
        work.undo_leaves_lesson = root.undo_leaves_lesson and work.step is not None
        return work
    except (ValueError, KeyError, TypeError, zlib.error, RecursionError) as error:
        raise Refusal("saved") from error


def restore_place(work: Workspace, root: Root, pieces: Mapping[str, str]) -> None:
    work.presenting, work.own_id, work.room = root.presenting, root.own_id, root.room
    if root.deck:
        name, short_name, piece = root.deck
        deck = library.read(pieces[piece]).named(name, short_name) if piece else course.lesson(name)
        work.deck, work.last_step = deck, deck.step(root.last_step)
        work.slot = root.slot if root.slot in work.editors else ""


def restore_format_2(work: Workspace, root: Format2Root, pieces: Mapping[str, str]) -> None:
    upgrade = format_2.Upgrade(work.records)
    for name, key in root.decks.items():
        upgrade.deck(name, pieces[key])
    if root.checked_against:
        upgrade.deck("", pieces[root.checked_against], own=True)
    if root.student:
        upgrade.student(pieces[root.student])
    upgrade.hand_ins([pieces[key] for key in root.answers if key in pieces])
    for key in sorted(work.editors.keys() - OPENING.keys()):
        editor = work.editors.pop(key)
        if found := upgrade.step(key):
            work.editors[progress.slot_of(found[1])] = editor
            if found[1].lesson != REVIEW:
                upgrade.work(found[1], editor.shot, editor.guess and int(editor.guess))
    if found := upgrade.step(root.step or root.last_step):
        work.deck, work.last_step = found
        work.slot = progress.slot_of(found[1]) if root.step else ""


SESSION = TypeAdapter(Session)
