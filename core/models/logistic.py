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
from ..solvers.duality import is_log_minimum, needs_proof
from ..solvers.newton import minimise, refined
from ..solvers.separability import contested, has_free_direction
from .registry import PENALTY, model
from .smooth import Problem

MAX_REFINEMENTS = 5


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
        theta = minimise(objective)
        return theta if kernel.name == "rbf" else proven(objective, theta)

    return described(problem, problem.solved_by(solve))


def proven(objective: Objective, theta: Array) -> Array | Status:
    """θ, refined until its duality gap is closed."""
    if not needs_proof(objective.rows, objective.penalty):
        return theta
    for _ in range(MAX_REFINEMENTS):
        theta = refined(objective, theta)
        if is_log_minimum(objective, theta):
            return theta
    return Status.NOT_CONVERGED


def described(problem: Problem, fit: Fit) -> Fit:
    follow = partial(warm_start, fit.line, problem.C) if fit.line and not isinf(problem.C) else None
    return replace(fit, probabilities=True, follow=follow)


def warm_start(earlier: Line, C: float, sample: Sample) -> Fit | None:
    """Newton's method from the earlier line. None calls for a fresh fit."""
    problem = Problem.classifying(sample, Kernel(), LOG, C)
    # The solver's columns are orthonormal, so a mean gives the line in their terms.
    shares = sample.y * earlier(sample.x) / len(sample)
    fit = problem.solved_by(
        lambda objective: proven(objective, minimise(objective, shares @ objective.rows))
    )
    return described(problem, fit) if fit.answer else None
