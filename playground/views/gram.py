"""A kernel's Gram matrix, and whether it is positive semidefinite."""

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.learning.kernels import Kernel
from wxb.core.measures import text_of

from .charts import DIVERGING, MUTED, WRONG, axis, bar, chart, heatmap
from .registry import Context, Item, Report, Steps, view

DRAWN = 120  # the most points in the picture of the matrix
MOST = 2000  # and in the matrix whose eigenvalues are found


def has_kernel(outcome: Outcome) -> bool:
    return "kernel" in outcome.spec.settings or outcome.fit.get(Kernel) is not None


@view("gram", "features", 2, about=has_kernel, classifiers_only=True)
def gram(context: Context) -> Steps:
    words, sample = context.words, context.scene.training
    columns: list[list[Item]] = []
    measures = {}
    for side, outcome in enumerate(context.outcomes):
        kernel = outcome.fit.get(Kernel)
        if kernel is None:
            columns.append([context.why_empty(side, "view.gram.none")])
            continue
        x = sample.x[np.lexsort((sample.x[:, 0], -sample.y))][:: -(-len(sample) // MOST)]
        eigenvalues, valid = np.linalg.eigvalsh(kernel(x, x))[::-1], kernel.is_valid_on(x)
        measures[f"{SIDES[side]}.valid"] = float(valid)
        drawn = x[:: -(-len(x) // DRAWN)]
        matrix = heatmap(
            z=kernel(drawn, drawn),
            colorscale=DIVERGING,
            zmid=0,
            colorbar={"thickness": 8},
            hoverinfo="z",
        )
        square = axis(visible=False, constrain="domain")
        title = context.in_model_units(words("view.gram.matrix", count=len(drawn)))
        ends = np.unique(np.r_[:10, -10:0] % len(x))
        colours = [WRONG if value < 0 else MUTED for value in eigenvalues[ends]]
        bars = bar(x=[str(end + 1) for end in ends], y=eigenvalues[ends], marker={"color": colours})
        columns.append(
            [
                context.about(
                    side,
                    "view.gram.valid" if valid else "view.gram.invalid",
                    least=text_of(eigenvalues[-1]),
                ),
                chart(
                    title,
                    [matrix],
                    square,
                    square | {"scaleanchor": "x", "autorange": "reversed"},
                    margin={"l": 0, "r": 0, "t": 34, "b": 4},
                ),
                chart(
                    words("view.gram.eigenvalues"),
                    [bars],
                    axis(type="category"),
                    axis(zeroline=True),
                ),
            ]
        )
        yield (side + 1) / 2
    yield Report(words("view.gram.caption"), columns, measures=measures)
