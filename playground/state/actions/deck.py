"""Making a deck of one's own."""

import secrets
from collections.abc import Callable
from hashlib import blake2b

from core.formats import link
from core.params import Number
from core.refusal import Refusal

from ...wire.actions import (
    AddStep,
    AskPrediction,
    Capture,
    CopyLesson,
    DeckHistory,
    EditGoal,
    MarkAnswer,
    MoveStep,
    NameDeck,
    NewDeck,
    PickStep,
    RemoveStep,
    RunStep,
    ShowControl,
    ShowPanels,
    WriteStep,
)
from ..course import Challenge, Prediction, Shot, Step
from ..teaching import deck as decks
from ..teaching import goals
from ..teaching.deck import MINE, Deck
from ..teaching.fairness import uncheckable
from ..teaching.judging import judge
from ..workspace import Editor, Workspace
from .lessons import NO_GUESS, first_shot, open_step, reset
from .registry import handles, perform

BOUND = Number("goal", 0, -1e9, 1e9)


def new_id() -> str:
    return secrets.token_hex(6)


def own(work: Workspace) -> Deck:
    return work.decks.get(MINE) or Deck(id=new_id(), title={"en": ""}, steps=[])


def own_step(work: Workspace, key: str) -> Step:
    for step in own(work).steps:
        if step.id == key:
            return step
    raise Refusal("no_lesson")


def identified(step: Step, others: list[Step]) -> Step:
    """A step is named by its scenes, so that work on other scenes is never taken for its own."""
    scenes = "".join(link.encode(shot.scene) + shot.view for shot in step.given_shots)
    names = (blake2b(f"{n}{scenes}".encode(), digest_size=3).hexdigest() for n in range(999))
    return step.changed(id=next(name for name in names if name not in {s.id for s in others}))


def with_steps(work: Workspace, steps: list[Step]) -> None:
    work.edit_deck(decks.checked(own(work).changed(steps=steps)))


def solves(work: Workspace, step: Step, shot: Shot) -> Refusal | None:
    """Why the scene does not prove the goal, if it does not."""
    start = first_shot(step, revealed=True)
    at_first, verdict = work.scheduler.one_at_a_time(
        lambda: (judge(step, start, start), judge(step, start, shot))
    )
    if at_first.met:
        return Refusal("goal_is_free")
    return None if verdict.met else verdict.objection or Refusal("goal_not_met")


def change(work: Workspace, key: str, edit: Callable[[Step], Step]) -> None:
    """A solution is kept only for as long as it proves the goal."""
    old, steps = own_step(work, key), own(work).steps
    new = edit(old)
    if new.challenge:
        new = new.changed(show=[each for each in new.show if can_be_judged(each, new)])
    if new.given_shots != old.given_shots:
        new = identified(new, steps)
    if (goal := new.challenge) and isinstance(goal.solution, Shot):
        terms = [(s.challenge, s.show, s.id, s.panels) for s in (old, new)]
        if terms[0] != terms[1] and solves(work, new, goal.solution):
            new = new.changed(challenge=goal.changed(solution=None))
    was_open = work.step is not None and work.step.key == old.key
    with_steps(work, [new if step is old else step for step in steps])
    work.session.editing = new.id
    if was_open and new.id != old.id:
        open_step(work, own_step(work, new.id))


def can_be_judged(control: str, step: Step) -> bool:
    return control not in uncheckable(first_shot(step, revealed=True).scene, step.show)


def written_out(step: Step) -> Step:
    """A lesson's step, with scenes in the place of its actions."""
    solution = step.challenge.solution if step.challenge else None
    if isinstance(solution, list):
        scratch = Workspace({step.key: Editor.of(first_shot(step, revealed=True))}, step=step)
        for action in solution:
            perform(scratch, action)
        solution = scratch.editor.shot
    shots = first_shot(step, revealed=False), first_shot(step, revealed=True)
    plain = step.changed(facts=[], always=[], tried=[])
    plain = plain.changed(predict=step.predict and step.predict.changed(facts=[]))
    return decks.with_shots(plain, *shots, solution)


@handles(AddStep)
def add_step(work: Workspace, _: AddStep) -> None:
    shot, steps = work.editor.shot, own(work).steps
    show = ["move", "add", "strength"] if shot.scene.perturbation.spot else ["move", "add"]
    step = identified(Step(setup=shot, panels=1 if work.panels == 1 else 2, show=show), steps)
    with_steps(work, [*steps, step])
    work.session.editing = step.id
    if not work.session.dialog:
        work.flash["notice"] = work.words("deck.added", number=len(steps) + 1)


@handles(CopyLesson)
def copy_lesson(work: Workspace, action: CopyLesson) -> None:
    lesson, deck = work.unit(action.value), own(work)
    steps = list(deck.steps)
    for step in lesson.steps:
        steps.append(identified(written_out(step), steps))
    title = deck.title if deck.title["en"] else lesson.title
    work.edit_deck(decks.checked(deck.changed(title=title, steps=steps)))
    work.session.editing = steps[len(deck.steps)].id if lesson.steps else ""


@handles(NewDeck)
def new_deck(work: Workspace, _: NewDeck) -> None:
    work.edit_deck(Deck(id=new_id(), title={"en": ""}, steps=[]))


