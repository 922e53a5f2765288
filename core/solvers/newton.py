"""Newton's method, with the step halved until the objective falls."""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Array
from ..objective import Objective, solve_by_qr

MAX_STEPS = 80

Direction = Callable[[Objective, Array, Array], Array]


def by_hessian(objective: Objective, theta: Array, gradient: Array) -> Array:
    hessian = objective.hessian(theta)
    hessian.flat[:: len(theta) + 1] *= 1 + 1e-14  # so that collinear points can be solved for
    step: Array = np.linalg.solve(hessian + 1e-300 * np.eye(len(theta)), gradient)
    return step


def by_qr(objective: Objective, theta: Array, gradient: Array) -> Array:
    """The same step. It is slower, but sees curvature far too slight for the Hessian to hold."""
    curvature = objective.loss.curvature(objective.margins(theta))
    return solve_by_qr(objective.rows, curvature, objective.penalty, gradient)


def newton_steps(
    objective: Objective, theta: Array, direction: Direction = by_hessian, precision: float = 1e-12
) -> Iterator[Array]:
    value = objective.value(theta)
    for _ in range(MAX_STEPS):
        gradient = objective.gradient(theta)
        step = direction(objective, theta, gradient)
        promised = gradient @ step
        if (
            promised <= precision * value
        ):  # too close for the value to tell; a full step is safe here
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
    return [theta, *newton_steps(objective, theta, by_qr, precision=1e-15)][-1]
