"""The panels' models and their settings."""

from wxb.core import edits

from ...views import VIEWS
from ...wire.actions import ChooseModel, Hard, PlaceStart, Setting, SeveralSettings, Steer, TuneBoth
from ..performing import handles
from ..workspace import Workspace


@handles(ChooseModel)
def model(work: Workspace, action: ChooseModel) -> None:
    spec = work.menu[action.value].spec(action.settings)
    work.record(edits.with_panel(work.scene, action.side, spec))
    if not (work.step or work.editor.view):
        work.editor.view = next(
            (v.name for v in VIEWS.values() if v.opens_with == action.value), ""
        )


@handles(Setting)
def setting(work: Workspace, action: Setting) -> None:
    work.record(edits.tune_model(work.scene, action.side, {action.key: action.value}))


@handles(SeveralSettings)
def settings(work: Workspace, action: SeveralSettings) -> None:
    work.record(edits.tune_model(work.scene, action.side, action.changes))


@handles(TuneBoth)
def tune_both(work: Workspace, action: TuneBoth) -> None:
    left_tuned = edits.tune_model(work.scene, 0, action.changes)
    work.record(edits.tune_model(left_tuned, 1, action.changes))


@handles(Hard)
def hard(work: Workspace, action: Hard) -> None:
    work.record(edits.set_hard(work.scene, action.side, action.value))


@handles(Steer)
def steer(work: Workspace, action: Steer) -> None:
    work.record(edits.steer(work.scene, action.side, action.foot, action.tip))


@handles(PlaceStart)
def place_start(work: Workspace, action: PlaceStart) -> None:
    work.record(edits.place_start(work.scene, action.side, action.index, action.xy))
