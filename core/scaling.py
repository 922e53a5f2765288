"""Standardizing: z = (x − mean) / sd, which is the first step of a fit."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

MIN_SPREAD = 1e-100


@dataclass(frozen=True)
class Scaling:
    mean: tuple[float, float] = (0.0, 0.0)
    sd: tuple[float, float] = (1.0, 1.0)

    @classmethod
    def of(cls, xy: Array) -> Self:
        """A column that does not vary is only centred."""
        varies = (np.ptp(xy, axis=0) > 0) & (xy.std(axis=0) > MIN_SPREAD)
        mean, sd = xy.mean(axis=0), np.where(varies, xy.std(axis=0), 1.0)
        return cls(tuple(mean.tolist()), tuple(sd.tolist()))

    def to_model(self, xy: Array) -> Array:
        return xy if self == UNSCALED else np.asarray((xy - self.mean) / self.sd)

    def to_data(self, x: ArrayLike) -> Array:
        places = np.asarray(x)
        return places if self == UNSCALED else np.asarray(places * self.sd + self.mean)


UNSCALED = Scaling()
