"""The view beside the plots: its controls, its job, and its latest report."""

from dataclasses import replace
from functools import lru_cache, partial

from wxb.core.analysis.outcome import Outcome
from wxb.core.scene import Scene
from wxb.core.window import Window

from ..jobs import Job, Scheduler, Slot
from ..state.workspace import Workspace
from ..views import GROUPS, VIEWS, Context, Report, View
from ..wire.actions import ViewSetting
from ..wire.controls import for_param
from ..wire.parts.common import Control
from ..wire.parts.view import Tab, ViewReport, ViewState
from ..words import Words

SLIDER_PATIENCE_SECONDS = 0.08  # wait briefly during a drag, but not after a finished edit


def tabs(work: Workspace, outcomes: list[Outcome]) -> list[Tab]:
    """The views that have something to show, and the one that is open."""
    opened = work.editor.view
    offered = [view.name for view in VIEWS.values() if view.name == opened or view.suits(outcomes)]
    chosen = outcomes[work.chosen_side :][:1]
    fitting = [name for name in offered if chosen and VIEWS[name].is_made_for(chosen[0])]
    return grouped(tuple(offered), tuple(fitting), work.words)


@lru_cache(maxsize=256)
def grouped(names: tuple[str, ...], fitting: tuple[str, ...], words: Words) -> list[Tab]:
    """Each tab opens on its first view that is `fitting` for the model that was chosen last."""
    in_order = sorted(names, key=lambda name: VIEWS[name].order)
    return [
        {
            "name": group,
            "label": words(f"group.{group}"),
            "views": [(name, words(f"view.{name}.name")) for name in members],
            "first": min(members, key=lambda name: name not in fitting),
        }
        for group in GROUPS
        if (members := [name for name in in_order if VIEWS[name].group == group])
    ]


class OpenView:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy, self._scheduler = False, scheduler
        self.measures: dict[str, float] = {}  # empty until the report is whole and up to date
        self._slot: Slot[Report] = Slot(scheduler)
        self._name = ""
        self._subject: object = None
        self._scene: Scene | None = None
        self._report: Report | None = None
        self._about: object = None  # the scene and settings of the report, less the window
        self._edition = 0  # rises when `_about` changes, so a zoom does not rewind a film
        self._controls: list[Control] = []

    def parts(
        self, work: Workspace, outcomes: list[Outcome] | None, settled: bool
    ) -> tuple[ViewState | None, ViewReport | None]:
        """An outdated report stays on the page, dimmed, until there is a new one."""
        self.busy, self.measures = False, {}
        if work.editor.view != self._name:
            self._name, self._report, self._controls = work.editor.view, None, []
        view = VIEWS.get(self._name)
        job = self._job(view, work, outcomes, settled) if view and outcomes else None
        if job is None:
            self._slot.drop()
        if view is None:
            return None, None
        patience = 0 if settled else SLIDER_PATIENCE_SECONDS
        fresh, topic = job is not None and self._poll(job, patience), self._topic(work)
        if fresh and self._about != topic:
            self._about, self._edition = topic, self._edition + 1
        trouble: str | None = job.trouble if job else None
        if trouble == "too_costly" and self._report:
            trouble = "too_costly_to_finish"
        said = work.words(f"view.{trouble}") if trouble else ""
        state: ViewState = {
            "name": view.name,
            "width": view.width,
            "controls": self._controls,
            "stale": not fresh,
            "outdated": self._about != topic,
            "edition": self._edition,
            "progress": round(job.progress, 2) if job and self.busy else None,
            "trouble": work.words.refusal(job.fault) if job and job.fault else said,
            "inForce": view.in_force(work.scene),
        }
        return state, self._report.part if self._report else None

    def _topic(self, work: Workspace) -> object:
        editor = work.editor
        settings = dict(editor.view_settings.get(editor.view, {}))
        return replace(work.scene, window=Window()), editor.view, settings

    def _job(
        self, view: View, work: Workspace, outcomes: list[Outcome], settled: bool
    ) -> Job[Report] | None:
        """None during a gesture that the view is too slow for. It runs when that ends."""
        subject = work.scene.task if view.ignores_scene else work.scene
        earlier, self._scene = self._scene, work.scene
        if not settled and subject != self._subject and not view.keeps_up(earlier, work.scene):
            return None
        self._subject = subject
        words, selected = work.words, work.session.selected if view.marks_selection else None
        chosen = work.editor.view_settings.get(view.name, {})
        context = view.context(Context(work.scene, outcomes, words, selected), chosen)
        self._controls = []
        for param in view.shown_params(context):
            if param.name in context.settings:
                value, send = context.settings[param.name], ViewSetting(param.name, "")
                self._controls.append(
                    for_param(param, value, send, words, tuple(context.labels.items()))
                )
        self._controls += view.buttons(context)
        key = (subject, view.name, context.settings, words, selected, len(outcomes))
        if work.common is not None and selected is None:
            # All the phones poll one job, so it is in no slot, where one of them could drop it.
            self._slot.drop()
            job: Job[Report] = work.common.setdefault(
                words, Job(key, view.run(context), self._scheduler)
            )
            return job
        return self._slot.want(key, partial(view.run, context))

    def _poll(self, job: Job[Report], patience: float) -> bool:
        """Takes the job's latest report. False if it is still running and has none yet."""
        self.busy = not job.poll(patience)
        if self.busy and job.result is None:
            return False
        self._report = job.result
        if job.result and not self.busy:
            self.measures = job.result.measures
        return True
