"""The L1 penalty, against scikit-learn and the optimality conditions."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from tests.samples import fitted, random_sample, sample_of
from wxb.core.learning.features import Weights
from wxb.core.models import MODELS, refit
from wxb.core.points import Sample


def powers(x, degree):
    return PolynomialFeatures(degree, include_bias=False).fit_transform(x)


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_polynomial_regression_is_scikit_learns_lasso(C):
    x = sample_of("curve").xy
    fit = fitted("polynomial", Sample.of(x), degree=7, C=C, penalty="l1")
    features = powers(x[:, :1] / 5, 7)
    theirs = Lasso(1 / (C * len(x)), tol=1e-13, max_iter=10**6).fit(features, x[:, 1])
    w = fit.get(Weights).w
    assert w == pytest.approx(theirs.coef_, abs=1e-5)
    assert (w == 0).tolist() == (theirs.coef_ == 0).tolist() != [False] * 7
    residuals = x[:, 1] - theirs.predict(features)
    assert fit.measures["objective"] == pytest.approx(
        np.abs(w).sum() + C * residuals @ residuals / 2
    )


@pytest.mark.parametrize("dataset", ["rescaled", "three-blobs"])
def test_logistic_regression_is_scikit_learns(dataset):
    sample = sample_of(dataset, noise=2)
    ours = fitted("logistic", sample, C=0.03, penalty="l1", weight=2).get(Weights)
    theirs = LogisticRegression(
        C=0.03, l1_ratio=1, solver="saga", tol=1e-10, max_iter=10**5, class_weight={1: 2}
    ).fit(sample.x, sample.y)
    assert np.ravel(ours.w.T) == pytest.approx(theirs.coef_.ravel(), abs=1e-5)
    assert np.ravel(ours.b) == pytest.approx(theirs.intercept_, abs=1e-4)
    assert (ours.w == 0).any()


def test_the_weights_of_powers_are_those_of_polynomial_features():
    sample = sample_of("moons", noise=2)
    ours = fitted("polynomial-logistic", sample, degree=3).get(Weights)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(
        powers(sample.x, 3), sample.y
    )
    assert ours.w == pytest.approx(theirs.coef_[0], abs=1e-6)
    assert ours.terms.names[2:7] == ["x₁²", "x₁x₂", "x₂²", "x₁³", "x₁²x₂"]


@pytest.mark.parametrize("seed", range(40))
def test_a_weight_is_0_exactly_where_the_loss_pulls_less_than_the_penalty(seed):
    sample, degree, C = random_sample(seed), 1 + seed % 4, 10.0 ** (seed % 5 - 2)
    if seed % 3 == 0 and len(sample) > 5:
        sample = Sample.of(sample.xy, np.where(np.arange(len(sample)) % 4, sample.y, 2))
    fit = fitted("polynomial-logistic", sample, degree=degree, C=C, penalty="l1")
    assert fit.reason in ("ok", "no_weights")
    found, features = fit.get(Weights), powers(sample.x, degree)
    f = features @ found.w + found.b
    truth = np.equal.outer(sample.labels, sample.classes)
    errors = softmax(np.c_[0 * f, f] if f.ndim == 1 else f, axis=1) - truth
    pulls = C * features.T @ (errors[:, 1] if f.ndim == 1 else errors)
    assert np.abs(pulls).max() <= 1 + 1e-4
    assert pulls[found.w != 0] == pytest.approx(-np.sign(found.w[found.w != 0]), abs=1e-4)
    assert errors.sum(axis=0) == pytest.approx(0, abs=1e-6)


def test_a_warm_start_ends_where_a_cold_one_does():
    spec = MODELS["polynomial-logistic"].spec({"degree": 4, "penalty": "l1"})
    near = refit(spec.changed({"C": 100}), sample_of("moons", noise=2, seed=1))
    sample = sample_of("moons", noise=2)
    warm, cold = (refit(spec, sample, each).get(Weights).w for each in (near, None))
    assert warm == pytest.approx(cold, rel=1e-5, abs=0)


def test_with_no_weight_left_there_is_no_boundary():
    assert fitted("logistic", sample_of("blobs"), C=0.001, penalty="l1").reason == "no_weights"
