"""The view beside the plots."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..actions import Action, Place, Side, Span
from .common import Control, MathLine, Pair, Token
from .panel import Drawing, Readout, Sizes, Stroke


class Tab(TypedDict):
    name: str
    label: str
    views: list[Pair]  # name, label
    first: str  # the view that the tab opens on


class ViewState(TypedDict):
    name: str
    width: Literal["narrow", "usual", "wide"]
    controls: list[Control]
    stale: bool
    outdated: bool  # the scene or settings changed since the report; a zoom does not count
    edition: int  # rises with each report for a new scene or new settings
    progress: float | None
    trouble: str
    inForce: str  # the key of the table cell whose scene is on the stage


class Overlay(TypedDict):
    window: Span
    count: int  # cells along each side
    shades: str
    effects: str
    figure: str  # how an effect is worded, with {value}


class FilmFrame(Drawing):
    equation: list[Token]
    readouts: list[Readout]
    sizes: NotRequired[Sizes]


class Reel(TypedDict):
    frames: list[FilmFrame]
    cursors: list[list[Place]]  # on each chart, for each frame


class Film(TypedDict):
    window: Span
    reels: list[Reel | None]
    margin: dict[str, int]  # the charts' margins, in pixels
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
    pair: tuple[int, ...]  # the classes whose colours a lone output takes
    widths: list[int]  # the size of every layer, from the inputs to the output
    tile: int  # pixels along a tile
    frames: list[NetworkFrame]  # one for each frame of the film


class Worked(TypedDict):
    title: str
    lines: list[MathLine]


class FigureColumn(TypedDict):
    side: Side
    heading: str
    values: str  # float64 for each point; NaN where there is none
    decimals: int | None  # None leaves the rounding to the stage


class PointTable(TypedDict):
    headings: list[str]  # for the columns that can be typed in
    figures: list[FigureColumn]


class ReportItem(TypedDict, total=False):
    text: str
    figure: str  # Plotly's JSON
    worked: Worked
    diagram: Diagram
    points: PointTable
    figures: list[str]  # a chart for each frame of the film
    workings: list[Worked]  # a worked example for each frame of the film


class ViewReport(TypedDict):
    caption: str
    notes: list[str]
    columns: list[list[ReportItem]]
    byPanel: bool  # each column is about the panel above it
    overlays: list[Overlay | None]
    strokes: list[list[Stroke]]
    legend: list[Pair]  # of the strokes: a mark, and its meaning
    scale: list[str]
    film: Film | None
    table: Table | None
    buttons: list[Control]


class Search(TypedDict):
    progress: float
    send: Action | None  # the action to send once the search has ended
