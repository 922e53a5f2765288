import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import pairwise_kernels

from tests.samples import fitted, numerical_gradient, random_sample, sample_of
from wxb.core.learning.capabilities import Intercept, LogOdds, ObjectiveTerms, PointWeights
from wxb.core.learning.losses import RESIDUAL, SQUARED
from wxb.core.learning.solvers import duality, newton
from wxb.core.learning.training import Descent
from wxb.core.models import MODELS, refit
from wxb.core.models.logistic import LOG
from wxb.core.points import Sample

seeds = st.integers(0, 10_000)


@pytest.mark.parametrize("loss", [LOG, SQUARED, RESIDUAL], ids=lambda loss: loss.name)
def test_each_loss_stands_beside_its_true_derivatives(loss):
    m = np.linspace(-8, 8, 33)
    assert loss.slope(m) == pytest.approx(
        (loss.value(m + 1e-6) - loss.value(m - 1e-6)) / 2e-6, abs=1e-6
    )
    assert loss.curvature(m) == pytest.approx(
        (loss.slope(m + 1e-6) - loss.slope(m - 1e-6)) / 2e-6, abs=1e-6
    )


@pytest.mark.parametrize("model", ["logistic", "least-squares"])
def test_the_objective_has_its_gradient_and_hessian(model):
    objective = fitted(model, sample_of("overlap"), C=0.5).get(Descent).trainer().objective
    theta = np.array([0.3, -0.7, 0.2])
    assert objective.gradient(theta) == pytest.approx(
        numerical_gradient(objective.value, theta), rel=1e-6
    )
    gradient, hessian = objective.gradient(theta), numerical_gradient(objective.gradient, theta)
    assert hessian @ objective.newton_step(theta, gradient) == pytest.approx(gradient, rel=1e-5)


@given(seeds, st.sampled_from([0.01, 1, 1000]))
def test_logistic_regression_agrees_with_scikit_learn(seed, C):
    sample = sample_of("overlap", size=20, seed=seed)
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(sample.x, sample.y)
    line = fitted("logistic", sample, C=C).line
    assert [*line.w, line.b] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)


@given(
    seeds,
    st.sampled_from(["logistic", "least-squares"]),
    st.sampled_from(
        [{"kernel": "rbf", "gamma": 0.7}, {"kernel": "poly", "gamma": 0.3, "degree": 3, "coef0": 1}]
    ),
)
def test_a_kernel_fit_is_the_weighted_sum_of_its_kernels(seed, model, settings):
    sample, elsewhere = random_sample(seed), sample_of("rings", size=10).x
    fit = fitted(model, sample, C=2, **settings)
    if fit.status == "no_boundary":  # only where every place holds both classes alike
        assert len(np.unique(sample.x, axis=0)) < len(sample)
        return
    shape = {key: value for key, value in settings.items() if key != "kernel"}
    kernels = pairwise_kernels(elsewhere, sample.x, settings["kernel"], **shape)
    expected = kernels @ (fit.get(PointWeights).weights * sample.y) + fit.get(Intercept).b
    assert fit.answer.decision(elsewhere) == pytest.approx(expected, abs=1e-4)
    assert fit.get(PointWeights).weights @ sample.y == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("model", ["logistic", "svm", "least-squares", "perceptron"])
@pytest.mark.parametrize("seed", range(5))
def test_the_weights_add_up_to_w(model, seed):
    sample = sample_of("tug", seed=seed)
    fit = fitted(model, sample, **({} if model == "perceptron" else {"C": 3}))
    assert (fit.get(PointWeights).weights * sample.y) @ sample.x == pytest.approx(
        fit.line.w, abs=1e-6
    )


def test_one_far_outlier_does_not_throw_newton():
    sample = sample_of("blobs").joined(Sample.of([0, -500], 1))
    theirs = LogisticRegression(C=100, tol=1e-12, max_iter=10_000).fit(sample.x, sample.y)
    assert fitted("logistic", sample, C=100).line.w == pytest.approx(theirs.coef_[0], abs=1e-4)


def test_newton_cut_short_is_never_shown_as_the_answer(monkeypatch):
    monkeypatch.setattr(newton, "MAX_STEPS", 2)
    monkeypatch.setattr(duality, "MAX_REFINEMENTS", 1)
    assert fitted("logistic", sample_of("blobs")).status == "not_converged"


