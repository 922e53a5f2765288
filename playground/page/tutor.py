"""The card beside the stage in a lesson: its words with the numbers filled in, and the verdicts."""

import re
from collections.abc import Callable, Mapping

from wxb.core.analysis.outcome import Outcome
from wxb.core.measures import is_in_model_units, text_of
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..state import course
from ..state.actions.lessons import lesson_after
from ..state.teaching import goals, library, progress
from ..state.teaching.deck import NO_GUESS, PREFIX, REVIEW, Challenge, Step
from ..state.teaching.entries import MAX_NAME, MAX_TEXT, Translations
from ..state.teaching.facts import Measures, holds
from ..state.teaching.fairness import fair
from ..state.teaching.judging import followed_point, measures_of, meets, own_changes
from ..state.teaching.marking import number_in
from ..state.workspace import Workspace
from ..wire.actions import AnswerQuestion, Capture, OpenStep, WriteHandIn
from ..wire.controls import button, prose, shown
from ..wire.markdown import PLACEHOLDER, blocks_of
from ..wire.maths import is_plain_latex, line_of
from ..wire.parts.common import Block
from ..wire.parts.lesson import Lesson, Prediction, Question, Verdict
from ..wire.parts.page import Parts
from ..words import Words

# Each group's measures give each other away. "equation" stands for the equation under a plot.
RELATED_MEASURES = (
    {"errors", "accuracy", "gained"},
    {"held_errors", "held_accuracy"},
    {"turn", "changed"},
    {"objective", "inertia", "nll", "distances", "explained"},
    {"w1", "w2", "b", "slope", "intercept", "equation"},
)


def title_of(name: str, title: Translations, words: Words) -> str:
    said = title[words.language].strip() or words("deck.untitled")
    lessons = list(course.lesson_files())
    return f"{lessons.index(name) + 1}. {said}" if name in lessons else said


def hidden_measures(work: Workspace) -> set[str]:
    """The measures that would give away the number that the step asks for."""
    step = work.step
    if not (step and step.question and step.question.measure):
        return set()
    asked = step.question.measure.partition(".")[2]
    return next((group for group in RELATED_MEASURES if asked in group), {asked})


def without_the_answer(parts: Parts, work: Workspace) -> Parts:
    if not (hidden := hidden_measures(work)):
        return parts
    parts["story"] = parts["story"] | {"text": ""}
    keys = hidden | ({"errors"} if work.scene.task.error.name in hidden else set())
    for name in ("status0", "status1"):
        status = parts[name]
        readouts = [each for each in status["readouts"] if each["key"] not in keys]
        equation = [] if "equation" in hidden else status["equation"]
        parts[name] = status | {"readouts": readouts, "equation": equation}
    if (report := parts["report"]) and work.editor.view in ("numbers", "pairs", "loss", "scores"):
        # These views show the fit's figures, so only the table of points stays.
        tables = [[item] for column in report["columns"] for item in column if "points" in item]
        parts["report"] = report | {"columns": tables, "notes": []}
    return parts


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
    """Drops lines that quote a missing measure. During a fit all stay, so nothing jumps."""
    return [
        line
        for line in formula.splitlines()
        if not measures or all(name in measures for name in PLACEHOLDER.findall(line))
    ]


def unit_note(step: Step, scene: Scene, words: Words) -> list[str]:
    quoted = (name.partition(".")[2] for name in PLACEHOLDER.findall(step.formula + step.math))
    needed = scene.standardized and any(map(is_in_model_units, quoted))
    return [words("lesson.standardized")] if needed else []


def caption(text: str, measures: Measures, words: Words) -> list[Block]:
    def fill(piece: str, is_latex: bool) -> str:
        return filled(piece, measures, words, as_latex if is_latex else str)

    return blocks_of(text, fill)


def part(
    work: Workspace, outcomes: list[Outcome] | None, view: Mapping[str, float]
) -> Lesson | None:
    words, deck, step, asking = work.words, work.deck, work.step, work.asking
    if deck is None or step is None:
        return None
    every = measures_of(work.editor.shot, outcomes, view) if outcomes else {}
    hidden = hidden_measures(work)
    measures = {k: "?" if k.partition(".")[2] in hidden else v for k, v in every.items()}

    def said(text: str) -> list[Block]:
        return caption(text, measures, words)

    math = (filled(line, measures, words, as_latex) for line in lines_of(step.math, measures))
    asides = [a.text[words.language] for a in step.asides if all(holds(f, every) for f in a.when)]
    plays = work.editor.view == "training" and not step.challenge
    return {
        "key": step.key,
        "title": title_of(deck.name, deck.title, words),
        "handsIn": step.lesson != REVIEW,
        "steps": [OpenStep(other.lesson, other.id) for other in deck.steps],
        "number": step.number,
        "isFirst": step.number == 1 and not lesson_after(work, -1),
        "isLast": step.number == len(deck.steps) and not (asking or lesson_after(work, 1)),
        "marked": followed_point(work.scene) if ".point_" in step.formula + step.math else None,
        "asking": asking,
        "headline": said(headline(step, words)),
        "text": said(step.text[words.language]),
        "formula": filled("\n".join(lines_of(step.formula, measures)), measures, words),
        "math": [line_of(line) for line in math if is_plain_latex(line)],
        "asides": asides + unit_note(step, work.scene, words),
        "task": [] if asking else said(task(work, step)),
        "show": [] if asking else step.show,
        "readouts": step.readouts,
        "chart": step.chart,
        "demonstrates": not asking and (step.then is not None or plays),
        "question": None if asking else question(work, step, said, every),
        "carries": bool(step.panels) and (not hidden or library.is_own(work, deck)),
        "predict": prediction(step, work.editor.guess, words, said),
        "challenge": None if asking else verdict(work, step, every),
    }


