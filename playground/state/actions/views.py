"""The view beside the plots."""

from wxb.core import edits
from wxb.core.analysis.validation import contest_scene
from wxb.core.models import MODELS

from ...views import VIEWS
from ...wire.actions import ChooseView, Contest, FoundNothing, FoundWorst, SeekWorst, ViewSetting
from ..performing import handles
from ..workspace import Workspace


@handles(ChooseView)
def view(work: Workspace, action: ChooseView) -> None:
    if action.value and action.settings:
        parsed = VIEWS[action.value].parsed(work.scene, action.settings)
        work.editor.view_settings.setdefault(action.value, {}).update(parsed)
    work.editor.view = action.value and VIEWS[action.value].name


@handles(ViewSetting)
def view_setting(work: Workspace, action: ViewSetting) -> None:
    view(work, ChooseView(work.editor.view, {action.key: action.value}))
    work.undo_leaves_lesson = False


@handles(SeekWorst)
def worst(work: Workspace, action: SeekWorst) -> None:
    work.session.searching = action.side


@handles(FoundWorst)
def found_worst(work: Workspace, action: FoundWorst) -> None:
    """Pins before adding the point, so that the readouts show its effect alone."""
    if work.session.searching is not None:
        work.session.searching = None
        work.record(edits.add(edits.pin_the_fits(work.scene), action.xy, action.label))


@handles(FoundNothing)
def found_nothing(work: Workspace, action: FoundNothing) -> None:
    if work.session.searching is not None:
        work.session.searching = None
        work.flash["notice"] = work.words(f"view.{action.why}")


@handles(Contest)
def contest(work: Workspace, action: Contest) -> None:
    entry = MODELS[action.model]
    like = work.scene_of(entry.task)
    work.record(contest_scene(action.dataset, entry.spec(action.settings), like))
