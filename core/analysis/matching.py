"""The assignment problem, by the Hungarian method with shortest augmenting paths."""

import numpy as np

from ..arrays import Array


def best_matching(gains: Array) -> Array:
    """A different column for each row of a square matrix, with the largest sum of gains."""
    size = len(gains)
    owners, prices = np.full(size, -1), np.zeros(size)  # each column's row, and its dual value
    for newcomer in range(size):
        # Dijkstra's search for the cheapest chain of displacements that ends at a free column.
        costs, via = prices - gains[newcomer], np.full(size, -1)
        reached = np.zeros(size, dtype=bool)
        while owners[column := int(np.where(reached, np.inf, costs).argmin())] >= 0:
            reached[column], own = True, prices - gains[owners[column]]
            onward = costs[column] + own - own[column]
            cheaper = ~reached & (onward < costs)
            costs[cheaper], via[cheaper] = onward[cheaper], column
        prices[reached] += costs[column] - costs[reached]
        while via[column] >= 0:
            owners[column], column = owners[via[column]], via[column]
        owners[column] = newcomer
    return owners.argsort()
