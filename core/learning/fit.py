"""What a model returns. Views ask a fit what it can do, never which model made it."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..points import Sample
from .decisions import Decision, Line
from .kernels import Kernel
from .losses import Loss
from .network import Network
from .partitions import Partition
from .training import Run, Trainer

ON_MARGIN = 1e-4  # how near y·f must be to 1 for a point to be on the margin
ON_BOUNDARY = 1e-9
# The labels of a two-class fit's negative and positive side; None is all the rest.
ClassPair = tuple[int | None, int]


def without_rounding(scores: Array) -> Array:
    """A point on the boundary scores exactly 0, so that rounding does not pick its side."""
    sizes = np.abs(scores)
    if not np.count_nonzero(sizes <= ON_BOUNDARY):
        return scores
    return np.where(sizes <= ON_BOUNDARY * min(1.0, sizes.max(initial=0)), 0.0, scores)


class Status(StrEnum):
    OK = "ok"
    NO_POINTS = "no_points"
    ONE_CLASS = "one_class"
    NOT_SEPARABLE = "not_separable"
    NO_OPTIMUM = "no_optimum"
    NO_BOUNDARY = "no_boundary"
    NOT_CONVERGED = "not_converged"
    TOO_MANY = "too_many"


@dataclass(frozen=True, eq=False)
class Answer:
    """A decision function, and its score for each fitted point."""

    sample: Sample
    decision: Decision
    scores: Array

    @classmethod
    def of(cls, sample: Sample, decision: Decision) -> "Answer":
        scores = decision(sample.x)
        if isinstance(decision, Partition):
            return Sorting(sample, decision, scores)
        return cls(sample, decision, without_rounding(scores))

    @property
    def line(self) -> Line | None:
        return self.decision if isinstance(self.decision, Line) else None

    @cached
    def margins(self) -> Array:
        margins: Array = self.sample.y * self.scores
        return margins

    @cached
    def predictions(self) -> Array:
        """The label of each point; 0 on the boundary."""
        return np.asarray(np.sign(self.scores))

    @cached
    def wrong(self) -> Array:
        return np.asarray(self.predictions != self.sample.y)

    @cached
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @cached
    def spread(self) -> float:
        """From the lowest score to the highest."""
        return float(self.scores.max() - self.scores.min())

    @property
    def is_undecided(self) -> bool:
        return not self.scores.any()

    @property
    def mse(self) -> float:
        return float(np.mean(self.scores**2))


@dataclass(frozen=True, eq=False)
class Sorting(Answer):
    """Its scores have a column for each class or cluster."""

    decision: Partition

    @cached
    def margins(self) -> Array:
        return self.decision.lead_among(self.scores, self.sample.y)

    @property
    def predictions(self) -> Array:
        return self.decision.winners(self.scores)

    @property
    def is_undecided(self) -> bool:
        return bool(np.ptp(self.scores, axis=1).max() < ON_BOUNDARY)


@dataclass(frozen=True, eq=False)
class ClassDensity:
    label: int
    prior: float
    mean: Array
    covariance: Array


@dataclass(frozen=True, eq=False)
class Node:
    """Of a decision tree. A leaf has no question, and so no children."""

    counts: Array  # of its points, by class
    axis: int = -1
    threshold: float = 0.0
    children: tuple["Node", ...] = ()  # at or below the threshold, and above it

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Formula(NamedTuple):
    """The short form that stands under the plot, with a count of what it is made of."""

    text: str
    unit: str  # a key under [equation]
    number: int


@dataclass(frozen=True)
class ObjectiveTerms:
    """The objective, in its two parts."""

    structural: float  # ½‖w‖²
    empirical: float  # C × Σ loss

    @classmethod
    def of(cls, norm_squared: float, losses: Array, C: float) -> "ObjectiveTerms":
        total = float(losses.sum())
        return cls(0.0, total) if math.isinf(C) else cls(float(norm_squared) / 2, C * total)

    @property
    def total(self) -> float:
        return self.structural + self.empirical


@dataclass(frozen=True, eq=False)
class Margin:
    width: float | None  # 2/‖w‖; None where the kernel is no inner product
    on: Array
    inside: Array
    fixes_b: bool  # otherwise a range of b is optimal, and the middle one is used

    @cached
    def support(self) -> Array:
        support: Array = self.on | self.inside
        return support


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """An expected failure is a status. Only an `ok` fit has an answer."""

    status: Status = Status.OK
    answer: Answer | None = None
    intercept: float | None = None  # b, where f is a sum of features or kernels plus b
    cause: str = ""  # narrows the status down, for its sentence
    loss: Loss | None = None
    objective: ObjectiveTerms | None = None
    weights: Array | None = None  # in w = Σ weight · y · φ(x)
    margin: Margin | None = None
    kernel: Kernel | None = None
    network: Network | None = None
    untrained: Network | None = None
    probabilities: bool = False  # σ(f) is the probability of the positive class
    # With a threshold other than ½, `answer` is f - cut, so that its boundary is at zero as ever.
    cut: float = 0.0
    uncut: Answer | None = None
    trainer: Callable[[], Trainer] | None = None  # any optimiser can train it
    history: Callable[[], Run] | None = None  # it trains in a way of its own
    warm_start: Callable[..., "Fit"] | None = None  # a quicker fit, for similar points or settings
    best_objective: float | None = None  # what a line that was set by hand has to beat
    steer: Callable[[Line], dict[str, float]] | None = None  # the settings that put it there
    formula: Formula | None = None
    costs: Array | float = 1.0  # by which each point's loss is multiplied
    parts: Mapping[ClassPair, "Fit"] = field(default_factory=dict)  # its two-class fits
    supports: Array | None = None  # marks the support vectors, where there is no one margin
    tube: float | None = None  # how far from a curve a point costs nothing
    gaussians: Sequence[ClassDensity] = ()
    tree: Node | None = None
    centres: Array | None = None
    starts: Array | None = None  # from which the centres set out

    @property
    def reason(self) -> str:
        return self.cause or self.status.value

    @property
    def line(self) -> Line | None:
        return self.answer.line if self.answer else None

    @property
    def f(self) -> Answer | None:
        """The model's own scores, whatever the threshold, if there is one for each point."""
        return None if self.sorting else self.uncut or self.answer

    @property
    def sorting(self) -> Sorting | None:
        return self.answer if isinstance(self.answer, Sorting) else None

    @property
    def support(self) -> Array | None:
        return self.margin.support if self.margin else self.supports

    def updates(self) -> Run | None:
        """A perceptron's history. Of the models that have one, it alone has a kernel."""
        return self.history() if self.history and self.kernel else None

    def with_threshold(self, threshold: float) -> "Fit":
        """It predicts the positive class where σ(f) > threshold."""
        if self.answer is None or self.sorting or threshold == 0.5:
            return self
        f, cut = self.answer, math.log(threshold / (1 - threshold))
        answer = Answer(f.sample, f.decision.lowered(cut), without_rounding(f.scores - cut))
        return replace(self, answer=answer, cut=cut, uncut=f)

    def __repr__(self) -> str:
        parts = [self.status.value]
        if self.cause:
            parts.append(self.cause)
        if answer := self.answer:
            regression = bool((answer.sample.y == 1).all())
            parts.append(f"points={len(answer.sample)}")
            if self.centres is None:
                parts.append(f"mse={answer.mse:.6g}" if regression else f"errors={answer.errors}")
            if (
                line := (self.f or answer).line
            ) and regression:  # the line holds the residual, not the height
                parts.append(f"w={-line.w[0]:.6g}, b={-line.b:.6g}")
            elif line:
                parts.append(f"w=[{line.w[0]:.6g}, {line.w[1]:.6g}], b={line.b:.6g}")
        if self.margin:
            if self.margin.width is not None:
                parts.append(f"margin={self.margin.width:.6g}")
            parts.append(f"support={self.margin.support.sum()}")
        if self.objective:
            parts.append(f"objective={self.objective.total:.6g}")
        return f"Fit({', '.join(parts)})"


def is_constant(answer: Answer, weights: Array, features: Callable[[], Array]) -> bool:
    """Whether w = 0: the scores are all alike, and that is because the points' pulls cancel."""
    if answer.spread > 1e-4:
        return False
    pull = (weights * answer.sample.y) @ features()
    return bool(np.abs(pull).max(initial=0) <= 1e-6 * np.abs(weights).sum())
