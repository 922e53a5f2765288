"""A two-class or regression fit, worked out with its own numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.capabilities import (
    ON_MARGIN,
    Intercept,
    LogOdds,
    ObjectiveTerms,
    PointWeights,
)
from wxb.core.learning.features import Weights
from wxb.core.learning.fit import Answer, Fit
from wxb.core.learning.kernels import Kernel, Linear
from wxb.core.learning.losses import RESIDUAL, SQUARED, Loss, SmoothLoss
from wxb.core.learning.training import Descent, Run
from wxb.core.models.logistic import LOG, sigmoid
from wxb.core.params import Settings
from wxb.core.points import Sample
from wxb.core.scaling import UNSCALED

from ...wire.maths import term
from ...wire.parts.common import MathLine
from ...words import Words
from . import sums
from .sums import Product, applied, clean, matrix, prose, stated, summed, wx_plus_b

MATRIX_ROWS, MATRIX_COLUMNS = 5, 5


@dataclass(frozen=True)
class Workings:
    fit: Fit
    f: Answer
    settings: Settings
    numbers: Array  # each fitted point's number in the table
    row: int  # the row, among the fitted points, of the point whose f is worked out
    words: Words

    def lines(self) -> Iterator[MathLine]:
        fit, loss, kernel = self.fit, self.fit.get(Loss), self.fit.get(Kernel)
        if fit.margin:
            yield from self.svm()
        elif (weights := fit.get(Weights)) and weights.sparse:
            yield from self.lasso(weights)
        elif fit.get(Descent) and loss is LOG:
            yield from self.logistic()
        elif loss in (SQUARED, RESIDUAL) and isinstance(kernel, Linear | None):
            yield from self.least_squares()
        if (self.f.line or (kernel and fit.get(PointWeights))) and self.f.classes:
            yield from self.at_point()

    @property
    def objective(self) -> ObjectiveTerms:
        terms = self.fit.get(ObjectiveTerms)
        assert terms
        return terms

    @property
    def cost(self) -> str:
        """The factor that a class weight puts before each point's loss."""
        return "c_i " if np.ptp(self.objective.costs) else ""

    def over_points(self, coefficients: Array, factors: Array) -> list[Product]:
        return sums.over_points(coefficients, factors, self.f.sample.labels, self.words)

    def at_point(self) -> Iterator[MathLine]:
        fit, sample, score = self.fit, self.f.sample, float(self.f.scores[self.row])
        x, name = sample.x[self.row], f"f(x_{{{self.numbers[self.row]}}})"
        if line := self.f.line:
            w = clean(line.w, np.abs(line.w).max())
            yield summed(rf"{name} = w \cdot x + b", wx_plus_b(w, x, self.b()), score)
        elif (kernel := fit.get(Kernel)) and (pulls := fit.get(PointWeights)):
            similarities = kernel(x[None], sample.x)[0]
            products = [
                *self.over_points(pulls.weights * sample.y, similarities),
                Product((self.b(),)),
            ]
            yield summed(rf"{name} = \sum_i \alpha_i y_i \kappa(x_i, x) + b", products, score)
        if fit.get(LogOdds):
            yield applied(r"p = \sigma(f)", r"\sigma(#)", sigmoid, score)

    def b(self) -> float:
        b = (self.f.line or self.fit.get(Intercept) or Intercept(0.0)).b
        return float(clean(b, 1e-3 * np.abs(self.f.scores).max()))

    def svm(self) -> Iterator[MathLine]:
        fit, sample, C = self.fit, self.f.sample, self.settings["C"]
        pulls = fit.get(PointWeights)
        assert fit.margin
        assert pulls
        alpha = clean(pulls.weights, pulls.weights.max())
        if line := self.f.line:
            w = clean(line.w, np.abs(line.w).max())
            yield summed(
                r"w = \sum_i \alpha_i y_i x_i", self.over_points(alpha * sample.y, sample.x), w
            )
            if len(on := np.flatnonzero(np.abs(self.f.margins - 1) < ON_MARGIN)):
                x, y, i = sample.x[on[0]], sample.y[on[0]], self.numbers[on[0]]
                label = int(sample.labels[on[0]])
                products = [Product((y,), label), Product((-w[0], x[0])), Product((-w[1], x[1]))]
                yield summed(rf"b = y_{{{i}}} - w \cdot x_{{{i}}}", products, self.b())
            else:
                yield prose(self.words("worked.middle_b"))
        if fit.margin.width is None:
            return
        width = applied(
            r"\frac{2}{\|w\|}", r"\frac{2}{#}", lambda norm: 2 / norm, 2 / fit.margin.width
        )
        yield self.named("margin", width)
        half, slack = self.objective.structural, self.objective.empirical
        primal, name = [Product((0.5, 2 * half))], r"\frac{1}{2}\|w\|^2"
        if np.isfinite(C):
            primal.append(Product((C, slack / C)))
            name += rf" + C \sum_i {self.cost}\xi_i"
        yield self.named("primal", summed(name, primal, half + slack))
        dual = [Product((pulls.weights.sum(),)), Product((-0.5, 2 * half))]
        name = r"\sum_i \alpha_i - \frac{1}{2}\|w\|^2"
        yield self.named("dual", summed(name, dual, pulls.weights.sum() - half))

    def logistic(self) -> Iterator[MathLine]:
        sample, C, objective = self.f.sample, self.settings["C"], self.objective
        penalised, losses = np.isfinite(C), LOG.value(self.f.margins)
        scale, c = (C if penalised else 1) * objective.costs, self.cost
        name = rf"\sum_i {c}\ln(1 + e^{{-y_i f_i}})"
        products = self.over_points(np.full(len(losses), scale), losses)
        if penalised:
            name = r"\frac{1}{2}\|w\|^2 + C " + name
            products.insert(0, Product((0.5, 2 * objective.structural)))
        yield self.named("loss", summed(name, products, objective.total))
        if line := self.f.line:
            errors = scale * sample.y * LOG.slope(self.f.margins)
            name, products = rf"\sum_i {c}(p_i - t_i) x_i", self.over_points(errors, sample.x)
            gradient = errors @ sample.x
            if penalised:
                name, gradient = "w + C " + name, gradient + line.w
                products.insert(0, Product((line.w,)))
            gradient = clean(gradient, np.abs(errors) @ np.abs(sample.x))
            yield self.named("gradient", summed(name, products, gradient))

    def lasso(self, weights: Weights) -> Iterator[MathLine]:
        C, terms, loss = self.settings["C"], self.objective, self.fit.get(SmoothLoss)
        assert loss
        name = rf"\|w\|_1 + C \sum_i {self.cost}\ell_i"
        products = [Product((terms.structural,)), Product((C, terms.empirical / C))]
        yield self.named("loss", summed(name, products, terms.total))
        if len(weights.w) > MATRIX_COLUMNS:
            return
        # ∂loss/∂f is y times the slope in the margin, or minus the slope in the residual.
        errors = (
            terms.costs * loss.slope(self.f.margins) * (self.f.sample.y if self.f.classes else -1)
        )
        pulls = C * errors @ weights.terms(weights.terms.x)
        yield stated("w", weights.w)
        yield stated(rf"C \sum_i {self.cost}\nabla_w \ell_i", clean(pulls, 1))
        yield prose(self.words("worked.lasso"))

    def least_squares(self) -> Iterator[MathLine]:
        if (descent := self.fit.get(Descent)) is None:
            return
        objective = descent.trainer().objective
        X, y = objective.X, objective.y
        left, right = X.T @ X + np.diag(objective.penalty), X.T @ y
        if X.shape[1] > MATRIX_COLUMNS or not np.linalg.cond(left) < 1e13:
            yield prose(self.words("worked.no_matrices"))
            return
        theta = np.linalg.solve(left, right)
        left = clean(left, 1e-6 * np.sqrt(np.outer(left.diagonal(), left.diagonal())))
        theta = clean(theta, 1e-3 * np.abs(y).max() / np.abs(X).max(axis=0))

        def solved(count: int) -> Array:
            return np.linalg.lstsq(sums.rounded(left, count), sums.rounded(right, count), 0)[0]

        count = sums.enough_digits(solved, theta)
        shown, long = max(count or 0, 4), len(X) > MATRIX_ROWS
        gram = "X^T X + I/C" if objective.penalty.any() else "X^T X"
        design = f"X = {matrix(X[:MATRIX_ROWS], cut_off=long)}"
        targets = f"y = {matrix(y[:MATRIX_ROWS, None], cut_off=long)}"
        yield {"terms": [term(design + r"\quad"), term(targets)]}
        products = f"{gram} = {matrix(left, shown)}", f"X^T y = {matrix(right[:, None], shown)}"
        yield {"terms": [term(products[0] + r"\quad"), term(products[1])]}
        solution = term(f"(w, b) = ({gram})^{{-1}} X^T y")
        yield {"terms": [solution, sums.result_term(theta, exact=count is not None)]}
        if "degree" in self.settings:
            key = "worked.powers" if objective.penalty.any() else "worked.centred_powers"
            x = "x" if self.f.sample.scaling == UNSCALED else self.words("worked.standardized_x")
            yield prose(self.words(key, x=x))

    def named(self, key: str, line: MathLine) -> MathLine:
        return {"terms": [{"text": self.words(f"worked.{key}")}, *line["terms"]]}


def updates(
    run: Run, sample: Sample, numbers: Array, rate: float, words: Words
) -> Iterator[MathLine]:
    """A line for each perceptron update, up to the first one that the film skips."""
    theta = np.zeros(3)
    for frame, step in enumerate(run.steps):
        if step.number != frame + 1 or step.culprit is None:
            return
        row, label = step.culprit, int(sample.labels[step.culprit])
        said = words("worked.update", number=step.number, point=numbers[row])
        if step.theta is None:
            alpha = rf"\alpha_{{{numbers[row]}}}"
            latex = rf"{alpha} \leftarrow {alpha} + {sums.written(rate)}"
            line: MathLine = {"terms": [term(latex, label)]}
        else:
            change = Product((rate * sample.y[row], np.append(sample.x[row], 1)), label)
            products = [Product((theta,)), change]
            theta = clean(step.theta, 1e-3 * np.abs(theta).max())
            line = summed("(w, b)", products, theta)
        yield {"terms": [{"text": said}, *line["terms"]], "frame": frame}
