"""Newton's method, with the step halved until the objective falls."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..objective import Objective

MAX_STEPS = 80


def newton_steps(objective: Objective, theta: Array) -> Iterator[Array]:
    value = objective.value(theta)
    for _ in range(MAX_STEPS):
        gradient, hessian = objective.gradient(theta), objective.hessian(theta)
        hessian.flat[:: len(theta) + 1] *= 1 + 1e-14  # so that collinear points can be solved for
        step = np.linalg.solve(hessian + 1e-300 * np.eye(len(theta)), gradient)
        promised = gradient @ step
        if promised <= 1e-12 * value:  # too close for the value to tell; a full step is safe here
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
