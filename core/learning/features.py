"""Explicit features φ(x) for each valid kernel, so that a kernel model is w·φ(x) + b."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from ..arrays import Array
from ..measures import Count, Quantity
from .capabilities import Capability
from .decisions import Decision

MAX_WORK = 1.2e9  # points × features², the cost of one step of a solver
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class OverBudgetError(Exception):
    """The fit would exceed its work budget."""


@dataclass(frozen=True, eq=False)
class Monomials:
    """Features that are scales × powers of x, so that they can be computed to any precision."""

    x: Array
    exponents: Array  # a row for each feature, and a column for each of x's
    scales: Array
    decision: Callable[[Decision], Decision] = lambda f: f  # from a polynomial in x
    variable: str = "x"  # of a regression, as it is written with its scale

    @classmethod
    def linear(cls, x: Array) -> "Monomials":
        return cls(x, np.eye(x.shape[1], dtype=int), np.ones(x.shape[1]))

    @property
    def degree(self) -> int:
        return int(self.exponents.sum(axis=1).max())

    def __call__(self, x: Array) -> Array:
        return self.scales * powers(x, self.exponents)

    @property
    def names(self) -> list[str]:
        """Each feature as it is written, such as x₁²x₂."""
        variables = ("x₁", "x₂") if self.x.shape[1] == 2 else (self.variable,)

        def name(exponents: Array, scale: float) -> str:
            factor = f"{scale:.3g}·" if scale != 1 and len(variables) == 2 else ""
            return factor + "".join(
                variable + str(power).translate(SUPERSCRIPTS) * (power > 1)
                for variable, power in zip(variables, exponents.tolist(), strict=True)
                if power
            )

        return list(map(name, self.exponents, self.scales))


@dataclass(frozen=True, eq=False)
class Weights(Capability):
    """The fit is w·φ(x) + b, with features that are few enough to list."""

    terms: Monomials
    w: Array  # a row for each feature; with more than two classes, a column for each
    b: Array | float
    sparse: bool = False  # the penalty is ‖w‖₁

    def measures(self) -> dict[str, Quantity]:
        return {"nonzero": Count(np.count_nonzero(self.w))}


def powers(x: Array, exponents: Array) -> Array:
    """A column for each row of exponents. x may hold floats or decimals."""
    table = np.ones((exponents.max() + 1, *x.T.shape), dtype=x.dtype)
    for power in range(1, len(table)):
        table[power] = table[power - 1] * x.T
    factors = (table[column, axis] for axis, column in enumerate(exponents.T))
    return np.asarray(reduce(np.multiply, factors)).T


@dataclass(frozen=True, eq=False)
class SumOfPowers(Decision):
    """A polynomial in x − centre."""

    exponents: Array
    coefficients: Array
    constant: float
    centre: Array | tuple[float, float] = (0, 0)

    def __call__(self, x: Array) -> Array:
        centred = x - self.centre[: x.shape[1]]
        return np.asarray(powers(centred, self.exponents) @ self.coefficients + self.constant)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """Each term factors by axis, so the whole grid is one matrix product."""
        across = powers(xs[:, None] - self.centre[0], self.exponents[:, :1])
        up = powers(ys[:, None] - self.centre[1], self.exponents[:, 1:])
        return np.asarray((up * self.coefficients) @ across.T + self.constant)


@dataclass(frozen=True, eq=False)
class Features:
    values: Array  # a row for each point
    decision: Callable[[Array, float], Decision]  # from w and b
    monomials: Monomials | None = None

    @classmethod
    def of(cls, terms: Monomials) -> "Features":
        def decision(w: Array, b: float) -> Decision:
            return terms.decision(SumOfPowers(terms.exponents, terms.scales * w, b))

        return cls(terms(terms.x), decision, terms)


def polynomial_terms(x: Array, gamma: float, d: int, coef0: float) -> Monomials:
    """(γ x·z + coef0)ᵈ multiplied out. The constant term is left to b."""
    exponents, shares = [], []
    for order in range(1, d + 1):
        share = math.comb(d, order) * gamma**order * coef0 ** (d - order)
        for i in range(order + 1):
            exponents.append((i, order - i))
            shares.append(float(share * math.comb(order, i)))
    return Monomials(x, np.array(exponents), np.sqrt(shares))


def cholesky_features(
    kernel: Callable[[Array, Array], Array],
    expansion: Callable[[Array, Array, float], Decision],
    x: Array,
) -> Features:
    """A pivoted Cholesky factor L of a Gram matrix with a unit diagonal: L Lᵀ = K."""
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
        return expansion(x[pivots], np.linalg.solve(np.tril(values[pivots]).T, w), b)

    return Features(values, decision)
