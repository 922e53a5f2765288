"""A panel's fit as an estimator that takes and gives the user's own units and labels."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.arrays import Array
from wxb.core.estimators import FittedEstimator
from wxb.core.params import Places
from wxb.core.scaling import Scaling

from .estimators import estimator


@dataclass(frozen=True)
class Standardized:
    """An `estimator` that was fitted to standardized points, with the scaling put before it."""

    estimator: Any
    scaling: Scaling

    def transform(self, X: Any) -> Array:
        x = np.asarray(X, dtype=float)
        width = x.shape[1]
        return np.asarray((x - self.scaling.mean[:width]) / self.scaling.sd[:width])

    def predict(self, X: Any) -> Array:
        predicted = np.asarray(self.estimator.predict(x := self.transform(X)))
        is_regression = x.shape[1] == 1
        return self.scaling.mean[1] + self.scaling.sd[1] * predicted if is_regression else predicted

    def decision_function(self, X: Any) -> Any:
        return self.estimator.decision_function(self.transform(X))

    def predict_proba(self, X: Any) -> Any:
        return self.estimator.predict_proba(self.transform(X))


def in_own_labels(labels: Array, values: Mapping[int, Any]) -> Array:
    return np.array([values[label] for label in labels.astype(int).tolist()])


def fitted_estimator(outcome: Outcome, values: Mapping[int, Any]) -> Any:
    """A new object, which the user may do with as they like. None if there is no fit."""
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
        start = Places.text(scene.scaling.to_model(Places.of(settings["start"])))
        found = estimator(outcome.spec.name, **settings | {"start": start}).fit(x)
    return Standardized(found, scene.scaling) if scene.standardized else found
