"""Someone else's estimator as a model, against that estimator called directly."""

import copy
import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

from tests import students
from tests.samples import sample_of, scene_of
from wxb.core.estimators import FittedEstimator, guessed_task, label_values, model_of
from wxb.core.learning.capabilities import Confidence, Fault, LogOdds, Remark, SupportVectors
from wxb.core.learning.fit import Rough
from wxb.core.models import refit
from wxb.core.models.logistic import sigmoid
from wxb.core.points import Sample
from wxb.core.tasks import CLASSIFICATION
from wxb.core.window import Window, places

GRID = places(*Window().axes(120))
CLASSIFIERS = [
    LogisticRegression(),
    SVC(),
    SVC(kernel="linear"),
    KNeighborsClassifier(4),
    DecisionTreeClassifier(random_state=0),
    AdaBoostClassifier(n_estimators=5, random_state=0),
    make_pipeline(StandardScaler(), LogisticRegression()),
    students.Centroid(),
]


def fit_of(estimator, sample, labels=(), **settings):
    model = model_of(estimator, guessed_task(estimator), labels=labels)
    return refit(model.spec(settings), sample)


def directly(estimator, *data):
    fitted = clone(estimator, safe=False)
    fitted.fit(*(np.array(each) for each in data))
    return fitted


@pytest.mark.parametrize("dataset", ["moons", "three-blobs"])
@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=lambda each: type(each).__name__)
def test_a_classifier_is_drawn_as_it_predicts(estimator, dataset):
    sample = sample_of(dataset)
    fit, theirs = fit_of(estimator, sample), directly(estimator, sample.x, sample.labels)
    assert fit.answer.predictions.tolist() == theirs.predict(sample.x).tolist()
    for each, allowed in ((fit, 0.005), (Rough.of(fit), 0.03)):
        drawn = each.answer.labels_on_grid(Window(), 120).ravel()
        assert np.mean(drawn != theirs.predict(GRID)) < allowed


@pytest.mark.parametrize("estimator", [*CLASSIFIERS[:2], CLASSIFIERS[3]])
@pytest.mark.parametrize("names", [("yes", "no"), ("1", "0"), ("c", "a", "b")])
def test_it_gets_the_users_labels_in_any_order(estimator, names):
    own = sample_of("moons" if len(names) == 2 else "three-blobs")
    fit = fit_of(estimator, Sample(own.xy, own.labels, class_names=names))
    theirs = fit.get(FittedEstimator).estimator
    assert sorted(map(str, theirs.classes_)) == sorted(names)
    said = np.array(names)[np.searchsorted(own.classes, fit.answer.predictions)]
    assert said.tolist() == list(map(str, theirs.predict(own.x)))


@pytest.mark.parametrize(
    ("names", "known", "values"),
    [
        ((), (), [-1, 1, 2, 3]),
        ((), (0, 1), [0, 1, 2, 3]),
        ((), ("a", "b"), [-1, 1, 2, 3]),
        (("0", "1", "", ""), (), [0, 1, 2, 3]),
        (("0", "1", "", ""), ("0", "1"), ["0", "1", "third", "fourth"]),
        (("False", "True", "", ""), (), [False, True, 2, 3]),
        (("1", "nan", "", ""), (), ["1", "nan", "third", "fourth"]),
    ],
)
def test_the_values_of_the_labels(names, known, values):
    found = label_values(names, known)
    assert [found[label] for label in (-1, 1, 2, 3)] == values


def test_it_gets_what_its_methods_allow():
    sample = sample_of("moons")
    line, curve, costly, plain, piped = (
        fit_of(each, sample)
        for each in (*CLASSIFIERS[:2], GaussianProcessClassifier(), *CLASSIFIERS[:-3:-1])
    )
    logistic, svc = (directly(each, sample.x, sample.y) for each in CLASSIFIERS[:2])
    assert [*line.line.w, line.line.b] == pytest.approx([*logistic.coef_[0], *logistic.intercept_])
    assert sigmoid(line.get(LogOdds).f.scores) == pytest.approx(
        logistic.predict_proba(sample.x)[:, 1]
    )
    assert curve.answer.scores == pytest.approx(svc.decision_function(sample.x), abs=1e-7)
    assert np.flatnonzero(curve.get(SupportVectors).support).tolist() == sorted(svc.support_)
    assert (bool(curve.get(Confidence)), curve.get(LogOdds), curve.line) == (True, None, None)
    assert (bool(costly.get(LogOdds)), costly.get(Remark)) == (True, None)
    assert (plain.line, plain.get(Confidence), plain.get(LogOdds)) == (None, None, None)
    pipeline = directly(CLASSIFIERS[-2], sample.x, sample.y)
    assert piped.line(GRID) == pytest.approx(pipeline.decision_function(GRID))


