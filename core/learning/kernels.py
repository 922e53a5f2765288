"""Kernels, with scikit-learn's meanings, and the functions f = Σ c κ(·, z) + b made of them."""

import math
from dataclasses import dataclass, replace
from functools import reduce
from typing import ClassVar

import numpy as np

from ..arrays import Array
from ..params import Choice, Number, Param, Settings
from ..window import Window
from .capabilities import Capability
from .decisions import Decision, Line
from .features import Features, Monomials, cholesky_features, polynomial_terms


class Kernel(Capability):
    name: ClassVar[str]
    valid: ClassVar[bool] = True  # it is an inner product of features, on any points
    has_monomials: ClassVar[bool] = False  # its features are a few powers of x
    interpolates: ClassVar[bool] = False  # it can give any values to points at different places

    @staticmethod
    def of(settings: Settings) -> "Kernel":
        shape = {key: settings[key] for key in ("gamma", "degree", "coef0") if key in settings}
        return KERNELS[settings.get("kernel", Linear.name)](**shape)

    def __call__(self, a: Array, b: Array) -> Array:
        """The matrix of κ(aᵢ, bⱼ)."""
        raise NotImplementedError

    def features(self, x: Array) -> Features:
        """φ(x) for each point, such that φ(a)·φ(b) = κ(a, b). Only a valid kernel has them."""
        return cholesky_features(self, self.expansion, x)

    def expansion(self, centres: Array, coefficients: Array, b: float) -> Decision:
        """f(x) = Σ coefficient · κ(centre, x) + b"""
        used = coefficients != 0
        return Expansion(self, centres[used], coefficients[used], b)

    def is_valid_on(self, x: Array) -> bool:
        """Whether the Gram matrix is positive semidefinite, up to rounding."""
        if self.valid:
            return True
        gram = self(x, x)
        try:
            np.linalg.cholesky(gram + 1e-11 * len(x) * np.abs(gram).max() * np.eye(len(x)))
        except np.linalg.LinAlgError:
            return False
        return True

    def recentred(self, x: Array) -> Array:
        """Points with the same Gram matrix, as near to the origin as can be."""
        return x


@dataclass(frozen=True)
class Linear(Kernel):
    """κ(x, z) = x·z"""

    name = "linear"
    has_monomials = True

    def __call__(self, a: Array, b: Array) -> Array:
        return a @ b.T

    def features(self, x: Array) -> Features:
        return Features(x, Line, Monomials.linear(x))

    def expansion(self, centres: Array, coefficients: Array, b: float) -> Decision:
        return Line(coefficients @ centres, b)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """κ(x, z) = (γ x·z + coef0)^degree"""

    name = "poly"
    has_monomials = True
    gamma: float
    degree: int
    coef0: float

    def __call__(self, a: Array, b: Array) -> Array:
        base = self.gamma * (a @ b.T) + self.coef0
        return np.asarray(reduce(np.multiply, [base] * self.degree))  # far quicker than a power

    def features(self, x: Array) -> Features:
        return Features.of(polynomial_terms(x, self.gamma, self.degree, self.coef0))


@dataclass(frozen=True)
class Powers(Kernel):
    """The features come first here: x₁, x₂, x₁², x₁x₂, x₂² and so on, up to the degree."""

    name = "powers"
    has_monomials = True
    degree: int

    def __call__(self, a: Array, b: Array) -> Array:
        return np.asarray(self.features(a).values @ self.features(b).values.T)

    def features(self, x: Array) -> Features:
        exponents = [(d - i, i) for d in range(1, self.degree + 1) for i in range(d + 1)]
        return Features.of(Monomials(x, np.array(exponents), np.ones(len(exponents))))


@dataclass(frozen=True)
class Gaussian(Kernel):
    """κ(x, z) = exp(−γ‖x − z‖²)"""

    name = "rbf"
    interpolates = True
    gamma: float

    def __call__(self, a: Array, b: Array) -> Array:
        exponents = (a[:, :1] - b[:, 0]) ** 2
        exponents += (a[:, 1:] - b[:, 1]) ** 2
        exponents *= -self.gamma
        return exp_in_place(exponents)

    def expansion(self, centres: Array, coefficients: Array, b: float) -> Decision:
        used = coefficients != 0
        return GaussianExpansion(self, centres[used], coefficients[used], b)

    def recentred(self, x: Array) -> Array:
        centred: Array = x - x.mean(axis=0)
        return centred


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """κ(x, z) = tanh(γ x·z + coef0)"""

    name = "sigmoid"
    valid = False
    gamma: float
    coef0: float

    def __call__(self, a: Array, b: Array) -> Array:
        return np.asarray(np.tanh(self.gamma * (a @ b.T) + self.coef0))


KERNELS: dict[str, type[Kernel]] = {k.name: k for k in (Linear, Polynomial, Gaussian, Sigmoid)}
ALL = tuple(KERNELS)
VALID = tuple(name for name, kernel in KERNELS.items() if kernel.valid)


def kernel_params(options: tuple[str, ...]) -> list[Param]:
    rbf, poly, sigmoid = (("kernel", (kind.name,)) for kind in (Gaussian, Polynomial, Sigmoid))
    # gamma is an explicit number: "scale" would change with every dragged point.
    gamma = Number("gamma", 0.5, 0.01, 10, log=True, typed=(1e-12, 1e6), tuning=2, flexibility=3)
    return [
        Choice("kernel", Linear.name, options, prominence=0),
        replace(gamma, when=rbf),
        replace(gamma, when=poly),
        replace(gamma, when=sigmoid, default=0.05),
        Number("degree", 3, 1, 6, whole=True, when=poly, tuning=3, flexibility=1),
        Number("coef0", 1, 0, 5, step=0.1, typed=(0, 1000), when=poly),
        Number("coef0", 0, -3, 3, step=0.1, typed=(-1000, 1000), when=sigmoid),
    ]


def exp_in_place(exponents: Array) -> Array:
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
        size = 1 + 200_000 // max(len(self.centres), 1)  # bounds the memory
        blocks = (x[at : at + size] for at in range(0, max(len(x), 1), size))
        sums = [self.kernel(block, self.centres) @ self.coefficients for block in blocks]
        scores: Array = np.concatenate(sums) + self.b
        return scores

    def resolution(self, window: Window) -> int:
        return 96


@dataclass(frozen=True, eq=False)
class GaussianExpansion(Expansion):
    kernel: Gaussian

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """A Gaussian factors by axis, so the whole grid is one matrix product."""
        across = exp_in_place(-self.kernel.gamma * (self.centres[:, :1] - xs) ** 2)
        up = exp_in_place(-self.kernel.gamma * (ys[:, None] - self.centres[:, 1]) ** 2)
        scores: Array = (up * self.coefficients) @ across + self.b
        return scores

    def resolution(self, window: Window) -> int:
        widths_across = max(window.rx, window.ry) * math.sqrt(self.kernel.gamma)
        return int(np.clip(24 * widths_across, 96, 400))
