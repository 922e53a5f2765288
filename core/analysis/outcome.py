"""One panel's fit, its ghost (the fit to `before`), and the measures read from the two."""

from dataclasses import dataclass

import numpy as np

from ..caching import cached
from ..learning.fit import Answer, Fit, Status
from ..learning.warm_start import WarmStart
from ..measures import Count, Degrees, Percent, Quantity
from ..models import ModelSpec, fit, refit
from ..points import Sample
from ..scene import Scene, sample_of
from .movement import Movement

SIDES = ("left", "right")
SKIPPED_FIT = Fit(Status.NOT_CONVERGED)


@dataclass(frozen=True, eq=False)
class Outcome:
    scene: Scene  # at the time of the fit; the other panel's model may have changed since
    spec: ModelSpec
    fit: Fit
    ghost: Fit  # the same model, with the same settings, fitted to `before`

    @classmethod
    def of(cls, scene: Scene, side: int, earlier: "Outcome | None" = None) -> "Outcome":
        """An `earlier` outcome's fits are used again, or serve as a warm start."""
        spec = scene.panels[side]
        known: dict[Sample, Fit] = {}
        if earlier and earlier.spec == spec:
            known = {
                earlier.scene.training: earlier.fit,
                earlier.scene.training_before: earlier.ghost,
            }
            known = {sample: each for sample, each in known.items() if each is not SKIPPED_FIT}
        similar = earlier if earlier and earlier.spec.choices == spec.choices else None

        def fitted(sample: Sample, near: Fit | None) -> Fit:
            # No warm start for a new `before` with the same settings: it is probably other data.
            fresh = similar and similar.spec == spec and sample == scene.training_before
            warm = near and near.get(WarmStart) and not fresh
            return known.get(sample) or (refit(spec, sample, near) if warm else fit(spec, sample))

        now = known[scene.training] = fitted(scene.training, similar.fit if similar else None)
        if now.status is Status.NOT_CONVERGED:  # a second failure would only double the wait
            return cls(scene, spec, now, known.get(scene.training_before, SKIPPED_FIT))
        return cls(
            scene, spec, now, fitted(scene.training_before, similar.ghost if similar else None)
        )

    @cached
    def movement(self) -> Movement | None:
        if not (self.fit.answer and self.ghost.answer):
            return None
        return Movement(self.ghost.answer, self.fit.answer, self.scene.window)

    @cached
    def held(self) -> Answer | None:
        return answer_on(self.fit, self.scene.held_out)

    @cached
    def ghost_on_held(self) -> Answer | None:
        return answer_on(self.ghost, self.scene.held_out) if self.held else None

    @cached
    def measures(self) -> dict[str, Quantity]:
        """The figures for readouts, sentences and lessons, without those that do not apply."""
        if self.fit.answer is None:
            return {}
        return self._errors(self.fit.answer) | self._movement() | self.fit.measures

    def _errors(self, answer: Answer) -> dict[str, Quantity]:
        found: dict[str, Quantity] = {}
        task = self.scene.task
        for pattern, each in [
            ("{}", answer),
            ("{}_before", self.ghost.answer),
            ("held_{}", self.held),
            ("held_{}_before", self.ghost_on_held),
        ]:
            if each:
                found |= {pattern.format(name): value for name, value in each.measures.items()}
        if self.ghost.answer and task.has_classes:
            old, new = errors_on_same_points(self.scene, self.ghost.answer, answer)
            found["gained"] = Count(new - old)
        return found

    def _movement(self) -> dict[str, Quantity]:
        if self.movement is None:
            return {}
        turn, shift = self.movement.turn, self.movement.shift
        if turn is None or shift is None:
            return {"changed": Percent(100 * self.movement.changed)}
        return {"turn": Degrees(turn), "shift": Quantity(shift)}


def answer_on(fit: Fit, sample: Sample | None) -> Answer | None:
    return fit.answer.on(sample) if fit.answer and sample else None


def errors_on_same_points(scene: Scene, before: Answer, after: Answer) -> tuple[int, int]:
    """Each fit's mistakes on the fitted points as they are now, and on those that were removed.

    Counting each on its own points would call a fit better for having lost its hardest ones.
    """
    changes, old = scene.changes, scene.before

    def errors(answer: Answer, sample: Sample) -> int:
        return answer.on(sample).errors if sample else 0

    on_unaltered = int(np.count_nonzero(before.wrong[~changes.altered[~old.held]]))
    on_removed = 0
    if len(changes.removed):
        gone = old.among(changes.removed) & ~old.held
        on_removed = errors(after, sample_of(old, gone, scene.scaling, scene.task))
    return on_unaltered + errors(before, scene.touched), after.errors + on_removed
