"""When a few far points leave the others too few digits for a solver's verdict to be trusted.

Whitening shrinks a far point's powers to unit size, and those of the other points with them. What
is proved of such rows may be false of the points.
"""

import numpy as np

from ..features import Features

# The most that `disparity` may be, for each kind of verdict.
FOR_SEPARABILITY = 1e8  # the linear programme overlooks a margin of 10⁻¹⁰
FOR_NEWTON = 1e9  # a far point's curvature shortens the steps, until they look like the last
FOR_DUALITY = 1e15  # a float has sixteen digits


class FarPointError(Exception):
    """A few points lie too far from the rest."""


def disparity(features: Features) -> float:
    """The highest power of the farthest point, over that of the bulk: the nearest four fifths."""
    terms = features.monomials
    if terms is None:  # Gaussian features are bounded
        return 1.0
    distances = np.abs(terms.x - np.median(terms.x, axis=0))
    apart = (column[column > 0] for column in distances.T if column.any())
    ratio = max((d.max() / np.quantile(d, 0.8, method="lower") for d in apart), default=1.0)
    return float(ratio**terms.degree)


def refuse_far_points(features: Features, limit: float) -> None:
    if disparity(features) > limit:
        raise FarPointError