def test_predict_has_the_last_word():
    sample = sample_of("overlap")
    assert fit_of(students.ZeroOne(), sample, labels=(0, 1)).line
    assert fit_of(students.WrongCoefficients(), sample, labels=(0, 1)).line is None
    shifted = FixedThresholdClassifier(LogisticRegression(), threshold=0.9)
    fit = fit_of(shifted, sample)
    assert fit.get(Remark).key == "predict_differs"
    assert (fit.answer.predictions == directly(shifted, sample.x, sample.y).predict(sample.x)).all()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_running_out_of_iterations_is_said():
    assert fit_of(LogisticRegression(max_iter=2), sample_of("moons")).get(Remark).key == "max_iter"


@pytest.mark.parametrize(
    ("estimator", "is_line"),
    [
        (LinearRegression(), True),
        (students.Mean(), True),
        (SVR(), False),
        (make_pipeline(PolynomialFeatures(4), Ridge()), False),
    ],
)
def test_a_regressor(estimator, is_line):
    sample = scene_of("curve").training
    fit, theirs = fit_of(estimator, sample), directly(estimator, sample.x[:, :1], sample.x[:, 1])
    assert fit.answer.at(GRID).predictions == pytest.approx(theirs.predict(GRID[:, :1]))
    assert bool(fit.line) == is_line


@pytest.mark.parametrize(
    "estimator", [KMeans(3, random_state=0), GaussianMixture(3, random_state=0), students.Halves()]
)
def test_a_clusterer(estimator):
    sample = scene_of("clumps").training
    answer, labels = (
        fit_of(estimator, sample).answer,
        directly(estimator, sample.x).predict(sample.x),
    )
    assert adjusted_rand_score(answer.predictions, labels) == 1
    total = sum(sample.x[labels == k].var(axis=0).sum() * np.sum(labels == k) for k in set(labels))
    assert answer.measures["inertia"] == pytest.approx(total, rel=1e-3)


def test_the_users_object_is_never_changed_and_its_seed_is_pinned():
    sample = sample_of("moons")
    for estimator, setting in [
        (make_pipeline(RandomForestClassifier(3)), "randomforestclassifier__max_depth"),
        (students.Centroid(), "lean"),
    ]:
        before = pickle.dumps(copy.deepcopy(estimator))
        first, second, changed = (
            fit_of(estimator, sample, **settings).answer.at(GRID).scores
            for settings in ({}, {}, {setting: 1})
        )
        assert (np.array_equal(first, second), np.array_equal(first, changed)) == (True, False)
        assert pickle.dumps(copy.deepcopy(estimator)) == before


@pytest.mark.parametrize(
    ("estimator", "labels"),
    [
        (SVC(), ["C"]),
        (SVC(kernel="poly", max_iter=20), ["C", "degree", "max_iter"]),
        (
            DecisionTreeClassifier(min_samples_split=4),
            ["max_depth", "min_samples_leaf", "min_samples_split"],
        ),
        (make_pipeline(StandardScaler(), KNeighborsClassifier()), ["n_neighbors"]),
        (students.Centroid(), ["lean"]),
        (students.Renames(), ["lean"]),
        (GridSearchCV(SVC(), {"C": [1, 10]}, cv=2), []),
    ],
)
def test_every_slider_reaches_only_values_that_the_estimator_takes(estimator, labels):
    params = model_of(estimator, guessed_task(estimator)).params
    assert [param.label for param in params] == labels
    for param in params:
        for end in (param.stops()[0], param.stops()[-1]):
            assert fit_of(estimator, sample_of("blobs", size=50), **{param.name: end}).answer


def test_a_costly_model_is_asked_only_near_its_boundary():
    asked = []

    class Counted(students.Centroid):
        def predict(self, X):
            asked.append(len(X))
            return super().predict(X)

    answer = Rough.of(fit_of(Counted(), sample_of("moons"))).answer
    asked.clear()
    drawn = answer.labels_on_grid(Window(), 120).ravel()
    assert sum(asked) < len(GRID) / 10
    assert np.mean(drawn != answer.at(GRID).predictions) < 0.005


def test_a_loop_that_never_ends_is_stopped_at_its_line():
    model = model_of(students.Loops(), CLASSIFICATION, seconds=0.05)
    refusal = refit(model.spec(), sample_of("moons")).get(Fault).refusal
    assert (refusal.key, refusal.details["file"]) == ("estimator_stopped", "students.py, ")
