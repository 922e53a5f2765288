"""Least-squares regression: minimise ½‖w‖² + C Σ ½(height - prediction)²."""

from collections.abc import Callable
from math import isinf

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Formula
from ..learning.decisions import Decision, Graph, Line
from ..learning.features import Features, Monomials
from ..learning.fit import Fit, Status
from ..learning.losses import RESIDUAL
from ..learning.solvers.smooth import SmoothModel
from ..params import Number
from ..points import Sample
from ..tasks import REGRESSION
from .least_squares import SquaredError, normal_equation
from .registry import NO_PENALTY, model

UNIT = 5  # powers of x / 5 stay near 1 on the stage, so the penalty bears on all of them alike
DEGREE = Number("degree", 3, 1, 15, whole=True, prominence=1, tuning=3, flexibility=1)


def regress(sample: Sample, features: Callable[[], Features], degree: int, C: float) -> Fit:
    smooth = SmoothModel(sample, features, SquaredError, RESIDUAL, C)
    if isinf(C) and len(np.unique(sample.x[:, 0])) <= degree:
        return smooth.failed(Status.NO_OPTIMUM, "underdetermined")
    return smooth.fit(normal_equation)


@model("linear-regression", [NO_PENALTY], order=1, task=REGRESSION)
def linear_regression(sample: Sample, C: float) -> Fit:
    x = sample.x[:, :1]
    return regress(sample, lambda: Features(x, Line.residual, Monomials.linear(x)), 1, C)


@model("polynomial", [DEGREE, NO_PENALTY], order=2, task=REGRESSION, linear=False)
def polynomial(sample: Sample, degree: int, C: float) -> Fit:
    # With no penalty every origin gives the same curve, and the mean keeps the most digits.
    origin = sample.x[:, 0].mean() if isinf(C) else 0.0

    def graph(curve: Callable[[Array], Array]) -> Decision:
        return Graph(lambda x: curve(x[:, None] - origin))

    def residual(w: Array, b: float) -> Decision:
        return graph(lambda x: terms(x) @ w + b)

    exponents = np.arange(1, degree + 1)
    terms = Monomials(
        sample.x[:, :1] - origin, exponents[:, None], float(UNIT) ** -exponents, graph
    )
    fit = regress(sample, lambda: Features(terms(terms.x), residual, terms), degree, C)
    return fit.having(Formula("ŷ = Σ wⱼ xʲ + b", "terms", degree))
