"""Where models sign up, and the one way to run them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ..learning.features import OverBudgetError
from ..learning.fit import Fit, Status
from ..learning.kernels import Kernel, Linear
from ..params import Configurable, Number, Param, Registry, Spec
from ..points import MAX_POINTS, Sample
from ..tasks import CLASSIFICATION, Task

Fitter = Callable[..., Fit]
CURVED_LIMIT = 2000

PENALTY = Number(
    "C",
    1,
    0.001,
    10_000,
    log=True,
    infinite=True,
    typed=(1e-9, 1e12),
    prominence=1,
    tuning=1,
    flexibility=4,
)
NO_PENALTY = replace(PENALTY, default=np.inf)
THRESHOLD = Number(
    "threshold", 0.5, 0.05, 0.95, step=0.05, typed=(0.001, 0.999), prominence=3, tuning=None
)


@dataclass(frozen=True)
class Model(Configurable):
    run: Fitter
    task: Task
    linear: bool  # unless a kernel bends it
    learns: bool
    order: int  # in the menu

    def limit(self, spec: Spec) -> int:
        straight = self.linear and isinstance(Kernel.of(spec.settings), Linear)
        return MAX_POINTS if straight else CURVED_LIMIT


MODELS: dict[str, Model] = Registry()


def model(
    name: str,
    params: Sequence[Param],
    order: int,
    task: Task = CLASSIFICATION,
    linear: bool = True,
    learns: bool = True,
) -> Callable[[Fitter], Fitter]:
    def register(run: Fitter) -> Fitter:
        MODELS[name] = Model(name, params, run, task, linear, learns, order)
        return run

    return register


def models_for(task: Task) -> list[Model]:
    return sorted((m for m in MODELS.values() if m.task == task), key=lambda m: m.order)


def refit(spec: Spec, sample: Sample, near: Fit | None = None, spare: int = 0) -> Fit:
    """Not cached. `near` is the same model's fit to similar points, as a warm start.

    `spare` points may exceed the limit, for a trial with a few more.
    """
    entry = MODELS[spec.name]
    if len(sample) == 0:
        return Fit(Status.NO_POINTS)
    if len(sample) > entry.limit(spec) + spare:
        return Fit(Status.TOO_MANY)
    if entry.task.has_classes and np.ptp(sample.y) == 0:
        return Fit(Status.ONE_CLASS)
    settings = spec.settings
    threshold = settings.pop(THRESHOLD.name, 0.5)  # it plays no part in fitting
    try:
        with np.errstate(all="ignore"):  # an overflow shows as a failed check, not as a warning
            warm = near.warm_start if near else None
            result = warm(sample) if warm else entry.run(sample, **settings)
    except OverBudgetError:
        return Fit(Status.NOT_CONVERGED, cause="over_budget")
    except np.linalg.LinAlgError:
        return Fit(Status.NOT_CONVERGED)
    if result.answer and not (np.abs(result.answer.scores) < 1e150).all():
        return Fit(Status.NOT_CONVERGED)
    return result.with_threshold(threshold)


@lru_cache(maxsize=64)
def fit(spec: Spec, sample: Sample) -> Fit:
    return refit(spec, sample)
