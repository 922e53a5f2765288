"""Newton's method on the coefficients of f = K a + b, for a kernel with too many features to list.

It minimises ½ aᵀK a / C + Σ loss(y f). The optimum has a = -C y loss′(y f) and Σ a = 0.
"""

from threading import Lock

import numpy as np

from ... import routines
from ...arrays import Array
from ...points import Sample
from ..features import OverBudgetError
from ..kernels import Kernel
from ..losses import SmoothLoss

MAX_WORK = 8e10  # steps × points³

_one_at_a_time = Lock()  # each run holds two matrices of points × points


def solve_coefficients(
    sample: Sample, kernel: Kernel, loss: SmoothLoss, C: float, costs: Array | float = 1.0
) -> tuple[Array, float]:
    """a and b, once they meet the conditions above."""
    y, a, b = sample.y, np.zeros(len(sample)), 0.0
    with _one_at_a_time:
        gram = kernel(sample.x, sample.x)
        gram[gram < 1e-30] = 0  # products of these would be subnormal, and slow

        def value(a: Array, b: float) -> float:
            sums = gram @ a
            return float(a @ sums / (2 * C) + (costs * loss.value(y * (sums + b))).sum())

        for _ in range(int(MAX_WORK / len(y) ** 3)):
            margins = y * (gram @ a + b)
            slopes = costs * y * loss.slope(margins)
            misses = a / C + slopes
            if np.abs(misses).max() <= 1e-7 * np.abs(slopes).max():
                return a, b
            d_a, d_b = newton_step(gram, costs * loss.curvature(margins), misses, C)
            length, before = 1.0, value(a, b)
            while length > 1e-6 and not value(a + length * d_a, b + length * d_b) <= before * (
                1 + 1e-12
            ):
                length /= 2
            a, b = a + length * d_a, b + length * d_b
    raise OverBudgetError


def newton_step(gram: Array, curvature: Array, misses: Array, C: float) -> tuple[Array, float]:
    """Solves (I/C + W K) da + W db = -misses with Σ da = 0, through the symmetric I/C + √W K √W."""
    root = np.sqrt(curvature)[:, None]
    symmetric = gram * root
    symmetric *= root.T
    symmetric.flat[:: len(gram) + 1] += 1 / C
    sides = np.column_stack([-misses, -curvature])
    solved = routines.current().solve_positive(symmetric, root * (gram @ sides))
    free, per_b = (C * (sides - root * solved)).T
    d_b = -free.sum() / per_b.sum()
    return free + d_b * per_b, float(d_b)