def headline(step: Step, words: Words) -> str:
    """The text on a slide. A built-in step with a prediction or challenge needs none."""
    if step.headline:
        return step.headline[words.language]
    is_caption = step.lesson.startswith(PREFIX) and not step.readouts
    shown = step.panels and (is_caption or not (step.predict or step.challenge))
    return step.text[words.language] if shown else ""


def task(work: Workspace, step: Step) -> str:
    """The task's text. A goal made in the deck editor, which has no praise, is spelled out."""
    own, challenge = step.task[work.words.language], step.challenge
    if challenge is None or challenge.praise or not challenge.goal:
        return own
    return f"{own} {goals.in_words(challenge.goal, work.scene, work.words)}".strip()


def question(
    work: Workspace, step: Step, said: Callable[[str], list[Block]], measures: Measures
) -> Question | None:
    """The question's boxes. With `own_sample`, the student must give their number first."""
    words, asked = work.words, step.question
    if asked is None:
        return None
    controls, number = [], progress.student_of(work.records).number
    if asked.own_sample and not work.presenting:
        controls.append(
            prose("number", words("lesson.own_sample"), number, WriteHandIn("number"), MAX_NAME)
        )
    if not work.presenting and (number.strip() or not asked.own_sample):
        label = words("lesson.your_number" if asked.measure else "lesson.your_answer")
        value = measures.get(asked.measure)
        if isinstance(value, float) and (unit := text_of(value)[-1]) in "%°":
            label += f" ({unit})"
        send, lines = AnswerQuestion(slot=work.slot), 1 if asked.measure else 3
        controls.append(prose("answer", label, work.editor.answer, send, MAX_TEXT, lines))
        if asked.measure and work.editor.answer.strip() and number_in(work.editor.answer) is None:
            controls[-1]["remark"] = words("lesson.no_number")
        elif asked.measure and work.scene != progress.start_on_screen(work).scene:
            controls[-1]["remark"] = words("lesson.as_it_opened")
    return {"text": said(asked.text[words.language]), "controls": controls}


def verdict(work: Workspace, step: Step, measures: Measures) -> Verdict | None:
    """Whether the goal is met, by the same rules that mark the hand-in."""
    words, challenge = work.words, step.challenge
    if challenge is None:
        return None
    start = progress.start_on_screen(work, revealed=True)
    measures = measures and measures | own_changes(work.scene, start.scene)
    met, said = meets(step, measures), reminder(challenge, measures, words)
    try:
        if met:
            fair(start, work.editor.shot, step.show)
    except Refusal as objection:
        met, said = False, words.refusal(objection)
    figures = goals.figures_in_words(goals.figures(challenge.goal, measures), work.scene, words)
    praise = filled(challenge.praise[words.language], measures, words)
    offers = []
    if met and challenge.solution is None and library.is_own(work, work.deck):
        offers = [button("keep-solution", words("deck.keep"), Capture(step.id, "solution"))]
    praise = (
        words("lesson.met")
        if hidden_measures(work)
        else praise or words("goal.met", figures=figures)
    )
    return {"met": met, "reminder": said, "praise": praise if met else "", "offers": offers}


def reminder(challenge: Challenge, measures: Measures, words: Words) -> str:
    """Why the goal is not met. It says so if the student has changed too many points."""
    for name, sign, most in (fact.split() for fact in challenge.goal):
        counts_changes = name.startswith("points.") and name != "points.count"
        if counts_changes and sign in ("==", "<=") and holds(f"{name} > {most}", measures):
            return words("lesson.too_many_one" if most == "1" else "lesson.too_many")
    return words("lesson.not_met")


def prediction(
    step: Step, guess: str | None, words: Words, said: Callable[[str], list[Block]]
) -> Prediction | None:
    predict = step.predict
    if predict is None:
        return None
    asked: Prediction = {
        "question": said(predict.question[words.language]),
        "options": [option.text[words.language] for option in predict.options],
    }
    if guess is None:
        return asked
    judged = words("lesson.right" if guess == predict.right else "lesson.wrong")
    is_judged = guess != NO_GUESS and predict.right and predict.place_of(guess) >= 0
    explanation = (judged if is_judged else "") + predict.explanation[words.language]
    return asked | {
        "guess": predict.place_of(guess),
        "answer": predict.place_of(predict.right),
        "explanation": said(explanation or words("lesson.revealed")),
    }
