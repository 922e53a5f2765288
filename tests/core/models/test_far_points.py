"""A far point on its own side changes nothing, so the fit without it is the truth."""

import numpy as np
import pytest

from tests.samples import fitted
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.points import Sample

X = np.random.RandomState(0).normal(size=(120, 2))
NOISE = np.random.RandomState(1).normal(size=120)
SAMPLES = {
    "apart": Sample.of(X + np.outer(np.sign(X[:, 0]), [0.3, 0]), X[:, 0] > 0),
    "mixed": Sample.of(X, X[:, 0] + NOISE > 0),
    "three": Sample.of(X, np.digitize(X[:, 0] + 2 * NOISE, [-1, 1])),
}


def with_point(sample, place, label):
    return sample.joined(Sample(np.array([place], dtype=float), np.array([float(label)])))


@pytest.mark.parametrize("C", [1, np.inf])
@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize(
    ("model", "name"), [("svm", "apart"), ("logistic", "mixed"), ("logistic", "three")]
)
def test_a_far_point_gives_the_right_fit_or_none(model, name, degree, C):
    sample, settings = SAMPLES[name], {"kernel": "poly", "degree": degree, "C": C}
    truth = fitted(model, sample, **settings)
    reasons = set()
    for distance in 10.0 ** np.arange(1.5, 15):
        place = [distance, 0.7 * distance]
        scores = truth.answer.decision(np.array([place]))[0]
        label = np.sign(scores) if sample.is_binary else sample.classes[scores.argmax()]
        fit = fitted(model, with_point(sample, place, label), **settings)
        reasons.add(fit.reason)
        if fit.status != "not_converged":
            assert fit.status == "ok"
            assert fit.get(ObjectiveTerms).total == pytest.approx(
                truth.get(ObjectiveTerms).total, rel=1e-4
            )
    assert "ok" in reasons


def test_classes_that_are_plainly_apart_have_no_optimum_beside_a_far_point():
    sample = with_point(SAMPLES["apart"], [1e5, 0], 1)
    assert fitted("logistic", sample, kernel="poly", C="inf").status == "no_optimum"


def test_a_whole_class_far_away_is_not_taken_for_a_far_point():
    y = np.resize([1, -1, -1], len(X))
    sample = Sample.of(X + 1e3 * (y[:, None] > 0), y)
    assert fitted("svm", sample, kernel="poly", degree=6).reason != "far_point"


def test_rounding_error_in_a_column_does_not_make_the_other_points_far():
    sample = with_point(Sample(X * [1, 1e-17], SAMPLES["mixed"].y), [0, 1], 1)
    assert [fitted(model, sample).status for model in ("svm", "logistic")] == ["ok", "ok"]
