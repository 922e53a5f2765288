"""The objective of k-means or a mixture against k."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.models import refit
from wxb.core.models.k_means import K

from .charts import SIDE_LINES, axis, chart, ring, scatter
from .registry import Context, Item, Report, Steps, view


def clusters(outcome: Outcome) -> bool:
    return K in outcome.spec.params


@view("elbow", "tuning", 0, about=clusters)
def elbow(context: Context) -> Steps:
    words, ks = context.words, [int(k) for k in K.stops()]
    columns: list[list[Item]] = []
    measures = {}
    for side, outcome in enumerate(context.outcomes):
        if not clusters(outcome):
            columns.append([context.about(side, "view.unsuited")])
            continue
        totals = []
        for k in ks:
            spec = outcome.spec.changed({K.name: k})
            objective = refit(spec, context.scene.training).get(ObjectiveTerms)
            totals.append(objective.total if objective else np.nan)
            measures[f"{SIDES[side]}.at_{k}"] = totals[-1]
            yield (side + k / len(ks)) / len(context.outcomes)
        traces = [scatter(x=ks, y=totals, mode="lines+markers", line=SIDE_LINES[0])]
        if own := outcome.fit.get(ObjectiveTerms):
            traces.append(ring(outcome.spec.settings[K.name], own.total))
        x = axis(words("param.k"), dtick="1")
        name = "nll" if outcome.spec.name == "mixture" else "inertia"
        zero = "tozero" if name == "inertia" else "normal"  # a likelihood has no natural zero
        y = axis(context.in_model_units(words(f"readout.{name}")), rangemode=zero)
        columns.append([chart(context.title(side), traces, x, y)])
    yield Report(words("view.elbow.caption"), columns, measures=measures)
