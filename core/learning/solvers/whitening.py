"""A change of variables after which the solvers do not mind the data's units.

The features are centred, rotated and scaled to unit size. Rotation keeps ‖w‖, so the scale moves
into a diagonal penalty. Powers of uneven or far-off columns span more orders of magnitude than a
float has digits, so for those the rotation is found in decimal arithmetic.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext

import numpy as np

from ...arrays import Array
from ..decisions import Decision
from ..features import Features, Monomials, SumOfPowers, Weights, powers

MAX_CANCELLATION = 1e7  # leaves nine of a float's sixteen digits
JITTER = 2e-15  # about ten times the rounding error in a coordinate


def decimals(floats: Array) -> Array:
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(floats))


@dataclass(frozen=True, eq=False)
class Whitened:
    """The unknowns are θ = (v, b). The scores are design · θ, and ‖w‖² = Σ penalty · θ²."""

    design: Array  # ends with a column of ones
    penalty: Array  # ends with a zero: b is never penalised
    solution: Callable[[Array], tuple[Decision, float]]  # f and its intercept, from θ
    to_w: Array | None = None  # w = to_w · v, if the features are monomials

    @classmethod
    def of(
        cls,
        columns: Array,
        penalty: Array,
        solution: Callable[[Array], tuple[Decision, float]],
        to_w: Array | None = None,
    ) -> "Whitened":
        design = np.ones((len(columns), len(penalty) + 1))
        design[:, :-1] = columns
        return cls(design, np.array([*penalty.tolist(), 0.0]), solution, to_w)

    def weights(self, features: Features, theta: Array, b: Array | float) -> Weights | None:
        if features.monomials is None or self.to_w is None:
            return None
        return Weights(features.monomials, self.to_w @ theta[:-1], b)


def whiten(features: Features) -> Whitened:
    values = np.asfortranarray(features.values)  # sums down a column are many times quicker so
    mean = values.mean(axis=0)
    centred = values - mean

    def solution(w: Array, level: float) -> tuple[Decision, float]:
        b = float(level - mean @ w)
        return features.decision(w, b), b

    if features.monomials is None:  # Gaussian features have no units
        return Whitened.of(centred, np.ones(len(mean)), lambda t: solution(t[:-1], t[-1]))
    sizes = np.abs(values).max(axis=0)
    # With the largest columns first, the SVD keeps the digits of the small ones.
    order = np.argsort(-sizes)[: np.count_nonzero(features.monomials.scales)]
    _, spreads, turn = np.linalg.svd(centred[:, order], full_matrices=False)
    spreads /= math.sqrt(len(centred))
    to_w = np.zeros((len(mean), len(spreads)))
    to_w[order] = turn.T / spreads
    design = centred @ to_w
    correlation = design.T @ design / len(design) - np.eye(len(spreads))
    if (sizes @ np.abs(to_w) < MAX_CANCELLATION).all() and (np.abs(correlation) < 1e-6).all():
        return Whitened.of(design, spreads**-2, lambda t: solution(to_w @ t[:-1], t[-1]), to_w)
    with localcontext(Context(prec=50 + 30 * features.monomials.degree)):
        return whiten_in_decimals(features, features.monomials)


def whiten_in_decimals(features: Features, terms: Monomials) -> Whitened:
    """Stewart's QLP decomposition Φ = Q L Vᵀ, whose diagonal stands in for the singular values."""
    # f is drawn in powers of x - centre, in which its terms do not cancel.
    centre, count = np.median(terms.x, axis=0), len(terms.x)
    expansion, exponents = expanded_about(decimals(centre), terms)
    expansion *= decimals(terms.scales)
    shifted = powers(terms.x - centre, exponents)
    # Far from the origin, the points' own rounding error could pass for a direction.
    coarse = (np.abs(centre) > MAX_CANCELLATION * terms.x.std(axis=0)).any()
    mean, q, r = (None if coarse else qr_through(shifted, expansion)) or qr_of_points(terms)

    turn = r.copy()
    for index, row in enumerate(turn):  # Gram-Schmidt, which leaves the rows of Vᵀ
        row /= (row @ row).sqrt()
        turn[index + 1 :] -= np.outer(turn[index + 1 :] @ row, row)
    lower = r @ turn.T
    spreads = lower.diagonal() / Decimal(count).sqrt()
    to_w = turn.T / spreads
    design = q @ (lower / spreads).astype(float)

    to_coefficients = expansion @ to_w
    to_coefficients[0] -= mean @ to_w
    to_coefficients, to_b = to_coefficients.astype(float), -(mean @ to_w).astype(float)
    penalty, to_w = (spreads**-2).astype(float), to_w.astype(float)

    def solution(theta: Array) -> tuple[Decision, float]:
        v, level = theta[:-1], theta[-1]
        b, coefficients = float(to_b @ v + level), to_coefficients @ v
        if terms.degree == 1:
            return features.decision(to_w @ v, b), b
        return terms.decision(SumOfPowers(exponents, coefficients, level, centre)), b

    return Whitened.of(design, penalty, solution, to_w)


