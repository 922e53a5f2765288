"""Changes that could mend a useless fit. Each is offered only if a refit shows that it works."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .. import edits
from ..arrays import some_rows
from ..learning.capabilities import Fault
from ..learning.fit import Fit, Status
from ..learning.solvers.far_points import FarPoints
from ..models import fit, refit
from ..models.registry import CURVED_LIMIT
from ..params import Value
from ..refusal import Refusal
from ..scene import Scene
from ..window import is_stage_sized

BUDGET_CAUSES = ("over_budget", "network_budget", "mistakes_budget", "forest_budget")
FAILING_SHARE = 0.1  # a line fails if it gets this share of the points wrong
TRIAL_POINTS = 300


@dataclass(frozen=True)
class Remedy:
    """A new value for one setting, or points to erase, or else standardizing."""

    setting: str = ""
    value: Value = ""
    erased: tuple[int, ...] = ()  # ids

    def applied(self, scene: Scene, side: int) -> Scene:
        if self.erased:
            return edits.without_far_points(scene, edits.erase(scene, self.erased))
        if not self.setting:
            return edits.standardize(scene, True)
        return edits.tune_model(scene, side, {self.setting: self.value})


def is_one_sided(scene: Scene, result: Fit) -> bool:
    answer = result.answer
    if not (answer and scene.task.has_classes):
        return False
    predictions = answer.predictions
    return not np.count_nonzero(predictions != predictions[0])


def needs_remedy(scene: Scene, side: int, result: Fit) -> bool:
    failed = result.status in (Status.NO_BOUNDARY, Status.NOT_CONVERGED)
    if fault := result.get(Fault):
        failed = fault.refusal.key == "estimator_overflow"
    return scene.panels[side].model.learns and (failed or is_one_sided(scene, result))


def candidates(scene: Scene, side: int, result: Fit) -> Iterator[Remedy]:
    """The remedies to try, the most promising first."""
    settings = scene.panels[side].settings
    if far := result.get(FarPoints):
        yield Remedy(erased=tuple(scene.points.ids[~scene.points.held][far.rows].tolist()))
    if not (scene.standardized or is_stage_sized(scene.points.xy)):
        yield Remedy()
    if result.cause in BUDGET_CAUSES:  # each further try would use up the budget again
        return
    for name, factors in (("C", (100, 0.01)), ("gamma", (0.1, 10, 0.001)), ("rate", (0.1, 0.01))):
        if name in settings and not (name == "rate" and "kernel" in settings):
            values = [1] if np.isinf(settings[name]) else [settings[name] * f for f in factors]
            yield from (Remedy(name, float(f"{value:.3g}")) for value in values)
    if settings.get("kernel", "rbf") != "rbf":
        yield Remedy("kernel", "rbf")
    if "epochs" in settings:
        yield Remedy("epochs", 1000)
    if "activation" in settings:
        yield from (Remedy("activation", "tanh"), Remedy("layers", "8,8"))


def works(scene: Scene, side: int, remedy: Remedy) -> bool:
    """Whether the remedy gives a fit that beats always predicting the commonest class."""
    try:
        mended = remedy.applied(scene, side)
    except Refusal:
        return False
    answer, y = fit(mended.panels[side], mended.training).answer, mended.training.y
    if answer is None or not scene.task.has_classes:
        return answer is not None
    return bool(answer.errors < len(y) - np.unique(y, return_counts=True)[1].max())


def search(scene: Scene, side: int, result: Fit) -> Iterator[Remedy | None]:
    """Each remedy that works, and None for each that does not."""
    for remedy in candidates(scene, side, result):
        yield remedy if works(scene, side, remedy) else None


def share_wrong(result: Fit) -> float:
    """The error rate. A fit with no boundary counts as chance, 0.5."""
    return result.answer.errors / len(result.answer.sample) if result.answer else 0.5


def lines_fail(scene: Scene, results: Sequence[Fit]) -> bool:
    """Whether both panels use the linear kernel, could take another, and fit badly."""
    straight = all(spec.settings.get("kernel") == "linear" for spec in scene.open_panels)
    fitted = all(result.status not in (Status.NO_POINTS, Status.ONE_CLASS) for result in results)
    can_bend = straight and scene.task.has_classes and len(scene.training) <= CURVED_LIMIT
    return can_bend and fitted and min(map(share_wrong, results)) >= FAILING_SHARE


def kernel_search(scene: Scene) -> Iterator[dict[str, Value] | None]:
    """Yields None for each failed try, then RBF settings that halve both panels' mistakes."""
    whole = scene.training
    few = whole.take(some_rows(len(whole), TRIAL_POINTS))
    for gamma in (0.5, 2):
        changes: dict[str, Value] = {"kernel": "rbf", "gamma": gamma}
        pairs = ((spec, spec.changed(changes)) for spec in scene.open_panels)
        if all(
            share_wrong(refit(bent, few)) < share_wrong(refit(line, few)) / 2
            for line, bent in pairs
        ):
            yield changes
            return
        yield None
