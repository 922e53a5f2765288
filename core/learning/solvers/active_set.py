"""The SVM's dual, from multipliers α that are nearly right.

Given which points are on the margin, their α follow from y f(x) = 1 and Σ α y = 0. So solve for
them, let one point leave or join the margin, and repeat.
"""

import numpy as np

from ...arrays import Array
from ...points import Sample
from ..kernels import Kernel

MAX_STEPS = 30
MAX_ON_MARGIN = 400


def entering(alpha: Array, y: Array, sums: Array) -> int:
    """Of the points whose α can move so as to balance Σ α y, the one that is most in need."""
    side = -1 if alpha @ y > 0 else 1
    free_to_move = (alpha > 0) != (y == side)
    return int(np.where(free_to_move, side * (y - sums), -np.inf).argmax())


def refine_multipliers(
    sample: Sample, kernel: Kernel, limits: Array, start: Array, steps: int = MAX_STEPS
) -> tuple[Array, Array]:
    """α, and Σ α y κ at each point. The caller checks that they are optimal."""
    x, y, alpha = sample.x, sample.y, start.copy()
    sums = kernel.expansion(x, alpha * y, 0.0)(x)
    on = np.flatnonzero((alpha > 0) & (alpha < limits))
    if len(on) > MAX_ON_MARGIN:
        return alpha, sums
    rows = kernel(x[on], x)
    for _ in range(steps):
        if not len(on):  # only with a point on the margin can Σ α y be brought to 0
            on = np.array([entering(alpha, y, sums)])
            rows = kernel(x[on], x)
        system = np.ones((len(on) + 1, len(on) + 1))
        system[:-1, :-1], system[-1, -1] = rows[:, on], 0
        try:
            solution = np.linalg.solve(system, np.append(y[on] - sums[on], -alpha @ y))
        except np.linalg.LinAlgError:  # two points on the margin share a place
            break
        step, b = y[on] * solution[:-1], solution[-1]
        room = np.where(step > 0, limits[on] - alpha[on], alpha[on])
        moves = np.abs(step) > 1e-12 * alpha.max()  # the others are rounding errors
        room, step = np.where(moves, room / np.where(moves, np.abs(step), 1), np.inf), step * moves
        first = int(room.argmin())
        step *= min(1.0, room[first])
        alpha[on] += step
        sums += (step * y[on]) @ rows
        if room[first] < 1:  # this α has reached 0 or its limit, so its point leaves the margin
            alpha[on[first]] = limits[on[first]] if solution[first] * y[on[first]] > 0 else 0.0
            on, rows = np.delete(on, first), np.delete(rows, first, axis=0)
            continue
        violations = (y * (sums + b) - 1) * np.where(alpha > 0, 1, -1)
        violations[on] = 0
        worst = int(violations.argmax())
        if violations[worst] < 1e-8:
            break
        on, rows = np.append(on, worst), np.vstack([rows, kernel(x[[worst]], x)])
    return alpha, sums
