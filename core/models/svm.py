"""The support vector machine, as in lessons 7 and 8.

Primal:  minimise ½‖w‖² + C Σ ξ   subject to   y f(x) ≥ 1 − ξ,  ξ ≥ 0
Dual:    maximise Σ α − ½ ΣΣ αᵢαⱼ yᵢyⱼ κ(xᵢ, xⱼ)   subject to   0 ≤ α ≤ C,  Σ α y = 0

A class weight multiplies C for the positive points. C = ∞ allows no slack ξ: that is the
hard margin. A solver only proposes multipliers α. The conditions below decide whether they are
the answer.
"""

from dataclasses import replace
from functools import partial
from math import isinf, sqrt

import numpy as np

from ..arrays import Array
from ..learning.capabilities import (
    ON_MARGIN,
    ConstantScore,
    Intercept,
    Margin,
    ObjectiveTerms,
    PointWeights,
    SupportVectors,
)
from ..learning.fit import Answer, Fit, Status
from ..learning.kernels import ALL, VALID, Kernel, Sigmoid, kernel_params
from ..learning.losses import HINGE
from ..learning.solvers.separability import contested
from ..learning.solvers.soft_margin import Near, NotSeparableError, Solution, solutions
from ..learning.warm_start import WarmStart
from ..params import Value
from ..points import Sample
from .registry import PENALTY, WEIGHT, model

TOLERANCE = ON_MARGIN / 4
PARAMS = [
    *kernel_params(ALL),
    replace(PENALTY, when=("kernel", VALID)),
    replace(PENALTY, when=("kernel", (Sigmoid.name,)), infinite=False),
    WEIGHT,
]


def middle_b(y: Array, sums: Array, costs: Array) -> float:
    """A point on the margin has w·x + b = y, so b = y − w·x.

    With p positive points, the best b lie from the p-th to the (p+1)-th smallest y − w·x, a point
    counting as often as it costs. The two are equal if a point with 0 < α < C is on the margin.
    """
    levels, p = y - sums, float(costs @ (y > 0))
    order = levels.argsort()
    ranks = costs[order].cumsum().searchsorted([p * (1 - 1e-12), p * (1 + 1e-12)])
    low, high = levels[order[ranks]].tolist()
    return float(low + high) / 2


def decision_function(
    sample: Sample, kernel: Kernel, found: Solution, costs: Array
) -> tuple[Answer, float]:
    """w = Σ α y φ(x), so f(x) = Σ α y κ(xᵢ, x) + b. Returns f and b."""
    b = middle_b(sample.y, found.sums, costs)
    if found.explicit:
        f, b = found.explicit(b)
        return Answer.of(sample, f), b
    f = kernel.expansion(sample.x, found.alpha * sample.y, b)
    return Answer.of(sample, f, found.sums + b), b


def meets_kkt(alpha: Array, y: Array, margins: Array, C: Array | float) -> bool:
    """The Karush-Kuhn-Tucker conditions, which hold at the optimum and nowhere else."""
    violations = [
        np.minimum(margins - 1, alpha / alpha.max()).max(),  # y f > 1  ⇒  α = 0
        np.minimum(1 - margins, 1 - alpha / C).max(),  # y f < 1  ⇒  α = C
        abs(alpha @ y) / alpha.sum(),  # Σ α y = 0
    ]
    return all(violation < TOLERANCE for violation in violations)


def primal(
    norm_squared: float, alpha: Array, margins: Array, C: Array, costs: Array
) -> ObjectiveTerms:
    """½‖w‖² + C Σ ξ, where the least slack ξ = max(0, 1 − y f) is the hinge loss."""
    # Only a point with α = C has slack. Among the others a large C would magnify rounding errors.
    slack = alpha > C / 2
    return ObjectiveTerms(norm_squared / 2, float(C[slack] @ HINGE.value(margins[slack])), costs)


def margin_of(answer: Answer, norm_squared: float, kernel: Kernel) -> Margin:
    """The street between f = −1 and f = +1 is 2/‖w‖ wide. Its points are the support vectors."""
    on, inside = np.abs(answer.margins - 1) <= ON_MARGIN, answer.margins < 1 - ON_MARGIN
    has_width = norm_squared > 0 and kernel.is_valid_on(answer.sample.x)
    return Margin(on | inside, inside, 2 / sqrt(norm_squared) if has_width else None)


@model("svm", PARAMS, order=2, many="pairs")
def svm(
    sample: Sample, C: float, weight: float, near: Near | None = None, **settings: Value
) -> Fit:
    kernel = Kernel.of(settings)
    costs = sample.costs(1 if isinf(C) else weight)  # a hard margin has no loss to weigh

    def failed(status: Status, cause: str = "") -> Fit:
        return Fit(status, cause=cause).having(HINGE, kernel)

    if isinf(C) and contested(sample).any():
        return failed(Status.NOT_SEPARABLE, cause="same_place")
    try:
        for found in solutions(sample, kernel, C, costs, near):
            answer, b = decision_function(sample, kernel, found, costs)
            if meets_kkt(found.alpha, sample.y, answer.margins, C * costs):
                break
        else:
            return failed(Status.NOT_CONVERGED)
    except NotSeparableError:
        return failed(Status.NOT_SEPARABLE)
    if found.is_flat(answer, kernel, costs):
        # With w = 0, the best b is the sign of the class that costs more, and so every y f ≤ 1.
        flat = ConstantScore(float(np.sign((costs @ sample.y / costs.sum()).round(12))))
        return failed(Status.NO_BOUNDARY).having(flat, SupportVectors(np.ones(len(sample), bool)))

    margin = margin_of(answer, found.norm_squared, kernel)
    return Fit.of(
        answer,
        HINGE,
        kernel,
        margin,
        Intercept(b),
        primal(found.norm_squared, found.alpha, answer.margins, C * costs, costs),
        PointWeights(np.where(margin.support, found.alpha, 0)),
        WarmStart(partial(svm, near=Near(found.alpha, C * costs))),
    )
