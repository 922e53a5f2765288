"""Softmax regression, as in lesson 13: logistic regression for more than two classes.

Each class has its own f_k = w_k·x + b_k, and p_k = exp(f_k) / Σ exp(f). It minimises
½ Σ ‖w_k‖² + C Σ −log p_y.
"""

from dataclasses import dataclass, replace
from math import isinf

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..learning.capabilities import Formula, ObjectiveTerms
from ..learning.decisions import Decision
from ..learning.features import MAX_WORK, OverBudgetError, Weights
from ..learning.fit import Answer, Fit, Status
from ..learning.kernels import Kernel
from ..learning.objective import Objective
from ..learning.partitions import Argmax, softmax
from ..learning.solvers.duality import needs_proof
from ..learning.solvers.far_points import FOR_NEWTON, refuse_far_points
from ..learning.solvers.lasso import lasso
from ..learning.solvers.linear import null_space
from ..learning.solvers.newton import minimise
from ..learning.solvers.separability import has_free_direction
from ..learning.solvers.smooth import agree
from ..learning.solvers.whitening import whiten
from ..learning.training import Descent, Trainer
from ..points import Sample

SOFTMAX = "p = softmax(f(x))"


@dataclass(frozen=True, eq=False)
class CrossEntropy(Objective):
    """y has a column for each class, with a 1 in the true one.

    Adding one line to every f_k changes no probability. So θ holds one line fewer than there are
    classes, and `contrasts` spreads those over the classes in a way that keeps Σ ‖w_k‖².
    """

    @cached
    def contrasts(self) -> Array:
        return null_space(np.ones((1, self.y.shape[1])))

    def by_class(self, theta: Array) -> Array:
        """A column of (w, b) for each class."""
        weights: Array = theta.reshape(self.X.shape[1], -1) @ self.contrasts.T
        return weights

    def losses(self, theta: Array) -> Array:
        """−log p_y = log Σ exp(f_k − f_y)"""
        f = self.X @ self.by_class(theta)
        return np.asarray(np.logaddexp.reduce(f - (f * self.y).sum(axis=1)[:, None], axis=1))

    def value(self, theta: Array) -> float:
        return float(self.penalty @ theta**2 / 2 + (self.costs * self.losses(theta)).sum())

    def errors(self, theta: Array) -> Array:
        """p − t. The true class's is minus the sum of the others, which keeps its digits."""
        others = softmax(self.X @ self.by_class(theta)) * (1 - self.y)
        errors = others - self.y * others.sum(axis=1)[:, None]
        return np.asarray((self.costs * errors.T).T)

    def gradient(self, theta: Array) -> Array:
        """∇J_k = w_k/C + Σ (p_k − t_k) x"""
        pulls = self.X.T @ self.errors(theta) @ self.contrasts
        return np.asarray(self.penalty * theta + pulls.ravel())

    def curvatures(self, theta: Array) -> Array:
        """diag(p) − p pᵀ at each point, as the spread of the contrasts under p."""
        p = softmax(self.X @ self.by_class(theta))
        centred = self.contrasts - (p @ self.contrasts)[:, None]
        return np.asarray(np.einsum("nk,nka,nkb->abn", p, centred, centred) * self.costs)

    def hessian(self, theta: Array) -> Array:
        blocks = np.array(
            [[(self.X.T * c) @ self.X for c in row] for row in self.curvatures(theta)]
        )
        hessian = blocks.transpose(2, 0, 3, 1).reshape(len(theta), -1)
        return np.asarray(np.diag(self.penalty) + hessian)

    def margin_rows(self) -> Array:
        """rows · θ is f_y − f_k, for each point and each other class k."""
        gaps = (self.y @ self.contrasts)[:, None] - self.contrasts
        rows = self.X[:, None, :, None] * gaps[:, :, None, :]
        return np.asarray(rows[self.y == 0].reshape(-1, len(self.penalty)))


