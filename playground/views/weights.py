"""A fit's features and their weights, the weights' path against C, and the penalty's shape."""

from collections.abc import Generator
from itertools import cycle
from math import isfinite

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.arrays import Array
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.learning.features import Weights
from wxb.core.learning.losses import Loss
from wxb.core.measures import text_of
from wxb.core.models import refit
from wxb.core.points import CLASSES

from ..wire.controls import shown
from .charts import (
    ACCENT,
    CLASS_COLOURS,
    INK,
    MUTED,
    SECOND,
    axis,
    bar,
    chart,
    contour,
    mark_at,
    plain,
    ring,
    scatter,
)
from .figures import Trace
from .registry import Context, Item, Report, Steps, view

PENALTIES = np.geomspace(1e-3, 1e3, 37).tolist()
CONTOUR_LINES = 41
MOST_NAMED = 5
FEATURE_COLOURS = (INK, SECOND, ACCENT, "var(--fifth)", "var(--sixth)", "var(--seventh)")


@view(
    "weights",
    "features",
    4,
    about=lambda outcome: outcome.fit.get(Weights),
    made_for=lambda outcome: "penalty" in outcome.spec.settings,
)
def weights_view(context: Context) -> Steps:
    columns: list[list[Item]] = []
    for side, outcome in enumerate(context.outcomes):
        if (weights := outcome.fit.get(Weights)) is None:
            columns.append([context.why_empty(side, "view.weights.none")])
            continue
        C = outcome.spec.settings["C"]
        counts = {"count": np.count_nonzero(weights.w), "total": weights.w.size}
        said = context.about(
            side, "view.weights.said", C=shown(C), penalty=f"{1 / C:.3g}", **counts
        )
        first = bars(context, weights)
        if weights.w.shape == (2,) and weights.w.any() and isfinite(C):
            first = yield from contours(context, side, outcome, weights)
        columns.append([said, first, (yield from path(context, side, outcome, weights))])
    yield Report(context.words("view.weights.caption"), columns)


def by_output(context: Context, w: Array) -> list[tuple[str, str, Array]]:
    """The name, colour and weights of the one score, or of each class's."""
    if not context.scene.has_many:
        return [("", SECOND, w)]
    classes = enumerate(context.scene.fitted_classes)
    return [(context.labels[CLASSES[k]], CLASS_COLOURS[k], w[..., at]) for at, k in classes]


def bars(context: Context, weights: Weights) -> Item:
    names = weights.terms.names
    traces = [
        bar(
            x=names,
            y=w,
            text=["" if each else "0" for each in w],
            textposition="outside",
            name=plain(name),
            marker={"color": colour},
            hoverinfo="x+y",
        )
        for name, colour, w in by_output(context, weights.w)
    ]
    title = context.in_model_units(context.words("view.weights.bars"))
    return chart(title, traces, axis(type="category"), axis("w", zeroline=True), height=230)


def path(
    context: Context, side: int, outcome: Outcome, now: Weights
) -> Generator[float, None, Item]:
    C, near, rows = outcome.spec.settings["C"], None, []
    values = sorted({*PENALTIES, *[C] * isfinite(C)})
    for value in values:
        near = refit(outcome.spec.changed({"C": value}), context.scene.training, near)
        rows.append(found.w if (found := near.get(Weights)) else np.nan * now.w)
        yield (side + len(rows) / len(values)) / len(context.outcomes)
    # A fit with no penalty may take its powers about another origin than these do.
    names = (found or now).terms.names
    traces, many = [], context.scene.has_many
    for _, class_colour, w in by_output(context, np.array(rows)):
        # The weights that are in use at this C are named first.
        in_use = w[values.index(C) if isfinite(C) else -1] != 0
        largest = np.lexsort([-np.nan_to_num(np.abs(w)).max(axis=0), ~in_use])[:MOST_NAMED]
        own = dict(zip(np.sort(largest), cycle(FEATURE_COLOURS)))
        for at, name in enumerate(names):
            line = {"color": class_colour if many else own.get(at, MUTED), "width": 1 + (at in own)}
            named = at in own and not many
            traces.append(
                scatter(x=values, y=w[:, at], mode="lines", line=line, name=name, showlegend=named)
            )
    x = axis("C = 1/λ", type="log", dtick=1, exponentformat="power", tickangle=0)
    title = context.in_model_units(context.words("view.weights.path"))
    return chart(
        title,
        traces,
        x,
        axis("w", zeroline=True),
        showlegend=True,
        shapes=mark_at(C),
        meta={"least": 320},
    )


def contours(
    context: Context, side: int, outcome: Outcome, weights: Weights
) -> Generator[float, None, Item]:
    """The loss over the two weights, and the weights whose penalty equals the fit's."""
    sample = context.scene.training
    loss, terms = outcome.fit.get(Loss), outcome.fit.get(ObjectiveTerms)
    assert loss
    assert terms
    features = weights.terms(weights.terms.x)

    def losses(w: Array) -> Array:
        f = w @ features.T + weights.b
        margins = sample.y * f if sample.classes else sample.x[:, 1] - f
        return np.asarray((terms.costs * loss.value(margins)).sum(axis=-1))

    size = float(np.linalg.norm(weights.w, 1 if weights.sparse else 2))
    turns = np.linspace(0, 2 * np.pi, 5 if weights.sparse else 73)
    ball = size * np.array([np.cos(turns), np.sin(turns)])
    xs, ys = (0.7 * w + np.linspace(-2, 2, CONTOUR_LINES) * size for w in weights.w)
    rows = []
    for y in ys:
        rows.append(losses(np.column_stack([xs, np.full(len(xs), y)])))
        yield side / len(context.outcomes)
    # Levels are measured from the fit's, so that one contour runs through it.
    lowest, own = np.min(rows), float(losses(weights.w))
    levels = np.sqrt(np.maximum(np.array(rows) - lowest, 0) / (max(own - lowest, 0) or 1))
    step = max(1 / 3, round(levels.max() / 12))

    def lines(start: float, end: float, colour: str, width: float) -> Trace:
        drawn = {"coloring": "none", "start": start, "end": end, "size": step}
        style = {"line": {"color": colour, "width": width}, "hoverinfo": "skip"}
        return contour(x=xs, y=ys, z=levels, contours=drawn, autocontour=False, **style)

    outline = {"line": {"color": SECOND}, "fill": "toself", "fillcolor": "var(--second-soft)"}
    traces = [
        scatter(x=ball[0], y=ball[1], mode="lines", hoverinfo="skip", opacity=0.7, **outline),
        lines(1 % step or step, 14 * step, MUTED, 0.5),
        lines(1, 1 + step / 2, INK, 1.8),
        ring(*weights.w),
    ]
    first, second = (context.words("view.weights.of", name=name) for name in weights.terms.names)
    x = axis(first, zeroline=True, range=xs[[0, -1]], constrain="domain")
    y = axis(second, zeroline=True, range=ys[[0, -1]], constrain="domain", scaleanchor="x")
    key = "view.weights.diamond" if weights.sparse else "view.weights.circle"
    return chart(
        context.in_model_units(context.words(key, b=text_of(float(weights.b)))), traces, x, y
    )
