"""What the models with a smooth loss share: ½‖w‖² + C Σ loss, over any features."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import isfinite

import numpy as np

from ...arrays import Array
from ...points import Sample
from ..capabilities import ConstantScore, Intercept, ObjectiveTerms, PointWeights
from ..decisions import Line
from ..features import Features, OverBudgetError, Weights
from ..fit import Answer, Fit, Status, is_constant
from ..kernels import Kernel
from ..losses import SmoothLoss
from ..objective import Objective
from ..training import Descent, Trainer
from ..warm_start import Fitter, WarmStart
from .kernel_newton import solve_coefficients
from .lasso import lasso
from .whitening import whiten

# Takes the objective and a θ to start at. Returns the minimum, or why there is none.
Solver = Callable[[Objective, Array], Array | Status]


@dataclass(frozen=True)
class SmoothModel:
    sample: Sample
    features: Callable[[], Features]  # made on demand, as they can be large
    objective: type[Objective]
    loss: SmoothLoss
    C: float
    kernel: Kernel | None = None  # a regression has none
    costs: Array | float = 1.0

    @classmethod
    def classifier(
        cls,
        sample: Sample,
        kernel: Kernel,
        objective: type[Objective],
        loss: SmoothLoss,
        C: float,
        weight: float = 1,
    ) -> "SmoothModel":
        features, costs = partial(kernel.features, sample.x), sample.costs(weight)
        return cls(sample, features, objective, loss, C, kernel, costs)

    @property
    def targets(self) -> Array:
        return self.sample.y if self.kernel else self.sample.x[:, 1]

    def trainer(self) -> Trainer:
        features = self.features()
        count, size = features.values.shape
        design = np.column_stack([features.values, np.ones(count)])
        return Trainer(
            self.objective(design, self.targets, np.append(np.ones(size), 0) / self.C, self.costs),
            lambda theta: features.decision(theta[:-1], float(theta[-1])),
        )

    def failed(self, status: Status, cause: str = "") -> Fit:
        return Fit(status, cause=cause).having(self.loss, self.kernel, Descent(self.trainer))

    def fit(self, solve: Solver, near: Line | None = None) -> Fit:
        """Solves in whitened features. `near` is a warm start, for a model that is a line."""
        try:
            features = self.features()
        except OverBudgetError:
            if self.kernel is None or not isfinite(self.C):
                raise
            return self._fit_without_features(self.kernel)
        white = whiten(features)
        objective = self.objective(white.design, self.targets, white.penalty / self.C, self.costs)
        start = np.zeros(len(white.penalty))
        if near:  # the whitened columns are orthonormal, so a projection gives the line's θ
            start = min(
                start, near(self.sample.x) @ white.design / len(self.sample), key=objective.value
            )
        theta = solve(objective, start)
        if isinstance(theta, Status):
            return self.failed(theta)

        decision, b = white.solution(theta)
        answer, f = Answer.of(self.sample, decision), white.design @ theta
        solved = f if self.kernel else self.targets - f
        if not (objective.is_minimum(theta) and agree(answer.scores, solved)):
            return self.failed(Status.NOT_CONVERGED)
        weights = self._weights(answer)
        if self.kernel and is_constant(answer, weights, lambda: white.design[:, :-1]):
            return self.failed(Status.NO_BOUNDARY).having(ConstantScore(float(f.mean())))
        fit = self._result(answer, weights, float(white.penalty @ theta**2), b)
        return fit.having(Descent(self.trainer), white.weights(features, theta, b))

    def fit_l1(self, near: Weights | None) -> Fit:
        """With ‖w‖₁ as the penalty. w is then no sum over the points, and has no gradient at 0."""
        features, failed = self.features(), Fit(Status.NOT_CONVERGED).having(self.loss, self.kernel)

        def loss_on(design: Array) -> Objective:
            return self.objective(design, self.targets, np.zeros(design.shape[1]), self.costs)

        if (found := lasso(features, loss_on, self.C, near)) is None:
            return failed
        if self.kernel and not found.w.any():
            return Fit(Status.NO_BOUNDARY, cause="no_weights").having(*failed.capabilities, found)
        answer = Answer.of(self.sample, features.decision(found.w, float(found.b)))
        terms = ObjectiveTerms.of_l1(found.w, self.loss.value(answer.margins), self.C, self.costs)
        return Fit.of(answer, self.loss, self.kernel, Intercept(float(found.b)), terms, found)

    def _fit_without_features(self, kernel: Kernel) -> Fit:
        a, b = solve_coefficients(self.sample, kernel, self.loss, self.C, self.costs)
        answer = Answer.of(self.sample, kernel.expansion(self.sample.x, a, b))
        if answer.spread < 1e-9 * min(self.C, 1):
            return Fit(Status.NO_BOUNDARY).having(ConstantScore(float(answer.scores.mean())))
        norm_squared = float(a @ (answer.scores - b))
        return self._result(answer, self._weights(answer), norm_squared, b)

    def _weights(self, answer: Answer) -> Array:
        """Each point's weight in w, for C = 1."""
        slopes = self.costs * self.loss.slope(answer.margins)
        return -slopes if self.kernel else slopes

    def _result(self, answer: Answer, weights: Array, norm_squared: float, b: float) -> Fit:
        return Fit.of(
            answer,
            self.loss,
            self.kernel,
            Intercept(b),
            ObjectiveTerms.of(norm_squared, self.loss.value(answer.margins), self.C, self.costs),
            PointWeights(self.C * weights) if isfinite(self.C) else None,
        )


def with_warm_start(fit: Fit, run: Fitter) -> Fit:
    """A line or a sparse w is a good start for the next fit, which `run` takes as `near`."""
    weights = fit.get(Weights)
    helps = fit.answer and (fit.line or (weights and weights.sparse))
    return fit.having(WarmStart(partial(run, near=fit))) if helps else fit


def agree(drawn: Array, solved: Array) -> bool:
    """Whether the function that will be drawn is the one that was solved for, despite rounding."""
    return bool((np.abs(drawn - solved) <= 1e-5 * (1 + np.abs(solved))).all())
