"""A network as a diagram, and one point's forward and backward pass."""

import numpy as np

from wxb.core.learning.network import Network
from wxb.core.learning.partitions import softmax
from wxb.core.models.logistic import sigmoid
from wxb.core.window import places

from ..wire.packing import packed
from ..wire.parts.view import Diagram, NetworkFrame, Worked
from .registry import Context
from .worked.sums import Product, applied, summed, wx_plus_b


def diagram(context: Context, networks: list[Network]) -> Diagram:
    """`networks` are one network at stages of its training. Each becomes a frame."""
    first, names = networks[0], context.words.names(context.scene)
    widths = [len(first.layers[0]) - 1, *(layer.shape[1] for layer in first.layers)]
    tile = 20 if sum(widths) <= 40 else 10
    grid = places(*context.scene.model_window.cells(tile))

    def frame(network: Network) -> NetworkFrame:
        outputs = np.hstack(network.forward(grid))
        # The last tiles show the classes, as the stage does.
        if network.labels:
            outputs[:, -widths[-1] :] = softmax(outputs[:, -widths[-1] :])
        elif not network.regresses:
            outputs[:, -1] = 2 * sigmoid(outputs[:, -1]) - 1
        shares = outputs / np.maximum(np.abs(outputs).max(axis=0), 1e-300)
        weights = np.concatenate([layer[:-1].ravel() for layer in network.layers])
        return {
            "weights": packed(weights.clip(-1e30, 1e30), "<f4"),
            "tiles": packed(np.rint(127 * shares.T), "i1"),
        }

    return {
        "title": context.words("view.neurons.diagram"),
        "inputs": context.axis_names[: widths[0]],
        "outputs": list(map(names.of_class, first.labels)) or ["ŷ" if first.regresses else "p"],
        "pair": context.scene.fitted_classes,
        "widths": widths,
        "tile": tile,
        "frames": [frame(network) for network in networks],
    }


def worked(context: Context, network: Network, row: int) -> Worked:
    """The forward pass through each layer's top neuron, and the chain rule for the first weight."""
    sample, words = context.scene.training, context.words
    x, y = sample.x[[row]], sample.y[[row]]
    outputs, deltas = network.forward(x), [delta for _, delta in network.deltas(x, y)][::-1]
    depth, lines = len(network.layers) - 1, []
    for number, (layer, inputs) in enumerate(zip(network.layers, outputs, strict=False), start=1):
        w, b, a = layer[:-1, 0], layer[-1, 0], inputs[0]
        products, z = wx_plus_b(w, a, b), float(w @ a + b)
        if number <= depth:
            lines.append(summed(f"z_{number}", products, z))
            lines.append(
                applied(f"h_{number} = g(z_{number})", "g(#)", network.activation.apply, z)
            )
        else:
            lines.append(summed(r"\hat{y}" if network.regresses else "f", products, z))
    if not network.regresses:
        lines.append(applied(r"p = \sigma(f)", r"\sigma(#)", sigmoid, z))

    # ∂f/∂h₁ sums over every path from that neuron to the output.
    paths = network.layers[-1][:-1]
    for layer, after in zip(network.layers[-2:0:-1], outputs[-2:1:-1], strict=True):
        paths = layer[:-1] @ (paths * network.activation.slope(after).T)
    slope = float(network.activation.slope(outputs[1])[0, 0])
    factors = (deltas[-1][0, 0], paths[0, 0], slope, x[0, 0])
    error, out = (r"(\hat{y} - y)", r"\hat{y}") if network.regresses else ("(p - t)", "f")
    name = rf"\frac{{\partial \ell}}{{\partial w}} = {error} \cdot "
    name += rf"\frac{{\partial {out}}}{{\partial h_1}} \cdot g'(z_1) \cdot x_1"
    lines.append(
        summed(name, [Product(factors, int(sample.labels[row]))], deltas[0][0, 0] * x[0, 0])
    )
    return {"title": context.in_model_units(words("view.neurons.worked")), "lines": lines}
