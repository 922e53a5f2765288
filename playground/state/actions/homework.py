"""Filling in a hand-in, and collecting and opening a class's hand-ins."""

import json
import time

from wxb.core.refusal import Refusal

from ...wire.actions import AddHandIns, ClearHandIns, OpenHandIn, WriteHandIn
from ..performing import handles
from ..teaching import collecting, library, progress
from ..teaching.collecting import MAX_HAND_INS, RawHandIn
from ..teaching.deck import MAX_STEPS, NO_GUESS, REVIEW, Aside, Deck, Step
from ..teaching.entries import MAX_NAME, MAX_TEXT, Translations
from ..teaching.hand_in import HandIn, StepWork
from ..teaching.marking import answered_step
from ..workspace import Editor, Workspace


def review(work: Workspace, hand_in: HandIn, wanted: tuple[str, str] | None = None) -> None:
    """Shows a hand-in as a temporary deck, at the step whose (id, revision) is `wanted`."""
    deck = library.for_marking(work, hand_in.lesson)
    # A student who tries their own link must not be shown the numbers that they are asked for.
    is_teacher = deck is not None and (wanted is not None or not deck.short_name)
    deck = deck or library.get(work, library.GIVEN, hand_in.lesson.removeprefix("deck."))
    pages = worked_steps(hand_in, deck, wanted)
    if not pages:
        raise Refusal("other_deck")
    name = hand_in.name.strip() or work.words("check.nameless")
    title = " · ".join(filter(None, [name, deck.title[work.words.language] if deck else ""]))
    asides = [Aside(when=[], text=Translations.of(hand_in.answer))] if hand_in.answer else []
    steps = [step.changed(id=str(n), asides=asides) for n, (step, _) in enumerate(pages, 1)]
    if is_teacher:  # a step hides the number that it asks for
        steps = [s.changed(question=s.question and s.question.changed(measure="")) for s in steps]
    shown = Deck(id="review", title=Translations.of(title[:MAX_NAME]), steps=steps).named(REVIEW)
    work.editors = {slot: each for slot, each in work.editors.items() if REVIEW not in slot}
    guesses = {guess.step: guess.option for guess in hand_in.guesses}
    for step, (_, own) in zip(shown.steps, pages, strict=True):
        guess = guesses.get(own.step, NO_GUESS) if step.predict and own.revealed else None
        editor = Editor.of(own.read_shot() or step.start(own.revealed), guess)
        editor.answer, work.editors[progress.slot_of(step)] = own.answer, editor
    ranks = [((own.step, own.revision) == wanted, bool(own.shot)) for _, own in pages]
    progress.open_step(work, shown, shown.steps[ranks.index(max(ranks))])


def worked_steps(hand_in: HandIn, deck: Deck | None, wanted: object) -> list[tuple[Step, StepWork]]:
    """Each step as the student saw it, with their work. With no deck, only their scenes."""
    pages = {step.id: (step, StepWork(step=step.id)) for step in deck.steps} if deck else {}
    for own in sorted(hand_in.steps, key=lambda w: ((w.step, w.revision) == wanted, w.time)):
        if step := deck and answered_step(deck, own):
            sample = progress.sample_for(step, hand_in.number)
            step = step.with_shots(
                *(progress.start_of(step, each, sample) for each in (False, True))
            )
            question = step.question and step.question.changed(own_sample=False)
            pages[step.id] = step.changed(question=question), own
        elif shot := own.read_shot():
            pages[own.step] = Step(id="0", setup=shot), own
    return list(pages.values())[:MAX_STEPS]


@handles(WriteHandIn)
def write_hand_in(work: Workspace, action: WriteHandIn) -> None:
    limit = MAX_TEXT if action.field == "answer" else MAX_NAME
    if len(action.value) > limit:
        raise Refusal("text_length", limit=limit)
    if action.field == "answer":
        if lesson := action.lesson or (work.step and work.step.lesson):
            work.records.put(progress.NOTE + lesson, action.value, str(time.time()))
        return
    if work.deck:
        progress.load(work.records, work.deck.name)
    progress.put_student(work.records, **{action.field: action.value}, time=time.time())
    if work.deck and work.step and work.step.question:  # a new number gives a new sample
        library.refresh_step(work, work.deck, work.step)


def collect(work: Workspace, found: list[RawHandIn]) -> None:
    """Stores hand-ins as records, skipping any that are stored already."""
    records = work.records
    new = {collecting.RECORD + each.key: each for each in found}
    new = {name: each for name, each in new.items() if name not in records}
    count = len(records.names(collecting.RECORD))
    if count + len(new) > MAX_HAND_INS:
        raise Refusal("answers", limit=MAX_HAND_INS)
    for order, (name, each) in enumerate(new.items(), count):
        records.put(name, each.text, json.dumps([order, each.label]))


@handles(AddHandIns)
def add_hand_ins(work: Workspace, action: AddHandIns) -> None:
    if action.name:
        return collect(work, collecting.in_file(action.name, action.text.encode(errors="replace")))
    found = list(collecting.in_text(action.text))
    if not found:
        raise Refusal("no_hand_in")
    return collect(work, found)


@handles(ClearHandIns)
def clear_hand_ins(work: Workspace, _: ClearHandIns) -> None:
    for name in work.records.names(collecting.RECORD):
        work.records.delete(name)


@handles(OpenHandIn)
def open_hand_in(work: Workspace, action: OpenHandIn) -> None:
    raw = collecting.load(work.records, action.record)
    hand_in = raw.read()
    review(work, hand_in.changed(name=hand_in.name or raw.label), (action.step, action.revision))
