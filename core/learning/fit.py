"""What a model returns. Views ask a fit what it can do, never which model made it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..measures import Quantity
from ..refusal import Refusal
from .answers import Answer, ClassScores, snapped_to_zero
from .capabilities import Capability, Centres, Fault, LogOdds, Margin
from .decisions import Line

__all__ = ["Answer", "Fit", "Status", "is_constant"]

T = TypeVar("T", bound=Capability)


class Status(StrEnum):
    OK = "ok"
    NO_POINTS = "no_points"
    ONE_CLASS = "one_class"
    NOT_SEPARABLE = "not_separable"
    NO_OPTIMUM = "no_optimum"
    NO_BOUNDARY = "no_boundary"
    NOT_CONVERGED = "not_converged"
    TOO_MANY = "too_many"
    ERROR = "error"  # in the user's own estimator


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """An expected failure is a status. Only an `ok` fit has an answer.

    Everything else is a capability, which a view asks for by its type. The shared ones are in
    capabilities.py; kernels and losses are capabilities too, and a model may define its own.
    """

    status: Status = Status.OK
    answer: Answer | None = None
    cause: str = ""  # a more specific reason, which picks the message
    capabilities: tuple[Capability, ...] = ()

    @classmethod
    def of(cls, answer: Answer, *capabilities: Capability | None) -> "Fit":
        return cls(answer=answer).having(*capabilities)

    @classmethod
    def faulty(cls, refusal: Refusal) -> "Fit":
        # A new object, since the traceback of the one that was raised holds all its frames.
        return cls(Status.ERROR).having(Fault(Refusal(refusal.key, **refusal.details)))

    def having(self, *more: Capability | None) -> "Fit":
        capabilities = (*self.capabilities, *(each for each in more if each is not None))
        return Fit(self.status, self.answer, self.cause, capabilities)

    def get(self, kind: type[T]) -> T | None:
        """The capability of this type. If there are several, the last one added."""
        found: T | None = self._by_type.get(kind)  # type: ignore[assignment]
        return found

    @cached
    def _by_type(self) -> dict[type, Capability]:
        return {kind: each for each in self.capabilities for kind in type(each).__mro__}

    @property
    def reason(self) -> str:
        return self.cause or self.status.value

    @property
    def line(self) -> Line | None:
        return self.answer.line if self.answer else None

    @property
    def f(self) -> Answer | None:
        """The scores before any threshold is applied. None if there is a score for each class."""
        log_odds = self.get(LogOdds)
        return log_odds.f if log_odds else None if self.class_scores else self.answer

    @property
    def class_scores(self) -> ClassScores | None:
        return self.answer if isinstance(self.answer, ClassScores) else None

    @property
    def margin(self) -> Margin | None:
        return self.get(Margin)

    @property
    def centres(self) -> Array | None:
        found = self.get(Centres)
        return found.places if found else None

    @property
    def measures(self) -> dict[str, Quantity]:
        """The line's coefficients, and the figures of each capability."""
        found: dict[str, Quantity] = {}
        if (f := self.f) and f.line:
            found |= {name: Quantity(value) for name, value in f.line_measures(f.line).items()}
        for capability in self.capabilities:
            found |= capability.measures()
        return found

    def with_threshold(self, threshold: float) -> "Fit":
        """This fit, predicting the positive class where σ(f) > threshold."""
        log_odds = self.get(LogOdds)
        if log_odds is None or threshold == 0.5:
            return self
        f, cut = log_odds.f, math.log(threshold / (1 - threshold))
        answer = replace(
            f, decision=f.decision.lowered(cut), scores=snapped_to_zero(f.scores - cut)
        )
        return replace(self, answer=answer).having(LogOdds(f, cut))

    def __repr__(self) -> str:
        parts = list(filter(None, [self.status.value, self.cause]))
        if answer := self.answer:
            figures = answer.measures | self.measures
            parts.append(f"points={len(answer.sample)}")
            parts += [f"{key}={figures[key]:.6g}" for key in ("errors", "mse") if key in figures]
            if (f := self.f) and f.line:
                w, b = f.coefficients(f.line)
                weights = ", ".join(f"{each:.6g}" for each in w)
                parts.append(f"w={weights if len(w) == 1 else f'[{weights}]'}, b={b:.6g}")
            last = ("margin", "support", "objective")
            parts += [f"{key}={figures[key]:.6g}" for key in last if key in figures]
        return f"Fit({', '.join(parts)})"


@dataclass(frozen=True, eq=False)
class Rough(Capability):
    """For a model that is costly to ask: makes the same fit with its boundary traced roughly."""

    make: Callable[[], Fit]

    @staticmethod
    def of(fit: Fit) -> Fit:
        if (found := fit.get(Rough)) is None:
            return fit
        rough = found.make()
        return replace(fit, answer=rough.answer).having(*rough.capabilities)


def is_constant(answer: Answer, weights: Array, features: Callable[[], Array]) -> bool:
    """Whether w = 0: the scores are all alike, and that is because the points' pulls cancel."""
    if answer.spread > 1e-4:
        return False
    pull = (weights * answer.sample.y) @ features()
    return bool(np.abs(pull).max(initial=0) <= 1e-6 * np.abs(weights).sum())
