"""Adds a third coordinate to each point, so that a plane can separate what no line could."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.fit import Fit
from ..models import MODELS, refit
from ..points import Sample
from ..scaling import Scaling

# Each map takes standardized coordinates, so that it suits data in any units.
MAPS: dict[str, Callable[[Array], Array]] = {
    "product": lambda u: u[:, 0] * u[:, 1],
    "radius": lambda u: (u**2).sum(axis=1),
    "bump": lambda u: np.exp(-(u**2).sum(axis=1) / 2),
}


@dataclass(frozen=True)
class Lift:
    sample: Sample
    map: str
    height: float  # from 0, flat, to 1

    @cached
    def scaling(self) -> Scaling:
        return Scaling.of(self.sample.xy)

    def __call__(self, xy: Array) -> Array:
        u = self.scaling.to_model(xy)
        return np.column_stack([u, self.height * MAPS[self.map](u)])

    @cached
    def plane(self) -> Fit:
        """A linear SVM on the lifted points."""
        return refit(
            MODELS["svm"].spec({"C": 100}), Sample(self(self.sample.xy), self.sample.labels)
        )