def qr_through(basis: Array, expansion: Array) -> tuple[Array, Array, Array] | None:
    """The mean, Q and R of basis · expansion, with floats for all the work that grows with the
    points. None if the basis, whose first column is constant, is too nearly dependent for that."""
    sizes = np.linalg.norm(basis, axis=0)
    if len(basis) < len(sizes) or not ((sizes > 1e-150) & (sizes < 1e150)).all():
        return None
    outer, triangle = np.linalg.qr(basis)
    if not np.linalg.cond(triangle / sizes) < MAX_CANCELLATION:
        return None
    columns = decimals(triangle[1:]) @ expansion
    q, r = pivoted_qr(columns, columns, floor=np.zeros(columns.shape[1]))
    return decimals(basis.mean(axis=0)) @ expansion, outer[:, 1:] @ q, r


def qr_of_points(terms: Monomials) -> tuple[Array, Array, Array]:
    """The mean, Q and R of the features, with every point in decimals."""
    x, scales, count = decimals(terms.x), decimals(terms.scales), len(terms.x)
    values = scales * powers(x, terms.exponents)
    jitter = decimals(np.random.RandomState(0).uniform(-JITTER, JITTER, x.shape))
    jittered = scales * powers(x * (1 + jitter), terms.exponents)
    mean = values.sum(axis=0) / count
    floor = (values * values).sum(axis=0) * Decimal(10) ** -(40 + 40 * terms.degree)
    return mean, *pivoted_qr(values - mean, jittered - jittered.sum(axis=0) / count, floor)


def pivoted_qr(columns: Array, jittered: Array, floor: Array) -> tuple[Array, Array]:
    """Q in floats and R in decimals, by Gram-Schmidt with the longest column first.

    What is left of a column is only rounding error if it doubles when the points are jittered, as
    for points on a line or a circle, or if its squared length is below the floor.
    """
    count, size = columns.shape
    q, r = np.zeros((count, size)), decimals(np.zeros((size, size)))
    left, rank = np.arange(size), 0
    while len(left):
        squares, jittered_squares = ((a * a).sum(axis=0) for a in (columns, jittered))
        real = (squares > floor[left]) & (jittered_squares < 4 * squares)
        if not real.any():
            break
        pivot = int(np.argmax(squares * real))
        others = np.arange(len(left)) != pivot
        length = squares[pivot].sqrt()
        unit = columns[:, pivot] / length
        q[:, rank], r[rank, left] = unit, unit @ columns
        columns = columns[:, others] - np.outer(unit, r[rank, left[others]])
        along, jittered = jittered[:, pivot], jittered[:, others]
        if jittered_squares[pivot]:
            jittered -= np.outer(along, along @ jittered / jittered_squares[pivot])
        left, rank = left[others], rank + 1
    return q[:, :rank], r[:rank]


def expanded_about(centre: Array, terms: Monomials) -> tuple[Array, Array]:
    """By the binomial theorem, a column for each monomial with its coefficients in powers of
    x - centre, and the exponents of those powers. The constant comes first."""
    exponents = np.vstack([0 * terms.exponents[0], terms.exponents])
    ways = np.frompyfunc(math.comb, 2, 1)(terms.exponents, exponents[:, None]).prod(axis=2)
    lacking = np.maximum(terms.exponents - exponents[:, None], 0).reshape(-1, len(centre))
    return ways * powers(centre[None], lacking).reshape(ways.shape), exponents
