"""Assembles the page, as named parts of plain data, from a visitor's desk."""

import time
from dataclasses import asdict
from functools import cache, partial

from core import edits
from core.outcome import Outcome

from . import controls, frame, importing, sharing, sidebar, story, tutor
from .controls import Data
from .desk import Desk
from .frame import Picture
from .inspector import Inspector
from .open_view import OpenView, tabs
from .views import VIEWS
from .words import Words
from .workers import Latest
from .worst_point import WorstPoint

PATIENCE_SECONDS = 0.1  # a slower fit is polled for, and its panel says so meanwhile
OPENING = edits.opening()


@cache
def stage_words(words: Words) -> Data:
    return {"language": words.language, **words.section("stage")}


class Page:
    def __init__(self) -> None:
        self.busy = False
        self._panels: list[Latest[Picture]] = [Latest(), Latest()]
        self._models = ["", ""]
        self._view, self._inspector, self._worst = OpenView(), Inspector(), WorstPoint()
        self._story = ""
        self._saved: tuple[object, Data | None] = (None, None)

    def parts(self, desk: Desk, settled: bool) -> Data:
        """`settled` is false during a gesture, when only the stage has to keep up."""
        search = self._worst.advance(desk)
        scene, words = desk.scene, desk.words
        sides = range(desk.panels)
        deadline = time.monotonic() + PATIENCE_SECONDS
        fresh = [self._fit(desk, side, deadline) for side in sides]
        pictures = [self._panels[side].result for side in sides]
        outcomes = [p.outcome for p in pictures if p] if all(fresh) else None
        if outcomes:
            self._story = story.sentence(outcomes, words)
        parts = {
            "words": stage_words(words),
            "story": {"text": self._story, "stale": not outcomes},
            "scene": self._scene(desk),
            "window": frame.window_part(scene.window),
            "tools": sidebar.tools(desk),
            "data": sidebar.data_controls(scene, words),
            "gallery": sidebar.gallery(scene.task, words, sidebar.shows_real_data(desk)),
            "dialog": self._dialog(desk),
            **frame.point_parts(scene),
            "tabs": tabs(words),
            "search": search,
            "inspection": self._inspector.part(desk, outcomes if settled else None),
            **self._view.parts(desk, outcomes, settled),
        }
        for side in sides:
            parts |= self._panel(desk, side, pictures[side], fresh[side])
        parts["lesson"] = tutor.part(desk, outcomes, self._view.measures)
        # Only between gestures, when the browser also drops what this includes from its log.
        parts["saved"] = self._save(desk) if settled else None
        self.busy = not outcomes or self._view.busy or self._inspector.busy or search is not None
        return parts

    def _fit(self, desk: Desk, side: int, deadline: float) -> bool:
        scene, panel = desk.scene, self._panels[side]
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

    def _scene(self, desk: Desk) -> Data:
        scene, panels = desk.scene, desk.panels
        return {
            "task": scene.task,
            "holdsOut": bool(scene.points.held.any()),
            "blocks": -(-len(scene.points) // frame.POINTS_PER_PART),
            "nextId": edits.next_id(scene),
            "cluster": [scene.cluster.start, scene.cluster.stop],
            "dataset": scene.source and scene.source.name,
            "names": asdict(desk.words.names(scene)),
            "titles": desk.words.titles(scene, panels),
            "panels": panels,
        }

    def _panel(self, desk: Desk, side: int, picture: Picture | None, fresh: bool) -> Data:
        words = desk.words
        outcome: Outcome | None = picture.outcome if picture else None
        sized = desk.bench.view in VIEWS and VIEWS[desk.bench.view].sizes_by_weight
        return {
            f"head{side}": controls.for_model(desk.scene.panels[side], side, words),
            f"shapes{side}": picture and picture.shapes,
            f"ghost{side}": picture and picture.ghost,
            f"sizes{side}": frame.weight_sizes(outcome) if outcome and sized else None,
            f"status{side}": {
                "stale": not fresh,
                "count": len(outcome.scene.training) if outcome else 0,
                "readouts": story.readouts(outcome, words) if outcome else [],
                **(picture.remarks(words) if picture else {}),
            },
        }

    def _dialog(self, desk: Desk) -> Data | None:
        if desk.dialog == "open":
            return importing.dialog(desk.upload, desk.words)
        if desk.dialog == "share":
            return sharing.dialog(desk)
        return tutor.glossary(desk.words) if desk.dialog else None

    def _save(self, desk: Desk) -> Data | None:
        lesson = desk.lesson and (
            desk.lesson.step.lesson,
            desk.lesson.step.number,
            desk.lesson.guess,
        )
        key = (
            desk.scene,
            desk.playground.history.scene,
            lesson,
            desk.bench.view,
            repr(desk.bench.view_settings),
        )
        if key != self._saved[0]:
            untouched = desk.scene == OPENING and not desk.lesson
            self._saved = (key, {"text": desk.saved(), "query": "" if untouched else desk.query()})
        return self._saved[1]
