"""The dialogs."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from wxb.core.tasks import PlotMark

from ..actions import Action
from .common import Block, Control, Pair
from .panel import Shapes

DialogKind = Literal[
    "open",
    "share",
    "glossary",
    "contents",
    "deck",
    "deck_link",
    "hand_in",
    "check",
    "forget",
    "room",
]


class Cover(TypedDict):
    points: str
    marks: list[PlotMark]
    shapes: Shapes
    ghost: Shapes | None


class Chapter(TypedDict):
    name: str
    title: str
    topic: str
    part: str  # the heading that starts here, if one does
    progress: str
    share: float  # the fraction of its steps that were seen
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
    preview: NotRequired[list[Block]]  # the rendered Markdown of its text box


class MarkCell(TypedDict):
    text: str
    met: bool | None  # None where there is no verdict
    remark: str
    cover: Cover | None
    send: Action | None  # opens the student's work


class MarkRow(TypedDict):
    name: str
    number: str
    cells: list[MarkCell]
    total: str


class Tally(TypedDict):
    step: str
    question: str
    options: list[tuple[str, int, bool]]  # text, votes, and whether it is right


class Member(TypedDict):
    name: str
    buttons: list[Control]


class Dialog(TypedDict):
    kind: DialogKind
    title: str
    notes: NotRequired[list[str]]
    controls: NotRequired[list[Control]]
    buttons: NotRequired[list[Control]]
    problem: NotRequired[str]
    file: NotRequired[str]
    reading: NotRequired[list[Control]]
    table: NotRequired[list[list[str]]]
    link: NotRequired[str]
    qr: NotRequired[str]
    embed: NotRequired[str]
    text: NotRequired[str]  # a hand-in as text to copy, when it cannot be a link
    terms: NotRequired[list[Pair]]
    chapters: NotRequired[list[Chapter]]
    library: NotRequired[list[Control]]
    slides: NotRequired[list[Slide]]
    sections: NotRequired[list[Section]]
    progress: NotRequired[float]
    summary: NotRequired[str]
    columns: NotRequired[list[str]]  # the heading of each question
    marks: NotRequired[list[MarkRow]]
    unread: NotRequired[list[Pair]]  # each unreadable hand-in's sender and problem
    votes: NotRequired[list[Tally]]
    csv: NotRequired[str]
    code: NotRequired[str]
    members: NotRequired[list[Member]]
