"""A panel's fit as an estimator that takes and gives the user's own units and labels."""

import copy
from collections.abc import Mapping
from functools import wraps
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.metrics import accuracy_score, r2_score

from wxb.core.analysis.outcome import Outcome
from wxb.core.arrays import Array
from wxb.core.estimators import FittedEstimator
from wxb.core.params import Places
from wxb.core.scaling import Scaling
from wxb.core.tasks import TASKS, TaskName

from .estimators import estimator

ESTIMATOR_TYPES = {
    "classification": "classifier",
    "regression": "regressor",
    "clustering": "clusterer",
}


class Standardized(BaseEstimator):  # type: ignore[misc]
    """An `estimator` that was fitted to standardized points, in the user's units again."""

    def __init__(self, estimator: Any, scaling: Scaling, task: TaskName) -> None:
        self.estimator, self.scaling, self.task = estimator, scaling, task

    def _scaled(self, X: Any) -> Array:
        x = np.asarray(X, dtype=float)
        return np.asarray((x - self.scaling.mean[: x.shape[1]]) / self.scaling.sd[: x.shape[1]])

    @property
    def _target(self) -> tuple[float, float]:
        """The mean and sd of a regression's target; (0, 1) for other tasks."""
        return (self.scaling.mean[1], self.scaling.sd[1]) if TASKS[self.task].has_target else (0, 1)

    def fit(self, X: Any, y: Any = None) -> Self:
        if TASKS[self.task].has_target:
            y = (np.asarray(y) - self._target[0]) / self._target[1]
        self.estimator.fit(self._scaled(X), *[y] * (y is not None))
        return self

    def predict(self, X: Any) -> Array:
        found, (mean, sd) = np.asarray(self.estimator.predict(self._scaled(X))), self._target
        return mean + sd * found if TASKS[self.task].has_target else found

    def score(self, X: Any, y: Any = None) -> float:
        if not TASKS[self.task].is_supervised:  # there is no y, and the score stays standardized
            return float(self.estimator.score(self._scaled(X)))
        scorer = r2_score if TASKS[self.task].has_target else accuracy_score
        return float(scorer(y, self.predict(X)))

    def __getattr__(self, name: str) -> Any:
        """The inner estimator's other methods and its fitted attributes, if it has them."""
        if name in ("decision_function", "predict_proba", "transform"):
            method = getattr(self.estimator, name)
            return wraps(method)(lambda X: method(self._scaled(X)))
        if name.startswith("_") or not name.endswith("_"):
            raise AttributeError(name)
        value, width = getattr(self.estimator, name), 1 if TASKS[self.task].has_target else 2
        mean, sd = np.array(self.scaling.mean[:width]), np.array(self.scaling.sd[:width])
        if name in ("cluster_centers_", "means_", "mean_", "support_vectors_"):
            return value * sd + mean
        if name == "covariances_" and np.shape(value)[1:] == (2, 2):
            return value * np.outer(sd, sd)
        if name == "coef_":
            return self._target[1] * np.asarray(value) / sd
        if name == "intercept_" and hasattr(self, "coef_"):
            return self._target[0] + self._target[1] * value - np.dot(self.coef_, mean)
        return value

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.estimator_type = ESTIMATOR_TYPES[self.task]
        return tags


def in_own_labels(labels: Array, values: Mapping[int, Any]) -> Array:
    return np.array([values[label] for label in labels.astype(int).tolist()])


def fitted_estimator(outcome: Outcome, values: Mapping[int, Any]) -> Any:
    """A new estimator, or None if there is no fit. `values` maps our labels to the user's."""
    scene, settings = outcome.scene, outcome.spec.settings
    x, labels = scene.training.x, scene.training.labels
    if outcome.fit.answer is None:
        return None
    if own := outcome.fit.get(FittedEstimator):
        found = copy.deepcopy(own.estimator)
    elif scene.task.has_target:
        found = estimator(outcome.spec.name, **settings).fit(x[:, :1], x[:, 1])
    elif scene.task.has_classes:
        found = estimator(outcome.spec.name, **settings).fit(x, labels)
        # Their labels are put in afterwards, since the order of the classes need not be sorted.
        found.classes_ = in_own_labels(found.classes_, values)
        found.predictions_ = in_own_labels(found.predictions_, values)
    else:
        if start := settings.get("start"):
            settings["start"] = Places.text(scene.scaling.to_model(Places.of(start)))
        found = estimator(outcome.spec.name, **settings).fit(x)
    return Standardized(found, scene.scaling, scene.task.name) if scene.standardized else found
