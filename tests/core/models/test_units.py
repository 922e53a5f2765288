"""Polynomial fits on uneven and far-off columns, against optima found in 250 digits."""

import numpy as np
import pytest

from tests.core.models import reference
from tests.samples import DATA, fitted
from wxb.core.learning.capabilities import Intercept, ObjectiveTerms
from wxb.core.learning.solvers import duality, interior_point
from wxb.core.points import Sample

OPTIMA = {"svm": reference.svm, "logistic": reference.logistic, "least-squares": reference.ridge}
UNITS = {  # the offset and then the scale of each column
    "uneven": ([0, 0], [1e-3, 1e6]),
    "far": ([2e3, -7e5], [1, 1]),
    "both": ([1e4, 50], [1e4, 1e-2]),
}


def clouds(seed, count=16):
    y = np.resize([1.0, -1.0], count)
    return np.random.RandomState(seed).normal(size=(count, 2)) + 0.4 * y[:, None], y


def optimum(model, sample, degree, C):
    with reference.digits():
        return OPTIMA[model](reference.kernel_features(sample.x, degree), sample.y, C)


@pytest.mark.parametrize("model", OPTIMA)
def test_uneven_columns_with_a_close_pair_reach_the_optimum_or_say_so(model):
    table = np.loadtxt(DATA / "units" / "uneven-columns.csv", delimiter=",", skiprows=1)
    sample = Sample.of(table[:, :2], table[:, 2])
    objective, scores = optimum(model, sample, 3, 1)
    # This is at the limit of a float, where rounding decides whether the optimum can be proved.
    orders = [np.random.RandomState(seed).permutation(len(sample)) for seed in range(16)]
    fits = [fitted(model, sample.take(order), kernel="poly", C=1) for order in orders]
    assert "ok" in [fit.status for fit in fits]
    for order, fit in zip(orders, fits, strict=True):
        if fit.status != "not_converged":
            assert fit.get(ObjectiveTerms).total == pytest.approx(objective, rel=1e-6)
            assert np.sign(fit.answer.scores).tolist() == np.sign(scores[order]).tolist()


@pytest.mark.parametrize("model", OPTIMA)
@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(("degree", "C"), [(1, 1), (2, 1e4), (3, 1), (4, 0.01)])
def test_a_polynomial_classifier_is_right_in_any_units(model, units, degree, C):
    (x, y), (offset, scale) = clouds(degree), UNITS[units]
    sample = Sample.of((x + offset) * scale, y)
    objective, scores = optimum(model, sample, degree, C)
    fit = fitted(model, sample, kernel="poly", degree=degree, C=C)
    assert fit.get(ObjectiveTerms).total == pytest.approx(objective, rel=1e-5, abs=0)
    assert fit.answer.scores == pytest.approx(scores, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("units", UNITS)
def test_with_more_features_than_points_the_curve_is_right_between_them_too(units):
    (x, y), (offset, scale) = clouds(0, count=20), UNITS[units]
    x = (x + offset) * scale
    with reference.digits():
        design, penalty = reference.with_intercept(reference.kernel_features(x, 6), 1)
        seen = design[:12]
        theta = reference.solve(seen.T @ seen + np.diag(penalty), reference.exact(y[:12]) @ seen)
        expected = (design @ theta).astype(float)
    fit = fitted("least-squares", Sample.of(x[:12], y[:12]), kernel="poly", degree=6, C=1)
    assert fit.answer.decision(x) == pytest.approx(expected, rel=1e-6, abs=1e-6)
    assert fit.get(Intercept).b == pytest.approx(float(theta[-1]), rel=1e-6)


@pytest.mark.parametrize("model", ["svm", "logistic"])
def test_points_at_two_scales_are_fitted_rightly_or_not_at_all(model):
    right = 0
    for seed in range(8):
        x, y = clouds(seed, count=10)
        x[:2] *= 1e-6
        sample = Sample.of(x * [10.0 ** (seed % 4), 1e5], y)
        fit = fitted(model, sample, kernel="poly")
        assert fit.status in ("ok", "not_converged")
        if fit.answer:
            assert fit.get(ObjectiveTerms).total == pytest.approx(
                optimum(model, sample, 3, 1)[0], rel=1e-5
            )
            right += 1
    assert right


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("degree", [2, 7, 15])
@pytest.mark.parametrize(("offset", "scale"), [(2000, 1), (0, 1e5), (1e6, 1e3), (0, 1e-4)])
def test_polynomial_regression_is_right_in_any_units(offset, scale, degree, C):
    random = np.random.RandomState(degree)
    x, heights = (random.uniform(-3, 3, 40) + offset) * scale, random.normal(size=40)
    with reference.digits():
        powers = (reference.exact(x)[:, None] / 5) ** np.arange(1, degree + 1).astype(object)
        objective, predictions = reference.ridge(powers, heights, C)
    fit = fitted("polynomial", Sample.of(np.c_[x, heights]), degree=degree, C=C)
    assert fit.get(ObjectiveTerms).total == pytest.approx(objective, rel=1e-6)
    assert heights - fit.answer.scores == pytest.approx(predictions, abs=1e-6)


def test_the_rounding_error_of_points_on_a_circle_is_not_fitted():
    angles, y = np.arange(20.0), np.resize([1.0, 1.0, -1.0], 20)
    waves = np.column_stack([wave(k * angles) for k in range(3) for wave in (np.cos, np.sin)])
    sample = Sample.of(3 * np.c_[np.cos(angles), np.sin(angles)] + 1, y)
    fit = fitted("least-squares", sample, kernel="poly", degree=2)
    assert fit.answer.scores == pytest.approx(waves @ np.linalg.lstsq(waves, y)[0], abs=1e-9)


def test_the_duality_gap_sees_a_long_gentle_slope():
    # Two points 10⁻⁹ apart, and next to no penalty: θ = 0 looks flat, but θ = 10⁹ parts them.
    rows, penalty = np.array([[1e-9, 1], [1e-9, -1]]), np.array([1e-30, 0])
    assert not duality.is_hinge_minimum(rows, penalty, np.zeros(2), np.ones(2), np.ones(2))
    theta, alpha = interior_point.solve_soft_margin(rows, np.array([1.0, 0]))
    assert duality.is_hinge_minimum(rows, np.array([1.0, 0]), theta, alpha, np.ones(2))
