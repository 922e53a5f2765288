"""Nearest neighbours by brute force, among only those points that can matter to a tile."""

import math

import numpy as np

from ..arrays import Array

PLACES_PER_TILE = 200


def squared_distances(places: Array, x: Array) -> Array:
    total: Array = (places[:, :1] - x[:, 0]) ** 2
    for axis in range(1, x.shape[1]):
        total += (places[:, axis, None] - x[:, axis]) ** 2
    return total


def tiles(places: Array) -> list[Array]:
    """The rows of the places, in groups of about the same size that lie close together."""
    side = 1 + math.isqrt(len(places) // PLACES_PER_TILE)
    strips = np.array_split(places[:, 0].argsort(kind="stable"), side)
    ordered = (strip[places[strip, 1].argsort(kind="stable")] for strip in strips)
    return [tile for strip in ordered for tile in np.array_split(strip, side) if len(tile)]


def nearest_rows(x: Array, k: int, places: Array) -> Array:
    rows = np.empty((len(places), k), dtype=int)
    for tile in tiles(places):
        own = places[tile]
        centre = own.mean(axis=0, keepdims=True)
        radius = math.sqrt(squared_distances(centre, own).max())
        away = np.sqrt(squared_distances(centre, x)[0])
        # Each place has k points within d + radius of it, if the centre has them within d.
        near = np.flatnonzero(away <= (np.partition(away, k - 1)[k - 1] + 2 * radius) * (1 + 1e-9))
        rows[tile] = near[squared_distances(own, x[near]).argpartition(k - 1)[:, :k]]
    return rows
