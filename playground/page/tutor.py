"""The card beside the stage in a lesson: its words with the numbers filled in, and the verdicts."""

import re
from collections.abc import Callable, Mapping

from core.analysis.outcome import Outcome
from core.measures import is_in_model_units, text_of
from core.refusal import Refusal
from core.scene import Scene

from ..state.actions.lessons import NO_GUESS, first_shot
from ..state.course import Challenge, Step, Unit, course, holds
from ..state.teaching import goals
from ..state.teaching.deck import MINE, REVIEW
from ..state.teaching.fairness import fair
from ..state.teaching.judging import Measures, followed_point, measures_of, meets
from ..state.workspace import Workspace
from ..wire.actions import Capture, OpenStep
from ..wire.controls import button, shown
from ..wire.maths import line_of
from ..wire.parts.lesson import Lesson, Prediction, Verdict
from ..words import Words

PLACEHOLDER = re.compile(r"\{([a-z]\w*\.[\w.]+)\}")


def title_of(unit: Unit, words: Words) -> str:
    title = unit.title[words.language].strip() or words("deck.untitled")
    return f"{list(course()).index(unit.name) + 1}. {title}" if unit.name in course() else title


def as_latex(value: str) -> str:
    return value if re.fullmatch(r"−?[\d.]+", value) else rf"\text{{{value}}}"


def filled(text: str, measures: Measures, words: Words, wrap: Callable[[str], str] = str) -> str:
    def value(match: re.Match[str]) -> str:
        found = measures.get(match[1])
        if found is None:
            return "–" if measures else "…"
        if ".set." in match[1] and words.has(f"choice.{found}"):
            return words(f"choice.{found}")
        if isinstance(found, str) or ".set." in match[1]:
            return shown(found)
        return text_of(found).replace("-", "−")

    return PLACEHOLDER.sub(lambda match: wrap(value(match)), text).replace("+ −", "− ")


def lines_of(formula: str, measures: Measures) -> list[str]:
    """A line that quotes a figure which the fit lacks is left out. While fits are under way there
    are no measures at all, and then every line stays, so that the card does not jump."""
    return [
        line
        for line in formula.splitlines()
        if not measures or all(name in measures for name in PLACEHOLDER.findall(line))
    ]


def unit_note(step: Step, scene: Scene, words: Words) -> list[str]:
    quoted = (name.partition(".")[2] for name in PLACEHOLDER.findall(step.formula + step.math))
    needed = scene.standardized and any(map(is_in_model_units, quoted))
    return [words("lesson.standardized")] if needed else []


def part(
    work: Workspace, outcomes: list[Outcome] | None, view: Mapping[str, float]
) -> Lesson | None:
    words, step, asking = work.words, work.step, work.asking
    if step is None:
        return None
    measures = measures_of(work.editor.shot, outcomes, view) if outcomes else {}
    unit = work.unit(step.lesson)
    return {
        "key": step.key,
        "title": title_of(unit, words),
        "handsIn": step.lesson != REVIEW,
        "steps": [OpenStep(other.lesson, other.number) for other in unit.steps],
        "number": step.number,
        "isFirst": work.step_after(step, -1) is None,
        "isLast": work.step_after(step, 1) is None and not asking,
        "marked": followed_point(work.scene) if ".point_" in step.formula + step.math else None,
        "asking": asking,
        "headline": headline(step, words),
        "text": step.text[words.language],
        "formula": filled("\n".join(lines_of(step.formula, measures)), measures, words),
        "math": [
            line_of(filled(line, measures, words, as_latex))
            for line in lines_of(step.math, measures)
        ],
        "asides": [
            aside.text[words.language]
            for aside in step.asides
            if all(holds(fact, measures) for fact in aside.when)
        ]
        + unit_note(step, work.scene, words),
        "task": "" if asking else task(work, step),
        "show": [] if asking else step.show,
        "readouts": step.readouts,
        "predict": prediction(step, work.editor.guess, words),
        "challenge": None if asking else verdict(work, step, measures),
    }


def headline(step: Step, words: Words) -> str:
    """A lesson's question or challenge stands for its long text. A teacher's caption is shown."""
    is_caption = step.id and not step.readouts
    asks = step.predict or step.challenge
    return (
        (step.headline or step.text)[words.language]
        if step.headline or is_caption or not asks
        else ""
    )


def task(work: Workspace, step: Step) -> str:
    """A goal that was put together from menus is always spelled out."""
    own, challenge = step.task[work.words.language], step.challenge
    if challenge is None or challenge.praise["en"] or not challenge.goal:
        return own
    return f"{own} {goals.in_words(challenge.goal, work.scene, work.words)}".strip()


def verdict(work: Workspace, step: Step, measures: Measures) -> Verdict | None:
    """By the rule that the teacher's table goes by."""
    words, challenge = work.words, step.challenge
    if challenge is None:
        return None
    met, said = meets(step, measures), reminder(challenge, measures, words)
    try:
        if met:
            fair(first_shot(step, revealed=True), work.editor.shot, step.show)
    except Refusal as objection:
        met, said = False, words.refusal(objection)
    figures = goals.figures_in_words(goals.figures(challenge.goal, measures), work.scene, words)
    praise = filled(challenge.praise[words.language], measures, words)
    offers = []
    if met and step.lesson == MINE and challenge.solution is None:
        offers = [button("keep-solution", words("deck.keep"), Capture(step.id, "solution"))]
    praise = praise or words("goal.met", figures=figures)
    return {"met": met, "reminder": said, "praise": praise if met else "", "offers": offers}


def reminder(challenge: Challenge, measures: Measures, words: Words) -> str:
    """For one who has changed more points than the goal allows."""
    for name, sign, most in (fact.split() for fact in challenge.goal):
        counts_changes = name.startswith("points.") and name != "points.count"
        if counts_changes and sign in ("==", "<=") and holds(f"{name} > {most}", measures):
            return words("lesson.too_many_one" if most == "1" else "lesson.too_many")
    return words("lesson.not_met")


def prediction(step: Step, guess: int | None, words: Words) -> Prediction | None:
    predict = step.predict
    if predict is None:
        return None
    asked: Prediction = {
        "question": predict.question[words.language],
        "options": [option[words.language] for option in predict.options],
    }
    if guess is None:
        return asked
    judged = words("lesson.right" if guess == predict.answer else "lesson.wrong")
    explanation = ("" if guess == NO_GUESS else judged) + predict.explanation[words.language]
    explanation = explanation or words("lesson.revealed")
    return asked | {"guess": guess, "answer": predict.answer, "explanation": explanation}
