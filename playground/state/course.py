"""What a lesson is made of, and the lessons of assets/lessons. docs/lessons.md describes them."""

import operator
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainSerializer,
    model_validator,
)

from core.formats import link
from core.formats.document import Strict
from core.params import Value
from core.refusal import Refusal
from core.scene import Scene

from ..assets import files_in
from ..views import VIEWS
from ..words import LANGUAGES

Actions = list[dict[str, Any]]
VIEW_PREFIX = "view."  # of a view's settings, in an address
MEASURE = r"[a-z]+(\.\w+){1,3}"
FACT = re.compile(
    rf"{MEASURE} (<|<=|==|>=|>) ({MEASURE}|'\w+'|-?\d+(\.\d+)?(e[-+]?\d+)?)", re.ASCII
)
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def view_settings_in(query: Mapping[str, str]) -> dict[str, Value]:
    return {k.removeprefix(VIEW_PREFIX): v for k, v in query.items() if k.startswith(VIEW_PREFIX)}


def in_every_language(given: object) -> object:
    """A teacher writes one text, and readers of either language get it."""
    texts = {"en": given} if isinstance(given, str) else given
    if not (isinstance(texts, dict) and texts):
        raise ValueError("no text")
    return {language: texts.get(language, next(iter(texts.values()))) for language in LANGUAGES}


def once_if_alike(text: dict[str, str]) -> object:
    return text if len(set(text.values())) > 1 else text["en"]


def as_scene(given: object) -> Scene:
    return given if isinstance(given, Scene) else link.scene_of(given)


Text = Annotated[dict[str, str], BeforeValidator(in_every_language), PlainSerializer(once_if_alike)]
NO_TEXT = dict.fromkeys(LANGUAGES, "")


class Entry(Strict):
    model_config = ConfigDict(frozen=True, allow_inf_nan=True)  # a lesson may set C = inf
    refusal: ClassVar[str] = "deck_field"

    def changed(self, **changes: object) -> Self:
        return self.read({name: getattr(self, name) for name in type(self).model_fields} | changes)


class Shot(Entry):
    """What was on a screen: a scene, and its open view."""

    scene: Annotated[InstanceOf[Scene], BeforeValidator(as_scene), PlainSerializer(link.fields_of)]
    view: str = ""
    view_settings: dict[str, int | Value] = {}

    @model_validator(mode="before")
    @classmethod
    def with_settings_parsed(cls, fields: Any) -> Any:
        if not (
            isinstance(fields, dict) and isinstance(fields.get("view"), str) and fields["view"]
        ):
            return fields
        scene, given = as_scene(fields.get("scene")), fields.get("view_settings", {})
        if not isinstance(given, dict):
            raise ValueError("no settings")
        return fields | {
            "scene": scene,
            "view_settings": VIEWS[fields["view"]].parsed(scene, given),
        }


class Experiment(Entry):
    """What the learner is asked to do, and what the text says will happen."""

    do: Actions
    facts: list[str]


class Prediction(Entry):
    question: Text = NO_TEXT
    options: list[Text]
    answer: Annotated[int, Field(ge=0)]
    reveal: Actions | Shot
    explanation: Text = NO_TEXT
    facts: list[str] = []


class Challenge(Entry):
    goal: list[str]
    solution: Actions | Shot | None = None
    praise: Text = NO_TEXT


class Aside(Entry):
    """Shown only while its facts hold."""

    when: list[str]
    text: Text


class Step(Entry):
    lesson: str = Field(default="", exclude=True)
    number: int = Field(default=0, exclude=True)
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{0,12}$")] = ""  # in a deck, whose order can change
    setup: Actions | Shot
    panels: Literal[1, 2] = 2
    show: list[str]
    readouts: list[str] | None = None  # all of them
    headline: Text | None = None
    text: Text = NO_TEXT
    formula: str = ""
    math: str = ""
    contours: tuple[Annotated[float, Field(gt=0, lt=1)], ...] | None = None
    task: Text = NO_TEXT
    facts: list[str] = []
    always: list[str] = []
    asides: list[Aside] = []
    tried: list[Experiment] = []
    predict: Prediction | None = None
    challenge: Challenge | None = None

    @property
    def key(self) -> str:
        return f"{self.lesson}/{self.id or self.number}"

    @property
    def given_shots(self) -> list[Shot]:
        """Of a deck's step: how it opens, and what its prediction reveals."""
        scenes = (self.setup, self.predict and self.predict.reveal)
        return [each for each in scenes if isinstance(each, Shot)]


class Unit(Entry):
    name: str = Field(default="", exclude=True)
    title: Text
    cover: int = Field(default=1, ge=1)
    steps: list[Step]

    def step(self, number: int | str) -> Step:
        for step in self.steps:
            if str(step.number) == str(number):
                return step
        raise Refusal("no_lesson")


@cache
def course() -> dict[str, Unit]:
    """By name: a file's own, without the number that orders it."""
    units = {}
    for file, content in files_in("lessons", ".toml").items():
        name, fields = file.removesuffix(".toml").partition("-")[2], tomllib.loads(content.decode())
        steps = [{"lesson": name, "number": n, **step} for n, step in enumerate(fields["steps"], 1)]
        units[name] = Unit.model_validate({**fields, "name": name, "steps": steps})
    return units


@cache
def all_steps() -> list[Step]:
    return [step for unit in course().values() for step in unit.steps]


def holds(fact: str, measures: Mapping[str, float | str]) -> bool:
    """A fact reads like `left.turn > 10`. One that names an absent measure does not hold."""
    name, comparison, other = fact.split()
    wanted: float | str | None = measures.get(other)
    if other.startswith("'"):
        wanted = other.strip("'")
    elif not other[0].isalpha():
        wanted = float(other)
    found = measures.get(name)
    if found is None or wanted is None or isinstance(found, str) != isinstance(wanted, str):
        return False
    return bool(COMPARISONS[comparison](found, wanted))
