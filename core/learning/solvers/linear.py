"""Linear systems that are nearly singular."""

import numpy as np

from ...arrays import Array


def solve_damped(matrix: Array, side: Array) -> Array:
    """The diagonal is raised by a rounding error, so that collinear points can be solved for."""
    damped = matrix.copy()
    damped.flat[:: len(side) + 1] = matrix.diagonal() * (1 + 1e-14) + 1e-300
    solution: Array = np.linalg.solve(damped, side)
    return solution


def solve_by_qr(rows: Array, weights: Array, penalty: Array, side: Array) -> Array:
    """Solves (rowsᵀ W rows + penalty) x = side. Forming that matrix would lose half the digits."""
    stacked = np.vstack([rows * np.sqrt(weights)[:, None], np.diag(np.sqrt(penalty + 1e-300))])
    root = np.asarray(np.linalg.qr(stacked, mode="r"))
    # Reversed, Rᵀ is upper triangular too, and such a system is solved with no row exchanges.
    halfway = np.linalg.solve(root.T[::-1, ::-1], side[::-1])[::-1]
    solution: Array = np.linalg.solve(root, halfway)
    return solution


def null_space(matrix: Array) -> Array:
    """An orthonormal basis, as columns."""
    _, values, directions = np.linalg.svd(matrix, full_matrices=len(matrix) < matrix.shape[1])
    basis: Array = directions[(values > 1e-10 * values.max()).sum() :].T
    return basis
