"""The support vector machine: minimise ½‖w‖² + C Σ max(0, 1 - y f(x)).

At the optimum w = Σ α y x, where α = 0 outside the margin, α = C inside it, and anything between
on it. So the points outside the margin do not pull at all. C = ∞ is the hard margin.
"""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import isinf, sqrt

import numpy as np

from ..arrays import Array
from ..features import features_of
from ..fit import ON_MARGIN, Answer, Fit, Margin, Risk, Status, is_constant
from ..kernels import ALL, VALID, Kernel, kernel_params
from ..losses import HINGE
from ..params import Value
from ..points import Sample
from ..solvers.active_set import mend
from ..solvers.duality import is_hinge_minimum, needs_proof
from ..solvers.interior_point import polished, solve_soft_margin
from ..solvers.libsvm import solve_dual
from ..solvers.separability import contested, separator
from ..solvers.whitening import whiten
from .registry import PENALTY, model

HUGE_C = 1e12  # past this, rounding hides the margin; the check tells whether it was enough
TOLERANCE = ON_MARGIN / 4
PARAMS = [
    *kernel_params(ALL),
    replace(PENALTY, when=("kernel", VALID)),
    replace(PENALTY, when=("kernel", ("sigmoid",)), infinite=False),
]

# A solver that stops at its cap is caught by the check below.
warnings.filterwarnings("ignore", message="Solver terminated early")


@dataclass(frozen=True, eq=False)
class Candidate:
    answer: Answer
    b: float
    alpha: Array
    norm_squared: float
    features: Callable[[], Array]  # centred and of unit size, to tell w = 0 from a small w


@model("svm", PARAMS, order=2)
def svm(sample: Sample, C: float, **settings: Value) -> Fit:
    kernel = Kernel.of(settings)
    failed = Fit(Status.NOT_CONVERGED, loss=HINGE, kernel=kernel)
    if isinf(C) and contested(sample).any():
        return replace(failed, status=Status.NOT_SEPARABLE, cause="same_place")
    for found in candidates(sample, kernel, C):
        if found is None:
            return replace(failed, status=Status.NOT_SEPARABLE)
        if is_optimal(found, C):
            if is_constant(found.answer, found.alpha, found.features) or (
                kernel.name in ("linear", "poly") and loses_to_constant(found.answer)
            ):
                return replace(failed, status=Status.NO_BOUNDARY)
            return described(found, kernel, C)
    return failed


def is_optimal(found: Candidate, C: float) -> bool:
    """The Karush-Kuhn-Tucker conditions. Each solver vouches for w = Σ α y φ(x)."""
    alpha, margins = found.alpha, found.answer.margins
    pulls_from_outside = np.minimum(margins - 1, alpha / alpha.max())
    holds_back_inside = np.minimum(1 - margins, 1 - alpha / C)
    imbalance = abs(alpha @ found.answer.sample.y) / alpha.sum()
    return bool(np.max([pulls_from_outside.max(), holds_back_inside.max(), imbalance]) < TOLERANCE)


def loses_to_constant(answer: Answer) -> bool:
    """At a large C the solver can stop at a visible w that has no less loss than w = 0."""
    smaller_class = min((answer.sample.y > 0).sum(), (answer.sample.y < 0).sum())
    loss = HINGE.value(answer.margins).sum()
    return bool(np.ptp(answer.scores) > 1e-4 and loss >= 2 * smaller_class * (1 - 1e-13))


def described(found: Candidate, kernel: Kernel, C: float) -> Fit:
    answer, margins = found.answer, found.answer.margins
    on, inside = np.abs(margins - 1) <= ON_MARGIN, margins < 1 - ON_MARGIN
    has_width = found.norm_squared > 0 and kernel.is_valid_on(answer.sample.x)
    width = 2 / sqrt(found.norm_squared) if has_width else None
    # A point with α < C has no slack, and a large C would magnify its rounding error.
    at_bound = found.alpha > C / 2
    slack_cost = C * float(HINGE.value(margins[at_bound]).sum()) if at_bound.any() else 0.0
    return Fit(
        answer=answer,
        intercept=found.b,
        loss=HINGE,
        risk=Risk(found.norm_squared / 2, slack_cost),
        weights=np.where(on | inside, found.alpha, 0),
        margin=Margin(width, on, inside, fixes_b=bool(on.any())),
        kernel=kernel,
        # The RBF problem is convex and slow to solve afresh.
        follow=partial(warm_start, found.alpha, kernel, C) if kernel.name == "rbf" else None,
    )


