"""The linear program of separability, by the dual simplex method.

Start at the corner of the box |θ| ≤ 1 that gains most. While some row's margin is negative, make
that row one of the corner's walls, in place of the wall that is the first to stop pushing back.
"""

import numpy as np

from ..arrays import Array

MAX_STEPS = 5000


def dual_simplex(gain: Array, rows: Array) -> Array | None:
    size = len(gain)
    # Uneven nudges break the ties among walls, on which the method could go round for ever.
    gain = gain + 1e-11 * np.abs(gain).max() * np.sin(np.arange(1, size + 1))
    normals = np.vstack([np.eye(size), -np.eye(size), -rows])  # normals · θ ≤ levels
    levels = np.r_[np.ones(2 * size), np.zeros(len(rows))]
    walls = np.arange(size) + size * (gain < 0)
    for _ in range(MAX_STEPS):
        theta: Array = np.linalg.solve(normals[walls], levels[walls])
        excess = normals @ theta - levels
        excess[walls] = 0
        worst = excess.argmax()
        if excess[worst] < 1e-11:
            return theta
        pushes, relief = np.linalg.solve(normals[walls].T, np.c_[gain, normals[worst]]).T
        relieved = np.flatnonzero(relief > 1e-9 * np.abs(relief).max())
        if not len(relieved):
            break
        walls[relieved[(pushes[relieved] / relief[relieved]).argmin()]] = worst
    return None
