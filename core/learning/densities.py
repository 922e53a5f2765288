"""A Gaussian for each class or cluster, and Bayes' rule between them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..caching import cached
from .capabilities import Capability
from .partitions import Partition, softmax


@dataclass(frozen=True, eq=False)
class Gaussians(Partition, Capability):
    """Each array has an entry for each label. As a decision, its scores are log π N(x; μ, Σ)."""

    priors: Array
    means: Array
    covariances: Array

    @classmethod
    def of(cls, labels: tuple[int, ...], x: Array, memberships: Array) -> "Gaussians":
        """The likeliest ones. `memberships` has a row for each, with its share of every point."""
        counts = memberships.sum(axis=1)
        means = memberships @ x / counts[:, None]
        deviations = x.T - means[..., None]
        scatter = (deviations * memberships[:, None]) @ deviations.transpose(0, 2, 1)
        return cls(labels, counts / len(x), means, scatter / counts[:, None, None])

    @cached
    def spreads(self) -> Array:
        """The standard deviations of the two columns."""
        return np.sqrt(self.covariances.diagonal(axis1=1, axis2=2))

    @cached
    def correlations(self) -> Array:
        return np.asarray(self.covariances[:, 0, 1] / self.spreads.prod(axis=1))

    @property
    def are_proper(self) -> bool:
        """Whether each spreads in every direction by more than a rounding error."""
        wide = self.spreads > 1e-12 * np.abs(self.means).max(axis=0) + 1e-150
        return bool(wide.all() and np.abs(self.correlations).max() < 1 - 1e-8)

    def __call__(self, x: Array) -> Array:
        spreads, rho = self.spreads, self.correlations[:, None]
        u, v = ((x[:, i] - self.means[:, i, None]) / spreads[:, i, None] for i in (0, 1))
        unexplained = 1 - rho**2
        height = self.priors / (2 * np.pi * spreads.prod(axis=1))
        squared_distances = u**2 + (v - rho * u) ** 2 / unexplained  # Mahalanobis's
        return np.asarray(np.log(height[:, None] / np.sqrt(unexplained)) - squared_distances / 2).T

    def probabilities(self, scores: Array) -> Array:
        return softmax(scores)
