"""What a solver needs to know of a smooth objective. Each model's own file has its formulas."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Array
from .solvers.linear import solve_damped


@dataclass(frozen=True, eq=False)
class Objective(ABC):
    """J(θ) = ½ Σ penalty · θ² + Σ cost · loss, where f = X θ.

    θ is (w, b), and X ends with a column of ones. J is divided by C, so the penalty is 1/C on
    each weight and 0 on b, and C = ∞ simply drops it.
    """

    X: Array
    y: Array
    penalty: Array
    costs: Array | float = 1.0

    @abstractmethod
    def value(self, theta: Array) -> float: ...

    @abstractmethod
    def errors(self, theta: Array) -> Array:
        """∂loss/∂f at each point: the prediction minus the target."""

    @abstractmethod
    def gradient(self, theta: Array) -> Array: ...

    @abstractmethod
    def curvatures(self, theta: Array) -> Array:
        """∂²loss/∂f² at each point."""

    @abstractmethod
    def hessian(self, theta: Array) -> Array: ...

    def newton_step(self, theta: Array, gradient: Array) -> Array:
        """H⁻¹ ∇J, which Newton's method subtracts from θ."""
        return solve_damped(self.hessian(theta), gradient)

    def is_minimum(self, theta: Array) -> bool:
        """Whether the gradient is zero, measured against the terms that cancel in it."""
        terms = np.abs(self.errors(theta)).sum()
        rounding = 1e-12 * np.abs(self.y).sum()
        return bool(np.abs(self.gradient(theta)).max() <= 1e-7 * terms + rounding)

    def on_batch(self, batch: Array) -> Self:
        """The share of J that belongs to some of the points."""
        share = len(batch) / len(self.y)
        costs = np.broadcast_to(self.costs, len(self.y))[batch]
        return replace(
            self, X=self.X[batch], y=self.y[batch], penalty=self.penalty * share, costs=costs
        )
