"""A multilayer network: each layer is wx + b followed by an activation."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Array
from .decisions import Decision, Function, Line
from .losses import Curve, SmoothLoss


@dataclass(frozen=True)
class Activation:
    apply: Curve
    slope: Curve  # in terms of the activation's own output a
    start_gain: int = 6  # of the first weights' variance, as Glorot and Bengio give it
    bends: bool = True


@dataclass(frozen=True, eq=False)
class Network:
    layers: list[Array]  # each holds W, with b as its last row
    activation: Activation
    loss: SmoothLoss

    @classmethod
    def random(
        cls, widths: list[int], activation: Activation, loss: SmoothLoss, seed: int
    ) -> "Network":
        """Glorot's start, drawn in the order that scikit-learn uses."""
        random = np.random.RandomState(seed)
        layers = []
        for inputs, outputs in pairwise([2, *widths, 1]):
            bound = np.sqrt(activation.start_gain / (inputs + outputs))
            layers.append(random.uniform(-bound, bound, (inputs + 1, outputs)))
        return cls(layers, activation, loss)

    def forward(self, x: Array) -> list[Array]:
        """The input, the output of each hidden layer, and last the score."""
        outputs = [x]
        for layer in self.layers:
            z = outputs[-1] @ layer[:-1] + layer[-1]
            outputs.append(z if layer is self.layers[-1] else self.activation.apply(z))
        return outputs

    def backward(self, x: Array, y: Array) -> tuple[float, list[Array]]:
        """The mean loss and its gradient for each layer, by the chain rule from the end."""
        *inputs, scores = self.forward(x)
        margins = y[:, None] * scores
        delta = y[:, None] * self.loss.slope(margins) / len(x)  # ∂loss/∂z, for the layer at hand
        gradients: list[Array] = []
        for layer, a in zip(reversed(self.layers), reversed(inputs), strict=True):
            gradients.insert(0, np.vstack([a.T @ delta, delta.sum(axis=0)]))
            delta = (delta @ layer[:-1].T) * self.activation.slope(a)
        return float(self.loss.value(margins).mean()), gradients

    def decision(self) -> Decision:
        if self.activation.bends:
            return Function(lambda x: self.forward(x)[-1][:, 0])
        # Without an activation the layers multiply out to one wx + b.
        w, b = np.eye(2), np.zeros(2)
        for layer in self.layers:
            w, b = w @ layer[:-1], b @ layer[:-1] + layer[-1]
        return Line(w[:, 0], float(b[0]))
