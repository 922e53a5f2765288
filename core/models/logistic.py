"""Logistic regression, as in lesson 5: minimise ½‖w‖² + C Σ log(1 + exp(−y f(x))).

At the optimum w = Σ C σ(−y f) · y · x. σ is never zero, so every point pulls on the boundary.
With the L1 penalty of lesson 18, ‖w‖₁ takes the place of ½‖w‖².
"""

from dataclasses import replace
from math import isinf
from typing import Any

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Formula, LogOdds
from ..learning.decisions import Line
from ..learning.features import Weights
from ..learning.fit import Fit, Status
from ..learning.kernels import VALID, Kernel, Linear, Polynomial, Powers, kernel_params
from ..learning.losses import SmoothLoss
from ..learning.objective import Objective
from ..learning.solvers.duality import needs_proof, proven_log_minimum
from ..learning.solvers.far_points import FOR_DUALITY, refuse_far_points
from ..learning.solvers.newton import minimise
from ..learning.solvers.separability import contested, has_free_direction
from ..learning.solvers.smooth import SmoothModel, with_warm_start
from ..params import Number, Settings
from ..points import Sample
from .registry import NORM, PENALTY, THRESHOLD, WEIGHT, model
from .softmax import fit_softmax, fit_softmax_l1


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

    def hessian(self, theta: Array) -> Array:
        """H = I/C + Σ p (1 − p) x xᵀ"""
        weighted = self.X * np.sqrt(self.curvatures(theta))[:, None]
        return np.asarray(np.diag(self.penalty) + weighted.T @ weighted)


PARAMS = [
    *kernel_params(VALID),
    PENALTY,
    replace(NORM, when=("kernel", (Linear.name, Polynomial.name))),
    WEIGHT,
    THRESHOLD,
]
DEGREE = Number("degree", 2, 1, 6, whole=True, prominence=1, tuning=3, flexibility=1)


@model("logistic", PARAMS, order=1, many="own")
def logistic(sample: Sample, near: Fit | None = None, **settings: Any) -> Fit:
    fit = fit_logistic(sample, Kernel.of(settings), settings, near)
    return with_warm_start(fit, logistic)


@model(
    "polynomial-logistic", [DEGREE, PENALTY, NORM, WEIGHT, THRESHOLD], 5, linear=False, many="own"
)
def on_powers(sample: Sample, degree: int, near: Fit | None = None, **settings: Any) -> Fit:
    """The same on the features x₁, x₂, x₁², x₁x₂, x₂² and so on."""
    fit = fit_logistic(sample, Powers(degree) if degree > 1 else Linear(), settings, near)
    return with_warm_start(fit, on_powers)


def fit_logistic(sample: Sample, kernel: Kernel, settings: Settings, near: Fit | None) -> Fit:
    C, weight = settings["C"], settings["weight"]
    sparse = settings.get("penalty") == "l1" and not isinf(C)
    start, line = (near.get(Weights), near.line) if near else (None, None)
    if not sample.is_binary and sparse:
        return fit_softmax_l1(sample, kernel, C, weight, start)
    if not sample.is_binary:
        return fit_softmax(sample, kernel, C, weight)
    smooth = SmoothModel.classifier(sample, kernel, LogLoss, LOG, C, weight)
    fit = smooth.fit_l1(start) if sparse else fit_l2(smooth, kernel, line)
    if fit.answer and (sparse or isinstance(kernel, Powers)):
        terms = int(fit.measures["nonzero"])
        fit = fit.having(Formula("f(x) = Σ wⱼ φⱼ(x) + b", "terms", terms))
    return fit.having(LogOdds(fit.answer)) if fit.answer else fit


def fit_l2(smooth: SmoothModel, kernel: Kernel, near: Line | None) -> Fit:
    sample, C = smooth.sample, smooth.C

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

    return smooth.fit(solve, None if isinf(C) else near)
