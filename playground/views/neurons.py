"""Inside a network: its diagram, what its neurons make of the plane, and its gradient."""

import numpy as np

from core.analysis.outcome import SIDES
from core.arrays import Array
from core.learning.network import Network
from core.params import Number, Param
from core.scene import Scene
from core.window import places

from ..wire.parts.view import Reel
from .charts import (
    INK,
    MUTED,
    SIDE_LINES,
    axis,
    by_class,
    chart,
    go,
    log_axis,
    padded,
    selected_row,
)
from .diagram import diagram, worked
from .film import film_of, reel_of
from .registry import Context, Item, Report, Steps, view, with_setting


def accepts(scene: Scene) -> list[Param]:
    depth = max(len(spec.settings.get("layers", "").split(",")) for spec in scene.panels)
    return [Number("layer", depth, 1, depth, whole=True)]


def params(context: Context) -> list[Param]:
    deep = any(o.fit.network and len(o.fit.network.layers) > 2 for o in context.outcomes)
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
        network, untrained = fit.network, fit.untrained
        if not (network and untrained and fit.history):
            columns.append([context.why_empty(side, "view.neurons.none")])
            reels.append(None)
            continue
        sizes = [
            [float(np.linalg.norm(g)) for g in each.backward(sample.x, sample.y)]
            for each in (untrained, network)
        ]
        measures[f"{SIDES[side]}.fade"] = sizes[0][-1] / max(sizes[0][0], 1e-300)
        run = fit.history()
        reels.append(reel_of(context, run))
        yield (side + 0.5) / len(context.outcomes)
        items: list[Item] = [
            {"diagram": diagram(context, [s.network for s in run.steps if s.network])}
        ]
        if (row := selected_row(context)) is not None and not network.labels:
            items.append({"worked": worked(context, network, row)})
        items.append(
            adding_up(context, network) if network.regresses else bent_plane(context, network)
        )
        columns.append([*items, gradients(context, sizes)])
    caption = context.words("view.neurons.caption") if any(reels) else ""
    yield Report(
        caption, columns, film=film_of(context, reels, rests_at_end=True), measures=measures
    )


def adding_up(context: Context, network: Network) -> Item:
    """Each neuron of the last hidden layer, times its weight. With b, they sum to the curve."""
    scene, words, last = context.scene, context.words, network.layers[-1]
    xs, _ = scene.model_window.axes(120)
    *_, hidden, total = network.forward(xs[:, None])
    along, height = scene.window.axes(120)[0], scene.scaling.sd[1]
    thin = {"color": MUTED, "width": 1}
    traces = [
        go.Scatter(
            x=along,
            y=height * term,
            mode="lines",
            line=thin,
            name=words("view.neurons.term"),
            showlegend=index == 0,
        )
        for index, term in enumerate((hidden * last[:-1, 0]).T)
    ]
    curve = height * total[:, 0] + scene.scaling.mean[1]
    bold = {"color": INK, "width": 2.5}
    traces.append(
        go.Scatter(x=along, y=curve, mode="lines", line=bold, name=words("view.neurons.sum"))
    )
    names = words.names(scene)
    return chart(
        words("view.neurons.adding"),
        traces,
        axis(names.x),
        axis(names.y, zeroline=True),
        showlegend=True,
    )


def bent_plane(context: Context, network: Network) -> Item:
    sample, words = context.scene.training, context.words
    layer = min(context.settings.get("layer", 1), len(network.layers) - 1)
    images = network.forward(sample.x)[layer]
    width = images.shape[1]
    # A wider layer is seen along the two directions in which the points spread most.
    axes = np.eye(width, 2) if width <= 2 else np.linalg.eigh(np.cov(images.T))[1][:, :-3:-1]

    def bent(x: Array) -> Array:
        return np.asarray(network.forward(x)[layer] @ axes)

    grid = places(*context.scene.model_window.axes(61)).reshape(61, 61, 2)
    threads = [*grid[::5], *grid.transpose(1, 0, 2)[::5]]
    mesh = np.vstack([part for thread in threads for part in (bent(thread), [[np.nan, np.nan]])])
    traces = [
        go.Scatter(
            x=mesh[:, 0],
            y=mesh[:, 1],
            mode="lines",
            line={"color": MUTED, "width": 0.5},
            hoverinfo="skip",
        )
    ]
    traces += by_class(context, bent(sample.x), sample.y)
    name = "neuron" if width <= 2 else "direction"
    x, y = (axis(words(f"view.neurons.{name}", number=n), showgrid=False) for n in (1, 2))
    return chart(words("view.neurons.bent", layer=layer), traces, x, y)


def gradients(context: Context, sizes: list[list[float]]) -> Item:
    words = context.words
    layers = [*map(str, range(1, len(sizes[0]))), words("view.neurons.output")]
    traces = [
        go.Scatter(
            x=layers, y=each, mode="lines+markers", line=line, name=words(f"view.neurons.{name}")
        )
        for each, line, name in zip(sizes, SIDE_LINES, ("start", "end"), strict=True)
    ]
    shown = [size for each in sizes for size in each if size > 0]  # 0 has no logarithm
    x, y = (
        axis(words("param.layer"), type="category"),
        log_axis("", *padded(np.log10(shown or [1]))),
    )
    return chart(words("view.neurons.gradient"), traces, x, y, showlegend=True)
