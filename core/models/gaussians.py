"""A Gaussian for each class, and Bayes' rule to decide: p(k | x) ∝ π_k N(x; μ_k, Σ_k).

Naive Bayes takes the two columns to be independent within a class, so each Σ_k is diagonal. Linear
discriminant analysis gives all classes one Σ, so the squares cancel and the boundary is straight.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Capability, Formula, LogOdds
from ..learning.decisions import Decision, Function, Line
from ..learning.fit import Answer, Fit, Status
from ..learning.partitions import Highest
from ..points import Sample
from .registry import model

SMOOTHING = 1e-9  # of the larger variance of a column, as in scikit-learn


@dataclass(frozen=True, eq=False)
class ClassDensity:
    label: int
    prior: float
    mean: Array
    covariance: Array


@dataclass(frozen=True, eq=False)
class Gaussians(Capability):
    densities: list[ClassDensity]


def by_class(sample: Sample) -> list[tuple[int, Array]]:
    return [(label, sample.x[sample.labels == label]) for label in sample.classes]


def log_joint(gaussian: ClassDensity) -> Decision:
    """log π N(x; μ, Σ) for a diagonal Σ"""
    variances = gaussian.covariance.diagonal()
    level = np.log(gaussian.prior) - np.log(2 * np.pi * variances).sum() / 2
    return Function(lambda x: level - (x - gaussian.mean) ** 2 @ (0.5 / variances))


def fit_of(sample: Sample, gaussians: list[ClassDensity], decision: Decision, formula: str) -> Fit:
    answer = Answer.of(sample, decision)
    if np.ptp(answer.scores, axis=0).max() < 1e-9 or answer.is_undecided:
        return Fit(Status.NO_BOUNDARY)
    return Fit.of(
        answer,
        Gaussians(gaussians),
        LogOdds(answer) if sample.is_binary else None,
        Formula(formula, "gaussians", len(gaussians)),
    )


@model("naive-bayes", [], order=11, family="gaussians", many="own")
def naive_bayes(sample: Sample) -> Fit:
    floor = SMOOTHING * sample.x.var(axis=0).max()
    if not floor > 1e-300:
        return Fit(Status.NO_BOUNDARY)
    gaussians = [
        ClassDensity(label, len(x) / len(sample), x.mean(axis=0), np.diag(x.var(axis=0) + floor))
        for label, x in by_class(sample)
    ]
    logs = tuple(map(log_joint, gaussians))
    decision: Decision = Highest(sample.classes, logs, are_logits=True)
    if sample.is_binary:  # the log-odds
        decision = Function(lambda x: logs[1](x) - logs[0](x))
    return fit_of(sample, gaussians, decision, "p ∝ π N(x₁) N(x₂)")


@model("lda", [], order=10, family="gaussians", many="own")
def discriminant_analysis(sample: Sample) -> Fit:
    """f_k = μ_kᵀ Σ⁻¹ x − ½ μ_kᵀ Σ⁻¹ μ_k + log π_k"""
    classes, centre = by_class(sample), sample.x.mean(axis=0)
    deviations = np.vstack([x - x.mean(axis=0) for _, x in classes])
    covariance = deviations.T @ deviations / len(sample)
    spreads = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spreads, spreads)
    if not (
        (spreads > 1e-12 * np.abs(sample.x).max(axis=0)).all() and abs(correlation[0, 1]) < 1 - 1e-8
    ):
        return Fit(Status.NO_OPTIMUM, cause="no_spread")
    gaussians = [
        ClassDensity(k, len(x) / len(sample), x.mean(axis=0), covariance) for k, x in classes
    ]
    lines = []
    for gaussian in gaussians:
        mean = gaussian.mean - centre  # centring keeps precision far from the origin
        w = np.linalg.solve(correlation, mean / spreads) / spreads
        lines.append(Line(w, float(np.log(gaussian.prior) - w @ (mean / 2 + centre))))
    decision: Decision = Highest(sample.classes, tuple(lines), are_logits=True)
    if sample.is_binary:
        decision = Line(lines[1].w - lines[0].w, lines[1].b - lines[0].b)
    return fit_of(sample, gaussians, decision, "p ∝ π N(x; μ, Σ)")
