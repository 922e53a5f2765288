"""Logistic regression, as in lesson 5: minimise ½‖w‖² + C Σ log(1 + exp(−y f(x))).

At the optimum w = Σ C σ(−y f) · y · x. σ is never zero, so every point pulls on the boundary.
"""

from functools import partial
from math import isinf

import numpy as np

from ..arrays import Array
from ..learning.capabilities import LogOdds
from ..learning.decisions import Line
from ..learning.fit import Fit, Status
from ..learning.kernels import VALID, Kernel, kernel_params
from ..learning.losses import SmoothLoss
from ..learning.objective import Objective
from ..learning.solvers.duality import needs_proof, proven_log_minimum
from ..learning.solvers.far_points import FOR_DUALITY, refuse_far_points
from ..learning.solvers.linear import solve_damped
from ..learning.solvers.newton import minimise
from ..learning.solvers.separability import contested, has_free_direction
from ..learning.solvers.smooth import SmoothModel
from ..learning.warm_start import WarmStart
from ..params import Value
from ..points import Sample
from .registry import PENALTY, THRESHOLD, WEIGHT, model
from .softmax import fit_softmax


@np.errstate(over="ignore")  # an infinite e⁻ᶠ gives the right value, 0
def sigmoid(f: Array) -> Array:
    """p = σ(f) = 1 / (1 + e⁻ᶠ), the probability of the positive class."""
    p: Array = 1 / (1 + np.exp(-f))
    return p


def sigmoid_slope(f: Array) -> Array:
    """σ′ = σ(1 − σ) = e⁻ᶠ / (1 + e⁻ᶠ)². It is even in f, so e⁻ᶠ need never be large."""
    odds = np.exp(-np.abs(f))
    return np.asarray(odds / (1 + odds) ** 2)


# Of the margin m = y f: minus the log of the probability given to the true class.
LOG = SmoothLoss(
    "log",
    value=lambda m: np.logaddexp(0, -m),  # log(1 + e⁻ᵐ)
    slope=lambda m: -1 / (1 + np.exp(np.minimum(m, 700))),  # −σ(−m), capped so that it is never 0
    curvature=sigmoid_slope,
)


class LogLoss(Objective):
    def value(self, theta: Array) -> float:
        f = self.X @ theta
        return float(self.penalty @ theta**2 / 2 + (self.costs * LOG.value(self.y * f)).sum())

    def errors(self, theta: Array) -> Array:
        """p − t for labels t = 0 or 1, written as −y σ(−y f), which keeps its digits near p = 1."""
        errors: Array = self.costs * self.y * LOG.slope(self.y * (self.X @ theta))
        return errors

    def gradient(self, theta: Array) -> Array:
        """∇J = w/C + Σ (p − t) x"""
        gradient: Array = self.penalty * theta + self.errors(theta) @ self.X
        return gradient

    def curvatures(self, theta: Array) -> Array:
        """p (1 − p)"""
        return np.asarray(self.costs * LOG.curvature(self.X @ theta))

    def newton_step(self, theta: Array, gradient: Array) -> Array:
        """θ ← θ − H⁻¹ ∇J, where H = I/C + Σ p (1 − p) x xᵀ."""
        weighted = self.X * np.sqrt(self.curvatures(theta))[:, None]
        return solve_damped(np.diag(self.penalty) + weighted.T @ weighted, gradient)


@model("logistic", [*kernel_params(VALID), PENALTY, WEIGHT, THRESHOLD], order=1, many="own")
def logistic(
    sample: Sample, C: float, weight: float, near: Line | None = None, **settings: Value
) -> Fit:
    kernel = Kernel.of(settings)
    if not sample.is_binary:
        return fit_softmax(sample, kernel, C, weight)
    smooth = SmoothModel.classifier(sample, kernel, LogLoss, LOG, C, weight)

    # With no penalty, a boundary that parts the classes lets the loss fall for ever.
    # Gaussian bumps can part any point that does not share its place with the other class.
    if isinf(C) and kernel.interpolates and not contested(sample).all():
        return smooth.failed(Status.NO_OPTIMUM)

    def solve(objective: Objective, start: Array) -> Array | Status:
        if isinf(C) and has_free_direction(objective.y[:, None] * objective.X, smooth.features()):
            return Status.NO_OPTIMUM
        theta = minimise(objective, start)
        if not (kernel.has_monomials and needs_proof(objective.X, objective.penalty)):
            return theta
        refuse_far_points(smooth.features(), FOR_DUALITY)
        proven = proven_log_minimum(objective, theta)
        return Status.NOT_CONVERGED if proven is None else proven

    fit = smooth.fit(solve, None if isinf(C) else near)
    again = WarmStart(partial(logistic, near=fit.line)) if fit.line else None
    return fit.having(LogOdds(fit.answer), again) if fit.answer else fit
