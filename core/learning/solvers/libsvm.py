"""The SVM's dual problem by scikit-learn, which is right and quick for bounded kernels."""

import warnings

import numpy as np

from ...arrays import Array
from ...points import Sample
from ..kernels import Kernel

MAX_ITERATIONS = 160_000  # a running SVC cannot be interrupted, so it must be capped


def solve_dual(sample: Sample, kernel: Kernel, C: float, costs: Array) -> Array:
    """The multipliers α."""
    from sklearn import config_context  # slow to import, and the first screen can do without
    from sklearn.svm import SVC

    # A run that stops at the cap fails the caller's KKT check, so the warning adds nothing.
    warnings.filterwarnings("ignore", message="Solver terminated early")
    x = kernel.recentred(sample.x)  # SVC loses digits far from the origin
    machine = SVC(
        C=C, kernel=kernel.name, **vars(kernel), tol=1e-5, max_iter=MAX_ITERATIONS, random_state=0
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):
        machine.fit(x, (sample.y > 0).view(np.uint8), costs)
    alpha = np.zeros(len(sample))
    alpha[machine.support_] = np.abs(machine.dual_coef_[0])
    return alpha
