"""The look that all charts share. The browser fills in the stage's CSS variables."""

import html
import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, ClassScores
from wxb.core.points import CLASSES, classes_among
from wxb.core.scene import Scene
from wxb.core.window import Window

from ..wire.packing import OVERHANG
from .figures import Figure, Trace
from .registry import Context

scatter, bar, histogram, contour, heatmap, scatter3d, mesh3d = (
    partial(Trace, type=kind)
    for kind in ("scatter", "bar", "histogram", "contour", "heatmap", "scatter3d", "mesh3d")
)

INK, MUTED, GRID, PAPER = "var(--ink)", "var(--muted)", "var(--grid)", "var(--paper)"
ACCENT, SECOND, WRONG = "var(--accent)", "var(--second)", "var(--wrong)"
CLASS_COLOURS = {label: f"var(--{name})" for label, name in CLASSES.items()}
CLASS_SYMBOLS = {1: "circle", -1: "triangle-up", 2: "square", 3: "diamond"}
SIDE_LINES = ({"color": INK, "dash": "solid"}, {"color": SECOND, "dash": "dash"})
SEQUENTIAL = [[0, PAPER], [1, "var(--second-soft)"]]
DIVERGING = [[0, CLASS_COLOURS[-1]], [0.5, PAPER], [1, CLASS_COLOURS[1]]]
WHOLE_ROW = {"least": 2000}  # a figure's meta: a minimum width in pixels that takes a whole row
MARGIN = {"l": 56, "r": 12, "t": 34, "b": 44}


def plain(text: str) -> str:
    """Escapes a label, because Plotly reads HTML in it."""
    return html.escape(text, quote=False)


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    lines = {"gridcolor": GRID, "zerolinecolor": MUTED, "zeroline": False, "automargin": True}
    return {"title": {"text": plain(title), "standoff": 6}, "fixedrange": True, **lines, **more}


def log_axis(title: str, low: float, high: float) -> dict[str, Any]:
    """An axis from 10^low to 10^high. Plotly's default ticks would overlap the exponents."""
    span = high - low
    return axis(
        title,
        type="log",
        range=[low, high],
        dtick=math.ceil(span / 5) if span >= 2 else "D2" if span >= 1 else None,  # D2 is 1, 2, 5
        nticks=5,
        exponentformat="power",
        minorloglabels="complete",
    )


def padded(values: Array, share: float = 0.06) -> list[float]:
    low, high = float(values.min()), float(values.max())
    pad = share * (high - low) or share * abs(high) or 1.0
    return [low - pad, high + pad]


def chart(
    title: str, traces: Iterable[Any], x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> Figure:
    clear = "rgba(0,0,0,0)"
    shared = {
        "title": {
            "text": plain(title),
            "font": {"size": 13, "weight": 600},
            "x": 0,
            "xref": "container",
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 8, "l": 2},
        },
        "font": {"color": INK, "size": 12, "family": "var(--font)"},
        "paper_bgcolor": clear,
        "plot_bgcolor": clear,
        "margin": MARGIN,
        "height": 260,
        "showlegend": False,
        "legend": {"orientation": "h", "y": 0, "yref": "container", "yanchor": "bottom", "x": 0},
        "hovermode": "closest",
        "dragmode": False,
    }
    return Figure(list(traces), {**shared, "xaxis": x, "yaxis": y, **layout})


def class_rows(scene: Scene, most: int) -> dict[int, Array]:
    """Each class's rows among the fitted points, thinned to about `most`, positive first."""
    labels = scene.points.labels[~scene.points.held]
    classes = sorted(classes_among(labels), key=lambda label: label != scene.positive)
    return {k: np.flatnonzero(labels == k)[:: 1 + len(labels) // most] for k in classes}


def by_class(context: Context, xy: Array, size: float = 7, most: int = 2500) -> list[Trace]:
    """A scatter trace for each class, with the fitted points at `xy` in the stage's style."""
    traces = []
    for label, rows in class_rows(context.scene, most).items():
        marker = {
            "color": CLASS_COLOURS[label],
            "symbol": CLASS_SYMBOLS[label],
            "size": size,
            "line": {"color": PAPER, "width": 0.5},
        }
        traces.append(
            scatter(
                x=xy[rows, 0],
                y=xy[rows, 1],
                mode="markers",
                marker=marker,
                name=plain(context.labels[CLASSES[label]]),
                showlegend=False,
                hoverinfo="x+y",
            )
        )
    return traces


def selected_row(context: Context) -> int | None:
    """The selected point's row among the fitted points, if it is one of them."""
    points = context.scene.points
    rows = np.flatnonzero(points.ids[~points.held] == context.selected)
    return int(rows[0]) if len(rows) else None


def ring(x: float, y: float) -> Trace:
    marker = {"symbol": "circle-open", "size": 18, "color": INK, "line": {"width": 2.5}}
    return scatter(
        x=[x],
        y=[y],
        mode="markers",
        marker=marker,
        showlegend=False,
        hoverinfo="x+y",
        meta="selected",
    )


def mark_at(x: float) -> list[dict[str, Any]]:
    """A chart's shapes: a dotted upright line, unless x is infinite."""
    line = {"color": MUTED, "dash": "dot", "width": 1}
    mark = {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}
    return [mark] if math.isfinite(x) else []


def boundaries(answers: Iterable[Answer], scene: Scene, **style: Any) -> Trace:
    """The answers' boundaries as one trace. Draw it on `plane`, which hides the closing edges."""
    gap, window = np.full((1, 2), np.nan), scene.window.scaled(OVERHANG)
    regions = (
        each.cells(window).values() if isinstance(each, ClassScores) else each.regions(window, [0])
        for each in answers
    )
    rings = [ring for each in regions for region in each for ring in region]
    closed = [part for ring in rings for part in (thinned(ring, window), ring[:1], gap)]
    xy = np.vstack(closed or [gap])
    return scatter(x=xy[:, 0], y=xy[:, 1], mode="lines", hoverinfo="skip", **style)


def thinned(ring: Array, window: Window) -> Array:
    """Keeps about 150 vertices, and always the corners where the ring meets the window's edge."""
    edges = np.round((ring - window.centre) / window.reach, 9).astype(int)
    turns = (edges != np.roll(edges, 1, axis=0)).any(axis=1)
    spaced = np.arange(len(ring)) % (1 + len(ring) // 150) == 0
    kept: Array = ring[spaced | turns | np.roll(turns, -1)]
    return kept


def figure_per_frame(figure: Figure, frames: Iterable[list[Array]]) -> list[str]:
    """The figure's JSON for each frame of a film, with that frame's coordinates in its traces."""
    texts = []
    for places in frames:
        narrow = (xy.clip(-1e30, 1e30).astype(np.float32) for xy in places)
        pairs = zip(figure.data, narrow, strict=True)
        data = [trace | {"x": xy[:, 0], "y": xy[:, 1]} for trace, xy in pairs]
        texts.append(Figure(data, figure.layout).to_json())
    return texts


def plane(context: Context, title: str, traces: Iterable[Any], **layout: Any) -> Figure:
    """A small copy of the stage's window."""
    window: Window = context.scene.window
    names = context.words.names(context.scene)
    x = axis(names.x, range=[window.x - window.rx, window.x + window.rx], constrain="domain")
    y = axis(
        names.y,
        range=[window.y - window.ry, window.y + window.ry],
        constrain="domain",
        scaleanchor="x",
        scaleratio=window.rx / window.ry,
    )
    return chart(title, traces, x, y, **{"height": 320, **layout})
