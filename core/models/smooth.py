"""What the models with a smooth loss share: ½‖w‖² + C Σ loss, over any features."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Array
from ..features import Features, OverBudgetError, features_of
from ..fit import Answer, Fit, Risk, Status, is_constant
from ..kernels import Kernel
from ..losses import SmoothLoss
from ..objective import Objective
from ..points import Sample
from ..solvers.kernel_newton import solve_coefficients
from ..solvers.whitening import whiten
from ..training import Descent


@dataclass(frozen=True)
class Problem:
    """The margins are signs · f(x) + offsets. Features are made on demand, as they can be large."""

    sample: Sample
    features: Callable[[], Features]
    loss: SmoothLoss
    C: float
    signs: Array
    offsets: Array
    kernel: Kernel | None = None

    @classmethod
    def classifying(cls, sample: Sample, kernel: Kernel, loss: SmoothLoss, C: float) -> "Problem":
        features = partial(features_of, kernel, sample.x)
        return cls(sample, features, loss, C, sample.y, np.zeros(len(sample)), kernel)

    def objective(self, design: Array, penalty: Array) -> Objective:
        """Divided by C, so that C = ∞ simply drops the penalty."""
        return Objective(self.signs[:, None] * design, self.offsets, penalty / self.C, self.loss)

    def descent(self) -> Descent:
        features = self.features()
        count, size = features.values.shape
        design = np.column_stack([features.values, np.ones(count)])
        return Descent(
            self.objective(design, np.append(np.ones(size), 0)),
            lambda theta: features.decision(theta[:-1], float(theta[-1])),
        )

    def failed(self, status: Status, cause: str = "") -> Fit:
        return Fit(status, cause=cause, loss=self.loss, kernel=self.kernel, descent=self.descent)

    def solved_by(self, solve: Callable[[Objective], Array | Status]) -> Fit:
        try:
            features = self.features()
        except OverBudgetError:
            if self.kernel is None or np.isinf(self.C):
                raise
            return self._solved_without_features(self.kernel)
        white = whiten(features)
        objective = self.objective(white.design, white.penalty)
        theta = solve(objective)
        if isinstance(theta, Status):
            return self.failed(theta)
        decision, b = white.solution(theta)
        answer, margins = Answer.of(self.sample, decision), objective.margins(theta)
        if not (objective.is_minimum(theta) and agree(answer.margins, margins)):
            return self.failed(Status.NOT_CONVERGED)
        if self.kernel and is_constant(answer, self._pulls(answer), lambda: white.design[:, :-1]):
            return self.failed(Status.NO_BOUNDARY)
        return self._described(answer, float(white.penalty @ theta**2), b)

    def _solved_without_features(self, kernel: Kernel) -> Fit:
        a, b = solve_coefficients(self.sample, kernel, self.loss, self.C)
        answer = Answer.of(self.sample, kernel.expansion(self.sample.x, a, b))
        if np.ptp(answer.scores) < 1e-9 * min(self.C, 1):
            return Fit(Status.NO_BOUNDARY)
        return replace(self._described(answer, float(a @ (answer.scores - b)), b), descent=None)

    def _pulls(self, answer: Answer) -> Array:
        pulls: Array = -self.loss.slope(answer.margins) * self.signs * self.sample.y
        return pulls

    def _described(self, answer: Answer, norm_squared: float, b: float) -> Fit:
        return Fit(
            answer=answer,
            intercept=b,
            loss=self.loss,
            risk=Risk.of(norm_squared, self.loss.value(answer.margins), self.C),
            weights=self.C * self._pulls(answer) if np.isfinite(self.C) else None,
            kernel=self.kernel,
            descent=self.descent,
        )


def agree(drawn: Array, solved: Array) -> bool:
    """The function that will be drawn is the one that was solved for, not lost to rounding."""
    return bool((np.abs(drawn - solved) <= 1e-5 * (1 + np.abs(solved))).all())