@handles(DeckHistory)
def deck_history(work: Workspace, action: DeckHistory) -> None:
    stacks = (work.deck_past, work.deck_future)
    source, other = stacks if action.by < 0 else stacks[::-1]
    if source:
        earlier = decks.from_link(source[-1])
        other.append(own(work).packed)
        work.put_deck(earlier.as_lesson(MINE))
        source.pop()


@handles(NameDeck)
def name_deck(work: Workspace, action: NameDeck) -> None:
    work.edit_deck(decks.checked(own(work).changed(title=action.value)))


@handles(PickStep)
def pick_step(work: Workspace, action: PickStep) -> None:
    work.session.editing = action.step


@handles(MoveStep)
def move_step(work: Workspace, action: MoveStep) -> None:
    step = own_step(work, action.step)
    steps = [other for other in own(work).steps if other is not step]
    steps.insert(max(0, step.number - 1 + action.by), step)
    with_steps(work, steps)


@handles(RemoveStep)
def remove_step(work: Workspace, action: RemoveStep) -> None:
    step = own_step(work, action.step)
    steps = [other for other in own(work).steps if other is not step]
    with_steps(work, steps)
    work.session.editing = steps[min(step.number, len(steps)) - 1].id if steps else ""


@handles(WriteStep)
def write_step(work: Workspace, action: WriteStep) -> None:
    def edit(step: Step) -> Step:
        if action.field in ("text", "task"):
            # A copied headline would go on saying what the caption no longer does.
            headline = None if action.field == "text" else step.headline
            return step.changed(**{action.field: action.value}, headline=headline)
        if step.predict is None:
            return step
        if action.field != "options":
            return step.changed(predict=step.predict.changed(**{action.field: action.value}))
        options = [line.strip() for line in action.value.splitlines() if line.strip()]
        answer = min(step.predict.answer, max(0, len(options) - 1))
        return step.changed(predict=step.predict.changed(options=options, answer=answer))

    change(work, action.step, edit)


@handles(AskPrediction)
def ask_prediction(work: Workspace, action: AskPrediction) -> None:
    def edit(step: Step) -> Step:
        blank = Prediction(options=[], answer=0, reveal=step.setup)
        return step.changed(predict=(step.predict or blank) if action.value else None)

    change(work, action.step, edit)


@handles(MarkAnswer)
def mark_answer(work: Workspace, action: MarkAnswer) -> None:
    change(
        work,
        action.step,
        lambda step: step.changed(
            predict=step.predict and step.predict.changed(answer=action.value)
        ),
    )


@handles(ShowControl)
def show_control(work: Workspace, action: ShowControl) -> None:
    def edit(step: Step) -> Step:
        others = [key for key in step.show if key != action.key]
        return step.changed(show=[*others, action.key] if action.value else others)

    change(work, action.step, edit)


@handles(ShowPanels)
def show_panels(work: Workspace, action: ShowPanels) -> None:
    change(work, action.step, lambda step: step.changed(panels=2 if action.value else 1))


@handles(EditGoal)
def edit_goal(work: Workspace, action: EditGoal) -> None:
    """A copied task and its praise spoke of the goal as it was, so they go."""

    def edit(step: Step) -> Step:
        old = step.challenge or Challenge(goal=[])
        facts = [fact.split() for fact in old.goal]
        measures = goals.measures_for(first_shot(step, True).scene, step.panels)
        if action.part == "add":
            facts.append(["points.added", "<=", "1"] if facts else [measures[0], ">", "20"])
        elif action.index >= len(facts):
            return step
        elif action.part == "remove":
            del facts[action.index]
        elif action.part == "bound":
            facts[action.index][2] = f"{BOUND.parse(action.value):.10g}"
        elif action.part == "sign" and action.value in goals.SIGNS:
            facts[action.index][1] = action.value
        elif action.value in measures:
            facts[action.index][0] = action.value
        goal = Challenge(goal=[" ".join(fact) for fact in facts], solution=old.solution)
        task = "" if old.praise["en"] else step.task
        return step.changed(challenge=goal if facts else None, task=task)

    change(work, action.step, edit)


@handles(Capture)
def capture(work: Workspace, action: Capture) -> None:
    shot, step = work.editor.shot, own_step(work, action.step)
    setup, reveal = first_shot(step, False), first_shot(step, True)
    solution = step.challenge.solution if step.challenge else None
    assert not isinstance(solution, list)
    if action.into == "setup":
        shots = shot, shot if reveal == setup else reveal, solution
    elif action.into == "reveal":
        shots = setup, shot, solution
    elif objection := solves(work, step, shot) if step.challenge else Refusal("request"):
        raise objection
    else:
        shots = setup, reveal, shot
    change(work, action.step, lambda old: decks.with_shots(old, *shots))
    if action.into == "solution":
        if work.step and work.step.key == step.key:
            reset(work, None)  # so that a class does not see it
        work.session.dialog = "deck"


@handles(RunStep)
def run_step(work: Workspace, action: RunStep) -> None:
    step = own_step(work, action.step)
    work.session.dialog = ""
    if action.how == "playground":
        shot = first_shot(step, revealed=False)
        work.leave_lesson()
        work.record(shot.scene)
        work.editor.open_view(shot)
        return
    if action.how == "afresh":  # a rehearsal has left its answers
        for other in own(work).steps:
            work.editors.pop(other.key, None)
    open_step(work, step)
    if action.how == "solve" and work.asking:
        reset(work, NO_GUESS)
