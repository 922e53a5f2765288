"""The hard margin as geometry: it is the shortest segment between the classes' convex hulls."""

import numpy as np

from ..arrays import Array
from ..points import Sample


def convex_hull(x: Array) -> Array:
    """The hull's corners in order. Collinear points give their two end points."""
    first, last = np.unique(x, axis=0)[[0, -1]]
    corners, edges = [], [(last, first, x), (first, last, x)]
    while edges:  # Quickhull: an edge with points outside it is bent out to the farthest one
        start, end, points = edges.pop()
        (across, up), (dx, dy) = end - start, (points - start).T
        outside = dx * up - dy * across
        if outside.max(initial=0) > 0:
            corner, rest = points[outside.argmax()], points[outside > 0]
            edges += [(corner, end, rest), (start, corner, rest)]
        else:
            corners.append(start)
    return np.array(corners)


def nearest_points(sample: Sample, alpha: Array) -> Array:
    """The two hulls' closest points, positive first: each class's mean, weighted by α."""
    classes = (sample.y > 0, sample.y < 0)
    return np.array([np.average(sample.x[rows], axis=0, weights=alpha[rows]) for rows in classes])
