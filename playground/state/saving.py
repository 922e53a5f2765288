"""A visitor's work as the document that their browser keeps (assets/stage/wire/storage.js).

The document is a short root and many pieces, each named by its content, so that an edit sends only
the pieces that it changed. It holds every undo history whole.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from core.formats.document import VERSION, Name, Strict, check_version
from core.formats.pieces import PieceReader, PieceWriter
from core.history import MAX_STEPS, History
from core.refusal import Refusal
from core.tasks import TASKS, TaskName

from ..views import VIEWS
from .course import step_by_key
from .workspace import OPENING, Editor, Session, Workspace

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
    root = {
        "version": VERSION,
        "task": work.task.name,
        "step": work.step.key if work.step else "",
        "last_step": work.last_step.key if work.last_step else "",
        "undo_leaves_lesson": work.undo_leaves_lesson,
        "editors": keys,
    }
    return Document(json.dumps(root, separators=(",", ":")), writer, sorted(set(essential)))


def restore(root_text: str, pieces: Mapping[str, str], session: object = None) -> Workspace:
    reader = PieceReader(pieces)

    def whole(stack: list[SceneKeys]) -> list[SceneKeys]:
        """A browser that is short of room drops the pieces that only undo needs."""
        return stack if all(key in pieces for keys in stack for key in keys) else []

    def editor(saved: SavedEditor) -> Editor:
        past, future = (map(reader.scene, whole(stack)) for stack in (saved.past, saved.future))
        history = History(reader.scene(saved.scene), past, future)
        return Editor(
            history, saved.view and VIEWS[saved.view].name, saved.view_settings, saved.guess
        )

    try:
        root = Root.model_validate_json(root_text)
        check_version(root.version)
        editors = {
            name: editor(SavedEditor.model_validate_json(pieces[key]))
            for name, key in root.editors.items()
            if name in OPENING or step_by_key(name)
        }
        return Workspace(
            editors,
            TASKS[root.task],
            step_by_key(root.step) if root.step in editors else None,
            step_by_key(root.last_step),
            root.undo_leaves_lesson,
            SESSION.validate_python(session or {}),
        )
    except (ValueError, KeyError, zlib.error, RecursionError) as error:
        raise Refusal("saved") from error


SESSION = TypeAdapter(Session)
