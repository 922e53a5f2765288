"""A cross-validated grid over two of a model's settings. A click applies the cell."""

import json
from collections.abc import Sequence

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.analysis.validation import FOLDS, cross_validated
from wxb.core.models import MODELS
from wxb.core.params import Choice, Param, Value
from wxb.core.scene import Scene

from ..wire.actions import SeveralSettings, Side
from ..wire.controls import DataTraits, button, for_setting, shown
from .charts import INK, SEQUENTIAL, axis, chart, heatmap
from .registry import Context, Report, Steps, view


def side_of(context: Context) -> Side:
    """The panel to tune: the only one that can be, or else the chosen one."""
    able = [side for side, outcome in enumerate(context.outcomes) if tunable(outcome)]
    return 0 if able == [0] or (0 in able and context.chosen.get("panel") == SIDES[0]) else 1


def tunable(outcome: Outcome) -> dict[str, Param]:
    if not outcome.scene.task.is_supervised:  # there is nothing to score a fold against
        return {}
    ordered = sorted(
        (param for param in outcome.spec.params if param.tuning), key=lambda p: p.tuning or 0
    )
    return {param.name: param for param in ordered}


def accepts(scene: Scene) -> list[Param]:
    models = [*MODELS.values(), *(spec.model for spec in scene.panels)]
    names = tuple(dict.fromkeys(param.name for entry in models for param in entry.params))
    return [
        Choice("panel", SIDES[1], SIDES),
        Choice("across", "C", names),
        Choice("up", "C", names),
    ]


def params(context: Context) -> list[Param]:
    names = tuple(tunable(context.outcomes[side_of(context)]))
    across = context.chosen.get("across") if context.chosen.get("across") in names else names[0]
    others = tuple(name for name in names if name != across)
    up = [Choice("up", others[0], others)] if others else []
    panel = context.panel_choice() if all(map(tunable, context.outcomes)) else []
    return [*panel, Choice("across", names[0], names), *up]


def outline(row: int, column: int) -> dict[str, object]:
    corners = {"x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
    return {"type": "rect", **corners, "line": {"color": INK, "width": 2.5}}


@view("grid", "tuning", 1, accepts=accepts, params=params, about=tunable)
def grid(context: Context) -> Steps:
    words, side, sample = context.words, side_of(context), context.scene.training
    spec = context.scene.panels[side]
    known = tunable(context.outcomes[side])
    chosen = [known[context.settings[key]] for key in ("across", "up") if key in context.settings]
    xs, ys = chosen[0].sweep(), chosen[1].sweep() if len(chosen) > 1 else [""]
    cells = [[dict(zip((p.name for p in chosen), (x, y), strict=False)) for x in xs] for y in ys]
    scores = np.full((len(ys), len(xs)), np.nan)
    for done, (row, column) in enumerate(np.ndindex(scores.shape), start=1):
        scores[row, column] = cross_validated(spec.changed(cells[row][column]), sample)
        yield done / scores.size
    if np.isnan(scores).all():
        yield Report(notes=[context.about(side, "view.grid.nothing"), *context.failures()])
        return

    unit = context.task.score
    usual = 1.0 if unit.higher_is_better else float(sample.xy[:, 1].var()) or 1.0
    goodness = scores if unit.higher_is_better else -np.log(scores / usual + 1e-12)

    def text(score: float) -> str:
        return "–" if np.isnan(score) else unit.unit.beside(score, usual).text()

    row, column = np.unravel_index(np.nanargmax(goodness), scores.shape)
    sends = [[SeveralSettings(side, cell) for cell in line] for line in cells]
    texts = [list(map(text, line)) for line in scores]
    heat = heatmap(
        z=goodness,
        text=texts,
        texttemplate="%{text}",
        textfont={"color": INK},
        customdata=[[json.dumps(send.as_json()) for send in line] for line in sends],
        colorscale=SEQUENTIAL,
        showscale=False,
        hoverinfo="none",
        xgap=2,
        ygap=2,
    )

    def ticks(param: Param, values: Sequence[Value]) -> dict[str, object]:
        labels = [words.choice(str(v)) if isinstance(param, Choice) else shown(v) for v in values]
        control = for_setting(param, values[0], side, words, DataTraits.of(context.scene, words))
        at = list(range(len(values)))
        return axis(control["label"], tickvals=at, ticktext=labels, showgrid=False)

    in_force = [
        outline(*at) for at in np.ndindex(scores.shape) if spec.changed(cells[at[0]][at[1]]) == spec
    ]
    y = ticks(chosen[1], ys) if len(chosen) > 1 else axis(visible=False)
    figure = chart(
        context.title(side),
        [heat],
        ticks(chosen[0], xs),
        y,
        height=90 + 28 * max(len(ys), 2),
        shapes=in_force[:1],
        annotations=[{"text": "★", "x": column + 0.4, "y": row + 0.35, "showarrow": False}],
    )
    best = words("view.grid.best", score=text(scores[row, column]))
    yield Report(
        words(f"view.grid.{unit.name}", folds=FOLDS),
        [[figure]],
        context.failures(),
        buttons=[button("best", best, sends[row][column])],
        measures={
            f"best_{unit.name}": unit.unit(scores[row, column]),
            f"last_{unit.name}": unit.unit(scores[-1, -1]),
        },
    )
