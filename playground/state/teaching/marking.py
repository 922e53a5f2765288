"""Marks one hand-in against the teacher's own copy. The page and `wxb check` both do it here."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from wxb.core.formats.tables.numbers import with_either_mark
from wxb.core.measures import Count, text_of
from wxb.core.refusal import Refusal

from ...words import LANGUAGES, Words
from . import goals, progress
from .deck import NO_GUESS, Deck, Question, Step
from .entries import Translations
from .hand_in import Guess, HandIn, StepWork
from .judging import judging, true_value

Kind = Literal["goal", "number", "written", "guess"]
SCORED: tuple[Kind, ...] = ("goal", "number")


def in_each_language(key: str, **values: object) -> Translations:
    return Translations({language: Words(language)(key, **values) for language in LANGUAGES})


def reason(refusal: Refusal) -> Translations:
    return Translations({language: Words(language).refusal(refusal) for language in LANGUAGES})


@dataclass(frozen=True)
class Mark:
    """The result for one question. It holds no scene, so that a class takes little memory."""

    step: str  # its id
    kind: Kind
    revision: str = ""
    met: bool | None = None  # None if it is not scored, or could not be judged
    given: Translations = field(default_factory=Translations)  # what was typed or chosen
    remark: Translations = field(default_factory=Translations)  # the figures, or the problem
    is_problem: bool = False
    figures: dict[str, float | str | None] = field(default_factory=dict)
    option: str = ""  # the id of the option that was guessed
    worked: bool = True  # false if the step was only opened, or not even that
    time: float = 0


@dataclass(frozen=True)
class MarkedHandIn:
    """A hand-in without its scenes, and its marks."""

    source: str  # the record's name, the key or the path that identifies the hand-in
    label: str
    hand_in: HandIn | None = None  # None if it could not be read
    marks: tuple[Mark, ...] = ()
    problem: Translations | None = None  # why it has no marks

    @property
    def name(self) -> str:
        return (self.hand_in.name.strip() if self.hand_in else "") or self.label


def kinds_of(step: Step) -> list[Kind]:
    asked: Kind = "number" if step.question and step.question.measure else "written"
    found: dict[Kind, object] = {
        "guess": step.predict,
        "goal": step.challenge,
        asked: step.question,
    }
    return [kind for kind, has in found.items() if has]


def answered_step(deck: Deck, work: StepWork | Guess) -> Step | None:
    """The step in the revision that the student saw. With none (format 2), the oldest."""
    known = [*deck.earlier, *deck.steps]
    same = [step for step in known if step.id == work.step]
    if not work.revision:
        return next(iter(same), None)
    return next((step for step in (*same, *known) if step.revision == work.revision), None)


def marking(
    source: str, label: str, hand_in: HandIn, deck: Deck | None
) -> Iterator[MarkedHandIn | float]:
    """Yields its progress, so that other jobs can run, and then the marked hand-in."""
    bare = hand_in.changed(steps=[], guesses=[], votes={})
    if deck is None:
        problem = Refusal("other_deck" if hand_in.lesson.startswith("deck.") else "no_lesson")
        yield MarkedHandIn(source, label, bare, problem=reason(problem))
        return
    marks = [guess_mark(deck, guess) for guess in hand_in.guesses]
    for done, work in enumerate(hand_in.steps):
        if step := answered_step(deck, work):
            step = with_todays_tolerance(step, deck)
            marks += yield from marks_of(step, work, hand_in.number, done / len(hand_in.steps))
        else:
            marks += unjudged(deck, work)
    marks += list(blanks(deck, hand_in, {(mark.step, mark.kind) for mark in marks}))
    if hand_in.steps and not marks:
        marks = [Mark(hand_in.steps[0].step, "written")]  # nothing was asked, but it was handed in
    yield MarkedHandIn(source, label, bare, tuple(marks))


def with_todays_tolerance(step: Step, deck: Deck) -> Step:
    """Students never see the tolerance, so the teacher may change it and mark again."""
    now = (deck.with_id(step.id) or step).question
    if now and step.question and now.tolerance != step.question.tolerance:
        return step.changed(question=step.question.changed(tolerance=now.tolerance))
    return step


def blanks(deck: Deck, hand_in: HandIn, answered: set[tuple[str, Kind]]) -> Iterator[Mark]:
    """A failing mark for each goal or number that the student was asked and left blank."""
    asked = {step.id: "" for step in deck.steps} if hand_in.asked is None else hand_in.asked
    for name, revision in asked.items():
        step = answered_step(deck, StepWork(step=name, revision=revision))
        for kind in SCORED:
            if step and kind in kinds_of(step) and (step.id, kind) not in answered:
                why = reason(Refusal("not_tried" if kind == "goal" else "not_answered"))
                yield Mark(
                    step.id, kind, revision, False, remark=why, is_problem=True, worked=False
                )


def unjudged(deck: Deck, work: StepWork) -> list[Mark]:
    """Unscored marks for a revision that the teacher's deck lacks. They still show the answer."""
    step = deck.with_id(work.step)
    kinds: list[Kind] = kinds_of(step) if step else ["goal"]
    given, why = Translations.of(work.answer), reason(Refusal("other_step"))
    worked = bool(work.shot or work.answer)
    return [
        Mark(work.step, kind, work.revision, None, given, why, True, worked=worked, time=work.time)
        for kind in kinds
        if kind != "guess" and worked
    ]


