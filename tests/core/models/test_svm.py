import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.metrics import pairwise_kernels
from sklearn.svm import SVC

from tests.core.models import reference
from tests.samples import fitted, random_sample, sample_of
from wxb.core.learning.capabilities import ObjectiveTerms, PointWeights
from wxb.core.learning.solvers import active_set, interior_point
from wxb.core.models import MODELS, refit, svm
from wxb.core.plain import PlainRoutines
from wxb.core.points import Sample

seeds = st.integers(0, 10_000)
KERNELS = [
    {"kernel": "linear"},
    {"kernel": "poly", "gamma": 0.3, "degree": 3, "coef0": 1},
    {"kernel": "poly", "gamma": 0.3, "degree": 2, "coef0": 0},
    {"kernel": "rbf", "gamma": 0.7},
]


def gram(sample, kernel, **shape):
    return pairwise_kernels(sample.x, metric=kernel, **shape)


@pytest.mark.parametrize("kernel", [*KERNELS, {"kernel": "sigmoid", "gamma": 0.02, "coef0": 0}])
@pytest.mark.parametrize("C", [0.3, 5])
def test_it_agrees_with_scikit_learn_away_from_the_points_too(kernel, C):
    sample, elsewhere = sample_of("moons", noise=2, size=60), sample_of("rings").x
    theirs = SVC(C=C, tol=1e-9, **kernel).fit(sample.x, sample.y).decision_function(elsewhere)
    ours = fitted("svm", sample, C=C, **kernel).answer.decision(elsewhere)
    assert ours == pytest.approx(theirs, abs=2e-3 * np.abs(theirs).max())


@given(seeds, st.sampled_from(KERNELS), st.sampled_from([0.001, 0.1, 1, 100, 10_000]))
def test_the_duality_gap_is_closed(seed, kernel, C):
    sample = random_sample(seed)
    fit = fitted("svm", sample, C=C, **kernel)
    if fit.status == "no_boundary":  # then the best constant is the optimum
        # Some α with Σ α y φ(x) = 0 must reach the constant's objective, 2 C × the smaller class.
        balance = np.vstack([gram(sample, **kernel), np.ones(len(sample))]) * sample.y
        best = linprog(-np.ones(len(sample)), A_eq=balance, b_eq=0 * balance[:, 0], bounds=(0, 1))
        assert -best.fun == pytest.approx(2 * min((sample.y > 0).sum(), (sample.y < 0).sum()))
        return
    signed = fit.get(PointWeights).weights * sample.y
    dual = fit.get(PointWeights).weights.sum() - signed @ gram(sample, **kernel) @ signed / 2
    assert fit.get(PointWeights).weights.min() >= 0
    assert fit.get(PointWeights).weights.max() <= C * (1 + 1e-9)
    assert abs(signed.sum()) <= 1e-6 * fit.get(PointWeights).weights.sum()
    assert fit.get(ObjectiveTerms).total == pytest.approx(dual, rel=1e-4)


@given(seeds)
def test_a_hard_margin_exists_exactly_when_the_convex_hulls_do_not_meet(seed):
    sample = random_sample(seed)
    equations = np.vstack([(sample.x * sample.y[:, None]).T, sample.y > 0, sample.y < 0])
    hulls_meet = linprog(np.zeros(len(sample)), A_eq=equations, b_eq=[0, 0, 1, 1]).success
    fit = fitted("svm", sample, C="inf")
    assert fit.status == ("not_separable" if hulls_meet else "ok")
    if fit.answer:
        assert 2 * np.abs(fit.line.distance(sample.x)).min() == pytest.approx(fit.margin.width)


def test_a_hard_margin_on_many_points_still_finds_the_one_that_spoils_it():
    sample = sample_of("blobs", size=2000)
    assert fitted("svm", sample, C="inf").status == "ok"
    assert fitted("svm", sample.joined(Sample.of([0, -3], 1)), C="inf").status == "not_separable"


