"""What differs from one task to another. Other code asks the task, never its name."""

from typing import ClassVar, Literal

from .measures import ACCURACY, ERRORS, INERTIA, MSE, Measure
from .params import Registry, Settings

TaskName = Literal["classification", "regression", "clustering"]
Tool = Literal["move", "add", "spray", "flip", "erase"]
PlotMark = Literal["regions", "mistakes", "residuals", "clusters"]


class Task:
    name: ClassVar[TaskName]
    labels: ClassVar[tuple[int, ...]]  # that a point can have, the usual one first
    columns: ClassVar[tuple[str, ...]]  # the roles of the columns that a table must supply
    tools: ClassVar[tuple[Tool, ...]]
    marks: ClassVar[tuple[PlotMark, ...]]  # what is drawn of a fit, beside f = 0
    score: ClassVar[Measure]  # by which models are compared
    error: ClassVar[Measure]  # by which one fit is described
    first_dataset: ClassVar[str]
    default_pair: ClassVar[tuple[tuple[str, Settings], ...]]  # each panel's model and settings
    default_model: ClassVar[str]  # of the command line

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
    default_pair = ("logistic", {}), ("svm", {})


class Regression(Task):
    """A point's second coordinate is its target, and its score is its residual."""

    name = "regression"
    labels = (1,)
    columns = ("x", "target")
    tools = ("move", "add", "spray", "erase")
    marks = ("residuals",)
    score, error = MSE, MSE
    first_dataset, default_model = "curve", "linear-regression"
    default_pair = ("linear-regression", {}), ("polynomial", {})


class Clustering(Task):
    """Points have no labels. A fit finds clusters among them, or a direction through them."""

    name = "clustering"
    labels = (1,)
    columns = ("x", "y")
    tools = ("move", "add", "spray", "erase")
    marks = ("regions", "clusters")
    score, error = INERTIA, INERTIA
    first_dataset, default_model = "clumps", "k-means"
    default_pair = ("k-means", {}), ("k-means", {"k": 4})


CLASSIFICATION, REGRESSION, CLUSTERING = Classification(), Regression(), Clustering()
TASKS: dict[str, Task] = Registry({t.name: t for t in (CLASSIFICATION, REGRESSION, CLUSTERING)})