def guess_mark(deck: Deck, guess: Guess) -> Mark:
    step = answered_step(deck, guess)
    mark = Mark(step.id if step else guess.step, "guess", option=guess.option, time=guess.time)
    if guess.option == NO_GUESS:
        return replace(mark, remark=in_each_language("check.no_guess"))
    if not (step and step.predict and (at := step.predict.place_of(guess.option)) >= 0):
        return replace(mark, remark=reason(Refusal("other_step")), is_problem=True)
    return replace(mark, given=step.predict.options[at].text)


def marks_of(
    step: Step, work: StepWork, number: str, done: float
) -> Generator[float, None, list[Mark]]:
    marks, start = [], progress.start_of(step, True, progress.sample_for(step, number))
    if step.challenge:
        mark = Mark(step.id, "goal", work.revision, False, time=work.time)
        mark = replace(mark, worked=bool(work.shot or work.time))
        try:
            if step.predict and not work.revealed:
                raise Refusal("not_revealed")
            for judged in judging(step, start, work.read_shot() or start):
                verdict = judged
                yield done
            if verdict.objection:
                mark = replace(mark, met=verdict.met)
                raise verdict.objection
        except Refusal as problem:
            marks.append(replace(mark, remark=reason(problem), is_problem=True))
        else:
            figures = goals.figures(step.challenge.goal, verdict.measures)
            said = {k: goals.figures_in_words(figures, start.scene, Words(k)) for k in LANGUAGES}
            marks.append(replace(mark, met=verdict.met, remark=Translations(said), figures=figures))
    if step.question and work.answer.strip():
        mark = Mark(
            step.id, "written", work.revision, None, Translations.of(work.answer), time=work.time
        )
        if step.question.measure:
            mark = number_mark(mark, step.question, true_value(step, start))
        marks.append(mark)
    return marks


def number_mark(mark: Mark, question: Question, truth: float | None) -> Mark:
    """A count must be exact. Other numbers may be within tolerance, or as the page rounds."""
    mark = replace(mark, kind="number", figures={question.measure: truth})
    if truth is None:
        return replace(mark, remark=in_each_language("check.no_value"), is_problem=True)
    given = number_in(mark.given["en"])
    room = 0 if isinstance(truth, Count) else question.tolerance / 100 * abs(truth)
    met = given is not None and (
        math.isclose(given, truth, abs_tol=room) or given == number_in(text_of(truth))
    )
    return replace(mark, met=met, remark=in_each_language("check.true", value=text_of(truth)))


def number_in(text: str) -> float | None:
    return with_either_mark(text.strip().removesuffix("°").strip())
