"""The losses against the margin, with the points on them, and each objective in its two parts."""

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.learning.losses import EXPONENTIAL, HINGE, Loss
from wxb.core.measures import text_of
from wxb.core.models.by_hand import LOSSES
from wxb.core.models.logistic import LOG
from wxb.core.params import Choice, Param
from wxb.core.scene import Scene

from .charts import (
    INK,
    MUTED,
    SIDE_LINES,
    WHOLE_ROW,
    axis,
    bar,
    by_class,
    chart,
    ring,
    scatter,
    selected_row,
)
from .registry import Context, Item, Report, Steps, view, whose_fit_has

FARTHEST = 6  # boosting pushes margins so far that the bend of its loss would not show
DASHES = {
    "exponential": "dashdot",
    "hinge": "dash",
    "log": "longdashdot",
    "perceptron": "dot",
    "squared": "dashdot",
    "zero-one": "longdash",
}


def accepts(scene: Scene) -> list[Param]:
    return [Choice("losses", "panels", ("panels", "all"))] if scene.task.has_classes else []


@view("loss", "loss", 1, accepts=accepts, about=whose_fit_has(Loss), marks_selection=True)
def loss(context: Context) -> Steps:
    def draw(side: int, outcome: Outcome) -> list[Item]:
        if outcome.fit.get(Loss) is None:
            return [context.why_empty(side, "view.loss.none")]
        items = [curves(context, side, outcome), split(context, outcome)]
        margin, answer = outcome.fit.margin, outcome.fit.answer
        if answer and outcome.fit.get(Loss) is EXPONENTIAL and answer.margins.max() > FARTHEST:
            items.append(context.words("view.loss.far_right", limit=FARTHEST))
        return (
            [*items, context.words("view.loss.no_norm")] if margin and not margin.width else items
        )

    task = context.scene.task
    caption = context.words(f"view.loss.{task.name}") if task.is_supervised else ""
    yield Report(caption, context.each(draw))


def curves(context: Context, side: int, outcome: Outcome) -> Item:
    answer, own, words = outcome.fit.f, outcome.fit.get(Loss), context.words
    assert answer
    assert own
    margins, losses = answer.margins, own.value(answer.margins)
    along = np.linspace(min(-2, margins.min() - 0.3), max(3, margins.max() + 0.3), 200)
    along = np.union1d(along, [0, 1e-9, 1])  # where the losses have kinks or jumps
    unit = context.scene.scaling.sd[1] if context.task.has_target else 1  # of a residual
    traces, top = [], max(3.0, 1.15 * losses.max())
    # This panel's loss comes last, so that it keeps its colour if both panels have the same one.
    sides = sorted(range(len(context.outcomes)), key=lambda each: each == side)
    colours = {context.outcomes[each].fit.get(Loss): SIDE_LINES[each]["color"] for each in sides}
    if own is EXPONENTIAL:  # its growth is best seen beside the two that grow in a straight line
        colours = {HINGE: MUTED, LOG: MUTED} | colours
    for each in (*LOSSES.values(), EXPONENTIAL) if context.task.has_classes else [own]:
        if each not in colours and context.settings.get("losses") != "all":
            continue
        line = {"color": colours.get(each, MUTED), "width": 2.5 if each is own else 1.4}
        line["dash"] = "solid" if each is own else DASHES[each.name]
        traces.append(
            scatter(
                x=unit * along,
                y=each.value(along).clip(max=10 * top),
                mode="lines",
                line=line,
                name=words(f"choice.{each.name}"),
                hoverinfo="name",
            )
        )
    traces += by_class(context, np.c_[unit * margins, losses])
    if (row := selected_row(context)) is not None:
        traces.append(ring(unit * margins[row], losses[row]))
    x = axis(words(f"chart.margin_{context.scene.task.name}"), zeroline=True)
    if own is EXPONENTIAL:
        x["range"] = [along[0], min(along[-1], FARTHEST)]
    y = axis(context.loss_label(words("inspect.loss")), range=[-0.05 * top, top])
    legend = {"x": 1, "y": 1, "font": {"size": 11}}
    return chart(
        context.title(side),
        traces,
        x,
        y,
        showlegend=True,
        legend=legend,
        height=220,
        meta=WHOLE_ROW,
    )


def split(context: Context, outcome: Outcome) -> Item:
    risk, words = outcome.fit.get(ObjectiveTerms), context.words
    assert risk
    penalised = np.isfinite(outcome.spec.settings.get("C", np.inf))
    parts = {
        "structural": (risk.structural, INK, ""),
        "empirical" if penalised else "unweighted": (risk.empirical, MUTED, "/"),
    }
    bars = [
        bar(
            x=[value],
            y=[0],
            orientation="h",
            name=f"{words(f'view.loss.{name}')} = {text_of(value)}",
            marker={"color": colour, "pattern": {"shape": shape}},
            hoverinfo="x",
        )
        for name, (value, colour, shape) in parts.items()
    ]
    title = context.in_model_units(words("view.loss.objective", total=text_of(risk.total)))
    legend = {"orientation": "h", "y": 0, "yanchor": "top", "x": 0, "traceorder": "normal"}
    margin = {"l": 2, "r": 12, "t": 26, "b": 28}
    hidden = axis(visible=False)
    return chart(
        title,
        bars,
        hidden,
        hidden,
        barmode="stack",
        showlegend=True,
        height=78,
        legend=legend,
        margin=margin,
        meta=WHOLE_ROW,
    )