@pytest.mark.parametrize("model", ["logistic", "least-squares"])
def test_symmetric_xor_has_no_line(model):
    assert fitted(model, sample_of("xor-bare")).status == "no_boundary"


@pytest.mark.parametrize("model", ["logistic", "least-squares"])
@pytest.mark.parametrize("C", [0.01, 1, 1000])
def test_with_too_many_features_to_list_the_fit_is_the_same(model, C, monkeypatch):
    sample = sample_of("imbalanced")
    listed = fitted(model, sample, kernel="rbf", gamma=2, C=C)
    monkeypatch.setattr("wxb.core.learning.features.MAX_WORK", 1e3)
    unlisted = fitted(model, sample, kernel="rbf", gamma=2, C=C)
    assert unlisted.get(Descent) is None
    assert unlisted.answer.scores == pytest.approx(listed.answer.scores, abs=1e-4)
    assert unlisted.get(ObjectiveTerms).total == pytest.approx(listed.get(ObjectiveTerms).total)
    monkeypatch.setattr("wxb.core.learning.solvers.kernel_newton.MAX_WORK", len(sample) ** 3)
    assert fitted(model, sample, kernel="rbf", gamma=2, C=C).reason == "over_budget"


def test_the_sharpest_gaussian_on_the_slider_takes_all_two_thousand_points():
    assert (
        fitted("logistic", sample_of("overlap", size=2000), kernel="rbf", gamma=10).status == "ok"
    )


@pytest.mark.parametrize("degree", [1, 3, 9])
@pytest.mark.parametrize("offset", [0, 2000])
def test_an_unpenalised_polynomial_is_numpys(degree, offset):
    sample = sample_of("curve")
    x, height = sample.x[:, 0] + offset, sample.x[:, 1]
    expected = height - np.polynomial.Polynomial.fit(x, height, degree)(x)
    fit = fitted("polynomial", Sample.of(np.c_[x, height], sample.y), degree=degree)
    assert fit.answer.scores == pytest.approx(expected, abs=1e-7)


def test_a_penalised_line_is_ridge_regression():
    sample = sample_of("line")
    theirs = Ridge(alpha=100).fit(sample.x[:, :1], sample.x[:, 1])
    line = fitted("linear-regression", sample, C=0.01).line
    assert [-line.w[0], -line.b] == pytest.approx([theirs.coef_[0], theirs.intercept_])


def test_a_polynomial_with_too_few_points_says_so():
    assert fitted("polynomial", sample_of("curve", size=4), degree=4).reason == "underdetermined"
    assert fitted("polynomial", sample_of("curve", size=4), degree=3).answer.mse < 1e-20


@pytest.mark.parametrize("C", [0.001, 1, 1e4])
@pytest.mark.parametrize("step", [0.1, 50])
def test_a_warm_started_logistic_fit_equals_a_cold_one(C, step):
    random, sample = np.random.RandomState(0), sample_of("overlap")
    warm = fitted("logistic", sample, C=C)
    for row in range(5):
        x = sample.x.copy()
        x[row] += step * random.normal(size=2)
        sample = Sample.of(x, sample.y)
        warm, cold = (
            refit(MODELS["logistic"].spec({"C": C}), sample, warm),
            fitted("logistic", sample, C=C),
        )
        assert warm.answer.scores == pytest.approx(cold.answer.scores, abs=1e-7)
        assert warm.get(LogOdds)


@given(
    seeds,
    st.sampled_from([1e-3, 1, 1e4, 1e9]),
    st.sampled_from([[[1, 0], [0, 1]], [[1e3, 0], [0, 1]], [[1, 1], [0, 1e-6]], [[1, 0], [0, 0]]]),
    st.sampled_from([0, 1e6]),
)
def test_so_it_does_on_uneven_collinear_and_distant_columns(seed, C, mixing, offset):
    base, spec = sample_of("overlap"), MODELS["logistic"].spec({"C": C})
    moved = base.x.copy()
    moved[0] += np.random.RandomState(seed).normal(size=2)
    old, new = (Sample.of(x @ np.array(mixing) + offset, base.y) for x in (base.x, moved))
    warm, cold = refit(spec, new, refit(spec, old)), refit(spec, new)
    assert warm.get(ObjectiveTerms).total == pytest.approx(cold.get(ObjectiveTerms).total, rel=1e-7)
    assert warm.answer.scores == pytest.approx(cold.answer.scores, abs=1e-4)
