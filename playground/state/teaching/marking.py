"""Checks answers against the teacher's own copy. The page and `wxb check` both do it here."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.refusal import Refusal
from core.scene import Scene

from ...words import Words
from ..actions.lessons import first_shot
from ..course import Step, Unit, course
from ..exports import inert
from ..workspace import Submission
from . import goals, hand_in
from .deck import Deck
from .hand_in import HandIn, Work
from .judging import judging


@dataclass(frozen=True)
class Mark:
    """One row of the table."""

    step: Step | None = None
    met: bool | None = False  # None if the step has no goal
    scene: Scene | None = None  # if there is work to see
    figures: dict[str, float | str | None] = field(default_factory=dict)
    problem: Refusal | None = None


@dataclass(frozen=True)
class Marked:
    """One answer."""

    name: str
    marks: list[Mark]
    written: str = ""
    unit: Unit | None = None
    guesses: dict[int, int] = field(default_factory=dict)  # by the step's number

    def right_guesses(self) -> str:
        asked = [(s.number, s.predict) for s in (self.unit.steps if self.unit else []) if s.predict]
        right = sum(self.guesses.get(number) == predict.answer for number, predict in asked)
        return str(right) if asked else ""


def unit_for(lesson: str, deck: Deck | None) -> Unit:
    if deck and lesson == deck.public_name:
        return deck
    if lesson in course():
        return course()[lesson]
    raise Refusal("other_deck" if lesson.startswith("deck.") else "no_lesson")


def works_by_step(handed: HandIn, unit: Unit) -> dict[int, Work]:
    """Work on a step that the teacher's copy lacks is left out."""
    numbers: dict[int | str, int] = {step.number: step.number for step in unit.steps}
    numbers |= {step.id: step.number for step in unit.steps if step.id}
    return {numbers[work.step]: work for work in handed.steps if work.step in numbers}


def marking(answer: Submission, deck: Deck | None) -> Iterator[Marked | float]:
    """Ends with the result. Whatever is wrong with an answer is said in its own row."""
    name, written = answer.label, ""
    try:
        if answer.problem:
            raise Refusal(answer.problem, **dict(answer.details))
        handed = hand_in.from_address(answer.address)
        name, written = handed.name.strip() or name, handed.answer
        unit = unit_for(handed.lesson, deck)
        works = works_by_step(handed, unit)
        if handed.steps and not works:
            raise Refusal("other_step")
    except Refusal as problem:
        yield Marked(name, [Mark(problem=problem)], written)
        return
    steps = [step for step in unit.steps if step.challenge] if handed.whole else []
    steps = steps or [unit.step(number) for number in sorted(works)]
    marks = []
    for step in steps:
        start, work = first_shot(step, revealed=True), works.get(step.number)
        shot = (work.shot or first_shot(step, work.guess is not None)) if work else None
        if not step.challenge:
            marks.append(Mark(step, None, shot.scene if shot else None))
        elif not shot:
            outdated = len(works) < len(handed.steps)
            marks.append(Mark(step, problem=Refusal("other_step" if outdated else "not_tried")))
        else:
            for judged in judging(step, start, shot):
                verdict = judged
                yield (len(marks) + 0.5) / len(steps)
            found = (
                {} if verdict.objection else goals.figures(step.challenge.goal, verdict.measures)
            )
            marks.append(Mark(step, verdict.met, shot.scene, found, verdict.objection))
    guesses = {number: work.guess for number, work in works.items() if work.guess is not None}
    yield Marked(name, marks or [Mark(problem=Refusal("not_tried"))], written, unit, guesses)


def remark(mark: Mark, words: Words) -> str:
    """The figures, or why there are none."""
    if mark.problem:
        return words.refusal(mark.problem)
    return goals.figures_in_words(mark.figures, mark.scene, words) if mark.scene else ""


def votes(results: list[Marked]) -> Iterator[tuple[Unit, Step, Counter[int]]]:
    units = {each.unit.name: each.unit for each in results if each.unit}
    for name, unit in units.items():
        guesses = [each.guesses for each in results if each.unit and each.unit.name == name]
        for step in unit.steps:
            cast = Counter(each[step.number] for each in guesses if step.number in each)
            if step.predict and cast:
                yield unit, step, cast


def grade_book(results: list[Marked], words: Words) -> str:
    headings = ("name", "lesson", "step", "met", "figures", "predictions", "answer")
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(words(f"check.column.{heading}") for heading in headings)
    for each in results:
        title = each.unit.title[words.language] if each.unit else ""
        for mark in each.marks:
            step, met = mark.step.number if mark.step else "", mark.met
            cells = (each.name, title, step, "" if met is None else int(met), remark(mark, words))
            writer.writerow(inert(str(c)) for c in (*cells, each.right_guesses(), each.written))
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8
