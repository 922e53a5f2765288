"""Who pulls: each point's weight in w = Σ weight · y · x."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.learning.capabilities import PointWeights
from wxb.core.measures import Count

from .charts import axis, by_class, chart, ring, selected_row
from .registry import Context, Item, Report, Steps, view, whose_fit_has


@view(
    "pulls",
    "why",
    1,
    about=whose_fit_has(PointWeights),
    classifiers_only=True,
    sizes_by_weight=True,
    marks_selection=True,
)
def pulls(context: Context) -> Steps:
    words, measures = context.words, {}

    def draw(side: int, outcome: Outcome) -> list[Item]:
        found, answer = outcome.fit.get(PointWeights), outcome.fit.f
        if found is None or answer is None:
            return [context.why_empty(side, "view.pulls.none")]
        weights = found.weights
        count = measures[f"{SIDES[side]}.pulling_count"] = np.count_nonzero(weights)
        traces = by_class(context, np.c_[answer.margins, weights])
        if (row := selected_row(context)) is not None:
            traces.append(ring(answer.margins[row], weights[row]))
        title = context.about(side, "view.pulls.count", count=count, total=len(weights))
        x = axis(words(f"chart.margin_{context.scene.task.name}"), zeroline=True)
        return [chart(title, traces, x, axis(words("inspect.weight"), rangemode="tozero"))]

    columns = context.each(draw)
    yield Report(
        words("view.pulls.caption") if measures else "",
        columns,
        measures={k: Count(v) for k, v in measures.items()},
    )
