"""Least squares on the labels -1 and +1: minimise ½‖w‖² + C Σ ½(y - f(x))²."""

from dataclasses import replace
from math import isinf

import numpy as np

from ..arrays import Array
from ..fit import Fit, Status
from ..kernels import VALID, Kernel, kernel_params
from ..losses import SQUARED
from ..objective import Objective
from ..params import Value
from ..points import Sample
from ..solvers.separability import contested
from .registry import NO_PENALTY, model
from .smooth import Problem

PARAMS = [
    *kernel_params(VALID),
    replace(NO_PENALTY, when=("kernel", ("linear", "poly"))),
    replace(NO_PENALTY, when=("kernel", ("rbf",)), fresh=1),  # unpenalised, it only interpolates
]


def normal_equation(objective: Objective) -> Array:
    """(XᵀX + I/C) θ = Xᵀy. The left is J's Hessian, and the right is minus its gradient at 0."""
    zero = np.zeros(len(objective.penalty))
    theta: Array = np.linalg.solve(objective.hessian(zero), -objective.gradient(zero))
    return theta


def least_norm(objective: Objective) -> Array:
    """The same with no penalty, for when there are more features than the points can settle."""
    theta: Array = np.linalg.lstsq(objective.rows, 1 - objective.offsets)[0]
    return theta


@model("least-squares", PARAMS, order=3)
def least_squares(sample: Sample, C: float, **settings: Value) -> Fit:
    kernel = Kernel.of(settings)
    problem = Problem.classifying(sample, kernel, SQUARED, C)
    if not (isinf(C) and kernel.name == "rbf"):
        return problem.solved_by(normal_equation)
    # Unpenalised Gaussian bumps pass through every label. If these do not, rounding has won.
    result = problem.solved_by(least_norm)
    if (
        result.answer
        and np.abs(result.answer.margins - 1)[~contested(sample)].max(initial=0) > 1e-4
    ):
        return problem.failed(Status.NOT_CONVERGED)
    return result
