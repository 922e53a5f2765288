"""The array type used throughout, and a way to pick a few rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def some_rows(count: int, most: int) -> Array:
    """The same ones each time, in order. Every second row could be all of one class."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.RandomState(0).permutation(count)[:most])
