"""The page as a whole. `Parts` lists every part."""

from typing_extensions import TypedDict

from wxb.core.tasks import PlotMark, TaskName, Tool

from ..actions import Action, Side, Span
from .common import Control
from .dialogs import Dialog
from .lesson import Lesson
from .panel import Inspection, PanelStatus, Shapes, Sizes
from .room import Classwork, RoomState
from .view import Search, Tab, ViewReport, ViewState


class Rivalry(TypedDict):
    """The panel on which to shade where the two models disagree."""

    side: Side
    pairs: list[tuple[int, int]]  # the other panel's label for a class or cluster, and this one's


class Story(TypedDict):
    text: str
    note: str
    stale: bool
    offers: list[Control]


class SceneNames(TypedDict):
    x: str
    y: str
    negative: str
    positive: str
    third: str
    fourth: str


class TaskTraits(TypedDict):
    name: TaskName
    labels: list[int]
    tools: list[Tool]
    marks: list[PlotMark]


class SceneFacts(TypedDict):
    task: TaskTraits
    classes: list[int]  # the labels that the points have, and at least two
    knownClasses: list[int]  # the labels that the tools offer
    holdsOut: bool
    axes: list[Control]  # a menu of columns for each axis, or none
    blocks: int  # how many blocks the points are sent in
    nextId: int
    cluster: tuple[int, int]  # the range of ids that move as one
    dataset: str | None
    names: SceneNames
    titles: list[str]
    shortTitles: list[str]
    panels: int


class Tools(TypedDict):
    controls: list[Control]
    start: Action | None  # applies the perturbation, if there is nothing to replay yet
    inForce: bool  # whether the scene has a perturbation
    undo: bool
    redo: bool
    label: int  # the class that the tools add


class Thumbnail(TypedDict):
    name: str
    label: str
    extra: bool
    dots: list[tuple[int, int, int]]


class Parts(TypedDict):
    """A panel's parts are separate, so that a drag sends only what it changes."""

    words: dict[str, str]
    story: Story
    rivalry: Rivalry | None
    scene: SceneFacts
    window: Span
    tools: Tools
    data: list[Control]
    gallery: list[Thumbnail]
    dialog: Dialog | None
    hasDeck: bool
    tabs: list[Tab]
    view: ViewState | None
    report: ViewReport | None
    search: Search | None
    selected: int | None
    readings: list[str]  # for each panel: f and p under the pointer
    inspection: Inspection | None
    lesson: Lesson | None
    room: RoomState | None
    classwork: Classwork | None
    head0: list[Control]
    head1: list[Control]
    shapes0: Shapes | None
    shapes1: Shapes | None
    ghost0: Shapes | None
    ghost1: Shapes | None
    sizes0: Sizes | None
    sizes1: Sizes | None
    status0: PanelStatus
    status1: PanelStatus
