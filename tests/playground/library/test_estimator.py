"""Our models as scikit-learn estimators."""

import pickle

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import estimator_checks_generator

import wxb
from tests.samples import sample_of
from wxb.core.models import MODELS

QUICK = {"mlp": {"epochs": 60}, "mlp-regression": {"epochs": 60}, "forest": {"trees": 5}}
X, SIGNS = (OVERLAP := sample_of("overlap")).xy, OVERLAP.y
Y = np.where(SIGNS > 0, "pass", "fail")


def test_the_usual_attributes_are_scikit_learns():
    pairs = [
        (wxb.estimator("svm", C=10), SVC(kernel="linear", C=10, tol=1e-9)),
        (wxb.estimator("logistic", C=3), LogisticRegression(C=3, tol=1e-10)),
    ]
    for ours, theirs in pairs:
        ours.fit(X, Y), theirs.fit(X, Y)
        assert (ours.classes_.tolist(), ours.n_features_in_) == (["fail", "pass"], 2)
        assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-4)
        assert ours.intercept_ == pytest.approx(theirs.intercept_, abs=1e-4)
        assert ours.predict(X).tolist() == theirs.predict(X).tolist()
    (svm, svc), (logistic, reference) = pairs
    assert logistic.predict_proba(X) == pytest.approx(reference.predict_proba(X), abs=1e-5)
    assert (svm.support_.tolist(), svm.n_support_.tolist()) == (
        sorted(svc.support_),
        list(svc.n_support_),
    )
    assert svm.dual_coef_ @ svm.support_vectors_ == pytest.approx(svm.coef_, abs=1e-6)
    assert not hasattr(svm, "predict_proba")


def test_a_regressor_and_a_clusterer():
    x, heights = X[:, :1], X[:, 1]
    ours, theirs = (
        wxb.estimator("linear-regression").fit(x, heights),
        LinearRegression().fit(x, heights),
    )
    assert [*ours.coef_, ours.intercept_] == pytest.approx([*theirs.coef_, theirs.intercept_])
    assert ours.predict([[2]]) == pytest.approx(theirs.predict([[2]]))
    ours = wxb.estimator("k-means", k=2).fit(X)
    theirs = KMeans(2, init=ours.cluster_centers_, n_init=1).fit(X)
    assert (ours.labels_.tolist(), ours.score(X)) == (
        theirs.labels_.tolist(),
        pytest.approx(-theirs.inertia_),
    )


def test_it_works_with_scikit_learns_tools():
    grid = {"kernel": ["linear", "rbf"], "gamma": [0.1, 1], "C": [0.01, 10]}
    ours, theirs = (
        GridSearchCV(each, grid, cv=3).fit(X, Y) for each in (wxb.estimator("svm"), SVC(tol=1e-8))
    )
    assert ours.cv_results_["mean_test_score"] == pytest.approx(
        theirs.cv_results_["mean_test_score"], abs=0.011
    )
    ours, theirs = (
        cross_val_score(make_pipeline(StandardScaler(), each), X, Y, scoring="neg_log_loss")
        for each in (clone(wxb.estimator("logistic", C=2)), LogisticRegression(C=2, tol=1e-10))
    )
    assert ours == pytest.approx(theirs, abs=1e-5)
    model = wxb.estimator("svm").fit(X, Y)
    shown = DecisionBoundaryDisplay.from_estimator(
        model, X, ax=Figure().subplots(), grid_resolution=9
    )
    assert shown.response.ravel() == pytest.approx(
        model.decision_function(np.column_stack([shown.xx0.ravel(), shown.xx1.ravel()]))
    )


@pytest.mark.parametrize("name", [n for n, m in MODELS.items() if m.task.has_classes and m.learns])
def test_with_three_classes_its_methods_agree_and_it_can_be_pickled(name):
    sample = sample_of("three-blobs", noise=0.3)
    labels = np.array(["c", "a", "b"])[np.searchsorted(sample.classes, sample.labels)]
    model = pickle.loads(
        pickle.dumps(wxb.estimator(name, **QUICK.get(name, {})).fit(sample.xy, labels))
    )
    assert model.score(sample.xy, labels) > 0.9
    for method in ("decision_function", "predict_proba")[: 1 + hasattr(model, "predict_proba")]:
        assert (model.classes_[getattr(model, method)(X).argmax(axis=1)] == model.predict(X)).all()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: wxb.estimator("svn"), "no model “svn”"),
        (lambda: wxb.estimator("svm", c=1), "Invalid parameter 'c'"),
        (lambda: wxb.estimator("svm", C=-1).fit(X, Y), "C must be"),
        (lambda: wxb.estimator("svm", C=np.inf).fit(X, Y), "No hard margin exists"),
        (lambda: wxb.estimator("svm").fit(np.hstack([X, X]), Y), "X has 4 feature"),
    ],
)
def test_what_cannot_be_fitted_raises(make, said):
    with pytest.raises(ValueError, match=said):
        make()


def test_a_perceptron_that_does_not_settle_warns():
    with pytest.warns(ConvergenceWarning, match="still makes mistakes"):
        assert wxb.estimator("perceptron").fit(X, Y).score(X, Y) > 0.5


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [name for name, model in MODELS.items() if model.learns])
def test_scikit_learns_own_checks(name):
    passed, failed = 0, []
    for estimator, check in estimator_checks_generator(wxb.estimator(name, **QUICK.get(name, {}))):
        try:
            check(estimator)
            passed += 1
        except Exception as error:
            said = f"{error} {error.__cause__} {error.__context__}"
            if "feature(s), and wx + b" not in said and type(error).__name__ != "SkipTest":
                failed.append((check.func.__name__, said[:200]))
    assert (failed, passed >= 15) == ([], True)
