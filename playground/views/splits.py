"""The gain of every threshold that one of a tree's questions could have had."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.arrays import Array
from wxb.core.learning.decisions import corners
from wxb.core.measures import Quantity, coordinate_text
from wxb.core.models.trees import Tree, every_split, impurity
from wxb.core.params import Number, Param
from wxb.core.points import Sample
from wxb.core.window import Window

from ..wire.drawing import stroke
from ..wire.parts.panel import Stroke
from .charts import SIDE_LINES, axis, chart, ring, scatter
from .registry import Context, Item, Report, Steps, view

QUESTION = Number("question", 1, 1, 2000, whole=True)


def questions(outcome: Outcome) -> Array:
    """The nodes that are split, level by level from the root."""
    tree = outcome.fit.get(Tree)
    return np.flatnonzero(np.isfinite(tree.nodes.threshold)) if tree else np.empty(0)


def params(context: Context) -> list[Param]:
    most = max(len(questions(outcome)) for outcome in context.outcomes)
    return [Number(QUESTION.name, 1, 1, most, whole=True)] if most > 1 else []


def gains(sample: Sample, column: int, criterion: str) -> tuple[Array, Array]:
    """Each threshold, halfway between two points, and how much it lowers the impurity."""
    ordered = sample.take(sample.x[:, column].argsort())
    counts = 1.0 * np.equal.outer(sample.classes, ordered.labels)
    left, _ = every_split(ordered.x[:, column], np.zeros(len(sample), int), counts, criterion)
    rows, values = np.flatnonzero(np.isfinite(left)), ordered.xy[:, column]
    before = impurity(counts.sum(axis=1), criterion)
    return (values[rows] + values[rows + 1]) / 2, ((before - left[rows]) / len(sample)).round(12)


@view(
    "splits",
    "features",
    1,
    accepts=lambda _: [QUESTION],
    params=params,
    about=lambda outcome: outcome.fit.get(Tree),
    live="always",
)
def splits(context: Context) -> Steps:
    scene, words, number = context.scene, context.words, context.settings.get(QUESTION.name, 1)
    labels, window = context.axis_names, scene.window.scaled(0.99)
    strokes: list[list[Stroke]] = [[] for _ in context.outcomes]
    measures: dict[str, float] = {}

    def draw(side: int, outcome: Outcome) -> list[Item]:
        if (tree := outcome.fit.get(Tree)) is None:
            return [context.why_empty(side, "view.splits.none")]
        if number > len(asked := questions(outcome)):
            return [context.about(side, "view.splits.fewer", count=len(asked))]
        nodes, at, x = tree.nodes, asked[number - 1], scene.training.x
        inside = scene.training.take(((nodes.low[at] < x) & (x <= nodes.high[at])).all(axis=1))
        box = scene.scaling.to_data([nodes.low[at], nodes.high[at]])
        box = box.clip(window.centre - window.reach, window.centre + window.reach)
        strokes[side].append(
            stroke(corners(Window(*box.mean(0), *np.ptp(box, axis=0) / 2)), "second", "thin")
        )
        traces, said = [], {}
        for column in (0, 1):
            thresholds, gained = gains(inside, column, tree.criterion)
            place = {"xaxis": f"x{column + 1}"}
            line = {"color": SIDE_LINES[0]["color"], "width": 1.5}
            traces.append(scatter(x=thresholds, y=gained, mode="lines", line=line, **place))
            if not len(gained):
                continue
            best, is_taken = gained.argmax(), column == nodes.axis[at]
            ends = box.copy()
            ends[:, column] = thresholds[best]
            strokes[side].append(stroke(ends, "second", "line" if is_taken else "dashed"))
            traces += [ring(thresholds[best], gained[best]) | place] * int(is_taken)
            gain = measures[f"{SIDES[side]}.gain_{column + 1}"] = Quantity(gained[best])
            threshold = coordinate_text(thresholds[best], window.reach[column] / 10)
            question = f"{labels[column]} ≤ {threshold.replace('-', '−')}"
            key = "taken" if is_taken else "rival"
            said[key] = words(f"view.splits.{key}", question=question, gain=f"{gain:.3f}")
        sentence = words("story.between_sentences").join(said[key] for key in sorted(said)[::-1])
        y = axis(words(f"view.splits.{tree.criterion}"), rangemode="tozero")
        halves = axis(labels[0], domain=[0, 0.47]), axis(labels[1], domain=[0.53, 1], anchor="y")
        figure = chart(context.title(side), traces, halves[0], y, xaxis2=halves[1], height=230)
        return [words("view.about", model=context.title(side), what=sentence), figure]

    columns = context.each(draw)
    legend = [("second", words("view.splits.legend")), ("rival", words("view.splits.legend_rival"))]
    caption = words("view.splits.caption")
    yield Report(caption, columns, strokes=strokes, legend=legend * any(strokes), measures=measures)
