"""Inside a network: what each neuron responds to, the bent plane, and the size of the gradient."""

import numpy as np

from core.analysis.outcome import SIDES
from core.arrays import Array
from core.learning.network import Network
from core.params import Number, Param
from core.scene import Scene
from core.window import places

from .charts import DIVERGING, MUTED, SIDE_LINES, WHOLE_ROW, axis, by_class, chart, go
from .registry import Context, Item, Report, Steps, view

TILE = 20  # pixels along a neuron's picture


def accepts(scene: Scene) -> list[Param]:
    depth = max(len(spec.settings.get("layers", "").split(",")) for spec in scene.panels)
    return [Number("layer", depth, 1, depth, whole=True)]


def params(context: Context) -> list[Param]:
    deep = any(o.fit.network and len(o.fit.network.layers) > 2 for o in context.outcomes)
    return accepts(context.scene) if deep else []


@view("neurons", "features", 3, accepts=accepts, params=params, classifiers_only=True)
def neurons(context: Context) -> Steps:
    columns: list[list[Item]] = []
    measures = {}
    for side, outcome in enumerate(context.outcomes):
        network, untrained = outcome.fit.network, outcome.fit.untrained
        if not (network and untrained):
            columns.append(
                [
                    context.about(side, "view.neurons.none")
                    if outcome.fit.answer
                    else context.failure(side)
                ]
            )
            continue
        sample = context.scene.training
        sizes = [
            [float(np.linalg.norm(g)) for g in n.backward(sample.x, sample.y)[1]]
            for n in (untrained, network)
        ]
        measures[f"{SIDES[side]}.fade"] = sizes[0][-1] / max(sizes[0][0], 1e-300)
        columns.append(
            [responses(context, network), bent_plane(context, network), gradients(context, sizes)]
        )
    yield Report(context.words("view.neurons.caption"), columns, measures=measures)


def responses(context: Context, network: Network) -> Item:
    """One picture of them all: a row of tiles for each hidden layer."""
    hidden = network.forward(places(*context.scene.model_window.cells(TILE)))[1:-1]
    pitch, widest = TILE + 3, max(layer.shape[1] for layer in hidden)
    mosaic = np.full((pitch * len(hidden), pitch * widest), np.nan, dtype="f4")
    for row, layer in enumerate(hidden):
        for column, output in enumerate(layer.T):
            tile = (output / (np.abs(output).max() or 1)).reshape(TILE, TILE)[::-1]
            mosaic[pitch * row :, pitch * column :][:TILE, :TILE] = tile
    picture = go.Heatmap(
        z=mosaic, colorscale=DIVERGING, zmin=-1, zmax=1, showscale=False, hoverinfo="skip"
    )
    ticks = {
        "tickvals": [pitch * row + TILE / 2 for row in range(len(hidden))],
        "ticktext": [str(row + 1) for row in range(len(hidden))],
    }
    y = axis(
        context.words("param.layer"),
        scaleanchor="x",
        autorange="reversed",
        showgrid=False,
        constrain="domain",
        **ticks,
    )
    height, margin = (
        50 + min(min(60, 440 // widest) * len(hidden), 230),
        {"l": 44, "r": 4, "t": 34, "b": 4},
    )
    return chart(
        context.words("view.neurons.responses"),
        [picture],
        axis(visible=False, constrain="domain"),
        y,
        height=max(height, 110),
        margin=margin,
        meta=WHOLE_ROW,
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
    x, y = (
        axis(words("param.layer"), type="category"),
        axis(type="log", exponentformat="power", nticks=5),
    )
    return chart(words("view.neurons.gradient"), traces, x, y, showlegend=True)
