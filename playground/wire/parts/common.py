"""What several parts are made of: controls, and typeset mathematics."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..actions import Action

Region = list[str]  # rings, each as base64 of int16 pairs
Pair = tuple[str, str]
Hue = Literal["negative", "positive", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
Colour = Literal[Hue, "ink", "muted", "second"]
Shape = Literal["line", "thin", "faint", "dashed", "area", "arrow", "rings"]


Style = Literal["strong", "em", "sub", "sup", "code"]


class Control(TypedDict):
    kind: Literal["button", "toggle", "select", "slider", "text", "prose"]
    key: str
    label: str
    send: Action
    value: NotRequired[str]
    checked: NotRequired[bool]
    options: NotRequired[list[Pair]]  # value, label
    groups: NotRequired[list[str]]  # the heading under which each option stands
    stops: NotRequired[list[str]]
    index: NotRequired[int]  # of the nearest stop
    limit: NotRequired[int]  # the most characters allowed
    lines: NotRequired[int]
    hint: NotRequired[str]
    remark: NotRequired[str]
    reading: NotRequired[str]  # a slider shows this text in place of a box to type in
    disabled: NotRequired[bool]
    prompt: NotRequired[str]  # a menu or a box shows this until it has a value
    changed: NotRequired[bool]  # from its default


class Token(TypedDict):
    """A piece of an equation. A `name` comes from a file, and is never typeset."""

    kind: Literal["number", "variable", "name", "plain"]
    text: str


class Term(TypedDict):
    """A line of mathematics may break between terms, and never inside one."""

    mathml: NotRequired[str]
    text: NotRequired[str]
    label: NotRequired[int]  # the class whose colour it takes


class MathLine(TypedDict):
    terms: list[Term]
    frame: NotRequired[int]  # the frame of the training film that this line belongs to


class Run(TypedDict):
    """A stretch of a caption in one style, or a formula."""

    text: str
    styles: list[Style]
    math: NotRequired[MathLine]
    apart: NotRequired[bool]  # the formula stands on a line of its own
    address: NotRequired[str]


class Block(TypedDict):
    """A paragraph, a heading or an item of a list."""

    runs: list[Run]
    depth: int  # how many lists and quotations enclose it
    marker: str
    heading: bool
