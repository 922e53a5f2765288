"""Editing the steps of the user's own deck."""

from collections.abc import Callable
from dataclasses import replace
from difflib import SequenceMatcher

from wxb.core.params import Number
from wxb.core.refusal import Refusal

from ...wire.actions import (
    AddStep,
    AskPrediction,
    AskQuestion,
    Capture,
    CopyLesson,
    EditGoal,
    MoveStep,
    PickStep,
    RemoveStep,
    RunStep,
    SetRightOption,
    ShowControl,
    ShowPanels,
    WriteStep,
)
from ..performing import handles
from ..teaching import goals, library, progress, setups
from ..teaching.deck import MAX_OPTIONS, Challenge, Option, Prediction, Question, Step, check_step
from ..teaching.entries import Shot, Translations
from ..teaching.fairness import pinning_controls
from ..teaching.judging import judge
from ..workspace import Workspace

BOUND = Number("goal", 0, -1e9, 1e9)
USUALLY_ASKED = (".margin", ".mse", ".inertia", ".accuracy")
TOLERANCE = Number("tolerance", 5, 0, 100)


def own_step(work: Workspace, key: str, deck_id: str = "") -> Step:
    if step := library.own(work, deck_id).with_id(key):
        return step
    raise Refusal("no_lesson")


def shot_for_deck(work: Workspace) -> Shot:
    """The screen's scene and view. The user's estimators are refused, as others lack them."""
    for spec in work.scene.panels:
        if spec.model.is_external:
            raise Refusal("own_model", name=work.words.model(spec.model, "name"))
    return work.editor.shot.changed(scene=replace(work.scene, closed=None, table=None))


def step_id() -> str:
    """A random id. It starts with a letter, so an address never takes it for a step number."""
    return f"s{library.new_id(3)}"


def with_steps(work: Workspace, steps: list[Step], deck_id: str = "") -> None:
    library.edit(work, library.own(work, deck_id).changed(steps=steps))


def why_unsolved(work: Workspace, step: Step, shot: Shot) -> Refusal | None:
    """Why `shot` is no solution to the step's goal, or None if it is one."""
    start = step.start(revealed=True)
    at_first, verdict = work.scheduler.one_at_a_time(
        lambda: (judge(step, start, start), judge(step, start, shot))
    )
    if at_first.met:
        return Refusal("goal_is_free")
    return None if verdict.met else verdict.objection or Refusal("goal_not_met")


def change(work: Workspace, key: str, edit: Callable[[Step], Step], deck_id: str = "") -> None:
    """Applies `edit` to a step, and drops its solution if that no longer meets the goal."""
    old, steps = own_step(work, key, deck_id), library.own(work, deck_id).steps
    new = edit(old)
    check_step(new)
    if new.challenge:
        new = new.changed(show=[each for each in new.show if not pins(each, new)])
    solution = new.challenge.solution if new.challenge else None
    if solution and new.revision != old.revision and why_unsolved(work, new, solution):
        new = new.with_solution(None)
    with_steps(work, [new if step.id == key else step for step in steps], deck_id)
    work.session.editing = key


def pins(control: str, step: Step) -> bool:
    """Whether the control can replace "before", which a goal is measured against."""
    return control in pinning_controls(step.start(revealed=True).scene, step.show)


@handles(AddStep)
def add_step(work: Workspace, action: AddStep) -> None:
    shot, deck = shot_for_deck(work), library.own(work)
    show = ["move", "add", "strength"] if shot.scene.perturbation.spot else ["move", "add"]
    step = Step(id=step_id(), setup=shot, panels=1 if work.panels == 1 else 2, show=show)
    if action.words_only:
        step = Step(id=step.id, setup=setups.BLANK, panels=0)
    library.edit(work, deck.changed(steps=[*deck.steps, step]))
    work.session.editing = step.id
    if not work.session.dialog:
        title = deck.title[work.words.language] or work.words("deck.untitled")
        work.flash["notice"] = work.words("deck.added", title=title, number=len(deck.steps) + 1)


@handles(CopyLesson)
def copy_lesson(work: Workspace, action: CopyLesson) -> None:
    lesson, deck = library.find(work, action.value), library.own(work)
    copies = [step.changed(id=step_id()) for step in lesson.steps]
    library.edit(work, deck.changed(title=deck.title or lesson.title, steps=[*deck.steps, *copies]))
    work.session.editing = copies[0].id if copies else ""


@handles(PickStep)
def pick_step(work: Workspace, action: PickStep) -> None:
    work.session.editing = action.step


@handles(MoveStep)
def move_step(work: Workspace, action: MoveStep) -> None:
    step = own_step(work, action.step)
    steps = [other for other in library.own(work).steps if other.id != step.id]
    steps.insert(max(0, step.number - 1 + action.by), step)
    with_steps(work, steps)


@handles(RemoveStep)
def remove_step(work: Workspace, action: RemoveStep) -> None:
    step = own_step(work, action.step)
    steps = [other for other in library.own(work).steps if other.id != step.id]
    with_steps(work, steps)
    work.session.editing = steps[min(step.number, len(steps)) - 1].id if steps else ""


