"""A decision function tried on points. Here classes and units turn back into the user's own.

A model works on `Sample.x` and `Sample.y`, and so do its `decision` and `scores`. Everything else
that an answer takes or gives is in the user's units and labels.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..measures import Count, Percent, Quantity
from ..points import Sample
from ..window import Window
from .decisions import Axis, Decision, Line, Region, traced
from .densities import Gaussians
from .partitions import Argmax, Nearest, Partition

ON_BOUNDARY = 1e-9


def snapped_to_zero(scores: Array) -> Array:
    """Sets scores within rounding error of 0 to exactly 0, so that rounding picks no side."""
    sizes = np.abs(scores)
    if not np.count_nonzero(sizes <= ON_BOUNDARY):
        return scores
    return np.where(sizes <= ON_BOUNDARY * min(1.0, sizes.max(initial=0)), 0.0, scores)


@dataclass(frozen=True, eq=False)
class Answer:
    sample: Sample
    decision: Decision
    scores: Array  # of the sample's points
    classes: tuple[int, ...]  # of the fitted points, which may differ from `sample`

    @staticmethod
    def of(sample: Sample, decision: Decision, scores: Array | None = None) -> "Answer":
        """The answer on the fitted points. Pass their `scores` if the model has them already."""
        kind: type[Answer] = TwoClasses if sample.classes else Residuals
        if isinstance(decision, Partition):
            kind = ClassScores if sample.classes else Clusters
        elif isinstance(decision, Axis):
            kind = Projections
        scores = kind.score(decision, sample.x) if scores is None else scores
        return kind(sample, decision, scores, sample.classes)

    @staticmethod
    def score(decision: Decision, x: Array) -> Array:
        return snapped_to_zero(decision(x))

    def on(self, sample: Sample) -> Self:
        """The same function on other points, which are standardized as the fitted ones were."""
        if sample.scaling != self.sample.scaling:
            sample = replace(sample, scaling=self.sample.scaling)
        return type(self)(sample, self.decision, self.score(self.decision, sample.x), self.classes)

    def at(self, xy: Array, labels: Array | int = 0) -> Self:
        return self.on(Sample(xy.view(), np.zeros(len(xy)) + labels, self.sample.scaling))

    @cached
    def margins(self) -> Array:
        """The argument of the loss: positive for a correct point; in regression, the residual."""
        raise NotImplementedError

    @cached
    def predictions(self) -> Array:
        raise NotImplementedError

    @cached
    def wrong(self) -> Array:
        return np.asarray(self.predictions != self.sample.labels)

    @cached
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def error_name(self) -> str:
        """The measure that describes it, which is its first."""
        return next(iter(self.measures))

    @property
    def measures(self) -> dict[str, Quantity]:
        right = 1 - self.errors / len(self.scores)
        return {"errors": Count(self.errors), "accuracy": Percent(100 * right)}

    @cached
    def spread(self) -> float:
        return float(self.scores.max() - self.scores.min())

    @property
    def is_undecided(self) -> bool:
        return not self.scores.any()

    @property
    def line(self) -> Line | None:
        """The decision function if it is a line, in the model's units."""
        return self.decision if isinstance(self.decision, Line) else None

    @property
    def lines(self) -> list[Line]:
        """That line, or one for each class if all of them have one."""
        functions = (
            self.decision.functions if isinstance(self.decision, Argmax) else [self.decision]
        )
        lines = [f for f in functions if isinstance(f, Line)]
        return lines if len(lines) == len(functions) else []

    def facing(self, other: "Answer | None") -> "Answer":
        """Itself, turned to face as `other` does if its sign is arbitrary."""
        return self

    @cached
    def user_line(self) -> Line | None:
        """The same line in the user's units."""
        if self.line is None:
            return None
        w = self.line.w / self.sample.scaling.sd
        return Line(w, self.line.b - float(w @ self.sample.scaling.mean))

    def coefficients(self, line: Line) -> tuple[list[float], float]:
        """The w and b that a reader is shown for `line` or `user_line`."""
        return line.w.tolist(), line.b

    def line_measures(self, line: Line) -> dict[str, float]:
        (w1, w2), b = self.coefficients(line)
        return {"w1": w1, "w2": w2, "b": b, "norm": math.hypot(w1, w2)}

    def on_grid(self, window: Window, count: int) -> Array:
        """The scores at count × count places, from edge to edge and from the bottom row up."""
        return self.decision.on_grid(*window.standardized(self.sample.scaling).axes(count))

    def labels_on_grid(self, window: Window, count: int) -> Array:
        """The predicted labels on that grid; in regression, whether each is above the curve."""
        return np.asarray(self.on_grid(window, count) > 0)

    def regions(self, window: Window, levels: Sequence[float]) -> list[Region]:
        """For each level, the part of the window in which the score is above it."""
        found = self.decision.regions(window.standardized(self.sample.scaling), levels)
        return list(map(self._for_user, found))

    def cells(self, window: Window) -> dict[int, Region]:
        """The part of the window that goes to each class or cluster."""
        return {}

    def _for_user(self, region: Region) -> Region:
        return list(map(self.sample.scaling.to_data, region))


