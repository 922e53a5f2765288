"""The panels' models and their settings."""

from wxb.core import edits
from wxb.core.analysis.outcome import SIDES

from ...views import VIEWS
from ...wire.actions import (
    ChooseModel,
    ClosePanel,
    Hard,
    PlaceStart,
    Setting,
    SeveralSettings,
    Steer,
    TuneBoth,
)
from ..performing import handles
from ..workspace import Workspace


@handles(ChooseModel)
def model(work: Workspace, action: ChooseModel) -> None:
    spec = work.menu[action.value].spec(action.settings)
    work.record(edits.with_panel(work.scene, action.side, spec))
    if work.step is None:
        for view in (each for each in VIEWS.values() if each.has_panel_choice(work.scene)):
            work.editor.view_settings.setdefault(view.name, {})["panel"] = SIDES[action.side]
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
    scene = work.scene
    for side in range(work.panels):
        scene = edits.tune_model(scene, side, action.changes)
    work.record(scene)


@handles(ClosePanel)
def close_panel(work: Workspace, action: ClosePanel) -> None:
    if work.step is None:  # a step says for itself how many panels it has
        work.record(edits.close_panel(work.scene, action.side))
        subject = work.editor.view and VIEWS[work.editor.view].opens_with
        if subject and all(spec.name != subject for spec in work.scene.open_panels):
            work.editor.view = ""


@handles(Hard)
def hard(work: Workspace, action: Hard) -> None:
    work.record(edits.set_hard(work.scene, action.side, action.value))


@handles(Steer)
def steer(work: Workspace, action: Steer) -> None:
    work.record(edits.steer(work.scene, action.side, action.foot, action.tip))


@handles(PlaceStart)
def place_start(work: Workspace, action: PlaceStart) -> None:
    work.record(edits.place_start(work.scene, action.side, action.index, action.xy))
