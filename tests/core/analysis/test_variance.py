"""The truth of each dataset, and the split of the squared error, against closed forms."""

import numpy as np
import pytest
from scipy.stats import norm

from tests.samples import fitted, scene_of
from wxb.core import edits
from wxb.core.analysis.variance import (
    SquaredErrorSplit,
    error_of,
    known_truth,
    learning_trials,
    majority,
)
from wxb.core.data.datasets import DATASETS
from wxb.core.data.truth import drawn, truth_of
from wxb.core.window import Window, places

GRID = places(*Window().cells(30))
WITH_TRUTH = [name for name, entry in DATASETS.items() if truth_of(entry.spec())]


@pytest.mark.parametrize(
    ("name", "log_odds"),
    [
        ("overlap", lambda x: 2 * x @ [1, 1.2] / 1.4**2),
        ("imbalanced", lambda x: (x - 0.3) @ [2.6, 2.6] / 1.3**2 - np.log(9)),
        ("rescaled", lambda x: 3.2 * x[:, 0] / 0.65**2),
        ("tug", lambda x: (x - [-2.25, -0.15]) @ [-0.5 / 0.9**2, 6.3 / 0.6**2]),
    ],
)
def test_bayes_rule_between_two_gaussians_is_their_line(name, log_odds):
    scores = truth_of(DATASETS[name].spec()).at(GRID).scores
    assert scores[:, 1] - scores[:, 0] == pytest.approx(log_odds(GRID), rel=2e-3, abs=0.02)


def test_the_bayes_error_is_the_normal_tail():
    error = error_of(truth_of(DATASETS["overlap"].spec()))
    assert error == pytest.approx(100 * norm.cdf(-np.hypot(1, 1.2) / 1.4), abs=1)


@pytest.mark.parametrize("name", WITH_TRUTH)
def test_a_flexible_fit_to_many_points_comes_near_the_truth_and_does_not_beat_it(name):
    source = DATASETS[name].spec({"noise": 2})
    truth, model = truth_of(source), "knn" if DATASETS[name].task.has_classes else "knn-regression"
    theirs = error_of(fitted(model, drawn(source, 2000, 0), k=31).answer.on(truth.sample))
    assert 0.93 * error_of(truth) - 0.1 <= theirs <= 1.3 * error_of(truth) + 0.5


def test_only_points_that_can_be_drawn_again_have_a_truth():
    assert {"spirals", "pinwheel", "outliers"} < set(WITH_TRUTH)
    assert not {"iris", "xor-bare", "clumps"} & set(WITH_TRUTH)
    assert known_truth(edits.perturb(scene_of("moons"), "flip"))
    assert known_truth(edits.move(scene_of("moons"), 0, [0, 0])) is None


def test_a_lines_variance_is_two_noises_over_n_and_the_parts_add_up_to_the_error():
    source = DATASETS["line"].spec()
    truth, samples = truth_of(source), [drawn(source, 100, seed) for seed in range(300)]
    fits = [fitted("linear-regression", sample).answer for sample in samples]
    split = SquaredErrorSplit.of(fits, truth, samples[0])
    assert split.variance == pytest.approx(2 * split.noise / 100, rel=0.15)
    assert split.bias < 1e-4
    source = DATASETS["curve"].spec()
    truth = truth_of(source)
    fits = [fitted("linear-regression", drawn(source, 30, seed)).answer for seed in range(40)]
    measured = np.mean([each.on(truth.sample).mse for each in fits])
    assert SquaredErrorSplit.of(fits, truth, truth.sample).error == pytest.approx(
        measured, rel=0.02
    )


def test_a_tied_vote_goes_to_the_first_voter():
    assert majority(np.array([[2, -1, 1], [1, 1, 3], [1, 2, 3]])).tolist() == [1, -1, 3]


def test_a_learning_curve_of_real_points_tests_on_others_and_keeps_every_class():
    for training, test in learning_trials(scene_of("cancer"), 10, 6):
        assert (len(training), len(training.classes)) == (10, 2)
        assert not {*map(tuple, training.xy)} & {*map(tuple, test.xy)}
