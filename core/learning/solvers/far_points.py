"""Finds points so far out that rounding error would decide a solver's verdict.

Whitening shrinks a far point's powers to unit size, and the other points' powers to almost nothing.
A proof about such rows may be false of the points, so the fit is reported as not converged.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ..capabilities import Capability
from ..features import Features

# The most that `disparity` may be, for each kind of verdict.
FOR_SEPARABILITY = 1e8  # the linear programme overlooks a margin of 10⁻¹⁰
FOR_NEWTON = 1e9  # a far point's curvature shortens the steps, until they look like the last
FOR_DUALITY = 1e15  # a float has sixteen digits


# A point is worth naming when it is this many times farther out than the bulk.
FAR = 30


@dataclass(frozen=True, eq=False)
class FarPoints(Capability):
    """A failed fit carries the rows that lie far from the rest, the farthest first."""

    rows: Array


class FarPointError(Exception):
    """A few points lie too far from the rest."""


def remoteness(x: Array) -> Array:
    """Each point's distance from a column's median, over the 80th percentile of those."""
    ratios = np.ones(len(x))
    for column in np.abs(x - np.median(x, axis=0)).T:
        if column.any():
            bulk = np.quantile(column[column > 0], 0.8, method="lower")
            ratios = np.maximum(ratios, column / bulk)
    return ratios


def far_points(x: Array) -> FarPoints | None:
    ratios = remoteness(x)
    rows = np.argsort(-ratios)[: np.count_nonzero(ratios > FAR)]
    return FarPoints(rows) if len(rows) else None


def disparity(features: Features) -> float:
    """How many times larger the farthest point's highest power is than a typical point's."""
    terms = features.monomials
    if terms is None:  # Gaussian features are bounded
        return 1.0
    return float(remoteness(terms.x).max() ** terms.degree)


def refuse_far_points(features: Features, limit: float) -> None:
    if disparity(features) > limit:
        raise FarPointError
