"""Support vector regression: minimise ½‖w‖² + C Σ max(0, |height − prediction| − ε).

A point inside the tube costs nothing and does not pull. One outside it pulls with C, however far
out it lies. So w = Σ β φ(x), where |β| ≤ C and Σ β = 0.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..learning.capabilities import (
    ON_MARGIN,
    Formula,
    Intercept,
    ObjectiveTerms,
    PointWeights,
    SupportVectors,
)
from ..learning.decisions import Decision, Graph, Line
from ..learning.features import Features, Monomials, cholesky_features
from ..learning.fit import Answer, Fit, Status
from ..learning.kernels import VALID, Kernel, Linear, Polynomial, kernel_params
from ..learning.losses import Loss
from ..learning.solvers.interior_point import solve_soft_margin
from ..learning.solvers.whitening import whiten
from ..params import Number, Value
from ..points import Sample
from ..tasks import REGRESSION
from .registry import PENALTY, model

EPSILON = Number("epsilon", 0.5, 0, 3, step=0.05, typed=(0, 1e15), tuning=2, in_model_units=True)
PARAMS = [*kernel_params(VALID), replace(PENALTY, infinite=False), EPSILON]


@dataclass(frozen=True, eq=False)
class Tube(SupportVectors):
    epsilon: float  # how far from the curve a point costs nothing


def features_of(kernel: Kernel, x: Array) -> Features:
    """Of the one column x. Their decision is the residual."""

    def graph(curve: Callable[[Array], Array]) -> Decision:
        return Graph(lambda at: curve(at[:, None]))

    def in_plane(column: Array) -> Array:
        return np.column_stack([column, np.zeros(len(column))])

    def expansion(centres: Array, coefficients: Array, b: float) -> Decision:
        f = kernel.expansion(centres, coefficients, b)
        return graph(lambda at: f(in_plane(at)))

    if isinstance(kernel, Linear):
        return Features(x, Line.residual, Monomials.linear(x))
    if not isinstance(kernel, Polynomial):
        return cholesky_features(kernel, expansion, in_plane(x))
    d, powers = kernel.degree, range(1, kernel.degree + 1)
    shares = [float(math.comb(d, p) * kernel.gamma**p * kernel.coef0 ** (d - p)) for p in powers]
    terms = Monomials(x, np.array(powers)[:, None], np.sqrt(shares), graph)
    return Features.of(terms)


def meets_kkt(beta: Array, residuals: Array, epsilon: float) -> bool:
    """With β in units of C, and the rest in units of the heights' spread."""
    excess = np.abs(residuals) - epsilon
    violations = [
        np.minimum(-excess, np.abs(beta)).max(),  # inside the tube  ⇒  β = 0
        np.minimum(excess, 1 - beta * np.sign(residuals)).max(),  # outside it  ⇒  β = ±C
        abs(beta.sum()) / len(beta),
    ]
    return bool(np.max(violations) < ON_MARGIN / 4)


@model("svr", PARAMS, order=3, task=REGRESSION)
def svr(sample: Sample, C: float, epsilon: float, **settings: Value) -> Fit:
    kernel, heights, count = Kernel.of(settings), sample.x[:, 1], len(sample)
    white, spread = whiten(features_of(kernel, sample.x[:, :1])), heights.std() or 1.0
    y, width = (heights - heights.mean()) / spread, epsilon / spread
    theta, beta = np.zeros(len(white.penalty)), np.zeros(count)
    if np.ptp(y) > 2 * width:  # or else a level line keeps every point in the tube
        # Each point has two margins to keep: from the tube's floor, and from its ceiling.
        rows, penalty = np.vstack([white.design, -white.design]), white.penalty * spread / C
        theta, alpha = solve_soft_margin(rows, penalty, targets=np.r_[y, -y] - width)
        beta = alpha[:count] - alpha[count:]
        if not np.abs(penalty * theta - alpha @ rows).max() <= 1e-7 * alpha.sum():
            return Fit(Status.NOT_CONVERGED)
    left = y - white.design @ theta
    # Of the b that are equally good, the middle one.
    theta[-1] += np.median(np.r_[left - width, left + width])
    theta = spread * theta + heights.mean() * np.eye(len(theta))[-1]
    decision, b = white.solution(theta)
    answer = Answer.of(sample, decision, decision(sample.x))
    if not meets_kkt(beta, answer.scores / spread, width):
        return Fit(Status.NOT_CONVERGED)

    loss = Loss("tube", lambda residuals: np.maximum(0, np.abs(residuals) - epsilon))
    supports = np.abs(answer.scores) >= epsilon - ON_MARGIN * spread
    used = theta != 0  # a minute column has an infinite penalty, and no weight
    norm_squared = white.penalty[used] @ theta[used] ** 2
    return Fit.of(
        answer,
        loss,
        Intercept(b),
        ObjectiveTerms.of(norm_squared, loss.value(answer.scores), C),
        PointWeights(np.where(supports, C * beta, 0)),
        Tube(supports, epsilon),
        Formula("ŷ = Σ βᵢ κ(xᵢ, x) + b", "terms", int(supports.sum())),
    )
