"""A step of a lesson or a deck."""

from typing import NotRequired

from typing_extensions import TypedDict

from ..actions import Action
from .common import Block, Control, MathLine


class Prediction(TypedDict):
    question: list[Block]
    options: list[str]
    guess: NotRequired[int]
    answer: NotRequired[int]
    explanation: NotRequired[list[Block]]


class Verdict(TypedDict):
    met: bool
    praise: str
    reminder: str
    offers: list[Control]


class Question(TypedDict):
    text: list[Block]
    controls: list[Control]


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
    headline: list[Block]  # shown when presenting; empty if a question or challenge is enough
    text: list[Block]
    chart: int  # that a slide opens on, from 1
    formula: str
    math: list[MathLine]
    asides: list[str]
    task: list[Block]
    show: list[str]
    readouts: list[str] | None  # None shows them all
    demonstrates: bool  # on a slide, one more Page Down changes its scene or plays its film
    question: Question | None
    carries: bool  # the scene may be copied to the playground
    predict: Prediction | None
    challenge: Verdict | None
