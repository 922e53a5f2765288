"""The hard margin as geometry: it is the shortest segment between the classes' convex hulls."""

import numpy as np

from ..arrays import Array
from ..points import Sample


def convex_hull(x: Array) -> Array:
    """The hull's corners in order. Collinear points give their two end points."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        corners: Array = x[ConvexHull(x).vertices]
    except QhullError:
        corners = np.unique(x, axis=0)[[0, -1]]
    return corners


def nearest_points(sample: Sample, alpha: Array) -> Array:
    """The two hulls' closest points, positive first: each class's mean, weighted by α."""
    classes = (sample.y > 0, sample.y < 0)
    return np.array([np.average(sample.x[rows], axis=0, weights=alpha[rows]) for rows in classes])
