"""The dialogs."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from core.tasks import PlotMark

from ..actions import Action
from .common import Control, Pair
from .panel import Shapes


class Cover(TypedDict):
    points: str
    marks: list[PlotMark]
    shapes: Shapes
    ghost: Shapes | None


class Chapter(TypedDict):
    name: str
    title: str
    progress: str
    share: float  # of its steps that were seen
    send: Action
    cover: Cover | None


class Slide(TypedDict):
    caption: str
    cover: Cover | None
    current: bool
    problem: str
    send: Action


class Section(TypedDict):
    title: str
    rows: list[list[Control]]
    note: NotRequired[str]
    cover: NotRequired[Cover | None]


class MarkRow(TypedDict):
    name: str
    step: str
    cover: Cover | None
    met: bool | None
    remark: str
    written: str
    send: Action | None


class Tally(TypedDict):
    step: str
    question: str
    options: list[tuple[str, int, bool]]  # with its votes, and whether it is right


class Dialog(TypedDict):
    kind: Literal[
        "open", "share", "glossary", "contents", "deck", "deck_link", "hand_in", "check", "forget"
    ]
    title: str
    notes: NotRequired[list[str]]
    controls: NotRequired[list[Control]]
    buttons: NotRequired[list[Control]]
    problem: NotRequired[str]
    limit: NotRequired[int]
    tooBig: NotRequired[str]
    file: NotRequired[str]
    reading: NotRequired[list[Control]]
    table: NotRequired[list[list[str]]]
    link: NotRequired[str]
    qr: NotRequired[str]
    embed: NotRequired[str]
    terms: NotRequired[list[Pair]]
    chapters: NotRequired[list[Chapter]]
    slides: NotRequired[list[Slide]]
    sections: NotRequired[list[Section]]
    progress: NotRequired[float]
    summary: NotRequired[str]
    marks: NotRequired[list[MarkRow]]
    votes: NotRequired[list[Tally]]
    csv: NotRequired[str]
