"""Boosting and the entropy criterion, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from tests.samples import fitted, sample_of
from wxb.core.learning.training import History
from wxb.core.models.adaboost import Boosted
from wxb.core.models.trees import Tree
from wxb.core.points import Sample


@pytest.mark.parametrize(("dataset", "depth"), [("moons", 1), ("overlap", 2), ("pinwheel", 2)])
def test_adaboost_is_scikit_learns(dataset, depth):
    sample = sample_of(dataset, noise=2, size=200)
    fit = fitted("adaboost", sample, rounds=12, depth=depth)
    tree = DecisionTreeClassifier(max_depth=depth)
    theirs = AdaBoostClassifier(tree, n_estimators=12, random_state=0).fit(sample.x, sample.y)
    rounds = fit.get(Boosted).rounds
    assert [each.error for each in rounds] == pytest.approx(theirs.estimator_errors_)
    assert [2 * each.say for each in rounds] == pytest.approx(theirs.estimator_weights_)
    assert fit.answer.predictions.tolist() == theirs.predict(sample.x).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_each_round_lowers_the_exponential_loss_and_weighs_the_points_by_it(seed):
    sample = sample_of("rings", seed=seed, noise=2, size=40)
    fit = fitted("adaboost", sample, rounds=30)
    steps = fit.get(History).run().steps
    losses = np.array([np.exp(-sample.y * step.decision(sample.x)) for step in steps])
    assert [step.loss for step in steps] == pytest.approx(losses.mean(axis=1))
    assert (np.diff(losses.mean(axis=1)) < 0).all()
    assert steps[-1].sizes == pytest.approx(losses[-2] / losses[-2].sum())
    assert fit.measures["objective"] == pytest.approx(losses[-1].sum())


def test_boosting_stops_at_a_perfect_tree_and_cannot_start_from_chance():
    assert fitted("adaboost", sample_of("blobs")).measures["rounds"] == 1
    assert fitted("adaboost", sample_of("xor-bare")).reason == "no_weak_learner"


def test_a_thousand_rounds_keep_their_digits():
    fit = fitted("adaboost", sample_of("rings", size=30), rounds=1000)
    assert (fit.answer.errors, fit.measures["rounds"]) == (0, 1000)


@pytest.mark.parametrize("dataset", ["overlap", "pinwheel"])
def test_a_tree_by_entropy_is_scikit_learns(dataset):
    given = sample_of(dataset, size=400, noise=2)
    sample = Sample.of(given.xy + np.random.RandomState(0).normal(0, 1e-3, (400, 2)), given.labels)
    fit = fitted("tree", sample, criterion="entropy")
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=3).fit(sample.x, sample.y)
    assert fit.answer.scores == pytest.approx(theirs.predict_proba(sample.x))
    by_gini = fitted("tree", sample).get(Tree).nodes.threshold
    assert by_gini.tolist() != fit.get(Tree).nodes.threshold.tolist()