@given(seeds, st.floats(0, 6.3), st.sampled_from([0, 1e3, 1e6]))
def test_turning_and_shifting_the_points_leaves_their_scores(seed, angle, offset):
    sample = sample_of("overlap", size=30, seed=seed)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    moved = fitted("svm", Sample.of(sample.x @ turn + offset, sample.y))
    assert moved.answer.scores == pytest.approx(fitted("svm", sample).answer.scores, abs=1e-5)


def test_a_solver_that_is_cut_short_is_never_shown_as_the_answer(monkeypatch):
    monkeypatch.setattr(interior_point, "MAX_STEPS", 3)
    monkeypatch.setattr(active_set.refine_multipliers, "__defaults__", (1,))
    monkeypatch.setattr("wxb.core.routines.MAX_ITERATIONS", 3)
    for kernel in ("linear", "poly", "rbf", "sigmoid"):
        fit = fitted("svm", sample_of("overlap"), kernel=kernel)
        assert (fit.status, fit.answer) == ("not_converged", None)


@pytest.mark.parametrize("kernel", KERNELS)
def test_at_a_huge_c_the_objective_is_the_hard_margins(kernel):
    sample = sample_of("xor" if kernel.get("coef0") == 0 else "blobs")
    hard, soft = (
        fitted("svm", sample, C=C, **kernel).get(ObjectiveTerms).total for C in ("inf", 1e12)
    )
    assert soft == pytest.approx(hard, rel=1e-4)


@given(seeds, st.sampled_from([0.05, 1, 100, "inf"]), st.sampled_from([0.1, 1]))
def test_a_warm_started_fit_equals_a_cold_one(seed, C, step):
    kernel = "linear" if seed % 2 and C != "inf" else "rbf"
    random, spec = np.random.RandomState(seed), MODELS["svm"].spec({"kernel": kernel, "C": C})
    sample = sample_of("moons", size=40, seed=seed)
    warm = refit(spec, sample)
    for _ in range(5):
        x = sample.x.copy()
        x[random.choice(np.flatnonzero(warm.margin.support))] += step * random.normal(size=2)
        sample = Sample.of(x, sample.y).joined(
            Sample.of(random.normal(size=2), random.choice([1, -1]))
        )
        warm, cold = refit(spec, sample, near=warm), refit(spec, sample)
        assert warm.answer.scores == pytest.approx(cold.answer.scores, abs=1e-3)
        assert warm.get(ObjectiveTerms).total == pytest.approx(
            cold.get(ObjectiveTerms).total, rel=1e-4
        )


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_small_drag_or_a_step_of_C_needs_no_fresh_fit(kernel, monkeypatch):
    sample, svm = sample_of("overlap"), MODELS["svm"]
    earlier, moved = fitted("svm", sample, kernel=kernel), Sample.of(sample.x * 1.01, sample.y)
    changes = [
        (svm.spec({"kernel": kernel}), moved),
        (svm.spec({"kernel": kernel, "C": 1.2}), sample),
    ]
    cold = [refit(*change) for change in changes]
    monkeypatch.setattr("wxb.core.routines.Routines.svm_dual", None)
    monkeypatch.setattr("wxb.core.learning.solvers.soft_margin.solve_soft_margin", None)
    for change, expected in zip(changes, cold, strict=True):
        warm = refit(*change, near=earlier)
        assert warm.margin.support.tolist() == expected.margin.support.tolist()
        assert warm.get(PointWeights).weights == pytest.approx(
            expected.get(PointWeights).weights, abs=1e-2
        )


@pytest.mark.parametrize("place", [(-4, -4), (-5, 1), (2, -5), (-1, -2)])
def test_a_line_follows_an_outlier_without_a_fresh_fit_though_its_margin_fills(place, monkeypatch):
    spec, sample = MODELS["svm"].spec(), sample_of("tug")
    earlier = refit(spec, sample)
    wrong = -np.sign(earlier.answer.decision(np.array(place)))
    added = sample.joined(Sample.of(place, wrong))
    expected = SVC(kernel="linear", tol=1e-8).fit(added.x, added.y)
    monkeypatch.setattr("wxb.core.learning.solvers.soft_margin.solve_soft_margin", None)
    assert refit(spec, added, earlier).line.w == pytest.approx(expected.coef_[0], abs=1e-3)


