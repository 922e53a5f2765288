"""How far each fit moves, against the strength of the perturbation and against C."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from wxb.core.analysis.repeats import Trial, at_penalty, at_strength
from wxb.core.measures import TURN

from .charts import SIDE_LINES, axis, chart, plain, scatter
from .registry import Context, Item, Report, Steps, view
from .repeats import measure_label, measure_of, obstacle

STRENGTHS = np.linspace(0, 1, 21).tolist()
PENALTIES = np.geomspace(0.01, 1000, 21).tolist()


@view("sweeps", "why", 4)
def sweeps(context: Context) -> Steps:
    if report := obstacle(context):
        yield report
        return
    scene, words, unit = context.scene, context.words, measure_of(context)
    columns: list[list[Item]] = []

    def sweep(
        name: str, values: Sequence[float], trial: Callable[..., Trial], sides: list[int], **x: str
    ) -> Iterator[float]:
        traces = []
        for order, side in enumerate(sides):
            sizes = []
            for value in values:
                sizes.append(round(trial(scene.panels[side], value).size(unit is TURN), 6))
                yield (len(columns) + (order + len(sizes) / len(values)) / len(sides)) / 2
            traces.append(
                scatter(
                    x=values,
                    y=sizes,
                    mode="lines",
                    line=SIDE_LINES[side],
                    name=plain(context.title(side)),
                )
            )
        axes = axis(words(f"param.{name}"), **x), axis(measure_label(context), rangemode="tozero")
        title = words(f"view.sweeps.{name}")
        columns.append([chart(title, traces, *axes, showlegend=True, height=290)])

    if scene.perturbation.spot is None:
        columns.append([words("view.sweeps.by_hand")])
    else:
        yield from sweep("strength", STRENGTHS, partial(at_strength, scene), context.answered())
    penalised = [side for side in context.answered() if "C" in scene.panels[side].settings]
    if penalised:
        yield from sweep(
            "C", PENALTIES, partial(at_penalty, scene), penalised, type="log", dtick="1"
        )
    else:
        columns.append([words("view.sweeps.no_c")])
    yield Report(words("view.sweeps.caption"), columns, context.failures(), by_panel=False)
