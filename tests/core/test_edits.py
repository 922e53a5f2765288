import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from tests.samples import sample_of, scene_of
from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.data.datasets import DATASETS, generate, varies_with_seed
from wxb.core.data.perturbations import PERTURBATIONS
from wxb.core.history import MAX_STEPS, UndoHistory
from wxb.core.models import MODELS
from wxb.core.points import Points
from wxb.core.refusal import Refusal
from wxb.core.tasks import CLASSIFICATION


def drawing(task=CLASSIFICATION):
    scene = edits.add(edits.blank(task), [[-3, 2], [-2, 3], [-1, 2.5], [0.5, 3]], 1)
    return edits.add(scene, [[1, -2], [2, -3], [3, -1], [-1, -3], [4, -4]], -1)


@pytest.mark.parametrize("name", DATASETS)
def test_more_noise_spreads_the_same_sample(name):
    none, some, more = (sample_of(name, noise=noise).x for noise in (0, 1, 2))
    assert more - none == pytest.approx(2 * (some - none), abs=0.021)
    assert not np.allclose(some, sample_of(name, noise=1, seed=1).x)


@pytest.mark.parametrize(
    ("name", "load", "columns", "negative", "positive"),
    [
        ("iris", load_iris, [2, 3], "versicolor", "virginica"),
        ("wine", load_wine, [0, 9], "class_1", "class_0"),
        ("cancer", load_breast_cancer, [0, 27], "benign", "malignant"),
    ],
)
def test_real_data_starts_whole_and_as_measured(name, load, columns, negative, positive):
    source, signs = load(), {negative: -1, positive: 1}
    rows = zip(source.data[:, columns].tolist(), source.target_names[source.target], strict=True)
    measured = sorted((xy, signs[kind]) for xy, kind in rows if kind in signs)
    whole, part = scene_of(name), scene_of(name, size=20)
    points = whole.points
    assert sorted(zip(points.xy.tolist(), points.labels.tolist(), strict=True)) == measured
    assert part.points == points.take(np.arange(20))
    assert (varies_with_seed(whole.source), varies_with_seed(part.source)) == (False, True)


def test_a_drawing_is_carried_over_when_the_sample_changes():
    scene = edits.erase(edits.add(scene_of("blobs"), [[5, 5]], -1), [3])
    for kept in (scene, edits.pin(scene)):
        points = edits.tune_dataset(kept, {"size": 100, "noise": 2}).points
        assert len(points) == 100
        assert 3 not in points.ids
        assert (points.xy[-1].tolist(), points.labels[-1]) == ([5, 5], -1)


def edited_by_hand(scene):
    return edits.add(
        edits.erase(edits.flip(edits.move(scene, 41, [0, 0]), [42]), [43]), [[5, 5]], -1
    )


@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize("start", [edits.opening(), scene_of("iris", size=50)], ids=["tug", "iris"])
def test_points_down_and_up_again_keeps_every_edit(start, pinned):
    scene = edited_by_hand(start)
    few = edits.tune_dataset(scene, {"size": 10})
    few = edits.pin(few) if pinned else few
    back = edits.tune_dataset(few, {"size": 50})
    assert back.points.xy == pytest.approx(scene.points.xy, abs=1e-12)
    assert back.points.labels.tolist() == scene.points.labels.tolist()


def test_an_edit_stays_with_its_point_when_the_sample_grows():
    scene = edits.erase(edits.pin(edits.opening()), range(50, 70))
    grown = edits.tune_dataset(scene, {"size": 100})
    assert grown.points == scene_of("tug", size=100).points
    assert (grown.before.xy[100:] == scene.before.xy[50:]).all()


def test_after_an_edit_by_hand_the_slider_still_works_the_same_cluster():
    scene = edits.erase(edited_by_hand(edits.opening()), [68])
    half = edits.perturb(scene, "cluster", 0.5)
    assert half.changes.counts == {"added": 11, "moved": 1, "flipped": 1, "removed": 1}
    assert edits.perturb(half, "cluster", 1) == scene


@pytest.mark.parametrize("name", PERTURBATIONS)
def test_a_perturbation_works_on_a_drawing_and_never_wipes_it(name):
    scene = drawing(PERTURBATIONS[name].task)
    full = edits.perturb(scene, name, 1)
    assert full.before == scene.points != full.points
    assert edits.perturb(full, name, 0).points == scene.points
    assert edits.perturb(edits.perturb(full, name, 0.4), name, 1).points == full.points


@pytest.mark.parametrize("name", ["cluster", "near", "outlier", "flip", "jitter"])
def test_a_perturbation_needs_no_boundary_to_start_from(name):
    for scene in (scene_of("xor-bare"), edits.add(edits.blank(), [[0, 0]], -1)):
        assert edits.perturb(scene, name, 1).points != scene.points


