"""The L1 penalty: minimise ‖w‖₁ + C Σ loss, by Newton's method on the weights that are not 0.

While no weight changes its sign, ‖w‖₁ is linear, so the objective is smooth. A weight that reaches
0 stays there. It is let go again only if the loss pulls on it harder than the penalty holds it.
"""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ..features import Features, Weights
from ..objective import Objective

MAX_STEPS = 2000
MAX_WORK = 4e9  # steps × points × weights²
DAMPING = 1e-13  # of the Hessian's diagonal, so that dependent features can be solved for
TOLERANCE = 1e-5  # of the optimality conditions, as a share of the penalty's slope


def lasso(
    features: Features,
    loss_on: Callable[[Array], Objective],
    C: float,
    near: Weights | None = None,
    outputs: tuple[int, ...] = (),
) -> Weights | None:
    """`loss_on` makes the unpenalised objective for a design matrix. None if it did not converge.

    With a line for each class, `outputs` holds their number. `near` is a warm start.
    """
    assert features.monomials
    mean = features.values.mean(axis=0)
    sizes = features.values.std(axis=0)
    sizes[sizes <= 1e-14 * np.abs(mean)] = np.inf  # a constant feature keeps the weight 0
    objective = loss_on(np.c_[(features.values - mean) / sizes, np.ones(len(features.values))])
    # The columns are standardized to keep digits, so each weight is charged by its column's size.
    sizes[np.isinf(sizes)] = 1
    shape = (len(sizes) + 1, *outputs)
    charges = np.append(1 / (C * sizes), 0).repeat(np.prod(outputs, dtype=int))
    theta = None
    if near and near.w.shape == (len(sizes), *outputs):
        start = np.append((near.w.T * sizes).T, near.b + mean @ near.w)
        theta = minimise_l1(objective, charges, start)
    if theta is None and (theta := minimise_l1(objective, charges, 0 * charges)) is None:
        return None
    w = (theta.reshape(shape)[:-1].T / sizes).T
    return Weights(features.monomials, w, theta.reshape(shape)[-1] - mean @ w, sparse=True)


def minimise_l1(objective: Objective, charges: Array, theta: Array) -> Array | None:
    """Minimises the objective plus Σ charge · |θ|."""

    def total(at: Array) -> float:
        return objective.value(at) + float(charges @ np.abs(at))

    free, settled, value = charges == 0, False, total(theta)
    for _ in range(min(MAX_STEPS, int(MAX_WORK / len(objective.y) / len(theta) ** 2))):
        gradient, signs = objective.gradient(theta), np.sign(theta) * ~free
        active = free | (theta != 0)
        if settled:
            pulls = np.where(active, 0, np.abs(gradient) / charges)
            if pulls.max() <= 1 + TOLERANCE / 10:
                misses = np.abs(gradient + charges * signs) <= TOLERANCE * charges
                return theta if misses[active & ~free].all() else None
            strongest = pulls.argmax()
            signs[strongest], active[strongest] = -np.sign(gradient[strongest]), True
        slope, step = gradient + charges * signs, np.zeros(len(theta))
        hessian = objective.hessian(theta)[active][:, active]
        hessian += np.diag(DAMPING * hessian.diagonal() + 1e-300)
        step[active] = np.linalg.solve(hessian, slope[active])

        to_zero = np.where(signs * step > 0, theta / step, np.inf)  # as a share of the step
        length, promised = min(1.0, to_zero.min()), slope @ step
        settled = length == 1 and promised <= 1e-12 * value
        while True:
            moved = np.where(to_zero <= length, 0, theta - length * step)
            if (lower := total(moved)) <= value * (1 + 1e-12) - length * promised / 4 or settled:
                break
            if not (length := length / 2) > 1e-300:
                return None
        theta, value = moved, lower
    return None
