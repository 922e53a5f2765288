"""The lessons, read from assets/lessons. docs/lessons.md describes the files."""

import operator
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from core.refusal import Refusal

from .. import ASSETS

Text = dict[str, str]  # by language
Actions = list[dict[str, Any]]
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Experiment(Entry):
    """What the learner is asked to do, and what the text says will happen."""

    do: Actions
    facts: list[str]


class Prediction(Entry):
    question: Text
    options: list[Text]
    answer: int
    reveal: Actions
    explanation: Text
    facts: list[str]


class Challenge(Entry):
    goal: list[str]
    solution: Actions
    praise: Text


class Aside(Entry):
    """Shown only while its facts hold."""

    when: list[str]
    text: Text


class Step(Entry):
    lesson: str
    number: int
    setup: Actions
    panels: Literal[1, 2] = 2
    show: list[str]
    readouts: list[str]
    headline: Text | None = None
    text: Text
    formula: str = ""
    math: str = ""
    contours: tuple[Annotated[float, Field(gt=0, lt=1)], ...] | None = None
    task: Text
    facts: list[str] = []
    always: list[str] = []
    asides: list[Aside] = []
    tried: list[Experiment] = []
    predict: Prediction | None = None
    challenge: Challenge | None = None

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.number}"


class Unit(Entry):
    title: Text
    cover: int = Field(1, ge=1)
    steps: list[Step]


@cache
def course() -> dict[str, Unit]:
    """By name: a file's own, without the number that orders it."""
    units = {}
    for file in sorted((ASSETS / "lessons").glob("*.toml")):
        name, fields = file.stem.partition("-")[2], tomllib.loads(file.read_text("utf-8"))
        steps = [{"lesson": name, "number": n, **step} for n, step in enumerate(fields["steps"], 1)]
        units[name] = Unit.model_validate({**fields, "steps": steps})
    return units


@cache
def all_steps() -> list[Step]:
    return [step for unit in course().values() for step in unit.steps]


def find_step(name: str, number: int | str) -> Step:
    """No name means the first lesson."""
    for step in all_steps():
        if name in ("", step.lesson) and str(step.number) == str(number):
            return step
    raise Refusal("no_lesson")


def step_by_key(key: str) -> Step | None:
    return next((step for step in all_steps() if step.key == key), None)


def step_after(step: Step, count: int) -> Step | None:
    """A negative count goes back. None past either end of the course."""
    keys = [each.key for each in all_steps()]
    index = keys.index(step.key) + count
    return all_steps()[index] if 0 <= index < len(keys) else None


def holds(fact: str, measures: Mapping[str, float | str]) -> bool:
    """A fact reads like `left.turn > 10`. One that names an absent measure does not hold."""
    name, comparison, other = fact.split()
    wanted: float | str | None = measures.get(other)
    if other.startswith("'"):
        wanted = other.strip("'")
    elif not other[0].isalpha():
        wanted = float(other)
    found = measures.get(name)
    return found is not None and wanted is not None and COMPARISONS[comparison](found, wanted)
