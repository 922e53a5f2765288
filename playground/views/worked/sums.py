"""Sums written out with their numbers, to as many digits as it takes for them to add up."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from wxb.core.arrays import Array

from ...wire.maths import digits, term
from ...wire.parts.common import MathLine, Term
from ...words import Words

MAX_TERMS = 5
DIGITS = range(3, 13)


@dataclass(frozen=True)
class Product:
    """One term of a sum. At most one of its factors is a vector."""

    factors: tuple[ArrayLike, ...]
    label: int = 0  # the class of the point that the term belongs to
    remark: str = ""

    def value(self, count: int = 17) -> Array:
        return np.asarray(math.prod(rounded(factor, count) for factor in self.factors))

    def latex(self, count: int, first: bool) -> str:
        """The term as LaTeX. A negative first factor is written as a subtraction."""
        lead, *others = (np.asarray(factor) for factor in self.factors)
        negative = lead.ndim == 0 and lead < 0
        parts = [written(-lead if negative else lead, count)]
        for factor in others:
            text = written(factor, count)
            parts.append(f"({text})" if factor.ndim == 0 and factor < 0 else text)
        return ("-" if negative else "" if first else "+") + r"\cdot ".join(parts)


def rounded(value: ArrayLike, count: int) -> Array:
    def one(each: float) -> float:
        return float(digits(each, count).replace(r"{\times}10^{", "e").rstrip("}"))

    return np.asarray(np.vectorize(one)(value))


def written(value: ArrayLike, count: int = 3) -> str:
    numbers = np.asarray(value, dtype=float)
    if numbers.ndim == 0:
        return digits(float(numbers), count)
    return "(" + ", ".join(digits(each, count) for each in numbers.tolist()) + ")"


def clean(value: ArrayLike, scale: ArrayLike) -> Array:
    """Rounds to 0 what is negligible beside `scale`, such as a solver's rounding error."""
    return np.where(np.abs(value) <= 1e-6 * np.asarray(scale), 0.0, value)


def enough_digits(compute: Callable[[int], ArrayLike], result: ArrayLike) -> int | None:
    """The fewest digits of the inputs that give the displayed result, to about its last digit."""
    shown = rounded(result, 3)
    room = np.where(shown == 0, 5e-3 * min(1, np.abs(shown).max() or 1), 6e-3 * np.abs(shown))
    return next((n for n in DIGITS if (np.abs(compute(n) - shown) <= room).all()), None)


def result_term(result: ArrayLike, exact: bool) -> Term:
    return term(("=" if exact else r"\approx") + rf" \mathbf{{{written(result)}}}")


def stated(name: str, result: ArrayLike) -> MathLine:
    """name = result"""
    return {"terms": [term(name), result_term(result, exact=True)]}


def wx_plus_b(w: Array, x: Array, b: ArrayLike) -> list[Product]:
    return [*map(Product, zip(w, x, strict=True)), Product((b,))]


def summed(name: str, products: Sequence[Product], result: ArrayLike) -> MathLine:
    """name = term + term + … = result"""
    count = enough_digits(lambda n: sum(product.value(n) for product in products), result)
    terms = [term(name)]
    for index, product in enumerate(products):
        latex = product.latex(count or DIGITS[1], first=index == 0)
        terms.append(term(latex if index else f"= {latex}", product.label))
        if product.remark:
            terms.append({"text": product.remark, "label": product.label})
    return {"terms": [*terms, result_term(result, exact=count is not None)]}


def applied(
    name: str, pattern: str, function: Callable[[Array], ArrayLike], argument: ArrayLike
) -> MathLine:
    """name = pattern(argument) = result, where # in the pattern stands for the argument."""
    result = function(np.asarray(argument))
    count = enough_digits(lambda n: function(rounded(argument, n)), result)
    middle = term("= " + pattern.replace("#", written(argument, count or DIGITS[1])))
    return {"terms": [term(name), middle, result_term(result, exact=count is not None)]}


def over_points(coefficients: Array, factors: Array, labels: Array, words: Words) -> list[Product]:
    """Σ coefficient · factor. Past a few terms, the smaller ones of each class are added up."""
    values = coefficients.reshape(-1, *[1] * (factors.ndim - 1)) * factors
    sizes = np.abs(values).reshape(len(values), -1).max(axis=1)
    used = np.flatnonzero(coefficients)
    kept = (
        used if len(used) <= MAX_TERMS else np.sort(used[np.argsort(-sizes[used])[: MAX_TERMS - 2]])
    )
    products = [Product((coefficients[row], factors[row]), int(labels[row])) for row in kept]
    rest = np.setdiff1d(used, kept)
    for label in np.unique(labels[rest])[::-1]:
        rows = rest[labels[rest] == label]
        remark = words("worked.others", count=len(rows))
        products.append(Product((values[rows].sum(axis=0),), int(label), remark))
    return products


def matrix(values: Array, count: int = 4, cut_off: bool = False) -> str:
    rows = [" & ".join(digits(each, count) for each in row) for row in values.tolist()]
    if cut_off:
        rows.append(" & ".join([r"\vdots"] * values.shape[1]))
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"


def prose(text: str) -> MathLine:
    return {"terms": [{"text": text}]}
