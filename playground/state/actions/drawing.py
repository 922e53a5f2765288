"""Drawing, undo, pan and zoom."""

from dataclasses import replace

from wxb.core import edits
from wxb.core.points import CLASSES
from wxb.core.scene import Scene

from ...wire.actions import (
    Add,
    Clear,
    Erase,
    FitWindow,
    Flip,
    Look,
    Move,
    Pen,
    Redo,
    Retract,
    Select,
    TypeCells,
    Undo,
)
from ..cells import typed_rows
from ..performing import handles
from ..workspace import Workspace


def record_correction(work: Workspace, scene: Scene) -> None:
    """Resets "before" once a mistyped far point is gone, except in a step: goals need it."""
    work.record(scene if work.step else edits.without_far_points(work.scene, scene))


@handles(Add)
def add(work: Workspace, action: Add) -> None:
    """With the influence map open, pins first, so that the readouts agree with the map."""
    scene, history = work.scene, work.editor.history
    under_map = work.editor.view == "influence" and not work.step
    pins = under_map and scene.points != scene.before and not history.continues(work.gesture)
    scene = edits.pin_the_fits(scene) if pins else scene
    work.record(edits.add(scene, action.xy, action.label, action.id))
    if pins:
        work.flash["notice"] = work.words("note.pinned_for_map")


@handles(Move)
def move(work: Workspace, action: Move) -> None:
    work.record(edits.move(work.scene, action.id, action.xy))


@handles(TypeCells)
def type_cells(work: Workspace, action: TypeCells) -> None:
    rows = typed_rows(work.scene, action, work.words.names(work.scene), work.pen)
    typed = edits.typed(work.scene, rows)
    # Several rows at once must have been pasted, so they are private, like a file's.
    is_pasted = len(rows) > 1 and typed != work.scene
    record_correction(work, replace(typed, private=True) if is_pasted else typed)


@handles(Flip)
def flip(work: Workspace, action: Flip) -> None:
    work.record(edits.flip(work.scene, action.ids))


@handles(Erase)
def erase(work: Workspace, action: Erase) -> None:
    record_correction(work, edits.erase(work.scene, action.ids))


@handles(Clear)
def clear(work: Workspace, _: Clear) -> None:
    work.record(edits.clear(work.scene))


@handles(Undo)
def undo(work: Workspace, _: Undo) -> None:
    if work.undo_leaves_lesson:
        work.leave_lesson()
    elif not work.asking:
        work.editor.history.undo()


@handles(Redo)
def redo(work: Workspace, _: Redo) -> None:
    if not work.asking:
        work.editor.history.redo()


@handles(Retract)
def retract(work: Workspace, _: Retract) -> None:
    work.editor.history.retract(work.gesture)


@handles(Pen)
def pen(work: Workspace, action: Pen) -> None:
    """The class to add is stored as the influence map's setting, so the two always agree."""
    settings = work.editor.view_settings.setdefault("influence", {})
    settings["added"] = CLASSES[action.value]


@handles(Look)
def look(work: Workspace, action: Look) -> None:
    work.record(edits.look(work.scene, *action.window))


@handles(FitWindow)
def fit_window(work: Workspace, _: FitWindow) -> None:
    work.record(edits.fit_window(work.scene))


@handles(Select)
def select(work: Workspace, action: Select) -> None:
    work.session.selected = action.id
