"""A step of a lesson or a deck."""

from typing import NotRequired

from typing_extensions import TypedDict

from ..actions import Action
from .common import Control, MathLine


class Prediction(TypedDict):
    question: str
    options: list[str]
    guess: NotRequired[int]
    answer: NotRequired[int]
    explanation: NotRequired[str]


class Verdict(TypedDict):
    met: bool
    praise: str
    reminder: str
    offers: list[Control]


class Lesson(TypedDict):
    key: str
    title: str
    steps: list[Action]
    number: int
    handsIn: bool
    isFirst: bool
    isLast: bool
    marked: int | None  # the point that the formula is about
    asking: bool
    headline: str  # for a class; none if the question or the challenge says it all
    text: str
    formula: str
    math: list[MathLine]
    asides: list[str]
    task: str
    show: list[str]
    readouts: list[str] | None  # None is all of them
    predict: Prediction | None
    challenge: Verdict | None
