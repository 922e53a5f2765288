"""Check homework: a row for each student, and how the class voted."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from wxb.core.refusal import Refusal

from ...jobs import Scheduler, Slot
from ...state.records import MissingError
from ...state.teaching import collecting, library, marking
from ...state.teaching.deck import Deck
from ...state.teaching.grade_book import Cell, GradeBook, Row
from ...state.teaching.hand_in import HandIn
from ...state.teaching.marking import SCORED, Mark, MarkedHandIn
from ...state.workspace import Workspace
from ...wire.actions import ClearHandIns, OpenHandIn
from ...wire.controls import button
from ...wire.parts.dialogs import Cover, Dialog, MarkCell, MarkRow
from ...words import Words
from ..tutor import title_of
from .covers import cover_of, unfitted

PATIENCE_SECONDS = 0.15
BATCH = 25  # hand-ins that are asked of the browser at a time
MOST_THUMBNAILS = 150  # a larger class gets none, but a cell still opens the work
Thumbnails = dict[tuple[str, str], Cover]  # by a step's id and revision
Result = tuple[MarkedHandIn, Thumbnails]


def thumbnails(hand_in: HandIn, marks: tuple[Mark, ...]) -> Iterator[tuple[tuple[str, str], Cover]]:
    """A picture of the panel that each goal is about. A refused scene shows only its points."""
    works = {(work.step, work.revision): work for work in hand_in.steps}
    for mark in (each for each in marks if each.kind == "goal"):
        key = mark.step, mark.revision
        with suppress(Refusal):
            if not (key in works and (shot := works[key].read_shot())):
                continue
            sides = [name.startswith("right.") for name in mark.figures if "points." not in name]
            cover = (
                unfitted(shot.scene) if mark.is_problem else cover_of(shot.scene, any(sides[:1]))
            )
            shapes = cover["shapes"].copy()
            shapes.pop("shading", None)  # it is most of a row's size
            shapes.pop("mixture", None)
            yield key, cover | {"shapes": shapes}


def result_of(
    name: str, label: str, hand_in: HandIn, deck: Deck | None, pictured: bool
) -> Iterator[Result | float]:
    for step in marking.marking(name, label, hand_in, deck):
        if isinstance(step, float):
            yield step
        else:
            yield step, dict(thumbnails(hand_in, step.marks)) if pictured else {}


class Checking:
    """Marks each hand-in as a separate job, so that a slow or failing one blocks no other."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self.needs: list[str] = []
        self._scheduler = scheduler
        self._slot: Slot[Result] = Slot(scheduler)
        self._results: dict[str, Result] = {}
        self._decks: dict[str, Deck | None] = {}
        self._reading: tuple[str, HandIn] | None = None
        self._library: object = None
        self._stamps: dict[str, object] = {}
        self._table: tuple[object, Dialog] | None = None

    def _advance(self, work: Workspace, names: list[str]) -> None:
        records, deadline = work.records, time.monotonic() + PATIENCE_SECONDS
        stamps = [records.index[name] for name in records.names(library.OWN, library.SHARED)]
        if stamps != self._library:
            self._library, self._results, self._decks, self._table = stamps, {}, {}, None
        # A room replaces its members' hand-ins under the same names.
        earlier, self._stamps = self._stamps, {name: records.index[name] for name in names}
        if earlier != self._stamps:
            same = (name for name in self._results if earlier[name] == self._stamps.get(name))
            self._results, self._table = {name: self._results[name] for name in same}, None
            self._reading = None
        waiting = [name for name in names if name not in self._results]
        for at, name in enumerate(waiting):
            if not records.has_text(name):
                records.need(waiting[at : at + BATCH])
            if time.monotonic() > deadline or not self._mark(work, name, len(names), deadline):
                return
            records.release(name)
        if waiting:
            self._slot.drop()
            self._reading = None
            self._scheduler.release_memory()

    def _mark(self, work: Workspace, name: str, count: int, deadline: float) -> bool:
        """Starts or polls the marking of one hand-in, and returns whether it has finished."""
        raw = collecting.load(work.records, name)
        try:
            if not (self._reading and self._reading[0] == name):
                self._reading = name, raw.read()
        except Refusal as problem:
            self._results[name] = MarkedHandIn(name, raw.label, problem=marking.reason(problem)), {}
            return True
        hand_in = self._reading[1]
        if hand_in.lesson not in self._decks:
            self._decks[hand_in.lesson] = library.for_marking(work, hand_in.lesson)
        deck = self._decks[hand_in.lesson]
        goals = sum(step.challenge is not None for step in deck.steps) if deck else 0
        steps = partial(result_of, name, raw.label, hand_in, deck, count * goals <= MOST_THUMBNAILS)
        job = self._slot.want((name, self._stamps[name], self._library), steps)
        if not job.poll(max(0.001, deadline - time.monotonic())):
            return False
        failed = MarkedHandIn(name, raw.label, problem=marking.reason(Refusal("unchecked")))
        self._results[name] = job.result or (failed, {})
        return True

    def dialog(self, work: Workspace) -> Dialog:
        words, names, self.needs = work.words, collecting.names_kept(work.records), []
        try:
            self._advance(work, names)
        except MissingError as missing:
            self.needs = missing.names
        self.busy = len(self._results) < len(names)
        clear = button("clear-answers", words("check.clear"), ClearHandIns(), not names)
        part: Dialog = {"kind": "check", "title": words("check.title"), "buttons": [clear]}
        part["notes"] = [words("check.against")]
        if self.busy:
            summary = words("check.progress", done=len(self._results), count=len(names))
            return part | {"progress": len(self._results) / len(names), "summary": summary}
        if not (self._table and self._table[0] == (names, words)):
            self._table = (names, words), self._with_table(part, names, words) if names else part
        return self._table[1]

    def _with_table(self, part: Dialog, names: list[str], words: Words) -> Dialog:
        results = [self._results[name][0] for name in names]
        lessons = dict.fromkeys(each.hand_in.lesson for each in results if each.hand_in)
        book = GradeBook(results, {name: deck for name in lessons if (deck := self._decks[name])})
        return part | {
            "summary": book.summary(words),
            "columns": book.headings(words),
            "marks": [
                self._row(book, row, number, words) for number, row in enumerate(book.rows, 1)
            ],
            "unread": [
                (each.name or words("check.nameless"), each.problem[words.language])
                for each in book.unread
                if each.problem
            ],
            "votes": [
                {
                    "step": words(
                        "check.step", title=title_of(d.name, d.title, words), number=step.number
                    ),
                    "question": question,
                    "options": options,
                }
                for d, step, question, options in book.votes(words)
            ],
            "csv": book.csv(words),
        }

    def _row(self, book: GradeBook, row: Row, number: int, words: Words) -> MarkRow:
        notes = (row.notes.get(name, "") for name in book.with_notes)
        return {
            "name": row.name or words("check.numbered", number=number),
            "number": row.number,
            "cells": [
                *(self._cell(row.cells.get(column), words) for column in book.columns),
                *(self._cell(None, words) | {"text": note} for note in notes),
            ],
            "total": "{} / {}".format(*row.total),
        }

    def _cell(self, cell: Cell | None, words: Words) -> MarkCell:
        if cell is None:
            return {"text": "", "met": None, "remark": "", "cover": None, "send": None}
        mark, source = cell
        opens = source and mark.kind in SCORED
        pictures = self._results[source][1] if source and mark.kind == "goal" else {}
        return {
            "text": mark.given[words.language] if mark.kind != "goal" else "",
            "met": mark.met,
            "remark": mark.remark[words.language],
            "cover": pictures.get((mark.step, mark.revision)),
            "send": OpenHandIn(source, mark.step, mark.revision) if opens else None,
        }
