"""The models that a programmer names: ours by name or as estimators, and their own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wxb.core.estimators import declared_task, guessed_task, model_of, title_of
from wxb.core.models import MODELS, ModelSpec
from wxb.core.scene import MAX_NAME
from wxb.core.tasks import Task

from .estimators import Estimator, estimator

MAX_SECONDS = 20  # for one fit on a stage, where a loop that never ends would hold a core


@dataclass(frozen=True)
class Chosen:
    name: str
    estimator: Any

    @classmethod
    def of(cls, given: Any, name: str = "") -> "Chosen":
        if isinstance(given, str):
            return cls(given, estimator(given))
        given = given() if isinstance(given, type) else given
        for method in ("fit", "predict"):
            if not callable(getattr(given, method, None)):
                raise TypeError(f"{title_of(given)} has no {method} method, so it cannot be drawn.")
        return cls((name or title_of(given))[: MAX_NAME - 4], given)

    @property
    def task(self) -> Task | None:
        return declared_task(self.estimator)


def chosen_from(models: Any) -> list[Chosen]:
    """From one model, a list of them, or a dict by title."""
    if isinstance(models, Mapping):
        return [Chosen.of(given, str(name)) for name, given in models.items()]
    listed = models if isinstance(models, list | tuple) else [] if models is None else [models]
    return list(map(Chosen.of, listed))


def common_task(chosen: Sequence[Chosen]) -> Task | None:
    tasks = {each.task: each.name for each in chosen if each.task}
    if len(tasks) > 1:
        said = " and ".join(f"{name} is for {task}" for task, name in tasks.items())
        raise ValueError(f"The models must be for one task, but {said}.")
    return next(iter(tasks), None)


def specs_of(
    chosen: Sequence[Chosen], task: Task | None = None, labels: Sequence[Any] = ()
) -> list[ModelSpec]:
    """With no `task`, each estimator's is guessed. A repeated name gets a number, as in SVC 2."""
    specs, taken = [], set(MODELS)
    for each in chosen:
        if isinstance(each.estimator, Estimator):
            specs.append(each.estimator.spec())
            continue
        names = (each.name, *(f"{each.name} {number}" for number in range(2, len(chosen) + 2)))
        taken.add(name := next(name for name in names if name not in taken))
        own = task or guessed_task(each.estimator)
        specs.append(model_of(each.estimator, own, name, labels, MAX_SECONDS).spec())
    return specs
