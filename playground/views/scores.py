"""The confusion matrix and, for two classes, precision, recall, F1 and the ROC curve."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.arrays import Array
from wxb.core.learning.fit import Answer
from wxb.core.points import CLASSES

from .charts import INK, MUTED, SEQUENTIAL, SIDE_LINES, axis, chart, heatmap, plain, ring, scatter
from .registry import Context, Item, Report, Steps, view


def confusion(answer: Answer, labels: list[int]) -> Array:
    """A row for each true class. A score of 0 is a mistake, as on the stage."""
    truth, (first, second, *_) = answer.sample.labels, answer.classes
    said = np.where(
        answer.predictions == 0, np.where(truth == first, second, first), answer.predictions
    )
    return np.array([[((truth == t) & (said == s)).sum() for s in labels] for t in labels])


def matrix(context: Context, counts: Array, labels: list[int]) -> Item:
    names = [plain(context.labels[CLASSES[label]][:12]) for label in labels]
    ticks = {"tickvals": list(range(len(labels))), "ticktext": names, "showgrid": False}
    cells = heatmap(
        z=counts,
        zmin=0,
        texttemplate="%{z}",
        textfont={"color": INK, "size": 16},
        colorscale=SEQUENTIAL,
        showscale=False,
        hoverinfo="skip",
        xgap=2,
        ygap=2,
    )
    x = axis(context.words("view.scores.said"), **ticks)
    y = axis(context.words("view.scores.truth"), autorange="reversed", **ticks)
    return chart(context.words("view.scores.matrix"), [cells], x, y)


def roc_curve(y: Array, scores: Array) -> tuple[Array, Array]:
    """The false and the true positive rate, as the threshold falls past each distinct score."""
    _, ranks = np.unique(-scores, return_inverse=True)
    false, true = (np.r_[0, np.bincount(ranks, rows).cumsum()] for rows in (y < 0, y > 0))
    return false / false[-1], true / true[-1]


def roc(context: Context, side: int, answer: Answer, counts: Array) -> tuple[Item, float]:
    scores = answer.scores if answer.scores.ndim == 1 else answer.scores[:, 1]
    false_rate, true_rate = roc_curve(answer.sample.y, scores)
    chance = {"color": MUTED, "dash": "dot", "width": 1}
    own = {"color": SIDE_LINES[side]["color"]}
    traces = [
        scatter(x=[0, 1], y=[0, 1], mode="lines", line=chance, hoverinfo="skip"),
        scatter(x=false_rate, y=true_rate, mode="lines", line=own, hoverinfo="x+y"),
        ring(*(counts[::-1, 0] / counts[::-1].sum(axis=1))),
    ]
    x, y = (axis(context.words(f"view.scores.{rate}_rate")) for rate in ("false", "true"))
    area = float(np.trapezoid(true_rate, false_rate))
    return chart(context.words("view.scores.roc"), traces, x, y), area


def has_classes(outcome: Outcome) -> bool:
    return outcome.scene.task.has_classes


@view("scores", "tuning", 2, about=has_classes, buttons=Context.class_sliders, live="settings")
def scores(context: Context) -> Steps:
    scene, measures = context.scene, {}
    held_out = scene.held_out is not None and scene.held_out.classes == scene.classes
    labels = list(scene.classes if held_out else scene.fitted_classes)
    is_binary = len(labels) == 2
    labels = labels[::-1] if is_binary else labels  # the positive class first

    def draw(side: int, outcome: Outcome) -> list[Item]:
        answer = outcome.held if held_out else outcome.fit.answer
        assert answer
        counts = confusion(answer, labels)
        if not is_binary:
            return [
                context.about(side, "view.scores.right", count=counts.trace(), total=counts.sum()),
                matrix(context, counts, labels),
            ]
        curve, area = roc(context, side, answer, counts)
        hits, called, there = counts[0, 0], counts[:, 0].sum(), counts[0].sum()
        named = {
            "precision": hits / called if called else np.nan,
            "recall": hits / there,
            "f1": 2 * hits / (called + there),
            "auc": area,
        }
        measures.update({f"{SIDES[side]}.{name}": float(value) for name, value in named.items()})
        shown = {name: "–" if np.isnan(value) else f"{value:.2f}" for name, value in named.items()}
        said = context.about(
            side, "view.scores.rates", name=context.labels[CLASSES[labels[0]]], **shown
        )
        return [said, matrix(context, counts, labels), curve]

    columns = context.each(draw)
    key = "held" if held_out else "training"
    caption = context.words(f"view.scores.{key}{'' if is_binary else '_many'}")
    yield Report(caption, columns, measures=measures)
