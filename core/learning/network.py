"""A multilayer network: each layer is wx + b followed by an activation."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Array
from .decisions import Decision, Function, Graph, Line
from .losses import Curve, SmoothLoss
from .partitions import ScoreColumns, softmax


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
    labels: tuple[int, ...] = ()  # of more than two classes, which then have an output each

    @classmethod
    def random(
        cls,
        widths: list[int],
        activation: Activation,
        loss: SmoothLoss,
        seed: int,
        labels: tuple[int, ...] = (),
    ) -> "Network":
        """`widths` starts with the input's. Glorot's start, drawn in scikit-learn's order."""
        random = np.random.RandomState(seed)
        layers = []
        for inputs, outputs in pairwise([*widths, len(labels) or 1]):
            bound = np.sqrt(activation.start_gain / (inputs + outputs))
            layers.append(random.uniform(-bound, bound, (inputs + 1, outputs)))
        return cls(layers, activation, loss, labels)

    @property
    def regresses(self) -> bool:
        """Then it reads only a point's first coordinate, and predicts the second."""
        return len(self.layers[0]) == 2

    def forward(self, x: Array) -> list[Array]:
        """The input, the output of each hidden layer, and last the score."""
        outputs = [x[:, :1] if self.regresses else x]
        for layer in self.layers:
            z = outputs[-1].dot(layer[:-1])
            z += layer[-1]
            outputs.append(z if layer is self.layers[-1] else self.activation.apply(z))
        return outputs

    def losses(self, scores: Array, x: Array, y: Array) -> tuple[Array, Array]:
        """Each point's loss, and ∂loss/∂f."""
        if self.labels:  # −log p of the true class, whose slope is p − t
            truth = np.equal(y[:, None], self.labels)
            return np.logaddexp.reduce(scores, axis=1) - scores[truth], softmax(scores) - truth
        # The loss is of the residual, target - f, or of the margin, y f.
        sign, offset = (-1, x[:, 1:]) if self.regresses else (y[:, None], 0)
        margins = sign * scores + offset
        return self.loss.value(margins), sign * self.loss.slope(margins)

    def deltas(self, x: Array, y: Array) -> tuple[float, list[Array], list[Array]]:
        """The mean loss; each layer's input; and its δ = ∂loss/∂z, by the chain rule."""
        *inputs, scores = self.forward(x)
        losses, errors = self.losses(scores, x, y)
        deltas = [errors / len(x)]
        for layer, a in zip(self.layers[:0:-1], inputs[:0:-1], strict=True):
            deltas.insert(0, deltas[0].dot(layer[:-1].T))
            deltas[0] *= self.activation.slope(a)
        return float(losses.mean()), inputs, deltas

    def backward(self, x: Array, y: Array) -> tuple[float, list[Array]]:
        """The mean loss and its gradient for each layer: a weight's is its input times δ."""
        loss, inputs, deltas = self.deltas(x, y)
        pairs, ones = zip(inputs, deltas, strict=True), np.ones((1, len(x)))  # b's input is 1
        return loss, [np.concatenate([a.T @ delta, ones @ delta]) for a, delta in pairs]

    def decision(self) -> Decision:
        if self.labels:
            return ScoreColumns(self.labels, lambda x: self.forward(x)[-1], softmax)
        if self.activation.bends and self.regresses:
            return Graph(lambda x: self.forward(x[:, None])[-1][:, 0])
        if self.activation.bends:
            return Function(lambda x: self.forward(x)[-1][:, 0])
        # Without an activation the layers multiply out to one wx + b.
        size = len(self.layers[0]) - 1
        w, b = np.eye(size), np.zeros(size)
        for layer in self.layers:
            w, b = w @ layer[:-1], b @ layer[:-1] + layer[-1]
        return (Line.residual if self.regresses else Line)(w[:, 0], float(b[0]))
