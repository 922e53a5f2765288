"""The card beside the stage in a lesson: its words with the numbers filled in, and the verdicts."""

import re
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from core.analysis.outcome import SIDES, Outcome
from core.learning.fit import Answer
from core.measures import Count, text_of
from core.models.logistic import sigmoid
from core.scene import Scene

from ..state.actions.lessons import NO_GUESS
from ..state.course import Challenge, Step, course, holds, step_after
from ..state.workspace import Workspace
from ..views import VIEWS
from ..wire.actions import OpenStep
from ..wire.controls import shown
from ..wire.maths import line_of
from ..wire.parts import Dialog, Lesson, Prediction
from ..words import Words

Measures = dict[str, float | str]
PLACEHOLDER = re.compile(r"\{([a-z]\w*\.[\w.]+)\}")


def followed_point(scene: Scene) -> int:
    """The point last added or moved. Until there is one, or once it is erased, the first point."""
    ids = scene.points.ids
    return (
        scene.followed
        if scene.followed is not None and scene.followed in ids
        else int(ids.min(initial=2**31))
    )


def measures_of(work: Workspace, outcomes: list[Outcome], view: Mapping[str, float]) -> Measures:
    """Everything that a lesson can quote or check."""
    scene = work.scene
    followed = scene.sample(scene.points.take(scene.points.among([followed_point(scene)])))
    before = scene.training_before.x
    found: Measures = {
        f"points.{kind}": Count(count) for kind, count in scene.changes.counts().items()
    }
    found["points.count"] = Count(len(scene.points))
    for side, outcome in zip(SIDES, outcomes, strict=False):
        found[f"{side}.status"] = outcome.fit.status.value
        found |= {f"{side}.{name}": value for name, value in outcome.measures.items()}
        found |= {f"{side}.set.{name}": value for name, value in outcome.spec.values}
        if (f := outcome.fit.f) and len(followed):
            point = Answer.of(followed, f.decision)
            found[f"{side}.point_score"] = float(point.scores[0])
            found[f"{side}.point_margin"] = float(point.margins[0])
            found[f"{side}.point_probability"] = float(sigmoid(point.scores)[0])
        if movement := outcome.movement:
            same = np.isclose(movement.before(before), movement.after(before), rtol=0, atol=1e-9)
            found[f"{side}.unmoved_count"] = Count(same.sum())
    if name := work.editor.view:
        chosen = work.editor.view_settings.get(name, {})
        found |= {f"view.set.{p.name}": p.or_default(chosen) for p in VIEWS[name].accepts(scene)}
    return found | {f"view.{name}": value for name, value in view.items()}


def as_latex(value: str) -> str:
    return value if re.fullmatch(r"−?[\d.]+", value) else rf"\text{{{value}}}"


def filled(text: str, measures: Measures, words: Words, wrap: Callable[[str], str] = str) -> str:
    def value(match: re.Match[str]) -> str:
        found = measures.get(match[1])
        if found is None:
            return "–"
        if ".set." in match[1] and words.has(f"choice.{found}"):
            return words(f"choice.{found}")
        if isinstance(found, str) or ".set." in match[1]:
            return shown(found)
        return text_of(found).replace("-", "−")

    return PLACEHOLDER.sub(lambda match: wrap(value(match)), text).replace("+ −", "− ")


def part(
    work: Workspace, outcomes: list[Outcome] | None, view: Mapping[str, float]
) -> Lesson | None:
    words, step, asking = work.words, work.step, work.asking
    if step is None:
        return None
    measures = measures_of(work, outcomes, view) if outcomes else {}
    number, unit = list(course()).index(step.lesson) + 1, course()[step.lesson]
    headline = step.headline or (None if step.predict or step.challenge else step.text)
    return {
        "key": step.key,
        "title": f"{number}. {unit.title[words.language]}",
        "steps": [OpenStep(other.lesson, other.number) for other in unit.steps],
        "number": step.number,
        "isFirst": step_after(step, -1) is None,
        "isLast": step_after(step, 1) is None and not asking,
        "marked": followed_point(work.scene) if ".point_" in step.formula + step.math else None,
        "asking": asking,
        "headline": headline[words.language] if headline else "",
        "text": step.text[words.language],
        "formula": filled(step.formula, measures, words),
        "math": [
            line_of(line) for line in filled(step.math, measures, words, as_latex).splitlines()
        ],
        "asides": [
            aside.text[words.language]
            for aside in step.asides
            if all(holds(fact, measures) for fact in aside.when)
        ],
        "task": "" if asking else step.task[words.language],
        "show": [] if asking else step.show,
        "readouts": step.readouts,
        "predict": prediction(step, work.editor.guess, words),
        "challenge": {
            "met": all(holds(fact, measures) for fact in step.challenge.goal),
            "reminder": reminder(step.challenge, measures, words),
            "praise": filled(step.challenge.praise[words.language], measures, words),
        }
        if step.challenge
        else None,
    }


def reminder(challenge: Challenge, measures: Measures, words: Words) -> str:
    """For one who has changed more points than the goal allows."""
    limits = (fact.split() for fact in challenge.goal if fact.startswith("points."))
    over = any(sign == "==" and holds(f"{name} > {most}", measures) for name, sign, most in limits)
    return words("lesson.too_many" if over else "lesson.not_met")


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
    verdict = words("lesson.right" if guess == predict.answer else "lesson.wrong")
    explanation = ("" if guess == NO_GUESS else verdict) + predict.explanation[words.language]
    return asked | {"guess": guess, "answer": predict.answer, "explanation": explanation}


@cache
def glossary(words: Words) -> Dialog:
    entries = words.section("glossary")
    names = dict.fromkeys(key.partition(".")[0] for key in entries)
    terms = [(entries[f"{name}.term"], entries[f"{name}.meaning"]) for name in names]
    return {
        "kind": "glossary",
        "title": words("stage.glossary"),
        "terms": terms,
        "notes": [words("lesson.credit")],
    }
