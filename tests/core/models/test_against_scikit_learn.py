"""Gaussian models, trees, SVR, k-means, class weight and more classes, against scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier

from tests.samples import fitted, numerical_gradient, sample_of
from wxb.core.learning.boxes import Node
from wxb.core.learning.capabilities import ObjectiveTerms, SupportVectors
from wxb.core.learning.many_classes import BinaryFits
from wxb.core.learning.training import History
from wxb.core.models import MODELS, refit, trees
from wxb.core.models.logistic import sigmoid
from wxb.core.models.softmax import CrossEntropy
from wxb.core.models.trees import Tree, grow
from wxb.core.points import Sample
from wxb.core.window import Window, places

PROBES = places(*Window().cells(23))
seeds, counts, few = st.integers(0, 10_000), st.integers(2, 4), settings(max_examples=15)


def classes(seed, count):
    """Overlapping, and of uneven sizes."""
    random = np.random.RandomState(seed)
    y = np.r_[np.arange(3 * count) % count, random.randint(count, size=30)]
    x = 2 * random.normal(size=(count, 2))[y] + random.normal(size=(len(y), 2)) * [1.5, 0.8]
    return Sample.of(x, y)


def probabilities(fit):
    decision = fit.answer.decision
    if fit.class_scores:
        return decision.probabilities(decision(PROBES))
    return sigmoid(np.outer(decision(PROBES), [-1, 1]))


@pytest.mark.parametrize(
    ("model", "chosen", "theirs"),
    [
        ("naive-bayes", {}, GaussianNB()),
        ("lda", {}, LinearDiscriminantAnalysis()),
        ("logistic", {"C": 3}, LogisticRegression(C=3, solver="newton-cholesky", tol=1e-10)),
        (
            "logistic",
            {"weight": 4},
            LogisticRegression(class_weight={1: 4}, solver="newton-cholesky", tol=1e-10),
        ),
    ],
    ids=["naive-bayes", "lda", "softmax", "weighted"],
)
@few
@given(seeds, counts)
def test_its_probabilities_are_scikit_learns(model, chosen, theirs, seed, count):
    sample = classes(seed, count)
    expected = theirs.fit(sample.x, sample.y.astype(int)).predict_proba(PROBES)
    assert probabilities(fitted(model, sample, **chosen)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("model", "chosen", "theirs"),
    [
        ("least-squares", {"C": 2}, RidgeClassifier(alpha=0.5)),
        ("knn", {"k": 4}, KNeighborsClassifier(4)),
    ],
)
@few
@given(seeds, st.integers(3, 4))
def test_it_sorts_more_classes_as_scikit_learn_does(model, chosen, theirs, seed, count):
    sample = classes(seed, count)
    ours = fitted(model, sample, **chosen).answer.at(PROBES).predictions
    assert ours.tolist() == theirs.fit(sample.x, sample.y).predict(PROBES).tolist()


@few
@given(seeds, counts, st.sampled_from(["linear", "rbf"]), st.sampled_from([0.2, 1, 5]))
def test_the_svm_votes_one_against_one_with_its_class_weight(seed, count, kernel, weight):
    sample = classes(seed, count)
    fit = fitted("svm", sample, kernel=kernel, weight=weight)
    theirs = SVC(kernel=kernel, gamma=0.5, class_weight={1: weight}, tol=1e-5)
    expected = theirs.fit(sample.x, sample.y.astype(int)).predict(PROBES)
    if fit.answer is None:  # for every pair, the best f is constant
        assert np.abs(theirs.coef_).max() < 1e-3
        return
    assert np.mean(fit.answer.at(PROBES).predictions != expected) < 0.005
    assert set(theirs.support_) <= set(np.flatnonzero(fit.get(SupportVectors).support))
    if count > 2:
        assert list(fit.get(BinaryFits).fits) == list(combinations(sample.classes, 2))


def test_a_warm_start_among_three_classes_ends_at_the_cold_fit():
    sample, spec = classes(1, 3), MODELS["svm"].spec({"kernel": "rbf", "weight": 3})
    moved = Sample(np.vstack([[3, 3], sample.x[1:]]), sample.y)
    warm, cold = refit(spec, moved, refit(spec, sample)), refit(spec, moved)
    for pair, part in cold.get(BinaryFits).fits.items():
        assert warm.get(BinaryFits).fits[pair].answer.scores == pytest.approx(
            part.answer.scores, abs=1e-3
        )


@pytest.mark.parametrize("model", ["svm", "logistic"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_a_weight_of_three_is_each_positive_point_three_times(model, kernel):
    sample = classes(3, 2)
    times = np.where(sample.y > 0, 3, 1)
    repeated = Sample(sample.x.repeat(times, axis=0), sample.y.repeat(times))
    ours, plain = (
        fitted(model, sample, kernel=kernel, weight=3),
        fitted(model, repeated, kernel=kernel),
    )
    assert ours.get(ObjectiveTerms).total == pytest.approx(
        plain.get(ObjectiveTerms).total, rel=1e-5
    )
    assert ours.answer.scores.repeat(times) == pytest.approx(plain.answer.scores, abs=2e-3)


def test_the_gradient_of_the_cross_entropy():
    random, sample = np.random.RandomState(0), classes(0, 4)
    design, truth = np.c_[sample.x, np.ones(len(sample))], sample.y[:, None] == sample.classes
    objective = CrossEntropy(design, 1.0 * truth, random.rand(9), random.rand(len(sample)))
    theta = random.normal(size=9)
    assert objective.gradient(theta) == pytest.approx(numerical_gradient(objective.value, theta))


def test_softmax_with_no_penalty_has_no_optimum_once_a_class_is_apart():
    assert fitted("logistic", sample_of("iris-all"), C="inf").reason == "class_apart"
    assert fitted("logistic", sample_of("three-blobs", noise=3), C="inf").status == "ok"


def impurity(y):
    return len(y) - (np.unique(y, return_counts=True)[1] ** 2).sum() / max(len(y), 1)


@few
@given(seeds, counts, st.integers(1, 4))
def test_each_question_of_a_tree_leaves_the_least_gini_impurity(seed, count, depth):
    def check(node, x, y, left):
        assert node.counts.tolist() == [(y == label).sum() for label in sample.classes]
        if not node.children:
            assert left == 0 or impurity(y) == 0
            return
        splits = [x[:, axis] <= cut for axis in (0, 1) for cut in x[:, axis]]
        below = x[:, node.axis] <= node.threshold
        least = min(impurity(y[rows]) + impurity(y[~rows]) for rows in splits)
        assert impurity(y[below]) + impurity(y[~below]) == pytest.approx(least)
        for child, rows in zip(node.children, (below, ~below), strict=True):
            check(child, x[rows], y[rows], left - 1)

    sample = classes(seed, count)
    check(fitted("tree", sample, depth=depth).get(Tree).root, sample.x, sample.y, depth)


@few
@given(seeds, counts, st.integers(1, 3))
def test_a_tree_on_a_bootstrap_sample_is_as_pure_as_scikit_learns(seed, count, depth):
    sample = classes(seed, count)
    draws = np.random.RandomState(seed).multinomial(len(sample), [1 / len(sample)] * len(sample), 3)
    roots = grow(sample, draws, depth, "gini")
    for at, own in enumerate(draws):
        theirs = DecisionTreeClassifier(max_depth=1).fit(sample.x, sample.y, own).tree_
        ours = sum(trees.impurity(child.counts, "gini") for child in Node.of(roots, at).children)
        assert ours == pytest.approx(theirs.impurity[1:] @ theirs.weighted_n_node_samples[1:])


@pytest.mark.parametrize("count", [2, 4])
def test_a_large_forest_gives_scikit_learns_probabilities(count):
    sample = classes(count, count)
    theirs = RandomForestClassifier(1000, max_depth=6, random_state=0).fit(sample.x, sample.y)
    ours = np.mean(
        [probabilities(fitted("forest", sample, trees=200, seed=s)) for s in range(5)], 0
    )
    assert np.abs(ours - theirs.predict_proba(PROBES)).mean() < 0.015


@pytest.mark.parametrize("model", ["tree", "forest"])
@pytest.mark.parametrize(("origin", "step"), [(0, 1e-8), (1_712_000_000, 5), (0, 1e-90)])
def test_a_tree_splits_values_that_single_precision_would_merge(model, origin, step):
    x = np.c_[origin + step * np.arange(20), np.zeros(20)]
    assert fitted(model, Sample.of(x, np.arange(20) >= 10)).answer.errors == 0


def test_a_forest_past_its_budget_says_so():
    fit = fitted("forest", sample_of("moons", size=2000), trees=200, depth=12)
    assert (fit.status, fit.reason) == ("not_converged", "forest_budget")


@few
@given(seeds, st.sampled_from(["linear", "poly", "rbf"]), st.sampled_from([0, 0.3, 1]))
def test_support_vector_regression_is_scikit_learns(seed, kernel, epsilon):
    x = sample_of("curve", seed=seed, size=31).x / [3, 1]
    fit = fitted("svr", Sample.of(x), kernel=kernel, epsilon=epsilon, C=2)
    theirs = SVR(kernel=kernel, gamma=0.5, coef0=1, epsilon=epsilon, C=2, tol=1e-9)
    expected = theirs.fit(x[:, :1], x[:, 1]).predict(x[:, :1])
    assert x[:, 1] - fit.answer.scores == pytest.approx(expected, abs=2e-3)
    assert set(theirs.support_) <= set(np.flatnonzero(fit.get(SupportVectors).support))


def test_an_outlier_pulls_on_the_tube_no_harder_for_being_further_out():
    x = sample_of("line").x
    near, far = (Sample.of(np.vstack([x, [4, height]])) for height in (-5, -50))
    assert fitted("svr", far).line.w == pytest.approx(fitted("svr", near).line.w, abs=1e-5)
    assert fitted("linear-regression", far).line.w[0] > fitted("svr", far).line.w[0] + 0.3


@few
@given(seeds, st.integers(1, 6))
def test_k_means_is_scikit_learns_and_no_step_raises_its_sum(seed, k):
    x = sample_of("cloud", seed=seed).x
    fit = fitted("k-means", Sample.of(x), k=k, seed=seed)
    theirs = KMeans(k, n_init=1, tol=0, random_state=seed).fit(x)
    assert fit.centres == pytest.approx(theirs.cluster_centers_)
    assert fit.get(ObjectiveTerms).total == pytest.approx(theirs.inertia_)
    assert np.diff([step.loss for step in fit.get(History).run().steps]).max() <= 1e-9
