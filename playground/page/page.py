"""Assembles the parts of the page from a visitor's workspace."""

import time
from functools import cache

from wxb.core import edits
from wxb.core.analysis.agreement import Disagreement
from wxb.core.analysis.outcome import Outcome
from wxb.core.models import models_for
from wxb.core.refusal import EstimatorError

from ..jobs import Scheduler
from ..state.teaching import library
from ..state.workspace import Workspace
from ..wire.actions import Place
from ..wire.controls import DataTraits, for_model
from ..wire.packing import POINTS_PER_BLOCK, span
from ..wire.parts.page import Parts, Rivalry, SceneFacts
from ..words import Words
from . import sidebar, story, tutor
from .dialogs import Dialogs
from .inspector import Inspector
from .kernel_offer import KernelOffer
from .open_view import OpenView, tabs
from .panel import Panel
from .room import RoomParts
from .worst_point import WorstPoint

PATIENCE_SECONDS = 0.1  # a slower fit is polled for, and its panel says so meanwhile


class Page:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self.at_rest: list[Outcome] = []  # the panels' fits; none during a gesture or a slow fit
        self._panels = Panel(0, scheduler), Panel(1, scheduler)
        self._view, self._inspector = OpenView(scheduler), Inspector(scheduler)
        self._worst, self._kernel = WorstPoint(scheduler), KernelOffer(scheduler)
        self._dialogs, self._room = Dialogs(scheduler), RoomParts()
        self._sentence = self._note = ""
        self._rivalry: Rivalry | None = None
        self._has_deck = False

    @property
    def needs(self) -> list[str]:
        """The records that the open dialog is waiting for."""
        return self._dialogs.needs

    def parts(self, work: Workspace, settled: bool, pointer: Place | None = None) -> Parts:
        """`settled` is false during a gesture, when only the stage has to keep up."""
        scene, words, (left, right) = work.scene, work.words, self._panels
        deadline = time.monotonic() + PATIENCE_SECONDS
        for panel in self._panels:
            panel.follow(work, deadline, settled)
        outcomes = None
        if settled:  # no gesture changes this, and searching the records can be slow
            self._has_deck = bool(work.records.names(library.OWN))
        if work.panels == 0:
            self._sentence, self._note, self._rivalry = "", "", None
        elif left.fresh and right.fresh:
            outcomes = [panel.picture.outcome for panel in self._panels if panel.picture]
            self._tell(outcomes, words)
        self.at_rest = outcomes if outcomes and settled else []
        view, report = self._view.parts(work, outcomes, settled)
        data, models = DataTraits.of(scene, words), tuple(models_for(scene.task, work.menu))
        room, classwork = self._room.parts(work, settled)
        parts: Parts = {
            "words": stage_words(words),
            "story": {
                "text": self._sentence,
                "note": self._note,
                "stale": not (left.fresh and right.fresh),
                "offers": self._kernel.part(work, outcomes, settled),
            },
            "rivalry": self._rivalry,
            "scene": scene_facts(work),
            "window": span(scene.window),
            "tools": sidebar.tools(work),
            "data": sidebar.data_controls(scene, words, work.step is not None),
            "gallery": sidebar.gallery(scene.task, words, sidebar.shows_real_data(work)),
            "dialog": self._dialogs.part(work),
            "hasDeck": self._has_deck,
            "tabs": tabs(work, [p.picture.outcome for p in self._panels if p.picture]),
            "view": view,
            "report": report,
            "search": self._worst.part(work),
            "selected": work.session.selected,
            "readings": [left.reading(pointer, words), right.reading(pointer, words)],
            "inspection": self._inspector.part(work, outcomes if settled else None),
            "lesson": tutor.part(work, outcomes, self._view.measures),
            "room": room,
            "classwork": classwork,
            "head0": for_model(scene.panels[0], 0, words, data, models),
            "head1": for_model(scene.panels[1], 1, words, data, models),
            "shapes0": left.shapes,
            "shapes1": right.shapes,
            "ghost0": left.ghost,
            "ghost1": right.ghost,
            "sizes0": left.sizes(work),
            "sizes1": right.sizes(work),
            "status0": left.status(work, settled),
            "status1": right.status(work, settled),
        }
        workers = (
            left,
            right,
            self._view,
            self._inspector,
            self._kernel,
            self._dialogs,
            self._room,
        )
        self.busy = any(worker.busy for worker in workers) or bool(parts["search"])
        return tutor.without_the_answer(parts, work)

    def _tell(self, outcomes: list[Outcome], words: Words) -> None:
        self._rivalry = None
        try:
            self._sentence, self._note = (
                story.sentence(outcomes, words),
                story.note(outcomes, words),
            )
            if found := Disagreement.of(outcomes):
                self._sentence += words("story.between_sentences") + story.verdict(found, words)
                self._rivalry = story.rivalry(found)
        except EstimatorError as error:  # the words ask it about places that the picture did not
            self._sentence, self._note = words.refusal(error), ""


@cache
def stage_words(words: Words) -> dict[str, str]:
    return {"language": words.language, **words.section("stage")}


def scene_facts(work: Workspace) -> SceneFacts:
    scene, task, names = work.scene, work.scene.task, work.words.names(work.scene)
    return {
        "task": {
            "name": task.name,
            "labels": list(task.labels),
            "tools": list(task.tools),
            "marks": list(task.marks),
        },
        "classes": list(scene.classes),
        "knownClasses": list(scene.known_classes),
        "holdsOut": scene.held_out is not None,
        "axes": sidebar.axis_menus(scene, work.words),
        "blocks": -(-len(scene.points) // POINTS_PER_BLOCK),
        "nextId": edits.next_id(scene),
        "cluster": (scene.cluster.start, scene.cluster.stop),
        "dataset": scene.source.name if scene.source else None,
        "names": {
            "x": names.x,
            "y": names.y,
            "negative": names.negative,
            "positive": names.positive,
            "third": names.third,
            "fourth": names.fourth,
        },
        "titles": work.words.titles(scene, work.panels),
        "shortTitles": [
            work.words.model(spec.model, "short", scene.has_many) for spec in scene.panels
        ],
        "panels": work.panels,
    }
