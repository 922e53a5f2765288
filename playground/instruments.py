"""The open view, the point inspector and the search for the worst point. All run as jobs."""

from functools import cache, partial

from core import edits
from core.influence import Worst
from core.outcome import Outcome

from . import inspector
from .controls import Data, for_param
from .desk import Desk
from .views import GROUPS, VIEWS, Context, Report, View
from .views.influence import find_worst
from .words import Words
from .workers import Job, Slot


@cache
def tabs(words: Words) -> list[Data]:
    def entries(group: str) -> list[tuple[str, str]]:
        views = sorted((v for v in VIEWS.values() if v.group == group), key=lambda v: v.order)
        return [(view.name, words(f"view.{view.name}.name")) for view in views]

    return [{"label": words(f"group.{group}"), "views": entries(group)} for group in GROUPS]


class Instruments:
    def __init__(self) -> None:
        self.busy = False
        self.measures: dict[str, float] | None = None  # of the view, once it is up to date
        self._view: Slot[Report] = Slot()
        self._inspection: Slot[list[Data]] = Slot()
        self._worst: Slot[Worst] = Slot()
        self._report: tuple[str, Report | None] = ("", None)
        self._controls: list[Data] = []

    def add_worst_point(self, desk: Desk) -> None:
        """Pinned first, so that the readouts show what this one point does."""
        if desk.worst is None or desk.worst[0] != desk.scene:
            desk.worst = None
            self._worst.drop()
            return
        scene, side = desk.worst
        anywhere = desk.bench.view_settings.get("influence", {}).get("where") != "correct"
        job = self._worst.want((desk.worst, anywhere), partial(find_worst, scene, side, anywhere))
        if job.poll():
            desk.worst = None
            if job.result is None or job.trouble:
                desk.flash["notice"] = desk.words(f"view.{job.trouble or 'no_worst'}")
            else:
                place = scene.scaling.to_data(job.result.place)
                desk.bench.history.record(edits.add(edits.pin(scene), place, job.result.label))

    def parts(self, desk: Desk, outcomes: list[Outcome] | None, settled: bool) -> Data:
        self.busy = desk.worst is not None
        card = self._inspect(desk, outcomes if settled else None)
        return {
            "tabs": tabs(desk.words),
            "inspection": card,
            **self._view_parts(desk, outcomes, settled),
        }

    def _inspect(self, desk: Desk, outcomes: list[Outcome] | None) -> Data | None:
        if not outcomes or desk.selected is None:
            self._inspection.drop()
            return None
        steps = partial(inspector.cards, outcomes, desk.selected, desk.words)
        job = self._inspection.want((desk.scene, desk.selected, desk.words), steps)
        self.busy |= not job.poll(0.01)
        return {"id": desk.selected, "cards": job.result} if job.result else None

    def _view_parts(self, desk: Desk, outcomes: list[Outcome] | None, settled: bool) -> Data:
        view: View | None = VIEWS.get(desk.bench.view)
        if view is None or self._report[0] != view.name:
            self._report, self._controls = (desk.bench.view, None), []
        job = self._run(view, desk, outcomes, settled) if view else None
        if job is None:
            self._view.drop()
        if view is None:
            self.measures = {}
            return {"view": None, "report": None}

        # A view's own slider is worth a short wait. An edit of the scene is not.
        ended = job is not None and job.poll(0 if settled else 0.08)
        if job and (job.result or ended):
            self._report = (view.name, job.result)
        report, search = self._report[1], self._worst.job if desk.worst else None
        self.busy |= job is not None and not ended
        self.measures = (report.measures if report else {}) if ended else None
        working = search or (None if ended else job)
        trouble = (
            job
            and job.trouble
            and ("too_costly_to_finish" if report and job.trouble == "too_costly" else job.trouble)
        )
        state = {
            "name": view.name,
            "hasCharts": view.has_charts,
            "controls": self._controls,
            "stale": not (job and (job.result or ended)),
            "progress": round(working.progress, 2) if working else None,
            "trouble": desk.words(f"view.{trouble}") if trouble else "",
        }
        return {"view": state, "report": report and report.data}

    def _run(
        self, view: View, desk: Desk, outcomes: list[Outcome] | None, settled: bool
    ) -> Job[Report] | None:
        """During a drag the view waits, and work for the scene before the drag is dropped."""
        if not outcomes:
            return None
        subject = desk.scene.task if view.ignores_scene else desk.scene
        running = self._view.job
        if not settled and not (
            running and isinstance(running.key, tuple) and running.key[0] == subject
        ):
            return None
        selected = desk.selected if view.marks_selection else None
        context = view.context(
            Context(desk.scene, outcomes, desk.words, selected=selected),
            desk.bench.view_settings.get(view.name, {}),
        )
        self._controls = [
            for_param(
                param,
                context.settings[param.name],
                {"op": "view_setting", "key": param.name},
                desk.words,
                context.labels,
            )
            for param in view.params(context)
            if param.name in context.settings
        ] + view.buttons(context)
        key = (subject, view.name, context.settings, desk.words, selected, len(outcomes))
        return self._view.want(key, partial(view.run, context))