def middle_b(sample: Sample, sums: Array) -> float:
    """Given w·φ(x), the optimal b lie between the p-th and (p+1)-th smallest y - w·φ(x)."""
    p = int((sample.y > 0).sum())
    return float(np.partition(sample.y - sums, [p - 1, p])[p - 1 : p + 1].mean())


def candidates(sample: Sample, kernel: Kernel, C: float) -> Iterator[Candidate | None]:
    """Solutions to try, the quickest first. None means that no hard margin exists."""
    if kernel.name in ("rbf", "sigmoid"):
        yield from by_libsvm(sample, kernel, min(C, HUGE_C))
    if kernel.name in VALID:
        yield from by_interior_point(sample, kernel, C)


def some_features(sample: Sample, kernel: Kernel) -> Array:
    """A column of the Gram matrix is a feature, and a few are enough to tell w from 0."""
    columns = kernel(sample.x, sample.x[:: 1 + len(sample) // 16])
    spreads = columns.std(axis=0)
    return np.asarray((columns - columns.mean(axis=0)) / np.where(spreads > 1e-13, spreads, 1))


def from_multipliers(sample: Sample, kernel: Kernel, alpha: Array, sums: Array) -> Candidate:
    signed, b = alpha * sample.y, middle_b(sample, sums)
    answer = Answer(sample, kernel.expansion(sample.x, signed, b), sums + b)
    return Candidate(answer, b, alpha, float(signed @ sums), partial(some_features, sample, kernel))


def by_libsvm(sample: Sample, kernel: Kernel, C: float) -> Iterator[Candidate]:
    alpha = solve_dual(sample, kernel, C)
    yield from_multipliers(
        sample, kernel, alpha, kernel.expansion(sample.x, alpha * sample.y, 0.0)(sample.x)
    )
    # libsvm keeps the kernel in single precision, which shows at large C.
    yield from_multipliers(sample, kernel, *mend(sample, kernel, C, alpha))


def warm_start(earlier: Array, kernel: Kernel, C: float, sample: Sample) -> Fit | None:
    """For points that have moved a little, or gained a few. None calls for a fresh fit."""
    if not 0 <= len(sample) - len(earlier) <= 5:
        return None
    start = np.append(earlier, np.zeros(len(sample) - len(earlier)))
    found = from_multipliers(sample, kernel, *mend(sample, kernel, min(C, HUGE_C), start))
    usable = is_optimal(found, C) and np.ptp(found.answer.scores) > 0.01
    return described(found, kernel, C) if usable else None


def by_interior_point(sample: Sample, kernel: Kernel, C: float) -> Iterator[Candidate | None]:
    features = features_of(kernel, sample.x)
    white = whiten(features)
    rows = sample.y[:, None] * white.design
    if isinf(C) and kernel.name == "rbf":
        C = HUGE_C
    elif isinf(C):
        feasible = separator(rows)
        if feasible is None:
            yield None
            return
        # Σ α = ‖w‖² at the hard margin, so no α can reach this C: the two problems are the same.
        C = 2 * float(white.penalty @ feasible**2)
    penalty = white.penalty / C
    theta, alpha = solve_soft_margin(rows, penalty)
    if not np.abs(penalty * theta - alpha @ rows).max() <= 1e-7 * alpha.sum():
        return
    in_doubt = kernel.name != "rbf" and needs_proof(rows, penalty)
    if in_doubt and not is_hinge_minimum(rows, penalty, theta, alpha):
        return
    if kernel.name == "linear":
        theta = polished(rows, penalty, theta)
    theta[-1] += middle_b(sample, white.design @ theta)
    decision, b = white.solution(theta)
    norm_squared = float(white.penalty @ theta**2)
    yield Candidate(
        Answer.of(sample, decision), b, C * alpha, norm_squared, lambda: white.design[:, :-1]
    )
