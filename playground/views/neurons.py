"""Inside a network: its diagram, how its layers transform the plane, and its gradients."""

import numpy as np

from wxb.core.analysis.outcome import SIDES
from wxb.core.arrays import Array
from wxb.core.learning.network import Network
from wxb.core.learning.training import History
from wxb.core.models.mlp import Layers
from wxb.core.params import Number, Param
from wxb.core.scene import Scene
from wxb.core.window import places

from ..wire.parts.view import Reel
from .charts import (
    INK,
    MUTED,
    SIDE_LINES,
    axis,
    by_class,
    chart,
    class_rows,
    figure_per_frame,
    log_axis,
    padded,
    scatter,
    selected_row,
)
from .diagram import diagram, worked
from .film import film_of, reel_of
from .registry import Context, Item, Report, Steps, view, with_setting

MOST_POINTS = 400  # in each frame of the bent plane


def accepts(scene: Scene) -> list[Param]:
    depth = max(len(str(spec.settings.get("layers")).split(",")) for spec in scene.panels)
    return [Number("layer", depth, 1, depth, whole=True)]


def params(context: Context) -> list[Param]:
    deep = any(o.fit.get(Layers) and o.fit.measures["depth"] > 1 for o in context.outcomes)
    return accepts(context.scene) if deep else []


@view(
    "neurons",
    "features",
    3,
    accepts=accepts,
    params=params,
    about=with_setting("layers"),
    marks_selection=True,
)
def neurons(context: Context) -> Steps:
    columns: list[list[Item]] = []
    reels: list[Reel | None] = []
    measures = {}
    for side, outcome in enumerate(context.outcomes):
        fit, sample = outcome.fit, context.scene.training
        layers, history = fit.get(Layers), fit.get(History)
        if not (layers and history):
            columns.append([context.why_empty(side, "view.neurons.none")])
            reels.append(None)
            continue
        sizes = [
            [float(np.linalg.norm(g)) for g in each.backward(sample.x, sample.y)]
            for each in (layers.untrained, layers.trained)
        ]
        measures[f"{SIDES[side]}.fade"] = sizes[0][-1] / max(sizes[0][0], 1e-300)
        run = history.run()
        reels.append(reel_of(context, run))
        yield (side + 0.5) / len(context.outcomes)
        networks = [step.network for step in run.steps if step.network]
        items: list[Item] = [{"diagram": diagram(context, networks)}]
        if (row := selected_row(context)) is not None and not layers.trained.labels:
            workings = []
            for network in networks:
                workings.append(worked(context, network, row))
                yield (side + 0.5 + len(workings) / len(networks) / 2) / len(context.outcomes)
            items.append({"workings": workings})
        draw = adding_up if layers.trained.regresses else bent_plane
        items.append({"figures": draw(context, networks)})
        columns.append([*items, gradients(context, sizes)])
    caption = context.words("view.neurons.caption") if any(reels) else ""
    yield Report(
        caption, columns, film=film_of(context, reels, rests_at_end=True), measures=measures
    )


def adding_up(context: Context, networks: list[Network]) -> list[str]:
    """Each neuron of the last hidden layer, times its weight. With b, they sum to the curve."""
    scene, words = context.scene, context.words
    (xs, _), (along, _) = scene.model_window.axes(80), scene.window.axes(80)

    def curves(network: Network) -> list[Array]:
        *_, hidden, total = network.forward(xs[:, None])
        terms = scene.scaling.sd[1] * hidden * network.layers[-1][:-1, 0]
        curve = scene.scaling.to_data(np.c_[xs, total])
        return [*(np.c_[along, term] for term in terms.T), curve]

    thin, bold = {"color": MUTED, "width": 1}, {"color": INK, "width": 2.5}
    traces = [
        scatter(mode="lines", line=thin, name=words("view.neurons.term"), showlegend=index == 0)
        for index in range(len(networks[0].layers[-1]) - 1)
    ]
    traces.append(scatter(mode="lines", line=bold, name=words("view.neurons.sum")))
    names, frames = words.names(scene), list(map(curves, networks))
    y = axis(names.y, zeroline=True, range=padded(np.vstack(frames[0] + frames[-1])[:, 1]))
    figure = chart(words("view.neurons.adding"), traces, axis(names.x), y, showlegend=True)
    return figure_per_frame(figure, frames)


def bent_plane(context: Context, networks: list[Network]) -> list[str]:
    sample, words, last = context.scene.training, context.words, networks[-1]
    layer = min(context.settings.get("layer", 1), len(last.layers) - 1)
    images = last.forward(sample.x)[layer]
    width = images.shape[1]
    # A layer of over two neurons is projected on the trained layer's two principal components.
    axes = np.eye(width, 2) if width <= 2 else np.linalg.eigh(np.cov(images.T))[1][:, :-3:-1]
    grid = places(*context.scene.model_window.axes(31)).reshape(31, 31, 2)
    threads = [*grid[::5], *grid.transpose(1, 0, 2)[::5]]
    mesh = np.vstack([part for thread in threads for part in (thread, [[np.nan, np.nan]])])
    shown = [mesh, *(sample.x[rows] for rows in class_rows(context.scene, MOST_POINTS).values())]
    frames = [[each.forward(x)[layer] @ axes for x in shown] for each in networks]

    lines = scatter(mode="lines", line={"color": MUTED, "width": 0.5}, hoverinfo="skip")
    traces = [lines, *by_class(context, images @ axes, most=MOST_POINTS)]
    name = "neuron" if width <= 2 else "direction"
    x, y = (axis(words(f"view.neurons.{name}", number=n), showgrid=False) for n in (1, 2))
    return figure_per_frame(chart(words("view.neurons.bent", layer=layer), traces, x, y), frames)


def gradients(context: Context, sizes: list[list[float]]) -> Item:
    words = context.words
    layers = [*map(str, range(1, len(sizes[0]))), words("view.neurons.output")]
    traces = [
        scatter(
            x=layers, y=each, mode="lines+markers", line=line, name=words(f"view.neurons.{name}")
        )
        for each, line, name in zip(sizes, SIDE_LINES, ("start", "end"), strict=True)
    ]
    shown = [size for each in sizes for size in each if size > 0]  # 0 has no logarithm
    x = axis(words("param.layer"), type="category")
    y = log_axis("", *padded(np.log10(shown or [1])))
    return chart(words("view.neurons.gradient"), traces, x, y, showlegend=True)
