"""The array type used throughout, and a way to pick a few rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def some_rows(count: int, most: int) -> Array:
    """Up to `most` row numbers, seeded and sorted. A fixed stride could pick only one class."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.RandomState(0).permutation(count)[:most])
