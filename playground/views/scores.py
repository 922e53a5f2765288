"""The confusion matrix, precision, recall, F1 and the ROC curve."""

import numpy as np

from core.analysis.outcome import SIDES, Outcome

from .charts import INK, MUTED, SEQUENTIAL, SIDE_LINES, axis, chart, go, plain, ring
from .registry import Context, Item, Report, Steps, view


@view(
    "scores", "tuning", 2, classifiers_only=True, buttons=Context.threshold_sliders, live="settings"
)
def scores(context: Context) -> Steps:
    from sklearn import metrics  # slow to import, and the first screen can do without

    words, measures = context.words, {}
    points = context.scene.points
    held_out = len(set(points.labels[points.held])) == 2

    def draw(side: int, outcome: Outcome) -> list[Item]:
        answer = outcome.held if held_out else outcome.fit.answer
        assert answer
        truth = answer.sample.y
        said = np.where(
            answer.margins > 0, truth, -truth
        )  # a score of 0 is a mistake, as on the stage
        rates = metrics.precision_recall_fscore_support(
            truth, said, average="binary", zero_division=np.nan
        )
        named = dict(zip(("precision", "recall", "f1"), rates, strict=False))
        named["auc"] = metrics.roc_auc_score(truth, answer.scores)
        measures.update({f"{SIDES[side]}.{name}": float(value) for name, value in named.items()})
        shown = {name: "–" if np.isnan(value) else f"{value:.2f}" for name, value in named.items()}

        counts = metrics.confusion_matrix(truth, said, labels=[1, -1])
        ticks = {
            "tickvals": [0, 1],
            "ticktext": [plain(context.labels[name][:20]) for name in ("positive", "negative")],
            "showgrid": False,
        }
        matrix = go.Heatmap(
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
        false_rate, true_rate, _ = metrics.roc_curve(truth, answer.scores)
        roc = [
            go.Scatter(
                x=[0, 1],
                y=[0, 1],
                mode="lines",
                line={"color": MUTED, "dash": "dot", "width": 1},
                hoverinfo="skip",
            ),
            go.Scatter(
                x=false_rate,
                y=true_rate,
                mode="lines",
                line={"color": SIDE_LINES[side]["color"]},
                hoverinfo="x+y",
            ),
            ring(*(counts[::-1, 0] / counts[::-1].sum(axis=1))),
        ]
        return [
            context.about(side, "view.scores.rates", name=context.labels["positive"], **shown),
            chart(
                words("view.scores.matrix"),
                [matrix],
                axis(words("view.scores.said"), **ticks),
                axis(words("view.scores.truth"), autorange="reversed", **ticks),
            ),
            chart(
                words("view.scores.roc"),
                roc,
                axis(words("view.scores.false_rate")),
                axis(words("view.scores.true_rate")),
            ),
        ]

    columns = context.each(draw)
    yield Report(
        words("view.scores.held" if held_out else "view.scores.training"),
        columns,
        measures=measures,
    )
