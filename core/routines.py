"""The few jobs that are left to SciPy and scikit-learn.

Each is imported when it is first called, since they are slow to load and the first screen needs
neither. A browser has neither, so its host swaps these for the ones in core/plain.
"""

import math
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Array

if TYPE_CHECKING:
    from .learning.kernels import Kernel
    from .points import Sample

MAX_ITERATIONS = 160_000  # a running SVC cannot be interrupted, so it must be capped


class Routines:
    is_full = True  # there is SciPy, scikit-learn, and a way to start another process
    gram_limit = math.inf  # the most points for a fit that needs the whole Gram matrix

    def nearest(self, x: Array, k: int) -> Callable[[Array], Array]:
        """Gives the rows of x that are nearest to each place, with the k-th nearest last."""
        from scipy.spatial import KDTree

        tree = KDTree(x)
        return lambda places: np.reshape(tree.query(places, k)[1], (len(places), k))

    def maximise(self, gain: Array, rows: Array) -> Array | None:
        """The θ with the largest gain · θ, subject to rows · θ ≥ 0 and |θ| ≤ 1."""
        from scipy.optimize import linprog

        tight = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
        result = linprog(-gain, -rows, np.zeros(len(rows)), bounds=(-1, 1), options=tight)
        return np.asarray(result.x) if result.success else None

    def svm_dual(self, sample: "Sample", kernel: "Kernel", C: float, costs: Array) -> Array:
        """The multipliers α. The caller checks that they are optimal."""
        from sklearn import config_context
        from sklearn.svm import SVC

        # A run that stops at the cap fails the caller's check, so the warning adds nothing.
        warnings.filterwarnings("ignore", message="Solver terminated early")
        x = kernel.recentred(sample.x)  # SVC loses digits far from the origin
        machine = SVC(
            C=C,
            kernel=kernel.name,
            **vars(kernel),
            tol=1e-5,
            max_iter=MAX_ITERATIONS,
            random_state=0,
        )
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(x, (sample.y > 0).view(np.uint8), costs)
        alpha = np.zeros(len(sample))
        alpha[machine.support_] = np.abs(machine.dual_coef_[0])
        return alpha

    def solve_positive(self, matrix: Array, sides: Array) -> Array:
        """Solves with a symmetric positive definite matrix, which it may overwrite."""
        from scipy.linalg import cho_factor, cho_solve

        factor = cho_factor(matrix.T, overwrite_a=True, check_finite=False)
        return np.asarray(cho_solve(factor, sides, check_finite=False))

    def real_data(self, name: str) -> tuple[Array, Array]:
        """The table and the classes of one of scikit-learn's small datasets."""
        from sklearn import datasets

        table, target = getattr(datasets, f"load_{name}")(return_X_y=True)
        return table, target


_current = Routines()


def current() -> Routines:
    return _current


def use(routines: Routines) -> None:
    """For the whole process, so a host calls it before the first fit."""
    global _current
    _current = routines
