"""Assembles the page, as named parts of plain data, from a visitor's work."""

import time
from dataclasses import asdict
from functools import cache, partial

from core import edits
from core.outcome import Outcome

from . import controls, frame, open_dialog, sharing, sidebar, story, tutor
from .advice import Advice
from .controls import Data
from .frame import Picture
from .inspector import Inspector
from .open_view import OpenView, tabs
from .views import VIEWS
from .words import Words
from .workers import Latest
from .workspace import Workspace
from .worst_point import WorstPoint

PATIENCE_SECONDS = 0.1  # a slower fit is polled for, and its panel says so meanwhile


@cache
def stage_words(words: Words) -> Data:
    return {"language": words.language, **words.section("stage")}


class Page:
    def __init__(self) -> None:
        self.busy = False
        self._panels: list[Latest[Picture]] = [Latest(), Latest()]
        self._models = ["", ""]
        self._view, self._inspector, self._worst = OpenView(), Inspector(), WorstPoint()
        self._advice = [Advice(0), Advice(1)]
        self._story = {"text": "", "note": ""}

    def parts(self, work: Workspace, settled: bool) -> Data:
        """`settled` is false during a gesture, when only the stage has to keep up."""
        search = self._worst.part(work)
        scene, words = work.scene, work.words
        sides = range(work.panels)
        deadline = time.monotonic() + PATIENCE_SECONDS
        fresh = [self._fit(work, side, deadline) for side in sides]
        pictures = [self._panels[side].result for side in sides]
        outcomes = [p.outcome for p in pictures if p] if all(fresh) else None
        if outcomes:
            self._story = {
                "text": story.sentence(outcomes, words),
                "note": story.note(outcomes, words),
            }
        parts = {
            "words": stage_words(words),
            "story": {**self._story, "stale": not outcomes},
            "scene": self._scene(work),
            "window": frame.window_part(scene.window),
            "tools": sidebar.tools(work),
            "data": sidebar.data_controls(scene, words),
            "gallery": sidebar.gallery(scene.task, words, sidebar.shows_real_data(work)),
            "dialog": self._dialog(work),
            **frame.point_parts(scene),
            "tabs": tabs(words),
            "search": search,
            "selected": work.session.selected,
            "inspection": self._inspector.part(work, outcomes if settled else None),
            **self._view.parts(work, outcomes, settled),
        }
        for side in sides:
            parts |= self._panel(work, side, pictures[side], fresh[side], settled)
        parts["lesson"] = tutor.part(work, outcomes, self._view.measures)
        advising = any(self._advice[side].busy for side in sides)
        self.busy = (
            not outcomes or bool(search) or self._view.busy or self._inspector.busy or advising
        )
        return parts

    def _fit(self, work: Workspace, side: int, deadline: float) -> bool:
        scene, panel = work.scene, self._panels[side]
        spec, earlier = scene.panels[side], panel.result
        # The other panel's model plays no part, so moving its slider refits nothing here.
        key = (spec, scene.points, scene.before, scene.window, scene.scaling)
        if spec.name != self._models[side]:
            self._models[side] = spec.name
            panel.abandon()
        # A picture that lent its fits says nothing of what a fit costs.
        refits = earlier is not None and earlier.refitted
        kind = (spec, scene.before, scene.scaling) if refits else object()
        return panel.want(key, partial(Picture.of, scene, side, earlier), deadline, kind)

    def _scene(self, work: Workspace) -> Data:
        scene, panels = work.scene, work.panels
        return {
            "task": scene.task,
            "holdsOut": bool(scene.points.held.any()),
            "blocks": -(-len(scene.points) // frame.POINTS_PER_PART),
            "nextId": edits.next_id(scene),
            "cluster": [scene.cluster.start, scene.cluster.stop],
            "dataset": scene.source and scene.source.name,
            "names": asdict(work.words.names(scene)),
            "titles": work.words.titles(scene, panels),
            "panels": panels,
        }

    def _panel(
        self, work: Workspace, side: int, picture: Picture | None, fresh: bool, settled: bool
    ) -> Data:
        words = work.words
        outcome: Outcome | None = picture.outcome if picture else None
        # A lesson decides for itself which settings may be changed.
        advised = outcome if fresh and settled and not work.step else None
        remedies = self._advice[side].offers(work.scene, advised, words)
        sized = work.editor.view in VIEWS and VIEWS[work.editor.view].sizes_by_weight
        return {
            f"head{side}": controls.for_model(work.scene.panels[side], side, words),
            f"shapes{side}": picture and picture.shapes,
            f"ghost{side}": picture and picture.ghost,
            f"sizes{side}": frame.weight_sizes(outcome) if outcome and sized else None,
            f"status{side}": {
                "stale": not fresh,
                "count": len(outcome.scene.training) if outcome else 0,
                "readouts": story.readouts(outcome, words) if outcome else [],
                "offers": remedies,
                **(picture.remarks(words) if picture else {}),
            },
        }

    def _dialog(self, work: Workspace) -> Data | None:
        if work.session.dialog == "open":
            return open_dialog.dialog(work.upload, work.words)
        if work.session.dialog == "share":
            return sharing.dialog(work)
        return tutor.glossary(work.words) if work.session.dialog else None