def fit_softmax(sample: Sample, kernel: Kernel, C: float, weight: float) -> Fit:
    labels, features = sample.classes, kernel.features(sample.x)
    truth, costs = 1.0 * np.equal(sample.labels[:, None], labels), sample.costs(weight)
    if len(sample) * (features.values.shape[1] * (len(labels) - 1)) ** 2 > 2 * MAX_WORK:
        raise OverBudgetError

    def objective_on(design: Array, penalty: Array) -> CrossEntropy:
        return CrossEntropy(design, truth, np.repeat(penalty / C, len(labels) - 1), costs)

    def trainer() -> Trainer:
        size = features.values.shape[1]
        plain = objective_on(np.c_[features.values, np.ones(len(sample))], np.r_[np.ones(size), 0])

        def decision(theta: Array) -> Decision:
            lines = (features.decision(t[:-1], float(t[-1])) for t in plain.by_class(theta).T)
            return Argmax(labels, tuple(lines), are_logits=True)

        return Trainer(plain, decision)

    white = whiten(features)
    objective = objective_on(white.design, white.penalty)
    if isinf(C) and (kernel.interpolates or has_free_direction(objective.margin_rows(), features)):
        return Fit(Status.NO_OPTIMUM, cause="class_apart").having(Descent(trainer))
    if needs_proof(white.design, white.penalty / C):
        refuse_far_points(features, FOR_NEWTON)
    theta = minimise(objective)
    weights, gradient = objective.by_class(theta), objective.gradient(theta)
    functions, intercepts = zip(*map(white.solution, weights.T), strict=True)
    answer = Answer.of(sample, Argmax(labels, functions, are_logits=True))
    # In a long, flat valley a small gradient is not enough: Newton must promise no more either.
    settled = gradient @ objective.newton_step(theta, gradient) <= 1e-9 * objective.value(theta)
    if not (
        settled and objective.is_minimum(theta) and agree(answer.scores, white.design @ weights)
    ):
        return Fit(Status.NOT_CONVERGED).having(Descent(trainer))
    if np.abs(weights[:-1]).max(initial=0) < 1e-9 * min(C, 1):
        return Fit(Status.NO_BOUNDARY).having(Descent(trainer))
    norm_squared = float(white.penalty @ (weights**2).sum(axis=1))
    return Fit.of(
        answer,
        ObjectiveTerms.of(norm_squared, objective.losses(theta), C, costs),
        kernel,
        Descent(trainer),
        white.weights(features, weights, np.array(intercepts)),
        Formula(SOFTMAX, "classes", len(labels)),
    )


class CrossEntropyByClass(CrossEntropy):
    """θ holds a line for every class, because contrasts would not keep Σ ‖w_k‖₁."""

    @cached
    def contrasts(self) -> Array:
        return np.eye(self.y.shape[1])


def fit_softmax_l1(
    sample: Sample, kernel: Kernel, C: float, weight: float, near: Weights | None
) -> Fit:
    labels, features = sample.classes, kernel.features(sample.x)
    truth, costs = 1.0 * np.equal(sample.labels[:, None], labels), sample.costs(weight)

    def loss_on(design: Array) -> CrossEntropy:
        return CrossEntropyByClass(design, truth, np.zeros(design.shape[1] * len(labels)), costs)

    if (found := lasso(features, loss_on, C, near, (len(labels),))) is None:
        return Fit(Status.NOT_CONVERGED)
    b = np.asarray(found.b - np.mean(found.b))  # any common shift gives the same probabilities
    found = replace(found, b=b)
    if not found.w.any():
        return Fit(Status.NO_BOUNDARY, cause="no_weights").having(found)
    functions = tuple(map(features.decision, found.w.T, b.tolist()))
    losses = loss_on(np.c_[features.values, np.ones(len(sample))]).losses(np.append(found.w, b))
    return Fit.of(
        Answer.of(sample, Argmax(labels, functions, are_logits=True)),
        ObjectiveTerms.of_l1(found.w, losses, C, costs),
        kernel,
        found,
        Formula(SOFTMAX, "classes", len(labels)),
    )
