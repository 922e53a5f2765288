"""An estimator as an entry of the menu of models."""

import inspect
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..learning.capabilities import Capability, Remark, SupportVectors
from ..learning.fit import Fit
from ..models import Model
from ..params import Value
from ..points import Sample
from ..refusal import EstimatorError
from ..tasks import CLASSIFICATION, CLUSTERING, REGRESSION, Task
from .calls import call, numbers
from .fits import classifier_fit, clusterer_fit, regressor_fit
from .labels import label_values
from .settings import sliders, unfitted_copy, with_parameters

TASKS_BY_TAG = {
    "classifier": CLASSIFICATION,
    "regressor": REGRESSION,
    "clusterer": CLUSTERING,
    "density_estimator": CLUSTERING,
}


@dataclass(frozen=True, eq=False)
class FittedEstimator(Capability):
    estimator: Any


def last_step(estimator: Any) -> Any:
    """Of a pipeline; any other estimator is its own."""
    is_pipeline = hasattr(type(estimator), "named_steps")
    return last_step(estimator.steps[-1][1]) if is_pipeline else estimator


def title_of(estimator: Any) -> str:
    own, last = type(estimator).__name__, last_step(estimator)
    return own if last is estimator else f"{own}({type(last).__name__})"


def declared_task(estimator: Any) -> Task | None:
    """By scikit-learn's tags, or else by its methods. None if it could classify or regress."""
    last = last_step(estimator)
    with suppress(AttributeError, KeyError):
        return TASKS_BY_TAG[last.__sklearn_tags__().estimator_type]
    arguments = list(inspect.signature(last.fit).parameters.values())
    if len(arguments) == 1 and arguments[0].kind is not inspect.Parameter.VAR_POSITIONAL:
        return CLUSTERING
    if len(arguments) > 1 and arguments[1].default is None:
        return CLUSTERING
    scores = hasattr(last, "predict_proba") or hasattr(last, "decision_function")
    return CLASSIFICATION if scores else None


def guessed_task(estimator: Any) -> Task:
    """With no data to go by, it is tried on noisy labels: only a regressor predicts fractions."""
    if task := declared_task(estimator):
        return task
    x, y = np.linspace(-2, 3, 42)[:, None], np.tile([1, -1, -1, 1, 1, 1, -1], 6)
    with suppress(EstimatorError):
        call(trial := unfitted_copy(estimator), "fit", x, y, seconds=2)
        if (numbers(trial, "predict", x + 0.01, (len(x),)) % 1).any():
            return REGRESSION
    return CLASSIFICATION


def extras(estimator: Any, count: int) -> list[Capability]:
    """What its usual attributes say: the support vectors, and whether it ran out of iterations."""
    last, found = last_step(estimator), list[Capability]([FittedEstimator(estimator)])
    support = np.asarray(getattr(last, "support_", ()))
    if support.dtype.kind in "iu":
        found.append(SupportVectors(np.isin(np.arange(count), support)))
    elif support.dtype.kind == "b" and support.shape == (count,):
        found.append(SupportVectors(support))
    with suppress(AttributeError, TypeError, ValueError):
        if 0 < last.max_iter <= np.max(last.n_iter_):
            found.append(Remark("max_iter", {"count": last.max_iter}))
    return found


def model_of(
    estimator: Any,
    task: Task,
    name: str = "",
    labels: Sequence[Any] = (),
    seconds: float | None = None,
) -> Model:
    """Each fit is of a new copy, and is stopped after `seconds`.

    `labels` are the user's own values for the classes.
    """
    original = unfitted_copy(estimator)
    params = sliders(original)
    defaults = {param.name: param.default for param in params}

    def run(sample: Sample, /, **settings: Value) -> Fit:
        changes = {key: value for key, value in settings.items() if value != defaults[key]}
        fresh = with_parameters(
            original, {key: None if value == math.inf else value for key, value in changes.items()}
        )
        if task.has_classes:
            known = label_values(sample.class_names, labels)
            values = [known[label] for label in sample.classes]
            y = np.array(values)[np.searchsorted(sample.classes, sample.labels)]
            call(fresh, "fit", sample.x, y, seconds=seconds)
            fit = classifier_fit(fresh, sample, values)
        elif task.has_target:
            call(fresh, "fit", sample.x[:, :1], sample.x[:, 1], seconds=seconds)
            fit = regressor_fit(fresh, sample)
        else:
            call(fresh, "fit", sample.x, seconds=seconds)
            fit = clusterer_fit(fresh, sample)
        return fit.having(*extras(fresh, len(sample)))

    name = name or title_of(estimator)
    return Model(name, params, run, 0, task, "external", title=name, many="own")
