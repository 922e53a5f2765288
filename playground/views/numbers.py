"""The points as a table, with each fit's figures, and one fit worked out beside it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wxb.core.analysis.hulls import convex_hull, nearest_points
from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.arrays import Array
from wxb.core.learning.answers import (
    Answer,
    ClassScores,
    Clusters,
    Projections,
    Residuals,
    TwoClasses,
)
from wxb.core.learning.capabilities import LogOdds, PointWeights
from wxb.core.learning.decisions import Function
from wxb.core.learning.fit import Fit
from wxb.core.learning.kernels import Kernel
from wxb.core.measures import decimals_for, text_of
from wxb.core.models.by_hand import HandSet
from wxb.core.models.logistic import sigmoid
from wxb.core.models.mlp import Layers
from wxb.core.models.perceptron import Updates
from wxb.core.models.svr import Tube
from wxb.core.params import Choice, Param
from wxb.core.points import Sample
from wxb.core.scene import Scene

from ..wire.actions import BOTH_SIDES
from ..wire.drawing import colour_of, stroke
from ..wire.packing import OVERHANG, packed
from ..wire.parts.common import MathLine
from ..wire.parts.panel import Stroke
from ..wire.parts.view import FigureColumn, PointTable, Reel, ReportItem
from .charts import selected_row, thinned
from .film import film_of, reel_of
from .registry import Context, Report, Steps, view
from .worked import classes, unlabelled
from .worked.example import Example
from .worked.one_score import Workings, updates
from .worked.sums import prose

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
    width="wide",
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
    if history := fit.get(Updates):
        run, rate = history.run(), outcome.spec.settings["rate"]
        lines += updates(run, sample, row_numbers, rate, words)
        reels[side] = reel_of(context, run)
    row, settings = selected_row(context) or 0, outcome.spec.settings
    if fit.answer:
        example = Example(fit, fit.answer, settings, row, int(row_numbers[row]), scene, words)
        lines += [*classes.lines(example), *unlabelled.lines(example)]
    if fit.f and not fit.get(Tube):
        lines += Workings(fit, fit.f, settings, row_numbers, row, words).lines()
    if fit.answer is None:
        lines.append(prose(context.failure(side)))
    elif not lines:
        lines.append(prose(words("worked.in_network" if fit.get(Layers) else "worked.nothing")))
    table: ReportItem = {"points": point_table(context, side)}
    title = context.in_model_units(words("view.numbers.worked", model=context.title(side)))
    yield Report(
        columns=[[table], [{"worked": {"title": title, "lines": lines}}]],
        by_panel=False,
        strokes=[list(strokes(context, each)) for each in context.outcomes],
        film=film_of(context, reels, rests_at_end=True),
    )


def point_table(context: Context, first: int) -> PointTable:
    """The columns of the panel `first` come first, as a phone has room for few."""
    headings = context.axis_names
    figures: list[FigureColumn] = [
        {"side": side, "heading": heading, "values": packed(values, "<f8"), "decimals": decimals}
        for side, outcome in zip(BOTH_SIDES, context.outcomes, strict=False)
        for heading, values, decimals in figures_of(outcome.fit, context)
    ]
    figures.sort(key=lambda column: column["side"] != first)
    if context.task.has_classes:
        headings.append("y" if labels_are_signs(context.scene) else context.words("param.one"))
    return {"headings": headings, "figures": figures}


def labels_are_signs(scene: Scene) -> bool:
    return scene.has_many or scene.fitted_classes == (-1, 1)


def figures_of(fit: Fit, context: Context) -> Iterator[tuple[str, Array, int | None]]:
    """The fit's columns: a heading, a value for every point, and any fixed number of decimals."""
    scene, own = context.scene, fit.f or fit.answer
    if own is None:
        return
    held, pulls = scene.points.held, fit.get(PointWeights)
    scores = np.empty((len(held), *own.scores.shape[1:]))
    scores[~held], scores[held] = own.scores, own.at(scene.points.xy[held]).scores
    every = Sample(scene.points.xy, scene.points.labels, scene.scaling)
    answer = replace(own, sample=every, scores=scores)

    def for_fitted(values: Array) -> Array:
        column = np.full(len(held), np.nan)
        column[~held] = values
        return column

    def heading(name: str, short: str = "") -> str:
        standardized = context.words("names.standardized_short", label=short or name)
        return standardized if scene.standardized else name

    if isinstance(answer, Clusters):
        yield "#", 1 + scores.argmax(axis=1), 0
        if (shares := answer.probabilities) is None:
            yield heading("‖x − μ‖²", "d²"), for_fitted(answer.squared_distances[~held]), None
        else:
            yield from ((f"r{at}", column, 3) for at, column in enumerate(shares.T, start=1))
    elif isinstance(answer, Projections):
        yield from [(heading("z"), answer.predictions, None), (heading("d"), np.abs(scores), None)]
    elif isinstance(answer, ClassScores):
        yield "ŷ", answer.predictions, 0
        if (p := answer.probabilities) is not None:
            for label, column in zip(answer.classes, p.T, strict=True):
                yield f"p({label_text(label, scene)})", column, None
    elif isinstance(answer, Residuals):
        decimals = decimals_for(scene.window.ry)
        yield from [("ŷ", answer.predictions, decimals), ("y − ŷ", answer.residuals, decimals)]
        if pulls and fit.get(Tube):
            yield heading("β"), for_fitted(pulls.weights), None
    elif isinstance(answer, TwoClasses):
        if not labels_are_signs(scene):
            yield "y", answer.signs(every.labels), 0
        yield "f", scores, None
        if fit.get(LogOdds):
            yield "p", sigmoid(scores), None
        if pulls:
            yield "α", for_fitted(pulls.weights), None
        if fit.margin:
            yield "ξ", for_fitted(np.where(fit.margin.inside, 1 - own.margins, 0)), None


