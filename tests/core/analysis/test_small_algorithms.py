"""What we write in NumPy, against the libraries that a browser lacks."""

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment, minimize_scalar
from scipy.spatial import ConvexHull
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import roc_auc_score

from wxb.core.analysis.hulls import convex_hull
from wxb.core.analysis.matching import best_matching
from wxb.core.models.by_hand import LOSSES, losses_at_best_b
from wxb.core.models.k_means import seeded_rows
from wxb.playground.views.scores import roc_curve

pytestmark = pytest.mark.parametrize("seed", range(20))


def test_the_matching_gains_as_much_as_scipys(seed):
    gains = np.random.RandomState(seed).randint(0, 3 + 50 * (seed % 2), (seed + 1, seed + 1))
    rows, theirs = linear_sum_assignment(gains, maximize=True)
    assert sorted(ours := best_matching(gains)) == list(rows)
    assert gains[rows, ours].sum() == gains[rows, theirs].sum()


def test_the_hull_encloses_what_qhulls_does(seed):
    x = (3 * np.random.RandomState(seed).normal(size=(10 + 9 * seed, 2))).round(seed % 3)
    (a, b), (c, d) = (corners := convex_hull(x)).T, np.roll(corners, -1, axis=0).T
    assert abs(a @ d - b @ c) / 2 == pytest.approx(ConvexHull(x).volume)


def test_a_seed_draws_the_centres_that_scikit_learn_draws(seed):
    x = np.random.RandomState(seed).normal(size=(50, 2))
    assert list(seeded_rows(x, seed + 1, seed)) == list(
        kmeans_plusplus(x, seed + 1, random_state=seed)[1]
    )


def test_the_area_under_the_roc_curve_with_ties(seed):
    y = np.resize([1, -1, -1], 30)
    scores = (np.random.RandomState(seed).normal(size=30) + y / 2).round(seed % 2)
    false, true = roc_curve(y, scores)
    assert np.trapezoid(true, false) == pytest.approx(roc_auc_score(y, scores))


@pytest.mark.parametrize("name", ["hinge", "log", "squared"])
def test_the_best_intercept_of_a_line_by_hand(seed, name):
    along, y, loss = (
        3 * np.random.RandomState(seed).normal(size=9),
        np.resize([1, -1], 9),
        LOSSES[name],
    )
    theirs = minimize_scalar(lambda b: loss.value(y * (along + b)).sum()).fun
    assert losses_at_best_b(along[None], y, loss) == pytest.approx([theirs], abs=1e-5)
