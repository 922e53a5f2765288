"""Training and test error against the number of points that a model is fitted to."""

import numpy as np

from wxb.core.analysis.outcome import SIDES
from wxb.core.analysis.validation import FOLDS
from wxb.core.analysis.variance import (
    error_of,
    learning_trials,
    learning_truth,
    training_and_test_error,
)
from wxb.core.measures import Percent, Quantity

from .charts import MUTED, SIDE_LINES, axis, chart, mark_at, scatter
from .registry import Context, Item, Report, Steps, view

SIZES, REPEATS = 7, 10
FEWEST, MOST_FRESH = 10, 640


@view("learning", "tuning", 6, about=lambda outcome: outcome.scene.task.is_supervised)
def learning_curve(context: Context) -> Steps:
    scene, words, truth = context.scene, context.words, learning_truth(context.scene)
    most = MOST_FRESH if truth else len(scene.training) * (FOLDS - 1) // FOLDS
    if most <= FEWEST:
        yield Report(notes=[words("view.learning.few")])
        return
    sizes = np.unique(np.geomspace(FEWEST, most, SIZES).round().astype(int)).tolist()
    errors = np.empty((len(context.outcomes), len(sizes), REPEATS, 2))
    for at, size in enumerate(sizes):
        for repeat, trial in enumerate(learning_trials(scene, size, REPEATS)):
            for side, outcome in enumerate(context.outcomes):
                errors[side, at, repeat] = training_and_test_error(outcome.spec, *trial)
                yield (at + repeat / REPEATS) / len(sizes)
    means = errors.mean(axis=2)  # none where a fit failed, since the others would flatter the model
    unit = Percent if scene.task.has_classes else Quantity
    floor = [unit(error_of(truth))] if truth else []
    known = means[np.isfinite(means)]
    # Both panels share the scale. A wild fit to a few points is cut off.
    top = 1.1 * min(known.max(), 4 * np.percentile(known, 75)) if len(known) else 0
    columns: list[list[Item]] = []
    measures: dict[str, float] = {"floor": floor[0]} if floor else {}
    names = ("chart.training", "view.learning.fresh_points" if truth else "chart.held")
    for side, curves in enumerate(means):
        if np.isnan(curves).all():
            columns.append([context.why_empty(side, "view.learning.no_fit")])
            continue
        traces = [
            scatter(x=sizes, y=curve, mode="lines+markers", line=line, name=words(name))
            for curve, line, name in zip(curves.T, SIDE_LINES, names, strict=True)
        ]
        if floor:
            name, line = words(f"view.learning.{scene.task.name}"), {"color": MUTED, "width": 1}
            traces.append(
                scatter(x=[FEWEST, most], y=floor * 2, mode="lines", line=line, name=name)
            )
        x = axis(words("view.learning.size"), type="log", tickvals=sizes)
        label = words("chart.error_rate" if scene.task.has_classes else "readout.mse")
        y = axis(label, range=[-0.03 * top, max(top, *floor, 0) or 1])
        now = mark_at(len(scene.training)) if FEWEST <= len(scene.training) <= most else []
        columns.append([chart(context.title(side), traces, x, y, showlegend=True, shapes=now)])
        ends = {"training": curves[-1, 0], "first": curves[0, 1], "last": curves[-1, 1]}
        measures |= {f"{SIDES[side]}.{name}": unit(value) for name, value in ends.items()}
    caption = words(f"view.learning.{'fresh' if truth else 'folds'}", count=REPEATS)
    yield Report(caption, columns, measures=measures)
