"""The parts: all that the page shows, as plain data. A reply carries those that have changed."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from core.tasks import Mark, TaskName, Tool

from .actions import Action, Place, Span

Region = list[str]  # rings, each as base64 of int16 pairs
Pair = tuple[str, str]
Colour = Literal["positive", "negative", "third", "fourth", "ink", "muted", "second"]
Shape = Literal["line", "thin", "dashed", "area", "arrow", "rings"]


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
    limit: NotRequired[int]  # of characters
    lines: NotRequired[int]
    hint: NotRequired[str]
    remark: NotRequired[str]
    reading: NotRequired[str]  # a slider shows this, and no box to type in
    disabled: NotRequired[bool]
    prompt: NotRequired[str]  # a menu shows this until an entry is chosen
    optional: NotRequired[bool]  # a panel shows it only if a lesson asks for it
    minor: NotRequired[bool]  # it may go under the plot


# ---- Mathematics


class Token(TypedDict):
    """Of an equation. A name from a file stays text."""

    kind: Literal["number", "variable", "name", "plain"]
    text: str


class Term(TypedDict):
    """A line of mathematics may break between terms, and never inside one."""

    mathml: NotRequired[str]
    text: NotRequired[str]
    label: NotRequired[int]  # of the class whose colour it takes


class MathLine(TypedDict):
    terms: list[Term]
    frame: NotRequired[int]  # of the film, which shows this line's step


# ---- A panel


class Contour(TypedDict):
    label: str
    side: int  # of p = ½ on which it lies
    region: Region


class Shading(TypedDict):
    count: int  # grid lines from edge to edge of the window
    probabilities: str  # a byte for each crossing, from the bottom row up
    contours: list[Contour]


class Mixture(TypedDict):
    count: int
    labels: list[int]
    probabilities: str  # as a shading's, with a byte for each label at each crossing


class ClassRegion(TypedDict):
    label: int
    region: Region


class Stroke(TypedDict):
    """A line or a mark, in the points' own units."""

    points: list[Place]
    colour: Colour
    shape: Shape
    label: str


class Drawing(TypedDict, total=False):
    """What a step of training has in common with a finished fit."""

    region: Region  # where f > 0
    cells: list[ClassRegion]  # of several classes or clusters
    wrong: list[int]
    culprit: int | None
    groups: list[list[int]]  # the ids of each cluster's points
    centres: list[Place]
    starts: list[Place]  # from which the centres set out


class Shapes(Drawing):
    window: Span  # in which they were packed
    band: NotRequired[Region]  # the margin
    tie: NotRequired[Region]
    shading: NotRequired[Shading]
    mixture: NotRequired[Mixture]
    sketch: NotRequired[list[Stroke]]
    on: NotRequired[list[int]]  # the ids of the points on the margin
    inside: NotRequired[list[int]]
    supports: NotRequired[list[int]]  # where there is no one margin to be on
    residuals: NotRequired[str]
    handles: NotRequired[tuple[Place, Place]]  # the foot and the tip of w


class Sizes(TypedDict):
    ids: list[int]
    shares: list[float]


class Readout(TypedDict):
    key: str
    value: str
    label: str


class PanelStatus(TypedDict):
    stale: bool
    count: int
    equation: list[Token]
    readouts: list[Readout]
    message: str  # why there is no fit
    note: str  # what is odd about the one that there is
    offers: list[Control]


class Inspection(TypedDict):
    id: int
    cards: list[list[Pair]]  # for each panel, rows of a name and a figure


# ---- The view under the stage


class Tab(TypedDict):
    name: str
    label: str
    views: list[Pair]  # name, label


class ViewState(TypedDict):
    name: str
    hasCharts: bool
    controls: list[Control]
    stale: bool
    outdated: bool  # by more than a zoom
    edition: int  # rises when the report is about something else
    progress: float | None
    trouble: str
    inForce: str  # the key of the cell that is on the stage


class Overlay(TypedDict):
    window: Span
    count: int  # cells along each side
    shades: str
    effects: str
    figure: str  # how an effect is worded, with {value}


class FilmFrame(Drawing):
    equation: list[Token]
    readouts: list[Readout]


class Reel(TypedDict):
    frames: list[FilmFrame]
    cursors: list[list[Place]]  # on each chart, for each frame


class Film(TypedDict):
    window: Span
    reels: list[Reel | None]
    margin: dict[str, int]  # of the charts
    restsAtEnd: bool  # it opens on its last frame, which is the fit itself


class Cell(TypedDict):
    key: str
    text: str
    best: bool
    send: Action


class TableRow(TypedDict):
    label: str
    cells: list[Cell]


class Table(TypedDict):
    corner: str
    columns: list[str]
    rows: list[TableRow]


class NetworkFrame(TypedDict):
    weights: str  # float32, layer by layer and input by input, without the biases
    tiles: str  # int8: each neuron's output over the window, as a share of its largest


class Diagram(TypedDict):
    title: str
    inputs: list[str]
    outputs: list[str]
    widths: list[int]  # of every layer, from the inputs to the output
    tile: int  # pixels along a tile
    frames: list[NetworkFrame]  # one for each of the film's


class Worked(TypedDict):
    title: str
    lines: list[MathLine]


class FigureColumn(TypedDict):
    side: int
    heading: str
    values: str  # float32 for each point; NaN where there is none
    whole: bool


class PointTable(TypedDict):
    headings: list[str]  # of the columns that can be typed in
    figures: list[FigureColumn]


class ReportItem(TypedDict, total=False):
    text: str
    figure: str  # Plotly's JSON
    worked: Worked
    diagram: Diagram
    points: PointTable


class ViewReport(TypedDict):
    caption: str
    notes: list[str]
    columns: list[list[ReportItem]]
    byPanel: bool  # each column is about the panel above it
    overlays: list[Overlay | None]
    strokes: list[list[Stroke]]
    scale: list[str]
    film: Film | None
    table: Table | None
    buttons: list[Control]


class Search(TypedDict):
    progress: float
    send: Action | None  # once it has ended


# ---- Lessons and dialogs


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


class Cover(TypedDict):
    points: str
    marks: list[Mark]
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


class Vote(TypedDict):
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
    votes: NotRequired[list[Vote]]
    csv: NotRequired[str]


# ---- The page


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
    marks: list[Mark]


class SceneFacts(TypedDict):
    task: TaskTraits
    classes: list[int]  # in use
    holdsOut: bool
    blocks: int  # of points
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
    undo: bool
    redo: bool
    label: int  # the class that they add


class Thumbnail(TypedDict):
    name: str
    label: str
    extra: bool
    dots: list[tuple[int, int, int]]


class Parts(TypedDict):
    """A panel's parts are separate, so that a drag sends only what it changes."""

    words: dict[str, str]
    story: Story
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
