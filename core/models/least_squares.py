"""Least squares on the labels -1 and +1: minimise ½‖w‖² + C Σ ½(y - f(x))²."""

from dataclasses import replace
from math import isinf

import numpy as np

from ..arrays import Array
from ..learning.fit import Fit, Status
from ..learning.kernels import VALID, Gaussian, Kernel, Linear, Polynomial, kernel_params
from ..learning.losses import SQUARED
from ..learning.objective import Objective
from ..learning.solvers.separability import contested
from ..learning.solvers.smooth import SmoothModel
from ..params import Value
from ..points import Sample
from .registry import NO_PENALTY, model

PARAMS = [
    *kernel_params(VALID),
    replace(NO_PENALTY, when=("kernel", (Linear.name, Polynomial.name))),
    # Without a penalty the RBF kernel only interpolates.
    replace(NO_PENALTY, when=("kernel", (Gaussian.name,)), fresh=1),
]


class SquaredError(Objective):
    def value(self, theta: Array) -> float:
        return float(self.penalty @ theta**2 / 2 + (self.errors(theta) ** 2).sum() / 2)

    def errors(self, theta: Array) -> Array:
        errors: Array = self.X @ theta - self.y
        return errors

    def gradient(self, theta: Array) -> Array:
        """∇J = w/C + Xᵀ(X θ − y)"""
        gradient: Array = self.penalty * theta + self.errors(theta) @ self.X
        return gradient

    def curvatures(self, theta: Array) -> Array:
        return np.ones(len(self.y))

    def hessian(self, theta: Array) -> Array:
        return np.asarray(self.X.T @ self.X + np.diag(self.penalty))


def normal_equation(objective: Objective, _start: Array) -> Array:
    """∇J = 0 gives (XᵀX + I/C) θ = Xᵀy."""
    X, y = objective.X, objective.y
    theta: Array = np.linalg.solve(X.T @ X + np.diag(objective.penalty), X.T @ y)
    return theta


def least_norm(objective: Objective, _start: Array) -> Array:
    """The same with no penalty, for when there are more features than the points can settle."""
    theta: Array = np.linalg.lstsq(objective.X, objective.y)[0]
    return theta


@model("least-squares", PARAMS, order=3)
def least_squares(sample: Sample, C: float, **settings: Value) -> Fit:
    kernel = Kernel.of(settings)
    smooth = SmoothModel.classifier(sample, kernel, SquaredError, SQUARED, C)
    if not (isinf(C) and kernel.interpolates):
        return smooth.fit(normal_equation)
    # The exact fit passes through every label. One that misses has been spoilt by rounding.
    fit = smooth.fit(least_norm)
    if fit.answer and np.abs(fit.answer.margins - 1)[~contested(sample)].max(initial=0) > 1e-4:
        return smooth.failed(Status.NOT_CONVERGED)
    return fit