def test_an_invalid_kernel_has_no_margin_width():
    sample = sample_of("xor")
    assert np.linalg.eigvalsh(gram(sample, "sigmoid", gamma=0.5, coef0=0))[0] < -0.1
    fit = fitted("svm", sample, kernel="sigmoid", gamma=0.5)
    assert (fit.status, fit.margin.width) == ("ok", None)


def test_a_small_w_is_not_mistaken_for_none():
    sample = sample_of("blobs")
    tiny = Sample.of(sample.x * 1e-4, sample.y)
    assert fitted("svm", tiny, C=0.001).answer.errors == 0
    assert fitted("svm", tiny, kernel="rbf").answer.errors == 0


def test_a_hard_margin_is_found_far_from_the_origin():
    rings, settings = sample_of("rings"), {"kernel": "poly", "degree": 2, "C": "inf"}
    far = Sample.of(rings.x + np.array([1.7e9, 0]), rings.y)
    with reference.digits():
        objective, scores = reference.svm(reference.kernel_features(far.x, 2), far.y, 1e30)
    fit = fitted("svm", far, **settings)
    assert (scores * far.y).min() == pytest.approx(1)
    assert fit.get(ObjectiveTerms).total == pytest.approx(objective, rel=1e-6, abs=0)
    assert fit.answer.errors == 0


@pytest.mark.parametrize("C", [1, 1e4, 1e12])
def test_no_line_is_drawn_from_rounding_noise_at_any_c(C):
    for sample in (sample_of("xor-bare"), random_sample(9)):
        assert fitted("svm", sample, C=C).status == "no_boundary"


@given(seeds)
def test_the_middle_b_has_the_least_hinge_loss(seed):
    sample = random_sample(seed)
    sums, costs = sample.x[:, 0], np.where(sample.y > 0, [1, 2, 0.3][seed % 3], 1.0)
    loss = [
        costs @ np.maximum(0, 1 - sample.y * (sums + b))
        for b in [svm.middle_b(sample.y, sums, costs), *(sample.y - sums)]
    ]
    assert loss[0] <= min(loss) + 1e-9


@given(seeds, st.sampled_from([0.1, 1, 10]))
def test_among_whole_numbers_a_point_is_on_the_boundary_or_clear_of_it(seed, C):
    random = np.random.RandomState(seed)
    ratings = random.randint(1, 6, (60, 2))
    labels = np.where(ratings.sum(axis=1) + 1.5 * random.normal(size=60) > 6, 1, -1)
    ours = fitted("svm", Sample.of(ratings, labels), C=C).answer
    theirs = SVC(kernel="linear", C=C, tol=1e-9).fit(ratings, labels)
    assert ours.line.w == pytest.approx(theirs.coef_[0], abs=1e-4)
    assert not ((ours.scores != 0) & (np.abs(ours.scores) < 1e-4)).any()


@given(seeds, st.sampled_from([0.1, 1, 30]))
def test_with_no_scikit_learn_the_active_set_alone_finds_the_same_fit(seed, C):
    sample = sample_of("moons", size=60, seed=seed, noise=2)
    expected = fitted("svm", sample, kernel="rbf", C=C)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wxb.core.routines._current", PlainRoutines(Path()))
        patch.setitem(sys.modules, "sklearn.svm", None)
        patch.setattr("wxb.core.learning.solvers.soft_margin.solve_soft_margin", None)
        alone = fitted("svm", sample, kernel="rbf", C=C)
    assert alone.answer.scores == pytest.approx(expected.answer.scores, abs=1e-3)


def test_a_sample_on_which_corrected_steps_would_cycle():
    sample = sample_of("blobs", seed=853183)
    theirs = SVC(kernel="linear", tol=1e-9).fit(sample.x, sample.y)
    assert fitted("svm", sample).line.w == pytest.approx(theirs.coef_[0], abs=1e-5)
