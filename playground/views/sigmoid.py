"""The points on the sigmoid: the score is the log-odds of the positive class."""

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.learning.capabilities import LogOdds
from wxb.core.models.logistic import sigmoid

from .charts import INK, MUTED, axis, by_class, chart, ring, scatter, selected_row
from .registry import Context, Item, Report, Steps, view


@view(
    "sigmoid",
    "training",
    2,
    about=lambda outcome: outcome.fit.get(LogOdds) or "threshold" in outcome.spec.settings,
    classifiers_only=True,
    marks_selection=True,
    buttons=lambda context: [c for c in context.class_sliders() if c["key"] == "threshold"],
    live="settings",
)
def on_the_sigmoid(context: Context) -> Steps:
    words = context.words

    def draw(side: int, outcome: Outcome) -> list[Item]:
        if (log_odds := outcome.fit.get(LogOdds)) is None:
            return [context.why_empty(side, "view.sigmoid.none")]
        answer, scores = log_odds.f, log_odds.f.scores
        along = np.linspace(-1, 1, 400) * max(6, np.abs(scores).max())
        traces = [
            scatter(x=along, y=sigmoid(along), mode="lines", line={"color": INK}, hoverinfo="skip")
        ]
        level = sigmoid(np.full(2, log_odds.cut))
        style = {"color": MUTED, "dash": "dot", "width": 1}
        traces.append(scatter(x=along[[0, -1]], y=level, mode="lines", line=style, hoverinfo="y"))
        traces += by_class(context, np.c_[scores, sigmoid(scores)], size=9)
        if (row := selected_row(context)) is not None:
            traces.append(ring(scores[row], sigmoid(scores)[row]))
        y = axis(
            words("view.sigmoid.probability", name=words.outcome(context.scene, answer.classes[1])),
            range=[-0.07, 1.07],
            dtick=0.25,
        )
        x = axis(words("inspect.score_classification"), zeroline=True)
        return [chart(context.title(side), traces, x, y)]

    yield Report(words("view.sigmoid.caption"), context.each(draw))
