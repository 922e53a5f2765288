"""The routines in NumPy alone, for a browser. They are meant for a few hundred points."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..learning.kernels import Kernel
from ..learning.solvers.active_set import refine_multipliers
from ..points import Sample
from ..routines import Routines
from .nearest import nearest_rows
from .simplex import dual_simplex
from .smo import smo


@dataclass
class PlainRoutines(Routines):
    tables: Path  # the real datasets as JSON, which `wxb runtime` takes from scikit-learn
    gram_limit: float = math.inf
    is_full = False

    def nearest(self, x: Array, k: int) -> Callable[[Array], Array]:
        return partial(nearest_rows, x, k)

    def maximise(self, gain: Array, rows: Array) -> Array | None:
        return dual_simplex(gain, rows)

    def svm_dual(self, sample: Sample, kernel: Kernel, C: float, costs: Array) -> Array:
        if not kernel.valid:  # the active set needs a convex problem
            return smo(kernel(sample.x, sample.x), sample.y, C * costs)
        start = np.zeros(len(sample))
        return refine_multipliers(sample, kernel, C * costs, start, 4 * len(sample) + 40)[0]

    def solve_positive(self, matrix: Array, sides: Array) -> Array:
        return np.asarray(np.linalg.solve(matrix, sides))

    def real_data(self, name: str) -> tuple[Array, Array]:
        table, target = json.loads(self.tables.read_bytes())[name]
        return np.array(table), np.array(target)
