"""Least-squares regression: minimise ½‖w‖² + C Σ ½(height - prediction)².

With a finite C that is ridge regression, and with ‖w‖₁ in place of ½‖w‖² it is the lasso.
"""

from collections.abc import Callable
from functools import partial
from math import isinf

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Formula
from ..learning.decisions import Decision, Graph, Line
from ..learning.features import Features, Monomials, Weights
from ..learning.fit import Fit, Status
from ..learning.losses import RESIDUAL
from ..learning.solvers.smooth import SmoothModel, with_warm_start
from ..params import Number
from ..points import Sample
from ..tasks import REGRESSION
from .least_squares import SquaredError, normal_equation
from .registry import NO_PENALTY, NORM, model

UNIT = 5  # powers of x / 5 stay near 1 on the stage, so the penalty bears on all of them alike
SUM = "ŷ = Σ wⱼ xʲ + b"
DEGREE = Number("degree", 3, 1, 15, whole=True, prominence=1, tuning=3, flexibility=1)


def regress(smooth: SmoothModel, degree: int) -> Fit:
    if isinf(smooth.C) and len(np.unique(smooth.sample.x[:, 0])) <= degree:
        return smooth.failed(Status.NO_OPTIMUM, "underdetermined")
    return smooth.fit(normal_equation)


@model("linear-regression", [NO_PENALTY], order=1, task=REGRESSION)
def linear_regression(sample: Sample, C: float) -> Fit:
    x = sample.x[:, :1]
    features = partial(Features, x, Line.residual, Monomials.linear(x))
    return regress(SmoothModel(sample, features, SquaredError, RESIDUAL, C), degree=1)


@model("polynomial", [DEGREE, NO_PENALTY, NORM], order=2, task=REGRESSION, linear=False)
def polynomial(sample: Sample, degree: int, C: float, penalty: str, near: Fit | None = None) -> Fit:
    # With no penalty every origin gives the same curve, and the mean keeps the most digits.
    origin = sample.x[:, 0].mean() if isinf(C) else 0.0

    def graph(curve: Callable[[Array], Array]) -> Decision:
        return Graph(lambda x: curve(x[:, None] - origin))

    exponents, variable = np.arange(1, degree + 1), "((x − x̄)/5)" if isinf(C) else "(x/5)"
    scales = float(UNIT) ** -exponents
    terms = Monomials(sample.x[:, :1] - origin, exponents[:, None], scales, graph, variable)
    smooth = SmoothModel(sample, partial(Features.of, terms), SquaredError, RESIDUAL, C)
    if penalty == "l2" or isinf(C):
        return regress(smooth, degree).having(Formula(SUM, "terms", degree))
    fit = smooth.fit_l1(near.get(Weights) if near else None)
    formula = Formula(SUM, "terms", int(fit.measures.get("nonzero", 0)))
    return with_warm_start(fit.having(formula), polynomial)
