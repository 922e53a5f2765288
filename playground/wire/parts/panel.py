"""A panel: the shapes on its plot, and what is said under it."""

from typing import NotRequired

from typing_extensions import TypedDict

from ..actions import Place, Span
from .common import Colour, Control, Pair, Region, Shape, Token


class Contour(TypedDict):
    label: str
    side: int  # −1 below the decision threshold, 1 above it, 0 on it
    region: Region


class Shading(TypedDict):
    count: int  # grid lines from edge to edge of the window
    probabilities: str  # a byte for each crossing, from the bottom row up
    contours: list[Contour]


class Mixture(TypedDict):
    count: int
    labels: list[int]
    probabilities: str  # as in Shading, with a byte for each label at each crossing


class ClassRegion(TypedDict):
    label: int
    region: Region


class Stroke(TypedDict):
    """A line or a mark, in the points' own units."""

    points: list[Place]
    colour: Colour
    shape: Shape
    label: str


class Tints(TypedDict):
    ids: list[int]
    shares: str  # for each point, a byte for each cluster


class Drawing(TypedDict, total=False):
    """The shapes that both a training step and a finished fit have."""

    region: Region  # where f > 0
    pair: tuple[int, ...]  # the labels of the classes on its negative and positive side
    cells: list[ClassRegion]  # with more than two classes, or with clusters
    wrong: list[int]
    culprit: int | None
    groups: list[list[int]]  # the ids of each cluster's points
    centres: list[Place]
    starts: list[Place]  # the initial centres
    mixture: Mixture
    tints: Tints  # where points are shared among clusters
    sketch: list[Stroke]


class Shapes(Drawing):
    window: Span  # the window that the regions' integer coordinates refer to
    band: NotRequired[Region]  # the margin
    tie: NotRequired[Region]
    shading: NotRequired[Shading]
    on: NotRequired[list[int]]  # the ids of the points on the margin
    inside: NotRequired[list[int]]
    supports: NotRequired[list[int]]  # support vectors, for a fit with no single margin
    residuals: NotRequired[str]
    projections: NotRequired[str]  # from each point to the nearest place on a line
    handles: NotRequired[tuple[Place, Place]]  # the foot and the tip of w


class Sizes(TypedDict):
    ids: list[int]
    shares: list[float]


class Readout(TypedDict):
    key: str
    value: str
    label: str
    short: NotRequired[str]  # the label, for a phone


class PanelStatus(TypedDict):
    stale: bool
    count: int
    equation: list[Token]
    readouts: list[Readout]
    message: str  # why there is no fit
    faulty: NotRequired[bool]  # that is a bug in the user's own code, and needs room
    note: str  # a warning about the fit
    offers: list[Control]


class Inspection(TypedDict):
    id: int
    cards: list[list[Pair]]  # for each panel, rows of a name and a figure
