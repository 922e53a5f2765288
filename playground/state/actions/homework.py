"""Handing work in, and taking in the work of others."""

from contextlib import suppress

from core.formats import link
from core.formats.document import is_scene_file, read_json
from core.refusal import Refusal

from ...wire.actions import AddAnswers, CheckAgainst, ClearAnswers, OpenAnswer, WriteHandIn
from ..course import Aside, Step, Unit
from ..teaching import deck as decks
from ..teaching import hand_in
from ..teaching.deck import REVIEW, Deck
from ..teaching.hand_in import HandIn, Work
from ..teaching.marking import unit_for, works_by_step
from ..workspace import Editor, Student, Submission, Workspace
from .deck import written_out
from .lessons import NO_GUESS, first_shot, open_step
from .registry import handles

MAX_ANSWERS = 300
MAX_ANSWERS_SIZE = 10_000_000  # characters, as they are kept


def hand_in_of(work: Workspace, unit: Unit) -> HandIn:
    """The steps that were opened. A scene goes in only if it is the student's own."""
    steps = []
    for step in unit.steps:
        if editor := work.editors.get(step.key):
            own = editor.shot != first_shot(step, revealed=editor.guess is not None)
            shot = editor.shot if own else None
            steps.append(Work(step=step.id or step.number, guess=editor.guess, shot=shot))
    lesson = unit.public_name if isinstance(unit, Deck) else unit.name
    written = work.student.answers.get(unit.name, "")
    return HandIn.read(
        {"lesson": lesson, "name": work.student.name, "answer": written, "steps": steps}
    )


def answers_in(name: str, content: bytes) -> list[Submission]:
    """A hand-in's file is one answer. Any other text is a list of links."""
    try:
        if len(content) > link.MAX_UNPACKED:
            raise Refusal("answer_size", limit=link.MAX_UNPACKED // 10**6)
        if is_scene_file(content):
            handed = hand_in.from_file(read_json(content))
            return [Submission(name, f"?answer={handed.packed()}")]
    except Refusal as problem:
        return [Submission.refused(name, problem)]
    found = hand_in.pasted(content.decode("utf-8-sig", errors="replace"))
    if name and not any(address for _, address in found):
        return [Submission(name, "")]
    return [Submission(label or name, address) for label, address in found]


def review(work: Workspace, handed: HandIn, number: int | None = None) -> None:
    """Shows a hand-in as a lesson of its own, so that the visitor's work stays as it is."""
    bare = [each for each in handed.steps if each.shot]
    steps = [Step(setup=each.shot, show=[]) for each in bare if each.shot]
    works, title = dict(enumerate(bare, 1)), ""
    with suppress(Refusal):  # without its deck, there are still the scenes
        decks_at_hand = filter(None, [work.marking_deck, *work.decks.values()])
        known = next((each for each in decks_at_hand if each.public_name == handed.lesson), None)
        unit = unit_for(handed.lesson, known)
        steps, works = [written_out(step) for step in unit.steps], works_by_step(handed, unit)
        title = unit.title[work.words.language]
    if not steps:
        raise Refusal("other_deck")
    asides = [Aside(when=[], text={"en": handed.answer})] if handed.answer else []
    steps = [step.changed(id=str(n), asides=asides) for n, step in enumerate(steps, 1)]
    name = handed.name.strip() or work.words("check.nameless")
    title = " · ".join(filter(None, [name, title]))[: decks.MAX_NAME]
    shown = decks.checked(Deck(id="0" * 12, title={"en": title}, steps=steps)).as_lesson(REVIEW)
    work.put_deck(shown)
    for step in shown.steps:
        own = works.get(step.number, Work(step=0))
        guess = own.guess if step.predict else None
        if step.predict and guess is not None and guess not in range(len(step.predict.options)):
            guess = NO_GUESS
        work.editors[step.key] = Editor.of(own.shot or first_shot(step, guess is not None), guess)
    done = [n for n, each in sorted(works.items()) if each.shot]
    open_step(work, shown.step(number or next(iter(done), 1)))


@handles(WriteHandIn)
def write_hand_in(work: Workspace, action: WriteHandIn) -> None:
    limit = decks.MAX_NAME if action.field == "name" else decks.MAX_TEXT
    if len(action.value) > limit:
        raise Refusal("text_length", limit=limit)
    name, answers = work.student.name, work.student.answers
    if action.field == "name":
        name = action.value
    elif work.step:
        answers = answers | {work.step.lesson: action.value}
    work.student = Student(name=name, answers=answers)


@handles(AddAnswers)
def add_answers(work: Workspace, action: AddAnswers) -> None:
    """One that is there already is not counted twice."""
    content = action.text.encode(errors="replace")
    found = work.scheduler.one_at_a_time(lambda: answers_in(action.name, content))
    answers = list(dict.fromkeys([*work.answers, *found]))
    if len(answers) > MAX_ANSWERS or sum(len(a.address) for a in answers) > MAX_ANSWERS_SIZE:
        raise Refusal("answers", limit=MAX_ANSWERS, size=MAX_ANSWERS_SIZE // 10**6)
    work.answers = answers


@handles(ClearAnswers)
def clear_answers(work: Workspace, _: ClearAnswers) -> None:
    work.answers = []


@handles(CheckAgainst)
def check_against(work: Workspace, action: CheckAgainst) -> None:
    content = action.text.encode(errors="replace")
    work.checked_against = deck_in(content) if content else None


def deck_in(content: bytes) -> Deck:
    if len(content) > link.MAX_UNPACKED:
        raise Refusal("deck_size", limit=link.MAX_UNPACKED // 10**6)
    try:
        fields = read_json(content)
    except Refusal as error:
        raise Refusal("deck_file") from error
    return decks.from_file(fields)


@handles(OpenAnswer)
def open_answer(work: Workspace, action: OpenAnswer) -> None:
    for answer in work.answers[action.index : action.index + 1]:
        handed = hand_in.from_address(answer.address)
        review(work, handed.changed(name=handed.name or answer.label), action.step)
