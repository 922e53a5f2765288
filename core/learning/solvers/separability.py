"""Whether a boundary can part the classes. Each row is y · (φ(x), 1), so rows · θ is the margin."""

import numpy as np

from ... import routines
from ...arrays import Array
from ...points import Sample
from ..features import Features, OverBudgetError
from .far_points import FOR_SEPARABILITY, refuse_far_points


def separator(rows: Array, features: Features) -> Array | None:
    """Some θ that gives every point a margin of at least 1, if there is one."""
    size = rows.shape[1]
    # Make the smallest margin, the last unknown, as large as it can be.
    with_smallest = np.column_stack([rows, -np.ones(len(rows))])
    theta = maximise(np.eye(size + 1)[-1], with_smallest)[:-1]
    smallest = (rows @ theta).min()
    if smallest > 1e-12:
        return np.asarray(theta / smallest)
    refuse_far_points(features, FOR_SEPARABILITY)
    return None


def has_free_direction(rows: Array, features: Features) -> bool:
    """Whether some θ raises a margin and lowers none, so that the log loss falls for ever."""
    raised = rows @ maximise(rows.mean(axis=0), rows) > 1e-6
    if 0 < raised.mean() < 0.5:  # the other margins may be falling, too slowly to be seen
        refuse_far_points(features, FOR_SEPARABILITY)
    return bool(raised.any())


def maximise(gain: Array, rows: Array) -> Array:
    """gain · θ, subject to rows · θ ≥ 0 and |θ| ≤ 1.

    Only a few rows bind, so start with a few and keep adding those that the answer violates most.
    """
    used = np.arange(0, len(rows), 1 + len(rows) // 300)
    for _ in range(20):
        theta = routines.current().maximise(gain, rows[used])
        if theta is None:
            break
        margins = rows @ theta
        margins[used] = 0
        if margins.min() > -1e-10:
            return theta
        used = np.union1d(used, margins.argsort()[:100])
    raise OverBudgetError


def contested(sample: Sample) -> Array:
    """Marks the points whose position carries both labels. No features can part those."""
    positions = sample.x[:, 0] + 1j * sample.x[:, 1]
    return np.isin(positions, np.intersect1d(positions[sample.y > 0], positions[sample.y < 0]))
