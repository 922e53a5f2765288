"""The SVM's dual by sequential minimal optimization: move two multipliers at a time.

The pair is chosen as by Fan, Chen and Lin (2005), which also works where the Gram matrix is not
positive semidefinite.
"""

import numpy as np

from ..arrays import Array

MAX_STEPS = 20_000
TOLERANCE = 1e-5


def smo(gram: Array, y: Array, limits: Array) -> Array:
    """The multipliers α. The work is in β = α y, so that Σ β stays 0."""
    beta, levels = np.zeros(len(y)), y.astype(float)  # a level is y − Σ β κ
    low, high = np.minimum(0, y * limits), np.maximum(0, y * limits)
    for _ in range(MAX_STEPS):
        up = np.where(beta < high, levels, -np.inf).argmax()
        slopes = np.where(beta > low, levels[up] - levels, 0).clip(0)
        if slopes.max() < TOLERANCE:
            break
        curvatures = np.maximum(gram[up, up] + gram.diagonal() - 2 * gram[up], 1e-12)
        down = (slopes**2 / curvatures).argmax()
        above, below = high[up] - beta[up], beta[down] - low[down]
        step = min(slopes[down] / curvatures[down], above, below)
        beta[up] = high[up] if step == above else beta[up] + step
        beta[down] = low[down] if step == below else beta[down] - step
        levels -= step * (gram[up] - gram[down])
    return np.abs(beta)
