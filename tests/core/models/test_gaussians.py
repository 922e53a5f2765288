"""QDA, mixtures and the principal component, against scikit-learn."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.mixture import GaussianMixture

from tests.samples import fitted, random_sample, sample_of
from wxb.core.analysis.movement import Movement
from wxb.core.learning.capabilities import Centres
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.training import History
from wxb.core.points import Sample
from wxb.core.window import Window


def unlabelled(dataset, **settings):
    return Sample.of(sample_of(dataset, **settings).xy)


def test_qda_is_scikit_learns():
    two, three = sample_of("cancer"), sample_of("iris-all")
    theirs = QuadraticDiscriminantAnalysis(tol=0).fit(two.x, two.y).decision_function(two.x)
    assert fitted("qda", two).answer.scores == pytest.approx(theirs)
    theirs = QuadraticDiscriminantAnalysis().fit(three.x, three.y).predict_proba(three.x)
    assert fitted("qda", three).answer.probabilities == pytest.approx(theirs)


def test_qda_refuses_a_class_on_a_line():
    x = [[0, 0], [1, 1], [2, 2], [0, 3], [1, 5], [2, 4]]
    assert fitted("qda", Sample.of(x, [0, 0, 0, 1, 1, 1])).reason == "flat_class"


@pytest.mark.parametrize(("dataset", "k"), [("stripes", 2), ("clumps", 3), ("iris-all", 3)])
def test_the_mixture_is_scikit_learns_from_the_same_start_and_as_good_as_its_best(dataset, k):
    sample = unlabelled(dataset)
    fit, x = fitted("mixture", sample, k=k), sample.x
    start = {
        "weights_init": [1 / k] * k,
        "means_init": fit.get(Centres).starts,
        "precisions_init": [np.linalg.inv(np.cov(x.T, bias=True))] * k,
    }
    theirs = GaussianMixture(k, reg_covar=0, tol=1e-5, max_iter=2000, **start).fit(x)
    assert fit.get(Gaussians).covariances == pytest.approx(theirs.covariances_)
    assert fit.answer.probabilities == pytest.approx(theirs.predict_proba(x))
    assert fit.measures["objective"] == pytest.approx(-len(x) * theirs.score(x))
    best = GaussianMixture(
        k, n_init=5, init_params="k-means++", tol=1e-6, max_iter=999, random_state=0
    )
    assert fit.measures["objective"] <= 0.01 - len(x) * best.fit(x).score(x)


@pytest.mark.parametrize("seed", range(20))
def test_no_step_of_em_lowers_the_likelihood(seed):
    fit = fitted("mixture", unlabelled("halo", size=30, seed=seed), k=2 + seed % 3, seed=seed)
    assert fit.reason in ("ok", "collapsed")
    losses = [step.loss for step in fit.get(History).run().steps]
    assert (np.diff(losses) <= 1e-9).all()


def test_a_collapse_is_reported_and_keeps_its_film_and_its_starts():
    x = np.vstack([sample_of("cloud").xy, [[40, 40]]])
    fit = fitted("mixture", Sample.of(x), k=2, start="0,0;40,40")
    assert (fit.status, fit.reason, fit.answer) == ("no_optimum", "collapsed", None)
    assert (fit.get(History).run().ending, len(fit.get(Centres).starts)) == ("collapsed", 2)


def test_a_mixture_is_the_same_in_any_units():
    x = sample_of("stripes").xy
    ours, theirs = (fitted("mixture", Sample.of(each), k=2) for each in (x, x * [1e6, 1e-4] + 7))
    assert ours.answer.probabilities == pytest.approx(theirs.answer.probabilities, abs=1e-6)


@pytest.mark.parametrize("seed", range(0, 20, 2))
def test_the_principal_component_is_scikit_learns(seed):
    x = random_sample(seed + 1).xy
    fit, theirs = fitted("pca", Sample.of(x)), PCA(1).fit(x)
    assert fit.line.w == pytest.approx(theirs.components_[0])
    assert fit.answer.predictions == pytest.approx(theirs.transform(x)[:, 0])
    assert fit.measures["explained"] == pytest.approx(100 * theirs.explained_variance_ratio_[0])
    feet = theirs.inverse_transform(theirs.transform(x))
    assert fit.measures["objective"] == pytest.approx(((x - feet) ** 2).sum())
    assert fitted("pca-regression", Sample.of(x)).answer.at(feet).scores == pytest.approx(
        0, abs=1e-8
    )


def test_round_points_have_no_first_direction_and_upright_ones_no_height():
    assert fitted("pca", unlabelled("xor-bare")).reason == "no_direction"
    upright = Sample.of([[1, 0], [1, 2], [1, 5]])
    assert fitted("pca", upright).line.w.tolist() == [0, 1]
    assert fitted("pca-regression", upright).reason == "upright"


def test_a_direction_that_changes_its_sign_has_hardly_turned():
    before, after = (fitted("pca", Sample.of([[-1, y], [1, -y]])).answer for y in (0.99, 1.01))
    assert before.line.w @ after.line.w < 0
    movement = Movement(before, after, Window())
    assert (movement.turn, movement.changed) == pytest.approx((0.573, 0.005), abs=0.005)
