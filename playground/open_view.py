"""The view under the stage: its controls, its job, and its latest report."""

from dataclasses import replace
from functools import cache, partial

from core.outcome import Outcome
from core.window import Window

from .controls import Data, for_param
from .views import GROUPS, VIEWS, Context, Report, View
from .words import Words
from .workers import Job, Slot
from .workspace import Workspace

SLIDER_PATIENCE_SECONDS = 0.08  # a view's own slider is worth a short wait; an edit is not


@cache
def tabs(words: Words) -> list[Data]:
    def entries(group: str) -> list[tuple[str, str]]:
        views = sorted((v for v in VIEWS.values() if v.group == group), key=lambda v: v.order)
        return [(view.name, words(f"view.{view.name}.name")) for view in views]

    return [{"label": words(f"group.{group}"), "views": entries(group)} for group in GROUPS]


class OpenView:
    def __init__(self) -> None:
        self.busy = False
        self.measures: dict[str, float] = {}  # empty until the report is whole and up to date
        self._slot: Slot[Report] = Slot()
        self._name = ""
        self._subject: object = None
        self._report: Report | None = None
        self._about: object = None  # what the report shows, whatever the window
        self._edition = 0  # rises with that, so that a zoom leaves a film where it is
        self._controls: list[Data] = []

    def parts(self, work: Workspace, outcomes: list[Outcome] | None, settled: bool) -> Data:
        """An outdated report stays on the page, dimmed, until there is a new one."""
        self.busy, self.measures = False, {}
        if work.editor.view != self._name:
            self._name, self._report, self._controls = work.editor.view, None, []
        view = VIEWS.get(self._name)
        job = self._job(view, work, outcomes, settled) if view and outcomes else None
        state: Data = {"stale": True, "progress": None, "trouble": ""}
        if job:
            state |= self._poll(job, 0 if settled else SLIDER_PATIENCE_SECONDS, work.words)
        else:
            self._slot.drop()
        if view is None:
            return {"view": None, "report": None}
        if not state["stale"] and self._about != (about := self._topic(work)):
            self._about, self._edition = about, self._edition + 1
        state |= {"name": view.name, "hasCharts": view.has_charts, "controls": self._controls}
        state |= {"edition": self._edition, "outdated": self._about != self._topic(work)}
        return {"view": state, "report": self._report and self._report.data}

    def _topic(self, work: Workspace) -> object:
        editor = work.editor
        settings = dict(editor.view_settings.get(editor.view, {}))
        return replace(work.scene, window=Window()), editor.view, settings

    def _job(
        self, view: View, work: Workspace, outcomes: list[Outcome], settled: bool
    ) -> Job[Report] | None:
        """None while the scene is being dragged: the view follows when the gesture ends."""
        subject = work.scene.task if view.ignores_scene else work.scene
        if not settled and subject != self._subject:
            return None
        self._subject = subject
        words, selected = work.words, work.session.selected if view.marks_selection else None
        chosen = work.editor.view_settings.get(view.name, {})
        context = view.context(Context(work.scene, outcomes, words, selected), chosen)
        self._controls = []
        for param in view.shown_params(context):
            if param.name in context.settings:
                value, send = (
                    context.settings[param.name],
                    {"op": "view_setting", "key": param.name},
                )
                self._controls.append(for_param(param, value, send, words, context.labels))
        self._controls += view.buttons(context)
        key = (subject, view.name, context.settings, words, selected, len(outcomes))
        return self._slot.want(key, partial(view.run, context))

    def _poll(self, job: Job[Report], patience: float, words: Words) -> Data:
        self.busy = not job.poll(patience)
        report, trouble = job.result, job.trouble
        if self.busy and report is None:
            return {"progress": round(job.progress, 2)}
        self._report = report
        if report and not self.busy:
            self.measures = report.measures
        if report and trouble == "too_costly":
            trouble = "too_costly_to_finish"
        progress = round(job.progress, 2) if self.busy else None
        return {
            "stale": False,
            "progress": progress,
            "trouble": trouble and words(f"view.{trouble}"),
        }
