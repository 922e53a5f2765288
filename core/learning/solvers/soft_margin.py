"""Which solvers are tried on the SVM's problem. core/models/svm.py checks what they find."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import isinf
from typing import NamedTuple

import numpy as np

from ... import routines
from ...arrays import Array
from ...points import Sample
from ..decisions import Decision, Line
from ..fit import Answer, is_constant
from ..kernels import Kernel, Linear
from ..losses import HINGE
from .active_set import refine_multipliers
from .duality import is_hinge_minimum, needs_proof
from .far_points import FOR_DUALITY, refuse_far_points
from .interior_point import polished, solve_soft_margin
from .separability import separator
from .whitening import whiten

HUGE_C = 1e12  # stands in for ∞ in a dual solver; the caller's check tells whether it was enough
MAX_CHANGED = 25  # points added or taken away, for which a warm start is still worth trying


class NotSeparableError(Exception):
    """No hard margin exists."""


class Near(NamedTuple):
    """The multipliers of a similar problem, and their limits there."""

    alpha: Array
    limits: Array

    def start(self, limits: Array) -> Array | None:
        """The α to start from. Those within rounding of 0 or their limit are put exactly there."""
        if abs(len(limits) - len(self.alpha)) > MAX_CHANGED:
            return None
        start, shared = np.zeros(len(limits)), min(len(limits), len(self.alpha))
        alpha = np.where(self.alpha > 1e-7 * self.alpha.max(), self.alpha, 0)
        start[:shared] = np.where(alpha > self.limits * (1 - 1e-7), np.inf, alpha)[:shared]
        return np.asarray(np.minimum(start, limits))


@dataclass(frozen=True, eq=False)
class Solution:
    alpha: Array
    sums: Array  # w·φ(x) at each point, up to a constant that b makes up for
    norm_squared: float
    features: Callable[[], Array]  # centred and of unit size, to tell w = 0 from a small w
    # A primal solver has w to more digits than Σ α y φ(x). This takes b, and returns f and its b.
    explicit: Callable[[float], tuple[Decision, float]] | None = None

    def is_flat(self, answer: Answer, kernel: Kernel, costs: Array) -> bool:
        """Whether w = 0 is as good. At a large C a solver can stop at a visible w that is not."""
        if is_constant(answer, self.alpha, self.features):
            return True
        if not (kernel.has_monomials and answer.spread > 1e-4):
            return False
        smaller_class = min(costs @ (answer.sample.y > 0), costs @ (answer.sample.y < 0))
        return bool(costs @ HINGE.value(answer.margins) >= 2 * smaller_class * (1 - 1e-13))


def solutions(
    sample: Sample, kernel: Kernel, C: float, costs: Array, near: Near | None
) -> Iterator[Solution]:
    """Candidates from one solver after another, the quickest first."""
    start = near.start(min(C, HUGE_C) * costs) if near else None
    if isinstance(kernel, Linear) and start is not None and not isinf(C):
        yield from warm_line(sample, kernel, C, costs, start)
    if not kernel.has_monomials:
        yield from dual_solutions(sample, kernel, min(C, HUGE_C), costs, start)
    if kernel.valid:
        yield from primal_solutions(sample, kernel, C, costs)


def warm_line(
    sample: Sample, kernel: Kernel, C: float, costs: Array, start: Array
) -> Iterator[Solution]:
    """A warm start for a line. It is used only if the dual is well conditioned and has a single
    solution, so that a drag ends with the same fit as a reload."""
    x, sizes, limits = sample.centred, sample.variances, C * costs
    if not (min(sizes) > 1e-4 * max(sizes) and 1e-4 < C * max(sizes) < 1e4):
        return
    alpha, sums = refine_multipliers(Sample(x, sample.y), kernel, limits, start)
    w, free = (alpha * sample.y) @ x, (alpha > 0) & (alpha < limits)
    if not (1 <= np.count_nonzero(free) <= 3 and sums.max() - sums.min() > 0.01):
        return
    levels = sample.y - sums  # the b that would put each point on the margin
    gaps = np.abs(levels - levels[free.argmax()])
    if np.where(free, gaps < 1e-10, gaps > 1e-7).all():
        line = Line(w, -float(w @ sample.centre))
        yield Solution(
            alpha,
            sums,
            float(w @ w),
            features=lambda: x / np.sqrt(sizes),
            explicit=lambda b: (Line(w, line.b + b), line.b + b),
        )


def dual_solutions(
    sample: Sample, kernel: Kernel, C: float, costs: Array, start: Array | None
) -> Iterator[Solution]:
    def some_features() -> Array:
        """A column of the Gram matrix is a feature, and a few are enough to tell w from 0."""
        columns = kernel(sample.x, sample.x[:: 1 + len(sample) // 16])
        spreads = columns.std(axis=0)
        return np.asarray((columns - columns.mean(axis=0)) / np.where(spreads > 1e-13, spreads, 1))

    def solution(alpha: Array, sums: Array) -> Solution:
        return Solution(alpha, sums, float(alpha * sample.y @ sums), some_features)

    # An invalid kernel has many stationary points, and a warm start would pick among them.
    if kernel.valid and start is not None:
        alpha, sums = refine_multipliers(sample, kernel, C * costs, start)
        if np.ptp(sums) > 0.01:
            yield solution(alpha, sums)
    alpha = routines.current().svm_dual(sample, kernel, C, costs)
    yield solution(alpha, kernel.expansion(sample.x, alpha * sample.y, 0.0)(sample.x))
    # libsvm keeps the kernel in single precision, which shows at large C.
    yield solution(*refine_multipliers(sample, kernel, C * costs, alpha))


def primal_solutions(sample: Sample, kernel: Kernel, C: float, costs: Array) -> Iterator[Solution]:
    features = kernel.features(sample.x)
    white = whiten(features)
    rows = sample.y[:, None] * white.design
    if isinf(C) and kernel.interpolates:
        C = HUGE_C
    elif isinf(C):
        feasible = separator(rows, features)
        if feasible is None:
            raise NotSeparableError
        # Σ α = ‖w‖² at the hard margin, so no α can reach this C: the two problems are the same.
        C = 2 * float(white.penalty @ feasible**2)
    penalty = white.penalty / C
    in_doubt = kernel.has_monomials and needs_proof(rows, penalty)
    if in_doubt:
        refuse_far_points(features, FOR_DUALITY)
    theta, alpha = solve_soft_margin(rows, penalty, costs)
    if not np.abs(penalty * theta - alpha @ rows).max() <= 1e-7 * alpha.sum():
        return
    if in_doubt and not is_hinge_minimum(rows, penalty, theta, alpha, costs):
        return
    if isinstance(kernel, Linear):
        theta = polished(rows, penalty, theta, costs)
    yield Solution(
        alpha=C * alpha,
        sums=white.design @ theta,
        norm_squared=float(white.penalty @ theta**2),
        features=lambda: white.design[:, :-1],
        explicit=lambda b: white.solution(np.append(theta[:-1], theta[-1] + b)),
    )
