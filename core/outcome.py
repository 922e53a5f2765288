"""One panel's fit beside its ghost, and every number that can be read from the two."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .fit import Answer, Fit, Status
from .models import fit, refit
from .movement import Movement
from .params import Spec
from .points import Points, Sample
from .scene import Scene

SIDES = ("left", "right")
UNTRIED = Fit(Status.NOT_CONVERGED)


@dataclass(frozen=True, eq=False)
class Outcome:
    scene: Scene
    spec: Spec
    fit: Fit
    ghost: Fit  # the same model, with the same settings, fitted to `before`

    @classmethod
    def of(cls, scene: Scene, side: int, earlier: "Outcome | None" = None) -> "Outcome":
        """An `earlier` outcome lends its fits, as they are or as a head start."""
        spec = scene.panels[side]
        known: dict[Sample, Fit] = {}
        near = None
        if earlier and earlier.spec == spec:
            known = {
                earlier.scene.training: earlier.fit,
                earlier.scene.training_before: earlier.ghost,
            }
            known = {sample: each for sample, each in known.items() if each is not UNTRIED}
            near = earlier.fit if scene.training != scene.training_before else None
        now = known.get(scene.training) or (
            refit(spec, scene.training, near) if near else fit(spec, scene.training)
        )
        known[scene.training] = now
        before = known.get(scene.training_before)
        # A second failure would only double the wait.
        gave_up = now.status is Status.NOT_CONVERGED
        return cls(
            scene, spec, now, before or (UNTRIED if gave_up else fit(spec, scene.training_before))
        )

    @cached_property
    def movement(self) -> Movement | None:
        if not (self.fit.answer and self.ghost.answer):
            return None
        return Movement(
            self.ghost.answer.decision, self.fit.answer.decision, self.scene.model_window
        )

    @cached_property
    def held(self) -> Answer | None:
        return scored(self.fit, self.scene.sample(self.scene.points, held=True))

    @cached_property
    def ghost_on_held(self) -> Answer | None:
        return scored(self.ghost, self.held.sample) if self.held else None

    @cached_property
    def measures(self) -> dict[str, float]:
        """By name, for readouts, sentences and lessons. One that has no meaning is absent."""
        fit, scene = self.fit, self.scene
        answer, margin, risk, line = fit.answer, fit.margin, fit.risk, fit.line
        if answer is None:
            return {}
        found: dict[str, float | None] = {"best": fit.best_risk}
        for name, scores in [
            ("{}", answer),
            ("{}_before", self.ghost.answer),
            ("held_{}", self.held),
            ("held_{}_before", self.ghost_on_held),
        ]:
            if scores and scene.task == "regression":
                found[name.format("mse")] = scores.mse
            elif scores:
                found[name.format("errors")] = scores.errors
                found[name.format("accuracy")] = 100 * (1 - scores.errors / len(scores.sample))
        if self.ghost.answer and scene.task == "classification":
            old, new = errors_on_same_points(scene, self.ghost.answer, answer)
            found["gained"] = new - old
        if self.movement and line:
            found["turn"] = self.movement.turn
            found["shift"] = self.movement.shift(scene.training_before.x.mean(axis=0))
        elif self.movement:
            found["changed"] = 100 * self.movement.changed
        if line and scene.task == "regression":
            found |= {"slope": -line.w[0], "intercept": -line.b}
        elif line:
            found |= {"w1": line.w[0], "w2": line.w[1], "b": line.b, "norm": np.hypot(*line.w)}
        if margin:
            found |= {
                "margin": margin.width,
                "support": margin.support.sum(),
                "inside": margin.inside.sum(),
            }
        if risk:
            found |= {
                "objective": risk.total,
                "structural": risk.structural,
                "empirical": risk.empirical,
            }
        if fit.network:
            found["depth"] = len(fit.network.layers) - 1
            found["neurons"] = sum(layer.shape[1] for layer in fit.network.layers[:-1])
        return {name: float(value) for name, value in found.items() if value is not None}


def scored(fit: Fit, sample: Sample) -> Answer | None:
    """The fit's decision function, tried on other points."""
    return Answer.of(sample, fit.answer.decision) if fit.answer and len(sample) else None


def errors_on_same_points(scene: Scene, before: Answer, after: Answer) -> tuple[int, int]:
    """Each fit's mistakes on the fitted points as they are now, and on those that were removed.

    Counting each on its own points would call a fit better for having lost its hardest ones.
    """
    changes, old = scene.changes, scene.before
    outdated = np.zeros(len(old), dtype=bool)
    outdated[old.ids.searchsorted(scene.points.ids[changes.moved | changes.flipped])] = True

    def errors(answer: Answer, points: Points) -> int:
        sample = scene.sample(points)
        return Answer.of(sample, answer.decision).errors if len(sample) else 0

    unchanged = int((before.margins[~outdated[~old.held]] <= 0).sum())
    return (
        unchanged + errors(before, scene.points.take(changes.touched)),
        after.errors + errors(after, old.take(old.ids.searchsorted(changes.removed))),
    )