@pytest.mark.parametrize("name", ["blobs", "overlap", "imbalanced", "iris", "cancer"])
def test_the_cluster_is_placed_on_the_correct_side_and_outside_the_margin(name):
    scene = edits.perturb(scene_of(name), "cluster")
    logistic, svm = (Outcome.of(scene, side) for side in (0, 1))
    added = scene.sample(scene.changes.added)
    assert (added.y * logistic.ghost.answer.decision(added.x)).min() > 0
    assert (added.y * svm.ghost.answer.decision(added.x)).min() > 1
    assert svm.measures["turn"] < 1e-4 < 2 < logistic.measures["turn"]


@pytest.mark.parametrize("strength", [0.01, 0.5, 1])
def test_the_outlier_is_wrong_and_the_near_point_is_right_at_every_strength(strength):
    for name, side in (("outlier", -1), ("near", 1)):
        scene = edits.perturb(scene_of("overlap"), name, strength)
        assert np.sign(Outcome.of(scene, 1).ghost.answer.decision(scene.points.xy[-1])) == side


def test_the_cluster_moves_as_one_even_after_an_edit_by_hand():
    for scene in (edits.opening(), edits.move(edits.opening(), 0, [1, 2])):
        steps = edits.move(scene, 55, scene.points.xy[55] + [-1, 0.5]).points.xy - scene.points.xy
        assert steps[50:] == pytest.approx(np.tile([-1, 0.5], (20, 1)))
        assert not steps[:50].any()


def test_a_new_point_never_takes_the_id_of_an_erased_one():
    scene = edits.add(edits.erase(scene_of("blobs"), [59]), [[0, 0]])
    assert scene.changes.counts == {"added": 1, "moved": 0, "flipped": 0, "removed": 1}


def test_held_out_points_are_stratified_and_never_fitted():
    scene = edits.hold_out(scene_of("imbalanced"), 0.2)
    held = scene.points.take(scene.points.held)
    assert ((held.labels > 0).sum(), len(held), len(scene.training)) == (3, 30, 120)
    moved = edits.move(scene, held.ids[0], [-6, 6])
    assert Outcome.of(moved, 0).measures["turn"] == 0


def test_dragging_one_point_does_not_rescale_the_others():
    scene = scene_of("cancer")
    assert scene.standardized
    assert (edits.move(scene, 0, [100, 5]).training.x[1:] == scene.training.x[1:]).all()


def test_generated_points_cannot_be_changed_in_place():
    with pytest.raises(ValueError, match="read-only"):
        generate(DATASETS["tug"].spec()).xy[0] = 0


def test_a_stroke_is_one_step_and_zooming_is_none():
    history = UndoHistory(start := edits.opening())
    for x in range(3):
        history.record(edits.move(history.scene, 0, [x, 0]), gesture="drag")
    history.record(end := edits.look(history.scene, 1, 1, 3, 3))
    history.undo()
    assert (history.scene.points, history.scene.window, history.past) == (
        start.points,
        end.window,
        [],
    )
    history.redo()
    assert history.scene == end


def test_the_history_is_bounded():
    history = UndoHistory(edits.blank())
    for x in range(MAX_STEPS + 20):
        history.record(edits.add(history.scene, [[x, 0]]))
    assert len(history.past) == MAX_STEPS


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("svm", {"C": 0}),
        ("svm", {"C": "nan"}),
        ("svm", {"c": 1}),
        ("svm", {"kernel": "poly", "coef0": -1}),
        ("svm", {"kernel": "sigmoid", "C": "inf"}),
        ("logistic", {"kernel": "sigmoid"}),
        ("knn", {"k": 2.5}),
        ("mlp", {"layers": "8,0"}),
        ("mlp", {"layers": "1," * 9}),
    ],
)
def test_a_setting_that_no_control_allows_is_refused(model, settings):
    with pytest.raises(Refusal):
        MODELS[model].spec(settings)


def test_changing_the_kernel_keeps_only_what_still_holds():
    squares = MODELS["least-squares"]
    assert squares.changed(squares.spec(), {"kernel": "rbf"}).settings["C"] == 1
    svm = MODELS["svm"]
    assert svm.changed(svm.spec({"C": 7}), {"kernel": "sigmoid"}).settings["C"] == 7
    assert svm.changed(svm.spec({"C": "inf"}), {"kernel": "rbf"}).settings["C"] == np.inf
    assert svm.changed(svm.spec({"C": "inf"}), {"kernel": "sigmoid"}).settings["C"] == 1
    assert svm.changed(svm.spec({"kernel": "rbf"}), {"kernel": "sigmoid"}).settings["gamma"] == 0.05


@pytest.mark.parametrize("ids", [[], [4], [9, 0, 4, 4, 5, -1, 99], range(3, 8), [2**70]])
@pytest.mark.parametrize("own", [[], [0, 1, 4, 7, 9]])
def test_among_marks_the_rows_that_have_the_ids(own, ids):
    points = Points.of(np.zeros((10, 2))).take(np.array(own, dtype=int))
    assert points.among(ids).tolist() == [each in ids for each in own]
