"""The card beside the stage in a lesson: its words with the numbers filled in, and the verdicts."""

import re
from collections.abc import Mapping
from functools import cache

import numpy as np

from core.losses import sigmoid
from core.outcome import SIDES, Outcome, scored

from .controls import Data, select, shown
from .course import Challenge, Step, all_steps, course, holds
from .desk import Desk, Lesson
from .words import Words, measure

Measures = dict[str, float | str]
NO_GUESS = -1
PLACEHOLDER = re.compile(r"\{([a-z]\w*\.[\w.]+)\}")


def measures_of(desk: Desk, outcomes: list[Outcome], view: Mapping[str, float]) -> Measures:
    """Everything that a lesson can quote or check."""
    scene = desk.scene
    followed = scene.sample(scene.points.take(scene.points.among([desk.followed])))
    before = scene.training_before.x
    found: Measures = {f"points.{kind}": count for kind, count in scene.changes.counts().items()}
    found["points.count"] = len(scene.points)
    for side, outcome in zip(SIDES, outcomes, strict=False):
        found[f"{side}.status"] = outcome.fit.status.value
        found |= {f"{side}.{name}": value for name, value in outcome.measures.items()}
        found |= {f"{side}.set.{name}": value for name, value in outcome.spec.values}
        if point := scored(outcome.fit, followed):
            found[f"{side}.point_score"] = float(point.scores[0])
            found[f"{side}.point_margin"] = float(point.margins[0])
            found[f"{side}.point_probability"] = float(sigmoid(point.scores)[0])
        if movement := outcome.movement:
            same = np.isclose(movement.before(before), movement.after(before), rtol=0, atol=1e-9)
            found[f"{side}.unmoved_count"] = int(same.sum())
    return found | {f"view.{name}": value for name, value in view.items()}


def filled(text: str, measures: Measures) -> str:
    def value(match: re.Match[str]) -> str:
        found = measures.get(match[1])
        if found is None:
            return "–"
        if isinstance(found, str) or ".set." in match[1]:
            return shown(found)
        return measure(match[1].partition(".")[2], found).replace("-", "−")

    return PLACEHOLDER.sub(value, text).replace("+ −", "− ")


def goto(step: Step) -> Data:
    return {"op": "lesson", "value": step.lesson, "step": step.number}


def part(desk: Desk, outcomes: list[Outcome] | None, view: Mapping[str, float]) -> Data | None:
    if desk.lesson is None:
        return None
    words, step, steps = desk.words, desk.lesson.step, all_steps()
    measures = measures_of(desk, outcomes, view) if outcomes else {}
    index = next(i for i, other in enumerate(steps) if other is step)
    titles = [
        (name, f"{n}. {unit.title[words.language]}")
        for n, (name, unit) in enumerate(course().items(), 1)
    ]
    following = goto(steps[index + 1]) if index + 1 < len(steps) else None
    asking = step.predict is not None and desk.lesson.guess is None
    return {
        "key": f"{step.lesson}/{step.number}",
        "menu": select("lesson", words("stage.lessons"), step.lesson, titles, {"op": "lesson"}),
        "steps": [goto(other) for other in course()[step.lesson].steps],
        "number": step.number,
        "previous": goto(steps[index - 1]) if index else None,
        # So that a clicker alone can go from the question to its reveal.
        "next": {"op": "guess", "value": NO_GUESS} if asking else following,
        "asking": asking,
        "text": step.text[words.language],
        "formula": filled(step.formula, measures),
        "task": "" if asking else step.task[words.language],
        "show": [] if asking else step.show,
        "readouts": step.readouts,
        "predict": prediction(desk.lesson, words),
        "challenge": step.challenge
        and {
            "met": all(holds(fact, measures) for fact in step.challenge.goal),
            "reminder": reminder(step.challenge, measures, words),
            "praise": filled(step.challenge.praise[words.language], measures),
        },
    }


def reminder(challenge: Challenge, measures: Measures, words: Words) -> str:
    """For one who has changed more points than the goal allows."""
    limits = (fact.split() for fact in challenge.goal if fact.startswith("points."))
    over = any(sign == "==" and holds(f"{name} > {most}", measures) for name, sign, most in limits)
    return words("lesson.too_many" if over else "lesson.not_met")


def prediction(lesson: Lesson, words: Words) -> Data | None:
    predict = lesson.step.predict
    if predict is None:
        return None
    asked = {
        "question": predict.question[words.language],
        "options": [option[words.language] for option in predict.options],
    }
    if lesson.guess is None:
        return asked
    verdict = words("lesson.right" if lesson.guess == predict.answer else "lesson.wrong")
    explanation = verdict * (lesson.guess != NO_GUESS) + predict.explanation[words.language]
    return asked | {"guess": lesson.guess, "answer": predict.answer, "explanation": explanation}


@cache
def glossary(words: Words) -> Data:
    entries = words.section("glossary")
    names = dict.fromkeys(key.partition(".")[0] for key in entries)
    terms = [(entries[f"{name}.term"], entries[f"{name}.meaning"]) for name in names]
    return {
        "kind": "glossary",
        "title": words("stage.glossary"),
        "terms": terms,
        "notes": [words("lesson.credit")],
    }
