"""Logistic regression: minimise ½‖w‖² + C Σ log(1 + exp(-y f(x))).

At the optimum w = Σ C σ(-y f) · y · x. σ is never zero, so every point pulls on the boundary.
"""

from dataclasses import replace
from functools import partial
from math import isinf

from ..arrays import Array
from ..decisions import Line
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

    return described(problem, problem.solved_by(solve))


def described(problem: Problem, fit: Fit) -> Fit:
    follow = partial(warm_start, fit.line, problem.C) if fit.line and not isinf(problem.C) else None
    return replace(fit, probabilities=True, follow=follow)


def warm_start(earlier: Line, C: float, sample: Sample) -> Fit | None:
    """Newton's method from the earlier line. None calls for a fresh fit."""
    problem = Problem.classifying(sample, Kernel(), LOG, C)
    # The solver's columns are orthonormal, so a mean gives the line in their terms.
    shares = sample.y * earlier(sample.x) / len(sample)
    fit = problem.solved_by(lambda objective: minimise(objective, shares @ objective.rows))
    return described(problem, fit) if fit.answer else None
