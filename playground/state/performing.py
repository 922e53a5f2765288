"""The registry of action handlers, and `perform`, which runs them."""

from collections.abc import Callable
from typing import Any, TypeVar

from wxb.core.scene import Scene

from ..wire.actions import Action, parse
from .teaching import progress
from .workspace import Workspace

Handled = TypeVar("Handled", bound=Action)
Handler = Callable[[Workspace, Handled], None]
HANDLERS: dict[type[Action], Handler[Any]] = {}


def handles(kind: type[Handled]) -> Callable[[Handler[Handled]], Handler[Handled]]:
    def register(handler: Handler[Handled]) -> Handler[Handled]:
        HANDLERS[kind] = handler
        return handler

    return register


def perform(work: Workspace, fields: dict[str, Any]) -> None:
    """An action that is refused leaves the work as it was."""
    action, session = parse(fields), work.session
    work.gesture = fields.get("gesture")
    editor, scene, searching = work.editor, work.scene, session.searching
    shot = editor.shot if work.step else None
    HANDLERS[type(action)](work, action)
    if work.editor is editor and shot is not None and not action.only_looks and editor.shot != shot:
        progress.save_step(work)
    if searching is not None and work.scene != scene:
        session.searching = None
    point = session.selected
    if point is not None and not (work.editor is editor and same_point(point, scene, work.scene)):
        session.selected = None


def same_point(point: int, old: Scene, new: Scene) -> bool:
    """Whether an id names the same point in both scenes. Each dataset reuses the same ids."""
    then, now = (scene.points.xy[scene.points.among([point])] for scene in (old, new))
    return len(now) > 0 and (old.before == new.before or then.tolist() == now.tolist())
