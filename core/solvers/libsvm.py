"""The SVM's dual problem by scikit-learn, which is right and quick for bounded kernels."""

from collections.abc import Iterator

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from ..arrays import Array
from ..kernels import Kernel
from ..points import Sample

MAX_ITERATIONS = 150_000  # a running SVC cannot be interrupted, so it must be capped


def solve_dual(sample: Sample, kernel: Kernel, C: float) -> Iterator[Array]:
    """The multipliers α as libsvm leaves them, and then with its rounding errors mended."""
    # Distances are the same about any origin, and keep more digits about the mean.
    x = sample.x - sample.x.mean(axis=0) if kernel.name == "rbf" else sample.x
    machine = SVC(
        C=C,
        kernel=kernel.name,
        gamma=kernel.gamma,
        coef0=kernel.coef0,
        tol=1e-6,
        max_iter=MAX_ITERATIONS,
        random_state=0,
    )
    with config_context(assume_finite=True, skip_parameter_validation=True):
        machine.fit(x, (sample.y > 0).view(np.uint8))
    alpha = np.zeros(len(sample))
    alpha[machine.support_] = np.abs(machine.dual_coef_[0])
    yield alpha

    # libsvm keeps the kernel in single precision, which shows at large C. It has still found which
    # points are on the margin, and their α follow from y f(x) = 1 and Σ α y = 0.
    free = (alpha > 0) & (alpha < C)
    if 0 < free.sum() <= 500:
        gram, ones = kernel(x[free], x), np.ones((free.sum(), 1))
        signed = alpha * sample.y
        system = np.block([[gram[:, free], ones], [ones.T, np.zeros((1, 1))]])
        misses = np.append(sample.y[free] - gram @ signed, -signed.sum())
        signed[free] += np.linalg.lstsq(system, misses)[0][:-1]
        yield (signed * sample.y).clip(0, C)