def label_text(label: int, scene: Scene) -> str:
    """A label as the table's y column writes it: +1 only if there is also a −1."""
    return {-1: "−1", 1: "+1" if -1 in scene.classes else "1"}.get(label, str(label))


def strokes(context: Context, outcome: Outcome) -> Iterator[Stroke]:
    fit, scene, drawn = outcome.fit, context.scene, context.settings.get("drawn", "nothing")
    sample, window, pulls = scene.training, scene.model_window, fit.get(PointWeights)

    if drawn == "hulls" and has_hulls(outcome) and pulls:
        for label in sample.classes[::-1]:
            hull = convex_hull(sample.x[sample.labels == label])
            yield stroke(scene.scaling.to_data(hull), colour_of(label), "area")
        yield stroke(scene.scaling.to_data(nearest_points(sample, pulls.weights)), "second")
    if drawn != "nothing" and (line := fit.line) and not fit.get(HandSet):
        # Draw w at its true length if that is a readable size, and otherwise only its direction.
        foot, reach = line.foot(window.centre - [window.rx / 2, 0]), min(window.reach)
        length = np.hypot(*line.w)
        true = reach / 8 <= length <= reach / 1.5
        tip = foot + (line.w if true else line.w * reach / 3 / length)
        name = context.in_model_units("w" if true else "∝ w")
        yield stroke(scene.scaling.to_data([foot, tip]), "ink", "arrow", name)

    row, kernel = selected_row(context), fit.get(Kernel)
    if row is None or kernel is None or fit.line or pulls is None or not pulls.weights[row]:
        return
    # The selected point's own term of f, α y κ(xᵢ, ·), as contours.
    centre, weight = sample.x[[row]], pulls.weights[row]
    bump = Answer.of(sample, Function(lambda at: weight * kernel(at, centre)[:, 0]))
    levels = [share * bump.scores[row] for share in BUMP_SHARES]
    area = scene.window.scaled(OVERHANG)
    colour = colour_of(int(sample.labels[row]))
    for level, region in zip(levels, bump.regions(area, levels), strict=True):
        for ring in region:
            name = text_of(level * sample.y[row]).replace("-", "−")
            yield stroke(thinned(ring, area), colour, "area", name)
