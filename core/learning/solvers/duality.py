"""Proof that an objective is at its minimum: a point of the dual problem with the same value.

A small gradient is no proof. Powers of a large column carry almost no penalty, so a slope of
10⁻⁸ can continue for 10⁸ units. The dual needs penalty · θ = α · rows exactly, with each α in
[0, 1]. A class weight multiplies a point's row and its term in the dual.
"""

from collections.abc import Callable

import numpy as np

from ...arrays import Array
from ..losses import HINGE
from ..objective import Objective
from .linear import solve_by_qr
from .newton import refined

MAX_GAP = 1e-6  # as a share of the objective
MAX_ROUNDS = 12
MAX_REFINEMENTS = 5


def needs_proof(rows: Array, penalty: Array) -> bool:
    """A gradient g leaves a gap of at most g² / penalty, so a firm penalty is proof enough."""
    return bool(penalty[:-1].min(initial=np.inf) < 1e-6 * len(rows))


def hinge_objective(rows: Array, penalty: Array, theta: Array, costs: Array) -> float:
    return float(penalty @ theta**2 / 2 + costs @ HINGE.value(rows @ theta))


def is_hinge_minimum(rows: Array, penalty: Array, theta: Array, alpha: Array, costs: Array) -> bool:
    # A slightly longer θ lifts the points on the margin clear of rounding error.
    primal = min(hinge_objective(rows, penalty, scale * theta, costs) for scale in (1, 1 + 1e-7))
    return closes_gap(
        costs[:, None] * rows, penalty, theta, alpha / costs, primal, lambda a: costs * a
    )


def is_log_minimum(objective: Objective, theta: Array) -> bool:
    def entropy(alpha: Array) -> Array:
        nats = alpha * np.log(alpha.clip(1e-300)) + (1 - alpha) * np.log1p(
            -alpha.clip(0, 1 - 1e-16)
        )
        values: Array = -objective.costs * nats
        return values

    rows = (objective.costs * objective.y)[:, None] * objective.X
    alpha = -objective.y * objective.errors(theta) / objective.costs
    return closes_gap(rows, objective.penalty, theta, alpha, objective.value(theta), entropy)


def proven_log_minimum(objective: Objective, theta: Array) -> Array | None:
    """θ, refined until its duality gap is closed. None if it stays open."""
    for _ in range(MAX_REFINEMENTS):
        theta = refined(objective, theta)
        if is_log_minimum(objective, theta):
            return theta
    return None


def closes_gap(
    rows: Array,
    penalty: Array,
    theta: Array,
    alpha: Array,
    primal: float,
    gain: Callable[[Array], Array],
) -> bool:
    """Whether the dual, Σ gain(α) - ½ Σ penalty · θ², comes up to the primal.

    α and θ are first corrected to meet the dual's constraint, each α in proportion to α (1 − α).
    An α that would leave [0, 1] is held at the bound, and the others are corrected again.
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
