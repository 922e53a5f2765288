"""Newton's method, with the step halved until the objective falls."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ..objective import Objective
from .linear import solve_by_qr

MAX_STEPS = 80


def newton_steps(objective: Objective, theta: Array, careful: bool = False) -> Iterator[Array]:
    """`careful` solves each step by QR, which is slower but keeps twice the digits."""
    value = objective.value(theta)
    for _ in range(MAX_STEPS):
        gradient = objective.gradient(theta)
        if careful:
            step = solve_by_qr(
                objective.X, objective.curvatures(theta), objective.penalty, gradient
            )
        else:
            step = objective.newton_step(theta, gradient)
        promised = gradient @ step
        # Rounding now hides any fall in the value. This near the minimum, a full step is safe.
        if promised <= (1e-15 if careful else 1e-12) * value:
            yield theta - step
            return
        length = 1.0
        while (
            not (lower := objective.value(theta - length * step)) <= value - length * promised / 4
        ):
            length /= 2
            if length < 1e-20:
                return
        theta, value = theta - length * step, lower
        yield theta


def minimise(objective: Objective, start: Array | None = None) -> Array:
    start = np.zeros(len(objective.penalty)) if start is None else start
    return [start, *newton_steps(objective, start)][-1]


def refined(objective: Objective, theta: Array) -> Array:
    """More steps, for a minimum at the end of a long and nearly flat valley."""
    return [theta, *newton_steps(objective, theta, careful=True)][-1]
