"""The views of splits, weights, directions, training and variance, and principal axes."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier

from tests.driving import Browser, last_report, outcomes_of, work_after
from wxb.core import edits
from wxb.core.tasks import CLASSIFICATION
from wxb.playground.state.actions import perform
from wxb.playground.state.uploads import Upload


def work_with(dataset, model, view, view_settings=None, **settings):
    return work_after(
        {"op": "dataset", "value": dataset},
        {"op": "model", "side": 0, "value": model, "settings": settings},
        {"op": "close_panel", "side": 1},
        {"op": "view", "value": view, "settings": view_settings or {}},
    )


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_gain_of_the_split_taken_is_scikit_learns(criterion):
    work = work_with("moons", "tree", "splits", depth=2, criterion=criterion)
    sample = work.scene.training
    tree = DecisionTreeClassifier(criterion=criterion, max_depth=2).fit(sample.x, sample.y).tree_
    weighted = tree.impurity * tree.n_node_samples
    for number, at in enumerate(np.flatnonzero(tree.feature >= 0), start=1):
        perform(work, {"op": "view_setting", "key": "question", "value": number})
        left = weighted[[tree.children_left[at], tree.children_right[at]]].sum()
        gain = last_report(work).measures[f"left.gain_{tree.feature[at] + 1}"]
        assert gain == pytest.approx((weighted[at] - left) / tree.n_node_samples[at])


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_fit_lies_on_the_penaltys_outline_and_nothing_inside_has_a_lower_loss(penalty):
    work = work_with("overlap", "logistic", "weights", C=0.05, penalty=penalty)
    _, contours, path = last_report(work).columns[0]
    ball, _, through, _ = contours.data
    w, order = outcomes_of(work)[0].fit.line.w, int(penalty[1])
    assert np.linalg.norm([ball["x"], ball["y"]], order, axis=0) == pytest.approx(
        np.linalg.norm(w, order)
    )
    inside = np.linalg.norm(
        np.meshgrid(through["x"], through["y"]), order, axis=0
    ) < np.linalg.norm(w, order)
    assert through["z"][inside].min() >= through["contours"]["start"] > through["z"].min()
    assert [line["y"][list(line["x"]).index(0.05)] for line in path.data] == pytest.approx(w)
    assert (path.data[0]["y"][0] == 0) == (penalty == "l1")


def test_the_line_that_keeps_the_most_variance_is_the_principal_component():
    fit = outcomes_of(work_with("slant", "pca", "directions"))[0].fit
    angle = np.degrees(np.arctan2(*fit.line.w[::-1]))
    found = last_report(work_with("slant", "pca", "directions", {"direction": angle})).measures
    assert (found["kept"], found["short"]) == pytest.approx((fit.measures["explained"], 0))


def test_a_boosting_frame_has_its_own_stump_and_the_weights_that_it_was_fitted_to():
    frames = last_report(work_with("rings", "adaboost", "training", rounds=3)).film["reels"][0][
        "frames"
    ]
    assert [len(frame["sketch"]) for frame in frames] == [1, 1, 1]
    sizes = frames[1]["sizes"]
    assert [i for i, share in zip(*sizes.values(), strict=True) if share > 0.1] == frames[0][
        "wrong"
    ]


def test_descent_takes_as_many_steps_as_asked_from_where_it_is_told():
    settings = {"left_rate": 0.0003, "steps": 10_000, "theta": "(−2, 5)"}
    work = work_with("line", "linear-regression", "training", settings)
    x, y = work.scene.training.xy.T
    w, b = -2, 5
    for _ in range(10_000):
        errors = w * x + b - y
        w, b = w - 0.0003 * (errors * x).mean(), b - 0.0003 * errors.mean()
    report = last_report(work)
    assert f"({w:.5g}, {b:.5g})" in report.columns[0][0]
    assert (report.measures["left.steps"], len(report.film["reels"][0]["frames"])) == (10_000, 201)


def test_a_wrong_start_is_explained():
    work = work_with("line", "linear-regression", "training", {"theta": "1,2,3"})
    assert "has 2 parameters" in last_report(work).columns[0][0]
    browser = Browser("view=training")
    assert "“one”" in browser.do("view_setting", key="theta", value="one")["notice"]


@pytest.mark.usefixtures("brief_views")
def test_no_truth_is_claimed_of_real_points():
    report = last_report(work_with("iris", "knn", "variance"))
    assert report.measures.keys() == {"left.variance"}
    assert "truth" not in dict(report.legend)


def test_a_wide_table_takes_its_principal_components_as_axes():
    X = load_wine().data
    table = load_wine(as_frame=True).frame.to_csv(index=False).encode()
    scene = edits.choose_axis(
        Upload.of("wine.csv", table, CLASSIFICATION).opened_on(edits.blank), 0, -1
    )
    theirs = PCA(2).fit(scale(X))
    assert scene.points.xy == pytest.approx(theirs.transform(scale(X)), abs=1e-5)
    assert (scene.names.x, scene.names.y) == ("PC1 (36%)", "PC2 (19%)")
    again = edits.choose_axis(edits.erase(scene, [0]), 1, -1)
    assert again.points.xy == pytest.approx(PCA(2).fit_transform(scale(X[1:])), abs=1e-5)
    assert len(again.table.headings) == 15
    split = edits.choose_axis(edits.hold_out(scene, 0.3), 0, -1)
    fitted = ~split.points.held
    assert split.points.xy[fitted] == pytest.approx(
        PCA(2).fit_transform(scale(X[fitted])), abs=1e-5
    )
