"""Kernels, with scikit-learn's meanings, and the functions f = Σ c κ(·, z) + b made of them."""

import math
from dataclasses import dataclass
from functools import reduce

import numpy as np

from .arrays import Array
from .decisions import Decision, Line
from .params import Choice, Number, Param, Settings
from .window import Window

VALID = ("linear", "poly", "rbf")  # always an inner product of some features
ALL = (*VALID, "sigmoid")


def kernel_params(options: tuple[str, ...]) -> list[Param]:
    def gamma(default: float, kernel: str) -> Number:
        # An explicit number: "scale" would change with every dragged point.
        when = ("kernel", (kernel,))
        return Number("gamma", default, 0.01, 10, log=True, typed=(1e-12, 1e6), when=when)

    poly, sigmoid = ("kernel", ("poly",)), ("kernel", ("sigmoid",))
    return [
        Choice("kernel", "linear", options),
        gamma(0.5, "rbf"),
        gamma(0.5, "poly"),
        gamma(0.05, "sigmoid"),
        Number("degree", 3, 1, 6, whole=True, when=poly),
        Number("coef0", 1, 0, 5, step=0.1, typed=(0, 1000), when=poly),
        Number("coef0", 0, -3, 3, step=0.1, typed=(-1000, 1000), when=sigmoid),
    ]


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    @classmethod
    def of(cls, settings: Settings) -> "Kernel":
        shape = {key: settings[key] for key in ("gamma", "degree", "coef0") if key in settings}
        return cls(settings["kernel"], **shape)

    def __call__(self, a: Array, b: Array) -> Array:
        """The matrix of κ(aᵢ, bⱼ)."""
        gram: Array
        if self.name == "rbf":
            gram = (a[:, :1] - b[:, 0]) ** 2
            gram += (a[:, 1:] - b[:, 1]) ** 2
            gram *= -self.gamma
            return decay(gram)
        gram = self.gamma * (a @ b.T) + self.coef0
        if self.name == "sigmoid":
            return np.asarray(np.tanh(gram))
        return np.asarray(reduce(np.multiply, [gram] * self.degree))  # far quicker than a power

    def is_valid_on(self, x: Array) -> bool:
        """Whether the Gram matrix is positive semidefinite, up to rounding."""
        if self.name in VALID:
            return True
        gram = self(x, x)
        try:
            np.linalg.cholesky(gram + 1e-11 * len(x) * np.abs(gram).max() * np.eye(len(x)))
        except np.linalg.LinAlgError:
            return False
        return True

    def expansion(self, centres: Array, coefficients: Array, b: float) -> Decision:
        if self.name == "linear":
            return Line(coefficients @ centres, b)
        kind = GaussianExpansion if self.name == "rbf" else Expansion
        used = coefficients != 0
        return kind(self, centres[used], coefficients[used], b)


def decay(exponents: Array) -> Array:
    """exp, in place. The floor keeps out subnormal numbers, which are many times slower."""
    np.exp(np.maximum(exponents, -230, out=exponents), out=exponents)
    return exponents


@dataclass(frozen=True, eq=False)
class Expansion(Decision):
    kernel: Kernel
    centres: Array
    coefficients: Array
    b: float

    def __call__(self, x: Array) -> Array:
        blocks = np.array_split(x, 1 + len(x) * len(self.centres) // 200_000)  # bounds the memory
        sums = [self.kernel(block, self.centres) @ self.coefficients for block in blocks]
        scores: Array = np.concatenate(sums) + self.b
        return scores

    def resolution(self, window: Window) -> int:
        return 96


class GaussianExpansion(Expansion):
    def on_grid(self, xs: Array, ys: Array) -> Array:
        """A Gaussian factors by axis, so the whole grid is one matrix product."""
        across = decay(-self.kernel.gamma * (self.centres[:, :1] - xs) ** 2)
        up = decay(-self.kernel.gamma * (ys[:, None] - self.centres[:, 1]) ** 2)
        scores: Array = (up * self.coefficients) @ across + self.b
        return scores

    def resolution(self, window: Window) -> int:
        widths_across = max(window.rx, window.ry) * math.sqrt(self.kernel.gamma)
        return int(np.clip(24 * widths_across, 96, 400))
