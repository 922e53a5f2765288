import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.svm import SVC

from tests.samples import sample_of, scene_of
from wxb.core import edits
from wxb.core.analysis import repeats, validation
from wxb.core.analysis.movement import Movement
from wxb.core.influence import Probe, influence_map, refine, search_worst
from wxb.core.learning.answers import Answer
from wxb.core.learning.capabilities import PointWeights
from wxb.core.learning.decisions import Line
from wxb.core.models import MODELS
from wxb.core.points import Sample
from wxb.core.window import Window, places

THEIRS = {
    "logistic": lambda: LogisticRegression(solver="newton-cholesky", tol=1e-12),
    "svm": lambda: SVC(kernel="linear", tol=1e-9),
}


def probe_of(model, dataset="tug", **settings):
    return Probe.of(MODELS[model].spec(settings), sample_of(dataset), Window())


def angle(a, b):
    return np.degrees(np.arccos(min(1, a @ b / np.hypot(*a) / np.hypot(*b))))


def test_movement_of_lines_with_known_geometry():
    sample = Sample.of([[0, -1], [0, 1]], [-1, 1])
    level, tilted, raised = (
        Answer.of(sample, Line(np.array(w), b))
        for w, b in [([0.0, 2.0], 0), ([1.0, 1.0], 0), ([0.0, 1.0], -3)]
    )
    assert Movement(level, tilted, Window()).turn == pytest.approx(45)
    assert Movement(level, tilted, Window()).changed == pytest.approx(0.25, abs=0.005)
    assert Movement(level, raised, Window()).shift == 3


@pytest.mark.parametrize("model", THEIRS)
@pytest.mark.parametrize("label", [1, -1])
def test_the_map_is_what_scikit_learn_finds_by_refitting(model, label):
    probe = probe_of(model)
    x, y = probe.sample.x, probe.sample.y
    w = THEIRS[model]().fit(x, y).coef_[0]
    turns = [
        angle(w, THEIRS[model]().fit([*x, place], [*y, label]).coef_[0])
        for place in places(*Window().cells(7))
    ]
    assert influence_map(probe, label, 7).ravel() == pytest.approx(turns, abs=0.02)


def test_the_map_of_a_kernel_model_is_scikit_learns_too():
    probe, grid = probe_of("svm", "moons", kernel="rbf"), places(*Window().cells(120))
    x, y = probe.sample.x, probe.sample.y
    before = SVC(gamma=0.5, tol=1e-8).fit(x, y).predict(grid)
    after = [
        SVC(gamma=0.5, tol=1e-8).fit([*x, at], [*y, 1]).predict(grid)
        for at in places(*Window().cells(3))
    ]
    assert influence_map(probe, 1, 3, as_turn=False).ravel() == pytest.approx(
        100 * np.mean(after != before, axis=1), abs=0.05
    )


def test_the_svms_map_is_exactly_zero_beyond_its_margin_and_the_other_only_fades():
    svm = probe_of("svm")
    beyond = svm.fit.line(places(*Window().cells(16))) >= 1
    assert beyond.sum() > 50
    assert not influence_map(svm, 1).ravel()[beyond].any()
    assert influence_map(probe_of("logistic"), 1).all()


def test_a_refined_map_equals_one_made_directly():
    probe = probe_of("logistic")
    *_, fine = refine(probe, 1, influence_map(probe, 1, 3), as_turn=True)
    assert fine == pytest.approx(influence_map(probe, 1, 9), abs=1e-6)


@pytest.mark.parametrize("model", THEIRS)
@pytest.mark.parametrize("correct_only", [False, True])
def test_no_place_on_a_fine_grid_is_worse_than_the_worst_point(model, correct_only):
    probe = probe_of(model, "blobs")
    *_, (_, worst) = search_worst(probe, (1, -1), correct_only)
    tried = [
        (place, label) for place in places(*Window().scaled(0.97).axes(22)) for label in (1, -1)
    ]
    allowed = [
        (place, label)
        for place, label in tried
        if not correct_only or label * probe.fit.line(place) > 0
    ]
    assert worst.effect >= 0.99 * max(probe.effect(place, label, True) for place, label in allowed)
    assert not correct_only or worst.label * probe.fit.line(np.array(worst.place)) > 0


def over_seeds(scene):
    trials = list(repeats.over_seeds(scene))
    return [
        (
            [pair[side].size(True) for pair in trials],
            sum(pair[side].gained_mistake for pair in trials),
        )
        for side in (0, 1)
    ]


def test_the_case_that_logistic_regression_loses():
    (logistic, gained), (svm, svm_gained) = over_seeds(edits.opening())
    assert np.median(logistic) == pytest.approx(16.5, abs=0.5)
    assert (min(logistic) > 13, gained, max(svm), svm_gained) == (True, 100, 0, 0)
    for C, turn in ((10, 14), (100, 5)):
        trial = repeats.at_penalty(edits.opening(), MODELS["logistic"].spec(), C)
        assert (trial.size(True), trial.gained_mistake) == (pytest.approx(turn, abs=1.5), False)


def test_the_case_that_the_svm_loses():
    (logistic, _), (svm, _) = over_seeds(edits.perturb(scene_of("blobs"), "near"))
    assert np.median(svm) == pytest.approx(25, abs=1.5)
    assert np.median(logistic) == pytest.approx(8.5, abs=0.5)


def test_a_resample_of_real_data_repeats_the_edit_by_hand():
    scene = edits.flip(edits.add(scene_of("iris"), [[3, 2.4]]), scene_of("iris").points.ids[:30])
    other = repeats.another_sample(scene, seed=1)
    assert other.before != scene.before
    assert {tuple(xy) for xy in other.before.xy} < {tuple(xy) for xy in scene.before.xy}
    assert other.points.xy[other.changes.added].tolist() == [[3, 2.4]]
    assert other.points.xy[other.changes.flipped].tolist() == scene.points.xy[:30].tolist()


def test_erasing_a_support_vector_is_repeated_on_that_very_point():
    scene = scene_of("blobs")
    vector = int(
        Probe.of(scene.panels[1], scene.training, Window()).fit.get(PointWeights).weights.argmax()
    )
    scene = edits.erase(scene, [vector])
    other = repeats.another_sample(scene, seed=1)
    assert other.before.xy[vector].tolist() == scene.before.xy[vector].tolist()
    _, (turns, _) = over_seeds(scene)
    assert np.median(turns) > 1


def test_cross_validation_is_scikit_learns_on_the_same_folds():
    sample = sample_of("overlap")
    folds = validation.folds_of(sample)
    assert [(sample.y[folds == fold] > 0).sum() for fold in range(5)] == [10] * 5
    theirs = cross_val_score(THEIRS["logistic"](), sample.x, sample.y, cv=PredefinedSplit(folds))
    assert validation.cross_validated(MODELS["logistic"].spec(), sample) == pytest.approx(
        100 * theirs.mean()
    )
