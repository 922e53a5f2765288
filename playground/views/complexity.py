"""Training and held-out error against the setting that decides how flexible a model is."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.analysis.validation import training_and_held_scores
from wxb.core.arrays import Array
from wxb.core.measures import ACCURACY
from wxb.core.params import Number

from .charts import SIDE_LINES, axis, chart, log_axis, mark_at, scatter
from .registry import Context, Item, Report, Steps, view


def log_range(errors: Array, noise: float) -> list[float]:
    """The log axis's range. Extreme errors are cut off, so that the minimum stays visible."""
    lowest, middle, highest = np.log10(np.nanpercentile(errors, [0, 50, 100]) + noise)
    return [max(lowest, middle - 1.5) - 0.2, min(highest, middle + 2.5) + 0.2]


def flexibility_param(outcome: Outcome) -> Number | None:
    """The setting that does most to make a supervised model flexible."""
    if not outcome.scene.task.is_supervised:
        return None
    candidates = [p for p in outcome.spec.params if isinstance(p, Number) and p.flexibility]
    return min(candidates, key=lambda param: param.flexibility or 0, default=None)


def values_of(param: Number) -> list[float]:
    return [stop for stop in param.stops() if np.isfinite(stop)]


@view("complexity", "tuning", 3, about=flexibility_param)
def complexity(context: Context) -> Steps:
    scene, words = context.scene, context.words
    columns: list[list[Item]] = []
    measures, is_accuracy = {}, context.task.score is ACCURACY
    noise = 1e-9 * (1 if is_accuracy else scene.training.xy[:, 1].var() or 1)
    for side, outcome in enumerate(context.outcomes):
        spec = outcome.spec
        if (param := flexibility_param(outcome)) is None:
            columns.append([context.why_empty(side, "view.complexity.none")])
            continue
        values, rows = values_of(param), []
        for value in values:
            rows.append(training_and_held_scores(scene, spec.changed({param.name: value})))
            yield (side + len(rows) / len(values)) / len(context.outcomes)
        errors = 100 - np.array(rows).T if is_accuracy else np.array(rows).T
        if np.isnan(errors).all():
            columns.append([context.why_empty(side, "view.grid.nothing")])
            continue
        if np.isfinite(errors[1]).any():
            measures[f"{SIDES[side]}.best"] = values[int(np.nanargmin(errors[1]))]
        traces = [
            scatter(
                x=values,
                y=np.where(each < noise, 0, each),
                mode="lines+markers",
                marker={"size": 4},
                line=line,
                name=words(f"chart.{name}"),
            )
            for each, line, name in zip(errors, SIDE_LINES, ("training", "held"), strict=True)
            if np.isfinite(each).any()
        ]
        x = axis(words.param(param), **({"type": "log", "dtick": 1} if param.log else {}))
        y = (
            log_axis(words("readout.mse"), *log_range(errors, noise))
            if not is_accuracy
            else axis(words("chart.error_rate"), rangemode="tozero")
        )
        marks, title = mark_at(spec.settings[param.name]), context.title(side)
        columns.append([chart(title, traces, x, y, showlegend=True, height=290, shapes=marks)])
    notes = [] if scene.points.held.any() else [words("view.complexity.hold_out")]
    yield Report(words("view.complexity.caption"), columns, notes, measures=measures)
