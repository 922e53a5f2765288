"""The registry of models, and `fit` and `refit`, through which every model is run."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, Literal

import numpy as np

from .. import routines
from ..learning.features import OverBudgetError
from ..learning.fit import Fit, Status
from ..learning.kernels import Kernel, Linear
from ..learning.many_classes import one_against_one, one_against_rest
from ..learning.solvers.far_points import FarPointError, far_points
from ..learning.warm_start import Fitter, warm_or
from ..params import Choice, Configurable, Number, Param, Registry, Settings, Spec
from ..points import MAX_POINTS, Sample
from ..refusal import EstimatorError, Refusal
from ..tasks import CLASSIFICATION, Task

Family = Literal["scores", "gaussians", "local", "networks", "clusters", "directions", "external"]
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
NORM = Choice("penalty", "l2", ("l2", "l1"), prominence=3, tuning=8)
WEIGHT = Number("weight", 1, 0.1, 100, log=True, typed=(0.001, 1000), prominence=3, tuning=None)
THRESHOLD = Number(
    "threshold", 0.5, 0.05, 0.95, step=0.05, typed=(0.001, 0.999), prominence=3, tuning=None
)


@dataclass(frozen=True, eq=False)
class Model(Configurable):
    run: Fitter
    order: int = 100  # in the menu
    task: Task = CLASSIFICATION
    family: Family = "scores"  # its group in the menu
    title: str = ""  # if empty, the page looks its name up
    linear: bool = True  # its cost grows in step with the points, so it can take many
    learns: bool = True  # false for a line that is set by hand
    # How it handles more than two classes: itself, one against one, or one against the rest.
    many: Literal["own", "pairs", "rest"] = "rest"

    @property
    def is_external(self) -> bool:
        """Whether it is the user's own code, which may be slow or faulty, and is only here."""
        return self.family == "external"

    def spec(self, given: Settings | None = None) -> "ModelSpec":
        return ModelSpec(self.name, super().spec(given).values, self)

    def fitter(self, sample: Sample) -> Fitter:
        if len(sample.classes) <= 2 or self.many == "own":
            return self.run
        return partial(one_against_one if self.many == "pairs" else one_against_rest, self.run)


@dataclass(frozen=True)
class ModelSpec(Spec):
    """A model with its settings. It holds the model itself, so fitting it needs no menu."""

    model: Model = field(repr=False)

    @property
    def params(self) -> Iterator[Param]:
        return self.model.active(self)

    @property
    def limit(self) -> int:
        """The most points that it is fitted to."""
        if self.model.is_external:
            return MAX_POINTS
        if not self.model.linear:
            return CURVED_LIMIT
        kernel = Kernel.of(self.settings)
        if not kernel.has_monomials:
            return int(min(CURVED_LIMIT, routines.current().gram_limit))
        return MAX_POINTS if isinstance(kernel, Linear) else CURVED_LIMIT

    def effort(self, count: int) -> float:
        """Roughly the milliseconds of a fit to so many points, to tell light work from heavy."""
        if self.model.is_external:
            return np.inf
        trees = self.settings.get("trees", 0) + self.settings.get("rounds", 0)
        passes = self.settings.get("epochs", 0) + 3 * trees
        solving = count / 1000 if self.limit > CURVED_LIMIT else (count / 150) ** 2
        return float(solving + passes * (count + 300) / 3000)

    def changed(self, changes: Settings) -> "ModelSpec":
        return self.model.changed(self, changes)


Menu = Mapping[str, Model]  # the models that a visitor can choose from, by name
MODELS: dict[str, Model] = Registry()  # the built-in ones


def menu_with(*models: Model) -> Menu:
    """The built-in models, and these."""
    return Registry(MODELS | {each.name: each for each in models})


@lru_cache(maxsize=32)
def absent(name: str, task: Task) -> Model:
    """Stands in for a user's estimator that this process has not been given."""
    fit = Fit.faulty(Refusal("absent_model", name=name))
    return Model(name, [], lambda _, /, **__: fit, 0, task, "external", title=name)


def model(
    name: str, params: Sequence[Param], *traits: Any, **named: Any
) -> Callable[[Fitter], Fitter]:
    """Adds a built-in model. The other arguments are the fields of `Model`, from `order` on."""

    def register(run: Fitter) -> Fitter:
        MODELS[name] = Model(name, params, run, *traits, **named)
        return run

    return register


def models_for(task: Task, menu: Menu = MODELS) -> list[Model]:
    return sorted((m for m in menu.values() if m.task == task), key=lambda m: m.order)


def refit(spec: ModelSpec, sample: Sample, near: Fit | None = None, spare: int = 0) -> Fit:
    """Fits without the cache. `near` is a fit to similar points or settings, for a warm start.

    The sample may exceed the model's limit by `spare` points, for a trial with an added point.
    """
    entry = spec.model
    if len(sample) == 0:
        return Fit(Status.NO_POINTS)
    if len(sample) > spec.limit + spare:
        return Fit(Status.TOO_MANY, cause="needs_wxb" if len(sample) <= CURVED_LIMIT else "")
    if not entry.task.has_classes:
        sample = sample.without_labels()
    elif len(sample.classes) < 2:
        return Fit(Status.ONE_CLASS)
    settings = spec.settings
    # Our threshold plays no part in fitting.
    threshold = 0.5 if entry.is_external else settings.pop(THRESHOLD.name, 0.5)
    alike = near and near.answer and near.answer.classes == sample.classes
    with np.errstate(all="ignore"):  # an overflow shows as a failed check, not as a warning
        result = attempt(warm_or(entry.fitter(sample), near if alike else None), sample, settings)
        if result.reason in (Status.NOT_CONVERGED, "far_point"):
            return result.having(far_points(sample.x))
    return result.with_threshold(threshold)


def attempt(run: Fitter, sample: Sample, settings: Settings) -> Fit:
    """Runs the fit, and turns a solver's exceptions and overflows into a status."""
    try:
        result = run(sample, **settings)
    except EstimatorError as error:
        return Fit.faulty(error)
    except OverBudgetError:
        return Fit(Status.NOT_CONVERGED, cause="over_budget")
    except FarPointError:
        return Fit(Status.NOT_CONVERGED, cause="far_point")
    except np.linalg.LinAlgError:
        return Fit(Status.NOT_CONVERGED)
    if result.answer and not (np.abs(result.answer.scores) < 1e150).all():
        return Fit(Status.NOT_CONVERGED)
    return result


@lru_cache(maxsize=64)
def fit(spec: ModelSpec, sample: Sample) -> Fit:
    return refit(spec, sample)