class TwoClasses(Answer):
    """One score f: above 0 for the later of the two classes, and below it for the earlier."""

    def signs(self, labels: Array | int) -> Array:
        """y = −1 or +1, and 0 for any other class."""
        negative, positive = self.classes
        return np.asarray(1.0 * np.equal(labels, positive) - np.equal(labels, negative))

    @cached
    def margins(self) -> Array:
        """y·f. A point of a class that the fit has never seen is always wrong."""
        if self.sample.classes == self.classes:
            return np.asarray(self.sample.y * self.scores)
        if self.sample.classes in (self.classes[:1], self.classes[1:]):  # all of one class
            return self.scores if self.sample.classes[0] == self.classes[1] else -self.scores
        y = self.signs(self.sample.labels)
        return np.where(y == 0, -1.0, y * self.scores)

    @cached
    def predictions(self) -> Array:
        """The label of each point; 0 on the boundary."""
        negative, positive = self.classes
        return np.asarray(positive * (self.scores > 0) + negative * (self.scores < 0))

    def labels_on_grid(self, window: Window, count: int) -> Array:
        """The predicted labels on the grid; 0 where a vote is tied."""
        scores, (negative, positive) = self.on_grid(window, count), self.classes
        labels = (scores > 0).view(np.int8) * (positive - negative) + negative
        return np.asarray(labels * (scores != 0) if self.decision.tie_level else labels)

    def cells(self, window: Window) -> dict[int, Region]:
        window, tie = window.standardized(self.sample.scaling), self.decision.tie_level
        xs, ys = self.decision.grid_lines(window)
        scores = self.decision.on_grid(xs, ys)
        return {
            label: self._for_user(traced(xs, ys, sign * scores, [tie])[0])
            for label, sign in zip(self.classes, (-1, 1), strict=True)
        }


class Residuals(Answer):
    """A regression. Its score is the residual, target − prediction, so its curve is f = 0."""

    @cached
    def margins(self) -> Array:
        return self.scores

    @cached
    def residuals(self) -> Array:
        return np.asarray(self.scores * self.sample.scaling.sd[1])

    @cached
    def predictions(self) -> Array:
        return np.asarray(self.sample.xy[:, 1] - self.residuals)

    @property
    def mse(self) -> float:
        return float(np.mean(self.residuals**2))

    @property
    def measures(self) -> dict[str, Quantity]:
        return {"mse": Quantity.beside(self.mse, float(self.sample.xy[:, 1].var()))}

    def coefficients(self, line: Line) -> tuple[list[float], float]:
        """The residual is w₁ x + w₂ y + b, and the prediction is the y that makes it 0."""
        return [float(-line.w[0] / line.w[1])], float(-line.b / line.w[1])

    def line_measures(self, line: Line) -> dict[str, float]:
        [slope], intercept = self.coefficients(line)
        return {"slope": slope, "intercept": intercept}


@dataclass(frozen=True, eq=False)
class Projections(Answer):
    """Points with no labels, and a line through them. A score is a signed distance from it."""

    decision: Axis

    @cached
    def margins(self) -> Array:
        return self.scores

    @cached
    def predictions(self) -> Array:
        """Each point's coordinate along the line."""
        return self.decision.along(self.sample.x)

    @property
    def line(self) -> Line:
        return self.decision.along

    @property
    def measures(self) -> dict[str, Quantity]:
        return {"distances": Quantity(self.scores @ self.scores)}

    def facing(self, other: Answer | None) -> Answer:
        if isinstance(other, Projections) and other.line.w @ self.line.w < 0:
            return replace(self, decision=self.decision.reversed(), scores=-self.scores)
        return self


@dataclass(frozen=True, eq=False)
class ClassScores(Answer):
    """A column of scores for each class, of which the highest wins."""

    decision: Partition

    @staticmethod
    def score(decision: Decision, x: Array) -> Array:
        return decision(x)

    @cached
    def margins(self) -> Array:
        return self.decision.lead(self.scores, self.sample.labels)

    @cached
    def predictions(self) -> Array:
        return self.decision.winners(self.scores)

    @property
    def probabilities(self) -> Array | None:
        return self.decision.probabilities(self.scores)

    @property
    def is_undecided(self) -> bool:
        return bool(np.ptp(self.scores, axis=1).max() < ON_BOUNDARY)

    def labels_on_grid(self, window: Window, count: int) -> Array:
        return self.decision.winners(self.on_grid(window, count))

    def cells(self, window: Window) -> dict[int, Region]:
        found = self.decision.cells(window.standardized(self.sample.scaling))
        return {label: self._for_user(region) for label, region in found.items()}


class Clusters(ClassScores):
    """The order of the clusters is arbitrary."""

    @property
    def squared_distances(self) -> Array:
        """From each point to its cluster's centre, or else to its mean."""
        if isinstance(self.decision, Nearest):
            return np.asarray(np.abs(self.scores.max(axis=1)))
        offsets = self.sample.x.copy()
        for label in np.unique(self.predictions):
            offsets[self.predictions == label] -= offsets[self.predictions == label].mean(axis=0)
        return np.asarray((offsets**2).sum(axis=1))

    @property
    def measures(self) -> dict[str, Quantity]:
        if isinstance(self.decision, Gaussians):  # the negative log-likelihood
            return {"nll": Quantity(-np.logaddexp.reduce(self.scores, axis=1).sum())}
        return {"inertia": Quantity(self.squared_distances.sum())}
