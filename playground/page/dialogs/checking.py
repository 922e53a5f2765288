"""Check homework: a table of a class's answers, and how it voted."""

import time
from collections.abc import Iterator
from functools import partial

from core.refusal import Refusal

from ...jobs import Scheduler, Slot
from ...state.teaching import marking
from ...state.teaching.deck import Deck
from ...state.teaching.marking import Mark, Marked
from ...state.workspace import Submission, Workspace
from ...wire.actions import CheckAgainst, ClearAnswers, OpenAnswer
from ...wire.controls import button
from ...wire.parts.dialogs import Cover, Dialog, MarkRow, Tally
from ...words import Words
from ..tutor import title_of
from .covers import cover_of, unfitted

PATIENCE_SECONDS = 0.15
WithCovers = tuple[Marked, list[Cover | None]]


def thumbnail(mark: Mark) -> Cover | None:
    """Of the panel that the goal is about. A scene that was refused is not even fitted."""
    if mark.scene is None or mark.problem:
        return unfitted(mark.scene) if mark.scene else None
    sides = [name.startswith("right.") for name in mark.figures if not name.startswith("points.")]
    cover = cover_of(mark.scene, int(any(sides[:1])))
    shapes = cover["shapes"].copy()
    shapes.pop("shading", None)  # it is most of a row's size
    shapes.pop("mixture", None)
    return cover | {"shapes": shapes}


def result_of(answer: Submission, deck: Deck | None) -> Iterator[WithCovers | float]:
    for step in marking.marking(answer, deck):
        if isinstance(step, float):
            yield step
        else:
            yield step, [thumbnail(mark) for mark in step.marks]


class Checking:
    """Each answer is a job of its own, so that one that fails or takes too long spoils no other."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._slot: Slot[WithCovers] = Slot(scheduler)
        self._results: dict[Submission, WithCovers] = {}
        self._deck: Deck | None = None

    def _advance(self, work: Workspace) -> list[WithCovers]:
        deck, deadline = work.marking_deck, time.monotonic() + PATIENCE_SECONDS
        known = self._results if deck == self._deck else {}
        self._results, self._deck = {a: known[a] for a in work.answers if a in known}, deck
        for answer in (each for each in work.answers if each not in self._results):
            job = self._slot.want((answer, deck), partial(result_of, answer, deck))
            if not job.poll(max(0.001, deadline - time.monotonic())):
                break
            failed = Marked(answer.label, [Mark(problem=Refusal("unchecked"))])
            self._results[answer] = job.result or (failed, [None])
            if time.monotonic() > deadline:
                break
        self.busy = len(self._results) < len(work.answers)
        return [self._results[answer] for answer in work.answers if answer in self._results]

    def dialog(self, work: Workspace) -> Dialog:
        words, deck, results = work.words, work.marking_deck, self._advance(work)
        against = words("check.lessons_only")
        if deck and deck.steps:
            key = "check.against_file" if work.checked_against else "check.against_own"
            against = words(key, title=title_of(deck, words))
        part: Dialog = {"kind": "check", "title": words("check.title"), "notes": [against]}
        part["buttons"] = [
            button("clear-answers", words("check.clear"), ClearAnswers(), not work.answers)
        ]
        if work.checked_against:
            part["buttons"].append(button("own-deck", words("check.own"), CheckAgainst("")))
        if self.busy:
            done = {"done": len(results), "count": len(work.answers)}
            return part | {
                "progress": len(results) / len(work.answers),
                "summary": words("check.progress", **done),
            }
        marked = [each for each, _ in results]
        rows = [
            row for index, result in enumerate(results) for row in rows_of(index, result, words)
        ]
        verdicts = [mark.met for each in marked for mark in each.marks if mark.step]
        counts = {"met": verdicts.count(True), "goals": len(verdicts) - verdicts.count(None)}
        return part | {
            "summary": words("check.summary", count=len(marked), **counts) if marked else "",
            "marks": rows,
            "votes": votes(marked, words),
            "csv": marking.grade_book(marked, words) if marked else "",
        }


def rows_of(index: int, result: WithCovers, words: Words) -> Iterator[MarkRow]:
    marked, covers = result
    for order, (mark, cover) in enumerate(zip(marked.marks, covers, strict=True)):
        title = title_of(marked.unit, words) if marked.unit else ""
        yield {
            "name": marked.name or words("check.numbered", number=index + 1),
            "step": words("check.step", title=title, number=mark.step.number) if mark.step else "",
            "cover": cover,
            "met": mark.met if mark.step else None,
            "remark": marking.remark(mark, words),
            "written": "" if order else marked.written,
            "send": OpenAnswer(index, mark.step.number) if mark.step and cover else None,
        }


def votes(marked: list[Marked], words: Words) -> list[Tally]:
    found: list[Tally] = []
    for unit, step, cast in marking.votes(marked):
        assert step.predict
        options = [
            (option[words.language], cast.pop(index, 0), index == step.predict.answer)
            for index, option in enumerate(step.predict.options)
        ]
        if cast:
            options.append((words("check.no_guess"), cast.total(), False))
        where = words("check.step", title=title_of(unit, words), number=step.number)
        found.append(
            {"step": where, "question": step.predict.question[words.language], "options": options}
        )
    return found
