"""What someone meets who brings their own arrays."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tests.samples import fitted, sample_of
from wxb.core.points import Sample

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    "names", [(0, 1), (1, 2), (2, 1), (-1, 1), (-2, -1), (False, True), ("pass", "fail"), (9, 10)]
)
def test_any_two_labels_mean_what_they_do_to_scikit_learn(names):
    sample = sample_of("overlap")
    labels = np.where(sample.y > 0, names[1], names[0])
    theirs = LogisticRegression(tol=1e-10).fit(sample.x, labels)
    for given in (labels, labels.tolist(), labels[:, None]):
        line = fitted("logistic", Sample.of(sample.x, given)).line
        assert [*line.w, line.b] == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)


@pytest.mark.parametrize(("label", "sign"), [(-1, -1), (1, 1), (0, -1), (False, -1), ("cat", 1)])
def test_a_lone_label_keeps_its_side(label, sign):
    assert Sample.of([3, 4], label) == Sample(np.array([[3.0, 4.0]]), np.array([float(sign)]))
    assert fitted("svm", Sample.of(SQUARE, [label] * 4)).status == "one_class"


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (np.zeros((4, 3)), [0, 1, 0, 1], r"\(n, 2\), not \(4, 3\)"),
        (np.zeros((2, 4)), [0, 1, 0, 1], r"not \(2, 4\)"),
        (np.zeros((2, 2, 2)), [0, 1], r"not \(2, 2, 2\)"),
        ([1, 2, 3, 4], [2.5, 3.1, 4.4, 5.0], "For regression"),
        ([[0, 0], [1]], [0, 1], "two in each row"),
        ([["a", "b"]], [1], "real numbers"),
        (np.array([[1j, 0]]), [1], "real numbers"),
        ([[0, 0], [1, np.nan]], [0, 1], "Row 1 .* NaN"),
        ([[np.inf, 0], [1, 1]], [0, 1], "Row 0 .* infinity"),
        (SQUARE, [0, 1, 0], "got 3 for 4"),
        (SQUARE, [[0, 1], [0, 1]], "one column"),
        ([*SQUARE, [2, 2]], [0, 1, 2, 3, 4], "5 different labels"),
        (SQUARE, [1, 1, np.nan, 1], "row 2 is nan"),
        (SQUARE, ["a", np.nan, "a", "a"], "row 1 is nan"),
        (SQUARE, ["a", "b", "a", None], "row 3 is None"),
        (SQUARE, [1, "1", 1, "1"], "all numbers or all text"),
    ],
)
def test_bad_input_is_refused_in_a_sentence(x, y, words):
    with pytest.raises(ValueError, match=words):
        Sample.of(x, y)


def test_the_callers_array_stays_theirs():
    x = np.array(SQUARE, dtype=float)
    sample = Sample.of(x)
    x[0] = 9
    assert sample.x[0].tolist() == [0, 0]


@pytest.mark.parametrize("model", ["linear-regression", "polynomial", "knn-regression"])
def test_regression_needs_no_labels_and_ignores_any(model):
    x = sample_of("curve").x
    plain, labelled = Sample.of(x), Sample.of(x, np.arange(len(x)) % 2)
    assert fitted(model, labelled).answer.mse == fitted(model, plain).answer.mse


def test_a_fit_prints_as_one_line():
    assert repr(fitted("svm", Sample.of([[0, 0], [2, 0]], ["a", "b"]))) == (
        "Fit(ok, points=2, errors=0, w=[1, 0], b=-1, margin=2, support=2, objective=0.5)"
    )
    assert repr(fitted("linear-regression", Sample.of([[0, 0], [0, 2], [1, 2], [1, 4]]))) == (
        "Fit(ok, points=4, mse=1, w=2, b=1, objective=2)"
    )
    assert repr(fitted("knn", Sample.of(SQUARE, [0, 1, 0, 1]))) == (
        "Fit(no_boundary, few_neighbours)"
    )
