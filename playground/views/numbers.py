"""The points as a table, with each fit's figures, and one fit worked out beside it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.analysis.hulls import convex_hull, nearest_points
from core.analysis.outcome import SIDES, Outcome
from core.arrays import Array
from core.learning.decisions import Function
from core.learning.fit import Fit, Sorting
from core.measures import text_of
from core.models.logistic import sigmoid
from core.params import Choice, Param
from core.scene import Scene

from ..wire import drawing
from ..wire.packing import OVERHANG, packed
from ..wire.parts.common import Colour, MathLine
from ..wire.parts.panel import Stroke
from ..wire.parts.view import FigureColumn, PointTable, Reel, ReportItem
from .charts import selected_row, thinned
from .film import film_of, reel_of
from .other_workings import OtherWorkings
from .registry import Context, Report, Steps, view
from .sums import prose
from .workings import Workings, updates

BUMP_SHARES = (0.25, 0.5, 0.75)
PANEL = Choice("panel", SIDES[1], SIDES)
DRAWN = Choice("drawn", "normal", ("nothing", "normal", "hulls"))


def accepts(_scene: Scene) -> list[Param]:
    return [PANEL, DRAWN]


def has_hulls(outcome: Outcome) -> bool:
    fit = outcome.fit
    return bool(fit.line and fit.margin and np.isinf(outcome.spec.settings["C"]))


def params(context: Context) -> list[Param]:
    found = context.panel_choice()
    if any(map(has_hulls, context.outcomes)):
        found.append(DRAWN)
    elif context.task.has_classes and any(outcome.fit.line for outcome in context.outcomes):
        found.append(Choice(DRAWN.name, DRAWN.default, DRAWN.options[:2]))
    return found


@view(
    "numbers",
    "numbers",
    1,
    accepts=accepts,
    params=params,
    marks_selection=True,
    needs_points=False,
    live="always",
)
def numbers(context: Context) -> Steps:
    side = SIDES.index(context.settings.get("panel", SIDES[0]))
    outcome, scene, words = context.outcomes[side], context.scene, context.words
    fit, sample = outcome.fit, scene.training
    row_numbers = 1 + np.flatnonzero(~scene.points.held)
    lines: list[MathLine] = []
    reels: list[Reel | None] = [None] * len(context.outcomes)
    if run := fit.updates():
        rate = outcome.spec.settings["rate"]
        lines += updates(run, sample.x, sample.y, row_numbers, rate, words)
        reels[side] = reel_of(context, run)
    row, settings = selected_row(context) or 0, outcome.spec.settings
    if fit.answer:
        followed = (row, int(row_numbers[row]), words.names(scene), words)
        lines += OtherWorkings(fit, fit.answer, settings, *followed).lines()
    if fit.f and fit.tube is None:
        lines += Workings(fit, fit.f, settings, row_numbers, row, words).lines()
    if fit.answer is None:
        lines.append(prose(context.failure(side)))
    elif not lines:
        lines.append(prose(words("worked.in_network" if fit.network else "worked.nothing")))
    elif scene.standardized:
        lines.append(prose(words("worked.standardized")))
    table: ReportItem = {"points": point_table(context)}
    title = words("view.numbers.worked", model=context.title(side))
    yield Report(
        columns=[[table], [{"worked": {"title": title, "lines": lines}}]],
        by_panel=False,
        strokes=[list(strokes(context, each)) for each in context.outcomes],
        film=film_of(context, reels, rests_at_end=True),
    )


def point_table(context: Context) -> PointTable:
    names, task = context.words.names(context.scene), context.task
    plain = ("x", "y") if task.has_target else ("x₁", "x₂")
    headings = [names.x or plain[0], names.y or plain[1]]
    figures: list[FigureColumn] = [
        {
            "side": side,
            "heading": heading,
            "values": packed(values, "<f4"),
            "whole": values.dtype.kind == "i",
        }
        for side, outcome in enumerate(context.outcomes)
        for heading, values in figures_of(outcome.fit, context.scene)
    ]
    return {"headings": [*headings, "y"] if task.has_classes else headings, "figures": figures}


def figures_of(fit: Fit, scene: Scene) -> Iterator[tuple[str, Array]]:
    """For every point. One that is held out has a score, but no part in the fit."""
    held, x = scene.points.held, scene.scaling.to_model(scene.points.xy)
    if fit.sorting:
        yield from figures_of_sorting(fit.sorting, x, held)
    if fit.f is None:
        return

    def for_fitted(values: Array) -> Array:
        column = np.full(len(held), np.nan)
        column[~held] = values
        return column

    scores = for_fitted(fit.f.scores)
    if held.any():
        scores[held] = fit.f.decision(x[held])
    if not scene.task.has_classes:
        residuals = scores * scene.scaling.sd[1]
        yield from [("ŷ", scene.points.xy[:, 1] - residuals), ("y − ŷ", residuals)]
        if fit.tube is not None and fit.weights is not None:
            yield "β", for_fitted(fit.weights)
        return
    yield "f", scores.clip(-1e38, 1e38)
    if fit.probabilities:
        yield "p", sigmoid(scores)
    if fit.weights is not None:
        yield "α", for_fitted(fit.weights)
    if fit.margin:
        yield "ξ", for_fitted(np.where(fit.margin.inside, 1 - fit.f.margins, 0))


def figures_of_sorting(answer: Sorting, x: Array, held: Array) -> Iterator[tuple[str, Array]]:
    partition, scores = answer.decision, answer.decision(x)
    scores[~held] = answer.scores
    if not partition.is_named:
        yield from [("#", 1 + scores.argmax(axis=1)), ("‖x − μ‖²", np.abs(scores.max(axis=1)))]
        return
    yield "ŷ", partition.winners(scores)
    if (p := partition.probabilities(scores)) is not None:
        yield from (
            (f"p({k:+})".replace("-", "−"), own)
            for k, own in zip(partition.labels, p.T, strict=True)
        )


def strokes(context: Context, outcome: Outcome) -> Iterator[Stroke]:
    fit, scene, drawn = outcome.fit, context.scene, context.settings.get("drawn", "nothing")
    sample, window = scene.training, scene.model_window
    stroke = partial(drawing.stroke, scene)

    if drawn == "hulls" and has_hulls(outcome) and fit.weights is not None:
        yield stroke(convex_hull(sample.x[sample.y > 0]), "positive", "area")
        yield stroke(convex_hull(sample.x[sample.y < 0]), "negative", "area")
        yield stroke(nearest_points(sample, fit.weights), "second")
    if drawn != "nothing" and (line := fit.line) and not fit.steer:
        # At its true length if that can be seen. Otherwise only its direction is drawn.
        foot, reach = line.foot(window.centre - [window.rx / 2, 0]), min(window.reach)
        length = np.hypot(*line.w)
        true = reach / 8 <= length <= reach / 1.5
        tip = foot + (line.w if true else line.w * reach / 3 / length)
        yield stroke(np.array([foot, tip]), "ink", "arrow", "w" if true else "∝ w")

    row, kernel = selected_row(context), fit.kernel
    if row is None or kernel is None or fit.line or fit.weights is None or not fit.weights[row]:
        return
    # The selected point's own term of f, α y κ(xᵢ, ·), as contours.
    centre, weight = sample.x[[row]], fit.weights[row]
    bump = Function(lambda at: weight * kernel(at, centre)[:, 0])
    levels = [share * float(bump(centre)[0]) for share in BUMP_SHARES]
    colour: Colour = "positive" if sample.y[row] > 0 else "negative"
    for level, region in zip(levels, bump.regions(window.scaled(OVERHANG), levels), strict=True):
        for ring in region:
            label = text_of(level * sample.y[row]).replace("-", "−")
            yield stroke(thinned(ring, window.scaled(OVERHANG)), colour, "area", label)
