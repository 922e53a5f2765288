"""The soft-margin problem on explicit features, by Mehrotra's primal interior-point method.

    minimise ½ Σ penalty · θ² + Σ cost · ξ   subject to   rows · θ + ξ - target = s,  s ≥ 0,  ξ ≥ 0

The multipliers are α for s and cost - α for ξ. Unlike the usual dual solver, it takes about the
same few steps whatever C and the scale of the data are.
"""

import numpy as np

from ...arrays import Array
from ..capabilities import ON_MARGIN
from .duality import hinge_objective
from .linear import null_space

MAX_STEPS = 100
MAX_WORK = 1.5e10  # steps × points × features²


def solve_soft_margin(
    rows: Array, penalty: Array, costs: Array | float = 1.0, targets: Array | float = 1.0
) -> tuple[Array, Array]:
    """θ and α, at the best step that was reached. The caller checks that they are optimal."""
    count, size = rows.shape
    theta = np.zeros(size)
    state = np.empty((4, count))  # s, ξ, α, cost - α
    state[0], state[1], state[2:] = (
        1 - np.minimum(targets, 0),
        1 + np.maximum(targets, 0),
        costs / 2,
    )
    best = (np.inf, theta, state[2])
    for _ in range(min(MAX_STEPS, int(MAX_WORK / (count * size**2)))):
        alpha, products = state[2], state[:2] * state[2:]
        imbalance = penalty * theta - alpha @ rows
        gap = products.sum()
        error = max(
            gap / (penalty @ theta**2 / 2 + (costs * state[1]).sum()),
            1e-3 * abs(imbalance).max() / alpha.sum(),
        )
        if error < best[0]:
            best = (error, theta, alpha)
        if error < 1e-13 or (best[0] < 1e-9 and not error < 100 * best[0]):
            break
        try:
            theta, state = advance(rows, penalty, theta, state, imbalance, targets)
        except np.linalg.LinAlgError:
            break
    return best[1], best[2]


def advance(
    rows: Array,
    penalty: Array,
    theta: Array,
    state: Array,
    imbalance: Array,
    targets: Array | float,
) -> tuple[Array, Array]:
    """Predict with a step towards zero gap, then correct towards the central path."""
    primal, dual = state[:2], state[2:]
    ratios = primal / dual
    stiffness = 1 / (ratios[0] + ratios[1])
    shortfall = targets + primal[0] - primal[1] - rows @ theta
    matrix = (rows.T * stiffness) @ rows
    matrix.flat[:: len(theta) + 1] += penalty

    def direction(wanted: Array) -> tuple[Array, Array]:
        push = stiffness * (shortfall + wanted[0] - wanted[1])
        d_theta = np.linalg.solve(matrix, push @ rows - imbalance)
        d_state = np.empty_like(state)
        d_state[2] = push - stiffness * (rows @ d_theta)
        d_state[3] = -d_state[2]
        d_state[:2] = wanted - ratios * d_state[2:]
        return d_theta, d_state

    def room(d_state: Array) -> float:
        return 1 / max(1.0, -float((d_state / state).min()))

    _, guess = direction(-primal)
    reached = state + room(guess) * guess
    gap = np.vdot(primal, dual)
    target = (np.vdot(reached[:2], reached[2:]) / gap) ** 3 * gap / primal.size
    d_theta, d_state = direction((target - guess[:2] * guess[2:]) / dual - primal)
    reached = state + room(d_state) * d_state
    if np.vdot(reached[:2], reached[2:]) > gap:  # corrected steps can cycle, so take a plain one
        d_theta, d_state = direction(0.3 * gap / primal.size / dual - primal)
    length = 0.995 * room(d_state)
    return theta + length * d_theta, state + length * d_state


def polished(rows: Array, penalty: Array, theta: Array, costs: Array) -> Array:
    """Corrects θ so that points nearly on the margin are exactly on it, if that is no worse.

    The interior-point method gets only half the digits when a point on the margin has α = 0,
    as is common among whole numbers.
    """
    shortfall = 1 - rows @ theta
    near = np.abs(shortfall) < ON_MARGIN
    if np.abs(shortfall[near]).max(initial=0) < 1e-11:
        return theta
    exact: Array = theta + np.linalg.lstsq(rows[near], shortfall[near])[0]
    # Along the directions that keep them there, the objective is a plain quadratic.
    free = null_space(rows[near])
    slope = penalty * exact - (costs * (shortfall >= ON_MARGIN)) @ rows
    exact -= free @ np.linalg.lstsq((free.T * penalty) @ free, slope @ free)[0]
    old, new = (hinge_objective(rows, penalty, t, costs) for t in (theta, exact))
    return exact if new <= old * (1 + 1e-14) else theta
