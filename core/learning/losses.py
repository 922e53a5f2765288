"""Each loss is a function of the margin m = y·f(x), with y = -1 or +1.

The log loss is beside the sigmoid, in core/models/logistic.py.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from .capabilities import Capability

Curve = Callable[[Array], Array]


@dataclass(frozen=True)
class Loss(Capability):
    name: str
    value: Curve


@dataclass(frozen=True)
class SmoothLoss(Loss):
    slope: Curve
    curvature: Curve


HINGE = Loss("hinge", lambda m: np.maximum(0, 1 - m))
PERCEPTRON = Loss("perceptron", lambda m: np.maximum(0, -m))
EXPONENTIAL = Loss("exponential", lambda m: np.exp(-np.maximum(m, -700)))
ZERO_ONE = Loss("zero-one", lambda m: 1.0 * (m <= 0))
SQUARED = SmoothLoss("squared", lambda m: (1 - m) ** 2 / 2, lambda m: m - 1, np.ones_like)

# In regression the loss is a function of the residual r = target - prediction instead.
RESIDUAL = SmoothLoss("residual", lambda r: r**2 / 2, lambda r: r, np.ones_like)