def with_options(predict: Prediction, lines: list[str], language: str) -> Prediction:
    """An option keeps its id when its line moves, or is edited in its place."""
    unused, options = list(predict.options), list[Option | None]()
    for line in lines:
        options.append(next((each for each in unused if each.text[language] == line), None))
        unused = [each for each in unused if each is not options[-1]]
    before = [each.text[language] for each in predict.options]
    for tag, start, end, first, last in SequenceMatcher(None, before, lines).get_opcodes():
        gone = [each for each in predict.options[start:end] if each in unused and tag == "replace"]
        rows = [row for row in range(first, last) if options[row] is None]
        for old, row in zip(gone, rows, strict=False) if len(gone) == len(rows) else ():
            options[row] = old.changed(text=old.text.written(language, lines[row]))
    whole = [
        option or Option(id=f"o{library.new_id(2)}", text=Translations({language: line}))
        for option, line in zip(options, lines, strict=True)
    ]
    ids = [option.id for option in whole]
    return predict.changed(
        options=whole, answer=ids.index(predict.right) if predict.right in ids else None
    )


def retyped(work: Workspace, predict: Prediction, lines: list[str], language: str) -> Prediction:
    """Matches the lines against the options as they were before typing began, so that an
    option that is cut and pasted back keeps its id and its translation.
    """
    if lines == [each.text[language] for each in predict.options]:
        return predict
    goes_on = work.typing and work.typing[::2] == (language, predict)
    first = work.typing[1] if work.typing and goes_on else predict
    work.typing = language, first, with_options(first, lines, language)
    return work.typing[2]


@handles(WriteStep)
def write_step(work: Workspace, action: WriteStep) -> None:
    language, field = action.language or work.words.language, action.field

    def written(owner: Step | Prediction | Question, key: str) -> dict[str, Translations]:
        return {key: getattr(owner, key).written(language, action.value)}

    def edit(step: Step) -> Step:
        if field in ("text", "task"):
            # A copied lesson's headline sums up the old caption, so a new caption drops it.
            return step.changed(
                **written(step, field), headline=step.headline if field == "task" else None
            )
        if field == "asked":
            question = step.question and step.question.changed(**written(step.question, "text"))
            return step.changed(question=question)
        if step.predict is None:
            return step
        if field != "options":
            return step.changed(predict=step.predict.changed(**written(step.predict, field)))
        lines = [line.strip() for line in action.value.splitlines() if line.strip()]
        return step.changed(predict=retyped(work, step.predict, lines[: MAX_OPTIONS + 1], language))

    change(work, action.step, edit, action.deck)


@handles(AskQuestion)
def ask_question(work: Workspace, action: AskQuestion) -> None:
    def edit(step: Step) -> Step:
        question, value = step.question or Question(), action.value
        measures = goals.numbers_to_ask(step.start(revealed=True).scene, step.panels)
        if action.part == "kind" and value == "number" and measures:
            usual = (name for end in USUALLY_ASKED for name in measures if name.endswith(end))
            question = question.changed(measure=question.measure or next(usual, measures[0]))
            if not step.challenge:  # the question is about the scene as it opens, so lock it
                step = step.changed(show=[])
        elif action.part == "kind":
            return step.changed(question=Question(text=question.text) if value else None)
        elif action.part == "tolerance":
            question = question.changed(tolerance=TOLERANCE.parse(value))
        elif action.part == "own_sample":
            question = question.changed(own_sample=bool(value))
        elif value in measures:
            question = question.changed(measure=value)
        return step.changed(question=question)

    change(work, action.step, edit)


@handles(AskPrediction)
def ask_prediction(work: Workspace, action: AskPrediction) -> None:
    def edit(step: Step) -> Step:
        blank = Prediction(options=[], reveal=step.setup)
        return step.changed(predict=(step.predict or blank) if action.value else None)

    change(work, action.step, edit)


@handles(SetRightOption)
def set_right_option(work: Workspace, action: SetRightOption) -> None:
    def edit(step: Step) -> Step:
        return step.changed(predict=step.predict and step.predict.changed(answer=action.value))

    change(work, action.step, edit)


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
    """Also drops a copied lesson's task and praise, which describe the old goal."""

    def edit(step: Step) -> Step:
        old = step.challenge or Challenge(goal=[])
        facts = [fact.split() for fact in old.goal]
        measures = goals.measures_for(step)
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
    if work.deck and work.step and work.step.id == action.step and library.is_own(work, work.deck):
        work.own_id = work.deck.id
    shot, step = shot_for_deck(work), own_step(work, action.step)
    setup, reveal = step.setup, step.start(revealed=True)
    if action.into == "setup":
        new = step.with_shots(shot, shot if reveal == setup else reveal)
        new = new.changed(panels=step.panels or 2, then=None)
    elif action.into == "reveal":
        new = step.with_shots(setup, shot)
    elif objection := why_unsolved(work, step, shot) if step.challenge else Refusal("request"):
        raise objection
    else:
        new = step.with_solution(shot)
    change(work, action.step, lambda _: new)
    if action.into == "solution":
        if work.step and work.step.key == step.key:
            progress.reset(work, None)
        work.session.dialog = "deck"


@handles(RunStep)
def run_step(work: Workspace, action: RunStep) -> None:
    deck, step = library.own(work), own_step(work, action.step)
    work.session.dialog = ""
    if action.how == "playground":
        work.leave_lesson()
        work.record(step.setup.scene)
        work.editor.open_view(step.setup)
        return
    progress.open_step(work, deck, step)
    if action.how == "solve" and work.asking:
        progress.reveal(work)
