"""Explicit features φ(x) for each valid kernel, so that a kernel model is w·φ(x) + b."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arrays import Array
from .decisions import Decision, Function, Line
from .kernels import Kernel
from .window import Scaling

MAX_WORK = 1.2e9  # points × features², the cost of one step of a solver


class OverBudgetError(Exception):
    """The fit would take more work than one is allowed."""


@dataclass(frozen=True, eq=False)
class Features:
    values: Array  # a row for each point
    decision: Callable[[Array, float], Decision]  # from w and b
    well_scaled: bool = False
    # Features with the same span but more digits, to tell rounding from a true lack of directions.
    same_span: Callable[[], Array] | None = None


def features_of(kernel: Kernel, x: Array) -> Features:
    if kernel.name == "linear":
        return Features(x, Line)
    if kernel.name == "rbf":
        return gaussian_features(kernel, x)
    plain = Kernel("poly", degree=kernel.degree, coef0=1)
    return Features(
        monomials(kernel, x),
        lambda w, b: Function(lambda at: monomials(kernel, at) @ w + b),
        same_span=(lambda: monomials(plain, Scaling.of(x).to_model(x))) if kernel.coef0 else None,
    )


def monomials(kernel: Kernel, x: Array) -> Array:
    """(γ x·z + c)ᵈ multiplied out. The constant term is left to b."""
    d = kernel.degree
    first, second = (np.vander(column, d + 1, increasing=True) for column in x.T)
    columns = []
    for order in range(1, d + 1):
        share = math.comb(d, order) * kernel.gamma**order * kernel.coef0 ** (d - order)
        for i in range(order + 1):
            columns.append(
                math.sqrt(share * math.comb(order, i)) * first[:, i] * second[:, order - i]
            )
    return np.column_stack(columns)


def gaussian_features(kernel: Kernel, x: Array) -> Features:
    """A pivoted Cholesky factor L of the Gram matrix: L Lᵀ = K to within rounding."""
    most = min(len(x), math.isqrt(int(MAX_WORK / len(x))))
    factor, unexplained = np.empty((most, len(x))), np.ones(len(x))
    pivots: list[int] = []
    while unexplained.max() > 1e-12:
        rank, pivot = len(pivots), int(unexplained.argmax())
        if rank == most:
            raise OverBudgetError
        column = kernel(x[[pivot]], x)[0] - factor[:rank, pivot] @ factor[:rank]
        factor[rank] = column / math.sqrt(unexplained[pivot])
        unexplained -= factor[rank] ** 2
        pivots.append(pivot)
    values = factor[: len(pivots)].T

    def decision(w: Array, b: float) -> Decision:
        return kernel.expansion(x[pivots], np.linalg.solve(np.tril(values[pivots]).T, w), b)

    return Features(values, decision, well_scaled=True)


@dataclass(frozen=True, eq=False)
class Whitened:
    """Centred, uncorrelated features of unit size, on which solvers do not mind the data's units.

    The unknowns are θ = (v, b). The scale has moved into the penalty: ‖w‖² = Σ penalty · θ².
    """

    design: Array  # ends with a column of ones
    penalty: Array  # ends with a zero: b is never penalised
    to_w: Array
    mean: Array

    def weights(self, theta: Array) -> tuple[Array, float]:
        w = self.to_w @ theta[:-1]
        return w, float(theta[-1] - self.mean @ w)


def rank_of(values: Array) -> int:
    return int(np.linalg.matrix_rank(values - values.mean(axis=0), rtol=1e-7))


def whiten(features: Features) -> Whitened:
    mean = features.values.mean(axis=0)
    centred = features.values - mean
    if features.well_scaled:
        design, to_w, stretch = centred, np.eye(len(mean)), np.ones(len(mean))
    else:
        # Measured against the size of each column, rounding noise is the same in all of them.
        sizes = np.abs(features.values).max(axis=0)
        sizes[sizes == 0] = 1
        root = math.sqrt(len(centred))
        u, spreads, directions = np.linalg.svd(centred / (sizes * root), full_matrices=False)
        real = spreads > 1e-14
        to_w = (directions[real] / sizes).T / spreads[real]
        if real.sum() < len(mean):  # many w give the same scores: keep to the shortest
            if features.same_span and rank_of(features.same_span()) > real.sum():
                raise np.linalg.LinAlgError("the features differ only below rounding")
            span, _ = np.linalg.qr((directions[real] * sizes).T)
            to_w = span @ (span.T @ to_w)
        _, stretch, turn = np.linalg.svd(to_w, full_matrices=False)
        design, to_w = root * u[:, real] @ turn.T, to_w @ turn.T
    ones = np.ones((len(design), 1))
    return Whitened(np.hstack([design, ones]), np.append(stretch**2, 0), to_w, mean)
