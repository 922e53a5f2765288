"""Logistic regression: minimise ½‖w‖² + C Σ log(1 + exp(-y f(x))).

At the optimum w = Σ C σ(-y f) · y · x. σ is never zero, so every point pulls on the boundary.
"""

from dataclasses import replace
from math import isinf

from ..arrays import Array
from ..fit import Fit, Status
from ..kernels import VALID, Kernel, kernel_params
from ..losses import LOG
from ..objective import Objective
from ..params import Value
from ..points import Sample
from ..solvers.newton import minimise
from ..solvers.separability import contested, has_free_direction
from .registry import PENALTY, model
from .smooth import Problem


@model("logistic", [*kernel_params(VALID), PENALTY], order=1)
def logistic(sample: Sample, C: float, **settings: Value) -> Fit:
    kernel = Kernel.of(settings)
    problem = Problem.classifying(sample, kernel, LOG, C)

    # With no penalty, a boundary that parts the classes lets the loss fall for ever.
    # Gaussian bumps can part any point that does not share its place with the other class.
    if isinf(C) and kernel.name == "rbf" and not contested(sample).all():
        return problem.failed(Status.NO_OPTIMUM)

    def solve(objective: Objective) -> Array | Status:
        if isinf(C) and has_free_direction(objective.rows):
            return Status.NO_OPTIMUM
        return minimise(objective)

    return replace(problem.solved_by(solve), probabilities=True)
