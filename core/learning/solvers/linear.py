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
    from scipy.linalg.lapack import dgeqrf, dpotrs

    stacked = np.vstack([rows * np.sqrt(weights)[:, None], np.diag(np.sqrt(penalty + 1e-300))])
    root = dgeqrf(stacked)[0][: len(side)]
    solution: Array = dpotrs(root, side)[0]
    return solution


def null_space(matrix: Array) -> Array:
    """An orthonormal basis, as columns. SciPy has one, but an ordinary drag must not load it."""
    _, values, directions = np.linalg.svd(matrix, full_matrices=len(matrix) < matrix.shape[1])
    basis: Array = directions[(values > 1e-10 * values.max()).sum() :].T
    return basis
