"""The objective of every model with a smooth loss, with its first two derivatives."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dgeqrf, dpotrs

from .arrays import Array
from .losses import SmoothLoss


@dataclass(frozen=True, eq=False)
class Objective:
    """J(θ) = ½ Σ penalty · θ² + Σ loss(m), where the margins are m = rows · θ + offsets."""

    rows: Array
    offsets: Array
    penalty: Array
    loss: SmoothLoss

    def margins(self, theta: Array) -> Array:
        margins: Array = self.rows @ theta + self.offsets
        return margins

    def value(self, theta: Array) -> float:
        return float(self.penalty @ theta**2 / 2 + self.loss.value(self.margins(theta)).sum())

    def gradient(self, theta: Array) -> Array:
        gradient: Array = self.penalty * theta + self.loss.slope(self.margins(theta)) @ self.rows
        return gradient

    def hessian(self, theta: Array) -> Array:
        weighted = self.rows * np.sqrt(self.loss.curvature(self.margins(theta)))[:, None]
        hessian: Array = np.diag(self.penalty) + weighted.T @ weighted
        return hessian

    def is_minimum(self, theta: Array) -> bool:
        """The gradient is zero, beside the pulls that cancel in it."""
        pulls = np.abs(self.loss.slope(self.margins(theta))).sum()
        rounding = 1e-12 * np.abs(self.loss.slope(self.offsets)).sum()
        return bool(np.abs(self.gradient(theta)).max() <= 1e-7 * pulls + rounding)

    def on_batch(self, batch: Array) -> "Objective":
        """The share of J that belongs to some of the points."""
        share = len(batch) / len(self.rows)
        return Objective(self.rows[batch], self.offsets[batch], self.penalty * share, self.loss)


def solve_by_qr(rows: Array, weights: Array, penalty: Array, side: Array) -> Array:
    """Solves (rowsᵀ W rows + penalty) x = side. Forming that matrix would lose half the digits."""
    stacked = np.vstack([rows * np.sqrt(weights)[:, None], np.diag(np.sqrt(penalty + 1e-300))])
    root = dgeqrf(stacked)[0][: len(side)]
    solution: Array = dpotrs(root, side)[0]
    return solution
