"""A Gaussian for each class, and Bayes' rule to decide: p(k | x) ∝ π_k N(x; μ_k, Σ_k).

This is lesson 16. Quadratic discriminant analysis lets each Σ_k be what its class's points make it.
Naive Bayes takes the two columns to be independent within a class, so each Σ_k is diagonal. Linear
discriminant analysis gives all classes one Σ, so the squares cancel and the boundary is straight.
"""

from dataclasses import replace

import numpy as np

from ..learning.capabilities import Formula, LogOdds
from ..learning.decisions import Decision, Function, Line
from ..learning.densities import Gaussians
from ..learning.fit import Answer, Fit, Status
from ..learning.partitions import Argmax
from ..points import Sample
from .registry import model

SMOOTHING = 1e-9  # of the larger variance of a column, as in scikit-learn


def by_class(sample: Sample) -> Gaussians:
    memberships = 1.0 * np.equal.outer(sample.classes, sample.labels)
    return Gaussians.of(sample.classes, sample.x, memberships)


def bayes_rule(gaussians: Gaussians) -> Decision:
    """With two classes, f is the log-odds."""
    if len(gaussians.labels) > 2:
        return gaussians
    return Function(lambda x: np.subtract(*gaussians(x).T[::-1]))


def fit_of(sample: Sample, gaussians: Gaussians, decision: Decision, formula: str) -> Fit:
    answer = Answer.of(sample, decision)
    if np.ptp(answer.scores, axis=0).max() < 1e-9 or answer.is_undecided:
        return Fit(Status.NO_BOUNDARY)
    return Fit.of(
        answer,
        gaussians,
        LogOdds(answer) if sample.is_binary else None,
        Formula(formula, "gaussians", len(gaussians.labels)),
    )


@model("qda", [], order=11, family="gaussians", many="own")
def quadratic_discriminant(sample: Sample) -> Fit:
    gaussians = by_class(sample)
    if not gaussians.are_proper:
        return Fit(Status.NO_OPTIMUM, cause="flat_class")
    return fit_of(sample, gaussians, bayes_rule(gaussians), "p ∝ π N(x; μₖ, Σₖ)")


@model("naive-bayes", [], order=12, family="gaussians", many="own")
def naive_bayes(sample: Sample) -> Fit:
    floor = SMOOTHING * sample.x.var(axis=0).max()
    if not floor > 1e-300:
        return Fit(Status.NO_BOUNDARY)
    own = by_class(sample)
    gaussians = replace(own, covariances=np.eye(2) * (own.covariances + floor))
    return fit_of(sample, gaussians, bayes_rule(gaussians), "p ∝ π N(x₁) N(x₂)")


@model("lda", [], order=10, family="gaussians", many="own")
def linear_discriminant(sample: Sample) -> Fit:
    """f_k = μ_kᵀ Σ⁻¹ x − ½ μ_kᵀ Σ⁻¹ μ_k + log π_k"""
    own, centre = by_class(sample), sample.centre
    shared = np.average(own.covariances, axis=0, weights=own.priors)
    gaussians = replace(own, covariances=np.broadcast_to(shared, own.covariances.shape))
    if not gaussians.are_proper:
        return Fit(Status.NO_OPTIMUM, cause="no_spread")
    spreads, lines = gaussians.spreads[0], []
    # Centring and scaling keep precision far from the origin, and in any units.
    for prior, mean in zip(own.priors, own.means - centre, strict=True):
        w = np.linalg.solve(shared / np.outer(spreads, spreads), mean / spreads) / spreads
        lines.append(Line(w, float(np.log(prior) - w @ (mean / 2 + centre))))
    decision: Decision = Argmax(sample.classes, tuple(lines), are_logits=True)
    if sample.is_binary:
        decision = Line(lines[1].w - lines[0].w, lines[1].b - lines[0].b)
    return fit_of(sample, gaussians, decision, "p ∝ π N(x; μ, Σ)")
