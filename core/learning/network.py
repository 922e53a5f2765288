"""A multilayer network: each layer is wx + b followed by an activation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..arrays import Array
from .decisions import Decision, Function, Graph, Line
from .losses import Curve, SmoothLoss
from .partitions import ScoreColumns, softmax

BLOCK = 2048


@dataclass(frozen=True)
class Activation:
    apply: Curve
    slope: Curve  # in terms of the activation's own output a
    start_gain: int = 6  # scales the variance of the starting weights (Glorot and Bengio)
    bends: bool = True


@dataclass(frozen=True, eq=False)
class Network:
    layers: list[Array]  # each holds W, with b as its last row
    activation: Activation
    loss: SmoothLoss
    labels: tuple[int, ...] = ()  # set only with more than two classes, which get an output each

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
        """A regression network reads only a point's first coordinate, and predicts the second."""
        return len(self.layers[0]) == 2

    @property
    def theta(self) -> Array:
        """All the weights in one vector."""
        return np.concatenate(self.layers, axis=None)

    def at(self, theta: Array) -> "Network":
        """The same network with other weights."""
        layers = []
        for layer in self.layers:
            layers.append(theta[: layer.size].reshape(layer.shape))
            theta = theta[layer.size :]
        return replace(self, layers=layers)

    def forward(self, x: Array) -> list[Array]:
        """The input, the output of each hidden layer, and last the score."""
        outputs = [x[:, :1] if self.regresses else x]
        for layer in self.layers:
            z = outputs[-1].dot(layer[:-1])
            z += layer[-1]
            outputs.append(z if layer is self.layers[-1] else self.activation.apply(z))
        return outputs

    def scores(self, x: Array) -> Array:
        """A block of places at a time, so that a whole grid's layers stay in the cache."""
        blocks = np.array_split(x, len(x) // BLOCK + 1)
        return np.concatenate([self.forward(block)[-1] for block in blocks])

    def margins(self, scores: Array, x: Array, y: Array) -> Array:
        """The argument of the loss: the margin y f, or in a regression the residual, target − f."""
        return x[:, 1:] - scores if self.regresses else y[:, None] * scores

    def mean_loss(self, x: Array, y: Array) -> float:
        scores = self.scores(x)
        if self.labels:  # −log p of the true class
            truth = np.equal(y[:, None], self.labels)
            return float(np.mean(np.logaddexp.reduce(scores, axis=1) - scores[truth]))
        return float(self.loss.value(self.margins(scores, x, y)).mean())

    def errors(self, scores: Array, x: Array, y: Array) -> Array:
        """Each point's ∂loss/∂f."""
        if self.labels:  # p − t
            return np.asarray(softmax(scores) - np.equal(y[:, None], self.labels))
        sign = -1 if self.regresses else y[:, None]
        return sign * self.loss.slope(self.margins(scores, x, y))

    def deltas(self, x: Array, y: Array) -> Iterator[tuple[Array, Array]]:
        """Each layer's input and its δ = ∂loss/∂z, by the chain rule from the last layer back."""
        *inputs, scores = self.forward(x)
        delta = self.errors(scores, x, y) / len(x)
        for layer in self.layers[:0:-1]:
            a = inputs.pop()
            yield a, delta
            delta = delta.dot(layer[:-1].T)
            delta *= self.activation.slope(a)
        yield inputs.pop(), delta

    def backward(self, x: Array, y: Array) -> list[Array]:
        """The mean loss's gradient for each layer: a weight's is its input times δ."""
        ones = np.ones((1, len(x)))  # b's input is 1
        return [np.concatenate([a.T @ delta, ones @ delta]) for a, delta in self.deltas(x, y)][::-1]

    def decision(self) -> Decision:
        if self.labels:
            return ScoreColumns(self.labels, self.scores, softmax)
        if self.activation.bends and self.regresses:
            return Graph(lambda x: self.scores(x[:, None])[:, 0])
        if self.activation.bends:
            return Function(lambda x: self.scores(x)[:, 0])
        # Without an activation the layers multiply out to one wx + b.
        size = len(self.layers[0]) - 1
        w, b = np.eye(size), np.zeros(size)
        for layer in self.layers:
            w, b = w @ layer[:-1], b @ layer[:-1] + layer[-1]
        return (Line.residual if self.regresses else Line)(w[:, 0], float(b[0]))
