"""A cross-validated grid over two of a model's settings. A click applies the cell."""

import json
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from core.models import MODELS
from core.outcome import SIDES
from core.params import Choice, Param, Value
from core.scene import Scene
from core.validation import FOLDS, cross_validated

from ..controls import button, shown
from ..words import measure
from .charts import INK, SEQUENTIAL, axis, chart
from .registry import Context, Report, Steps, view

FIRST = ("C", "gamma", "degree", "k", "layers", "rate")


def side_of(context: Context) -> int:
    return 0 if len(context.outcomes) == 1 or context.chosen.get("panel") == SIDES[0] else 1


def tunable(context: Context) -> dict[str, Param]:
    spec = context.scene.panels[side_of(context)]
    active = MODELS[spec.name].active(spec)
    ordered = sorted(active, key=lambda p: FIRST.index(p.name) if p.name in FIRST else len(FIRST))
    return {param.name: param for param in ordered if param.name != "seed"}


def accepts(_scene: Scene) -> list[Param]:
    names = tuple(dict.fromkeys(param.name for entry in MODELS.values() for param in entry.params))
    return [
        Choice("panel", SIDES[1], SIDES),
        Choice("across", "C", names),
        Choice("up", "C", names),
    ]


def params(context: Context) -> list[Param]:
    names = tuple(tunable(context))
    across = context.chosen.get("across") if context.chosen.get("across") in names else names[0]
    others = tuple(name for name in names if name != across)
    up = [Choice("up", others[0], others)] if others else []
    return [*context.panel_choice(), Choice("across", names[0], names), *up]


@view("grid", "tuning", 1, accepts=accepts, params=params)
def grid(context: Context) -> Steps:
    words, side, sample = context.words, side_of(context), context.scene.training
    spec = context.scene.panels[side]
    entry, known = MODELS[spec.name], tunable(context)
    chosen = [known[context.settings[key]] for key in ("across", "up") if key in context.settings]
    xs, ys = chosen[0].sweep(), chosen[1].sweep() if len(chosen) > 1 else [""]
    cells = [[dict(zip((p.name for p in chosen), (x, y), strict=False)) for x in xs] for y in ys]
    merits = np.full((len(ys), len(xs)), np.nan)
    for done, (row, column) in enumerate(np.ndindex(merits.shape), start=1):
        merits[row, column] = cross_validated(entry.changed(spec, cells[row][column]), sample)
        yield done / merits.size
    if np.isnan(merits).all():
        yield Report(notes=[context.about(side, "view.grid.nothing"), *context.failures()])
        return

    unit = "mse" if context.regression else "accuracy"
    goodness = -np.log(merits + 1e-12) if context.regression else merits
    row, column = np.unravel_index(np.nanargmax(goodness), merits.shape)
    sends = [[{"op": "settings", "side": side, "changes": cell} for cell in line] for line in cells]
    heat = go.Heatmap(
        z=goodness,
        text=[
            ["–" if np.isnan(merit) else measure(unit, merit) for merit in line] for line in merits
        ],
        texttemplate="%{text}",
        textfont={"color": INK},
        customdata=[[json.dumps(send) for send in line] for line in sends],
        colorscale=SEQUENTIAL,
        showscale=False,
        hoverinfo="none",
        xgap=2,
        ygap=2,
    )

    def ticks(param: Param, values: Sequence[Value]) -> dict[str, object]:
        labels = [words(f"choice.{v}") if isinstance(param, Choice) else shown(v) for v in values]
        return axis(
            words(f"param.{param.name}"),
            tickvals=list(range(len(values))),
            ticktext=labels,
            showgrid=False,
        )

    box = {
        "type": "rect",
        "x0": column - 0.5,
        "x1": column + 0.5,
        "y0": row - 0.5,
        "y1": row + 0.5,
        "line": {"color": INK, "width": 2},
    }
    y = ticks(chosen[1], ys) if len(chosen) > 1 else axis(visible=False)
    figure = chart(
        context.title(side),
        [heat],
        ticks(chosen[0], xs),
        y,
        height=90 + 28 * max(len(ys), 2),
        shapes=[box],
    )
    best = words("view.grid.best", merit=measure(unit, merits[row, column]))
    yield Report(
        words(f"view.grid.{unit}", folds=FOLDS),
        [[figure]],
        context.failures(),
        extras={"buttons": [button("best", best, sends[row][column])]},
        measures={
            f"best_{unit}": float(merits[row, column]),
            f"last_{unit}": float(merits[-1, -1]),
        },
    )
