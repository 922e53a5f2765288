"""Capabilities: what a fit can offer besides its answer. Figures are in the model's units."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Array
from ..measures import Count, Quantity
from ..refusal import Refusal

if TYPE_CHECKING:
    from .answers import Answer

ON_MARGIN = 1e-4  # how near y·f must be to 1 for a point to be on the margin


class Capability:
    def measures(self) -> dict[str, Quantity]:
        """Its figures, by the names that readouts and lessons use."""
        return {}


@dataclass(frozen=True)
class Formula(Capability):
    """The short form that stands under the plot, with a count of what it is made of."""

    text: str
    unit: str = ""  # a key under [equation]
    number: int = 0


@dataclass(frozen=True, eq=False)
class Remark(Capability):
    """A warning about a fit that is drawn all the same."""

    key: str  # under [note]
    values: dict[str, object]


@dataclass(frozen=True, eq=False)
class Fault(Capability):
    """Why the user's own estimator gave no fit."""

    refusal: Refusal


@dataclass(frozen=True, eq=False)
class ObjectiveTerms(Capability):
    """The objective, in its two parts."""

    structural: float  # ½‖w‖², or ‖w‖₁
    empirical: float  # C × Σ cost · loss
    costs: Array | float = 1.0

    @classmethod
    def of(
        cls, norm_squared: float, losses: Array, C: float, costs: Array | float = 1.0
    ) -> "ObjectiveTerms":
        total = float((costs * losses).sum())
        if math.isinf(C):
            return cls(0.0, total, costs)
        return cls(float(norm_squared) / 2, C * total, costs)

    @classmethod
    def of_l1(cls, w: Array, losses: Array, C: float, costs: Array | float) -> "ObjectiveTerms":
        return cls(float(np.abs(w).sum()), C * float((costs * losses).sum()), costs)

    @property
    def total(self) -> float:
        return self.structural + self.empirical

    def measures(self) -> dict[str, Quantity]:
        terms = {
            "objective": self.total,
            "structural": self.structural,
            "empirical": self.empirical,
        }
        return {name: Quantity(value) for name, value in terms.items()}


@dataclass(frozen=True)
class Intercept(Capability):
    """b, where f is a sum of features or kernels plus b."""

    b: float


@dataclass(frozen=True, eq=False)
class PointWeights(Capability):
    """Each fitted point's weight in w = Σ weight · y · φ(x)."""

    weights: Array


@dataclass(frozen=True, eq=False)
class LogOdds(Capability):
    """σ(f) is the probability of the positive class.

    With a threshold other than ½, the fit's answer is f − cut, so that its boundary stays at zero.
    """

    f: "Answer"
    cut: float = 0.0


@dataclass(frozen=True)
class Confidence(Capability):
    """f is no probability, but its size is worth shading. `usual` is a typical |f|."""

    usual: float

    @classmethod
    def of(cls, answer: "Answer") -> "Confidence":
        return cls(float(np.median(np.abs(answer.scores))) or 1.0)


@dataclass(frozen=True)
class ConstantScore(Capability):
    """The constant score of a fit that has no boundary."""

    score: float


@dataclass(frozen=True, eq=False)
class SupportVectors(Capability):
    support: Array  # a mask over the fitted points

    def measures(self) -> dict[str, Quantity]:
        return {"support": Count(np.count_nonzero(self.support))}


@dataclass(frozen=True, eq=False)
class Margin(SupportVectors):
    inside: Array
    width: float | None  # 2/‖w‖; None where the kernel is no inner product

    @property
    def on(self) -> Array:
        return np.asarray(self.support & ~self.inside)

    @property
    def fixes_b(self) -> bool:
        """With no point on the margin a range of b is optimal, and the middle one is used."""
        return bool(self.on.any())

    def measures(self) -> dict[str, Quantity]:
        found = super().measures() | {"inside": Count(np.count_nonzero(self.inside))}
        return found if self.width is None else found | {"margin": Quantity(self.width)}


@dataclass(frozen=True, eq=False)
class Centres(Capability):
    places: Array
    starts: Array  # the starting centres, in the user's units like the `start` setting
