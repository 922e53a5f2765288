"""The SVM's dual, from multipliers α that are nearly right.

Given which points are on the margin, their α follow from y f(x) = 1 and Σ α y = 0. So solve for
them, let one point leave or join the margin, and repeat.
"""

import numpy as np

from ...arrays import Array
from ...points import Sample
from ..kernels import Kernel

MAX_STEPS = 40
MAX_ON_MARGIN = 400


def entering(alpha: Array, y: Array, sums: Array) -> int:
    """The point that violates the KKT conditions most, among those that can balance Σ α y."""
    side = -1 if alpha @ y > 0 else 1
    free_to_move = (alpha > 0) != (y == side)
    return int(np.where(free_to_move, side * (y - sums), -np.inf).argmax())


def onto_margin(gram: Array, misses: Array, imbalance: Array) -> tuple[Array, float]:
    """The change in each α y, and the b, that put the points on the margin with Σ α y = 0."""
    system, side = np.ones((len(gram) + 1, len(gram) + 1)), np.empty(len(gram) + 1)
    system[:-1, :-1], system[-1, -1] = gram, 0
    # With four points on a line's margin the system is singular. A slightly raised diagonal
    # then gives a long step downhill, at whose end one of them leaves the margin.
    system.flat[:: len(system) + 1] *= 1 + 1e-13
    side[:-1], side[-1] = misses, -imbalance
    solution = np.linalg.solve(system, side)
    return solution[:-1], solution[-1]


def refine_multipliers(
    sample: Sample, kernel: Kernel, limits: Array, start: Array, steps: int = MAX_STEPS
) -> tuple[Array, Array]:
    """α, and Σ α y κ at each point. The caller checks that they are optimal."""
    x, y, alpha = sample.x, sample.y, start.copy()
    sums = kernel.expansion(x, alpha * y, 0.0)(x)
    on = ((alpha > 0) & (alpha < limits)).nonzero()[0]
    if len(on) > MAX_ON_MARGIN:
        return alpha, sums
    rows = kernel(x[on], x)
    for _ in range(steps):
        if not len(on):  # only with a point on the margin can Σ α y be brought to 0
            on = np.array([entering(alpha, y, sums)])
            rows = kernel(x[on], x)
        signs, own = y[on], alpha[on]
        try:
            change, b = onto_margin(rows.take(on, axis=1), signs - sums[on], alpha @ y)
        except np.linalg.LinAlgError:
            break
        step = signs * change
        step[np.abs(step) <= 1e-12 * alpha.max()] = 0  # rounding errors
        bounds = limits[on] * (step > 0)
        room = np.divide(bounds - own, step, out=np.full(len(on), np.inf), where=step != 0)
        first = room.argmin()
        step *= min(1.0, room[first])
        alpha[on] = own + step
        sums += (step * signs) @ rows
        if room[first] < 1:  # this α has reached 0 or its limit, so its point leaves the margin
            alpha[on[first]], staying = bounds[first], on != on[first]
            on, rows = on[staying], rows[staying]
            continue
        excess = y * (sums + b) - 1
        violations = np.where(alpha > 0, excess, -excess)
        violations[on] = 0
        worst = violations.argmax(axis=0, keepdims=True)
        if violations[worst[0]] < 1e-8:
            break
        on, rows = np.concatenate([on, worst]), np.concatenate([rows, kernel(x[worst], x)])
    return alpha, sums
