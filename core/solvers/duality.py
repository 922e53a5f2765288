"""Proof that an objective is at its minimum: a point of the dual problem with the same value.

A small gradient is no proof. Powers of a large column are almost free of penalty, so a slope of
10⁻⁸ can run on for 10⁸ units. The dual needs penalty · θ = α · rows exactly, with each α in [0, 1].
"""

from collections.abc import Callable

import numpy as np
from scipy.special import entr, xlog1py

from ..arrays import Array
from ..losses import HINGE, LOG
from ..objective import Objective, solve_by_qr

MAX_GAP = 1e-6  # as a share of the objective
MAX_ROUNDS = 12


def needs_proof(rows: Array, penalty: Array) -> bool:
    """A gradient g leaves a gap of at most g² / penalty, so a firm penalty is proof enough."""
    return bool(penalty[:-1].min(initial=np.inf) < 1e-6 * len(rows))


def hinge_objective(rows: Array, penalty: Array, theta: Array) -> float:
    return float(penalty @ theta**2 / 2 + HINGE.value(rows @ theta).sum())


def is_hinge_minimum(rows: Array, penalty: Array, theta: Array, alpha: Array) -> bool:
    # A slightly longer θ lifts the points on the margin clear of rounding error.
    primal = min(hinge_objective(rows, penalty, scale * theta) for scale in (1, 1 + 1e-7))
    return closes_gap(rows, penalty, theta, alpha, primal, lambda alpha: alpha)


def is_log_minimum(objective: Objective, theta: Array) -> bool:
    alpha, primal = -LOG.slope(objective.margins(theta)), objective.value(theta)

    def entropy(alpha: Array) -> Array:
        values: Array = entr(alpha) - xlog1py(1 - alpha, -alpha)
        return values

    return closes_gap(objective.rows, objective.penalty, theta, alpha, primal, entropy)


def closes_gap(
    rows: Array,
    penalty: Array,
    theta: Array,
    alpha: Array,
    primal: float,
    gain: Callable[[Array], Array],
) -> bool:
    """Whether the dual, Σ gain(α) - ½ Σ penalty · θ², comes up to the primal.

    First α and θ move to where they balance, each α in proportion to its room. One that would leave
    [0, 1] is held at the bound, and the others move again.
    """
    for _ in range(MAX_ROUNDS):
        alpha = alpha.clip(0, 1)
        room = alpha * np.maximum(1 - alpha, 1e-16)  # 1 - α may have been rounded to 0
        step = solve_by_qr(rows, room, penalty, penalty * theta - alpha @ rows)
        moved = alpha + room * (rows @ step)
        outside = (moved < 0) | (moved > 1 + 1e-12)
        if not outside.any():
            dual = gain(np.minimum(moved, 1)).sum() - penalty @ (theta - step) ** 2 / 2
            return bool(abs(primal - dual) <= MAX_GAP * primal)
        alpha = np.where(outside, moved, alpha)
    return False
