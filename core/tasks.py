"""What differs from one task to another. Other code asks the task, never its name."""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, Literal, Protocol

import numpy as np

from .arrays import Array
from .measures import ACCURACY, ERRORS, INERTIA, MSE, Count, Measure, Percent, Quantity
from .params import Registry

TaskName = Literal["classification", "regression", "clustering"]
Tool = Literal["move", "add", "spray", "flip", "erase"]
PlotMark = Literal["regions", "mistakes", "residuals", "clusters"]


class Scored(Protocol):
    """A fit's verdict on some points."""

    @property
    def scores(self) -> Array: ...

    @property
    def errors(self) -> int: ...


class Task(ABC):
    name: ClassVar[TaskName]
    labels: ClassVar[tuple[int, ...]]  # that a point can have, the usual one first
    columns: ClassVar[tuple[str, ...]]  # the uses of the columns that a table must supply
    tools: ClassVar[tuple[Tool, ...]]
    marks: ClassVar[tuple[PlotMark, ...]]  # what is drawn of a fit, beside f = 0
    score: ClassVar[Measure]  # by which models are compared
    error: ClassVar[Measure]  # by which one fit is described
    first_dataset: ClassVar[str]
    default_model: ClassVar[str]

    @property
    def has_classes(self) -> bool:
        return len(self.labels) > 1

    @property
    def has_target(self) -> bool:
        """Whether a point's second coordinate is what is to be predicted."""
        return "target" in self.columns

    @property
    def is_supervised(self) -> bool:
        return self.has_classes or self.has_target

    def label_for(self, wanted: int) -> int:
        return wanted if wanted in self.labels else self.labels[0]

    @abstractmethod
    def measures(self, answer: Scored) -> dict[str, Quantity]: ...

    def predictions(self, scores: Array, x: Array) -> Array:
        """What the model says of the points: f, or the height."""
        return scores

    def coefficients(self, w: Array, b: float) -> tuple[list[float], float]:
        """The w and b of the prediction, from those of a straight decision function."""
        return w.tolist(), b

    def line_measures(self, w: Array, b: float) -> dict[str, float]:
        """The same, under the names by which lessons quote them."""
        w1, w2 = w.tolist()
        return {"w1": w1, "w2": w2, "b": b, "norm": math.hypot(w1, w2)}

    def __repr__(self) -> str:
        return self.name


class Classification(Task):
    name = "classification"
    labels = (1, -1, 2, 3)
    columns = ("x", "y", "label")
    tools = ("move", "add", "spray", "flip", "erase")
    marks = ("regions", "mistakes")
    score, error = ACCURACY, ERRORS
    first_dataset, default_model = "tug", "svm"

    def measures(self, answer: Scored) -> dict[str, Quantity]:
        right = 1 - answer.errors / len(answer.scores)
        return {"errors": Count(answer.errors), "accuracy": Percent(100 * right)}


class Regression(Task):
    """A point's second coordinate is its target, and its score is its residual."""

    name = "regression"
    labels = (1,)
    columns = ("x", "target")
    tools = ("move", "add", "spray", "erase")
    marks = ("residuals",)
    score, error = MSE, MSE
    first_dataset, default_model = "curve", "linear-regression"

    def measures(self, answer: Scored) -> dict[str, Quantity]:
        return {"mse": Quantity(np.mean(answer.scores**2))}

    def predictions(self, scores: Array, x: Array) -> Array:
        heights: Array = x[:, 1] - scores
        return heights

    def coefficients(self, w: Array, b: float) -> tuple[list[float], float]:
        return [-float(w[0])], -b

    def line_measures(self, w: Array, b: float) -> dict[str, float]:
        [slope], intercept = self.coefficients(w, b)
        return {"slope": slope, "intercept": intercept}


class Clustering(Task):
    """Points have no labels. Their scores are minus their squared distances to the centres."""

    name = "clustering"
    labels = (1,)
    columns = ("x", "y")
    tools = ("move", "add", "spray", "erase")
    marks = ("regions", "clusters")
    score, error = INERTIA, INERTIA
    first_dataset, default_model = "clumps", "k-means"

    def measures(self, answer: Scored) -> dict[str, Quantity]:
        return {"inertia": Quantity(abs(answer.scores.max(axis=1).sum()))}


CLASSIFICATION, REGRESSION, CLUSTERING = Classification(), Regression(), Clustering()
TASKS: dict[str, Task] = Registry({t.name: t for t in (CLASSIFICATION, REGRESSION, CLUSTERING)})
