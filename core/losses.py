"""Each loss is a function of the margin m = y·f(x), with y = -1 or +1."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Array

Curve = Callable[[Array], Array]


def sigmoid(z: Array) -> Array:
    """σ(z) = 1 / (1 + e⁻ᶻ). The cap keeps the exponential finite."""
    probability: Array = 1 / (1 + np.exp(np.minimum(-z, 700)))
    return probability


@dataclass(frozen=True)
class Loss:
    name: str
    value: Curve


@dataclass(frozen=True)
class SmoothLoss(Loss):
    slope: Curve
    curvature: Curve


HINGE = Loss("hinge", lambda m: np.maximum(0, 1 - m))
PERCEPTRON = Loss("perceptron", lambda m: np.maximum(0, -m))
ZERO_ONE = Loss("zero-one", lambda m: 1.0 * (m <= 0))
LOG = SmoothLoss(
    "log",
    value=lambda m: np.logaddexp(0, -m),
    slope=lambda m: -sigmoid(-m),
    curvature=lambda m: sigmoid(m) * sigmoid(-m),
)
SQUARED = SmoothLoss("squared", lambda m: (1 - m) ** 2 / 2, lambda m: m - 1, np.ones_like)
LOSSES = {loss.name: loss for loss in (HINGE, LOG, PERCEPTRON, SQUARED, ZERO_ONE)}

# In regression the residual r = height - prediction stands where the margin would.
RESIDUAL = SmoothLoss("residual", lambda r: r**2 / 2, lambda r: r, np.ones_like)
