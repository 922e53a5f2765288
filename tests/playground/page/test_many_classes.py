"""More classes and clusters, where they cross the page's other features."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from tests.driving import Browser, browser_after
from tests.samples import scene_of
from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.window import places
from wxb.playground.state.exports import points_csv
from wxb.playground.state.uploads import Upload
from wxb.playground.words import Words


def test_a_third_class_comes_and_goes_with_its_points():
    browser = browser_after(("dataset", {"value": "blobs"}))
    two = browser.parts["shapes0"]
    browser.do("add", xy=[[4.5, 0], [4.4, 0.5]], label=2)
    assert browser.parts["scene"]["titles"][0] == "Softmax regression"
    assert "2 points of a new class" in browser.parts["story"]["text"]
    for again in (Browser(browser.query), Browser(kept=browser)):
        again.settle()
        assert again.parts["shapes1"] == browser.parts["shapes1"]
    browser.do("undo")
    assert (browser.parts["shapes0"], browser.parts["scene"]["classes"]) == (two, [-1, 1])


def test_flips_go_round_the_classes_and_survive_a_slider():
    scene = flipped = scene_of("three-blobs")
    for label in (1, 2):
        flipped = edits.flip(flipped, [0])
        tuned = edits.tune_dataset(flipped, {"size": 30})
        assert (flipped.points.labels[0], tuned.points.labels[0]) == (label, label)
    assert edits.flip(flipped, [0]).points == scene.points


def test_movement_is_the_share_of_the_window_that_changed_class():
    scene = edits.add(scene_of("three-blobs"), [[4, 4], [4.5, 4], [4, 4.5]], 3)
    outcome, grid = Outcome.of(scene, 1), places(*scene.window.cells(400))
    old, new = (fit.answer.at(grid).predictions for fit in (outcome.ghost, outcome.fit))
    assert outcome.measures["changed"] == pytest.approx(100 * np.mean(old != new), abs=0.3)


def test_clusters_that_only_change_their_numbers_have_not_moved():
    nudged = edits.move(scene_of("clumps"), 0, scene_of("clumps").points.xy[0] + 0.1)
    for erased in range(1, 12):  # with other rows, the same seed starts from other points
        assert Outcome.of(edits.erase(nudged, [erased]), 0).measures["changed"] < 2


@pytest.mark.parametrize("dataset", ["iris-all", "four-blobs", "clumps"])
def test_the_csv_opens_again_to_the_same_points(dataset):
    scene = scene_of(dataset)
    content = points_csv(scene, Words("zh")).encode()
    again = Upload.of("points.csv", content, edits.blank().task).opened_on(edits.blank)
    assert (again.task, replace(again.training, class_names=())) == (scene.task, scene.training)


def test_a_dragged_start_is_kept_until_k_changes():
    browser = browser_after(("task", {"value": "clustering"}), ("standardize", {"value": True}))
    browser.do("start", side=0, index=1, xy=[4, 2])
    assert Browser(browser.query).scene == browser.scene
    assert browser.parts["shapes0"]["starts"][1] == pytest.approx([4, 2], abs=0.01)
    browser.do("setting", side=0, key="k", value=5)
    assert len(browser.parts["shapes0"]["starts"]) == 5
    assert "1,2" in browser.do("setting", side=0, key="start", value="left")["notice"]


def test_a_standardized_scene_does_not_feel_a_change_of_unit():
    scene = edits.standardize(scene_of("units"), True)
    rescaled = edits.tune_dataset(scene, {"unit": 0.1})
    assert rescaled.training.x == pytest.approx(scene.training.x, abs=0.05)


@pytest.mark.parametrize("dataset", ["four-blobs", "clumps"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_view_and_perturbation_on_offer_answers(dataset, language, brief_views, caplog):
    browser = browser_after(
        ("dataset", {"value": dataset, "settings": {"size": 40}}), language=language
    )
    [menu] = [each for each in browser.parts["tools"]["controls"] if each["kind"] == "select"]
    for name, _ in menu["options"]:
        assert not browser.do("perturb", value=name).get("notice"), name
        assert browser.scene.points != browser.scene.before, name
    browser.do("perturb", value=menu["options"][0][0])
    browser.do("select", id=1)
    offered = {name for tab in browser.parts["tabs"] for name, _ in tab["views"]} - {"contest"}
    assert offered >= {"numbers", "influence", "training"}
    for name in offered:
        browser.do("view", value=name)
        report = browser.parts["report"]
        assert report["columns"] or any(report["overlays"]) or any(report["strokes"]), name
    assert not caplog.records


@pytest.mark.parametrize("side", [0, 1])
def test_the_sentence_names_the_model_that_was_just_chosen(side):
    said = browser_after(("model", {"side": side, "value": "forest"})).parts["story"]["text"]
    assert "the forest" in said
    assert ("logistic regression", "the SVM")[side] not in said


def readouts(browser, side):
    return {each["key"]: each for each in browser.parts[f"status{side}"]["readouts"]}


def erase_classes(browser, *labels):
    points = browser.scene.points
    browser.do("erase", ids=points.ids[np.isin(points.labels, labels)].tolist())


def test_rows_labelled_1_and_2_get_the_whole_page_of_two_classes():
    rows = [["0", "0", "1"], ["1", "0", "1"], ["3", "3", "2"], ["4", "2", "2"]]
    browser = browser_after(("clear", {}), ("type", {"id": None, "column": 0, "cells": rows}))
    browser.do("view", value="numbers")
    parts = browser.parts
    assert parts["scene"]["titles"][0] == "Logistic regression"
    assert parts["status1"]["equation"][0]["text"] == "f"
    assert "margin" in readouts(browser, 1)
    assert "threshold" in [control["key"] for control in parts["head0"]]
    assert parts["shapes0"]["pair"] == [1, 2]
    figures = parts["report"]["columns"][0][0]["points"]["figures"]
    assert [each["heading"] for each in figures if each["side"] == 0] == ["y", "f", "p", "α"]


@pytest.mark.parametrize("name", ["cluster", "near", "outlier", "flip", "jitter", "trim"])
def test_a_perturbation_keeps_to_the_classes_that_there_are(name):
    browser = browser_after(("dataset", {"value": "four-blobs"}))
    erase_classes(browser, -1, 1)
    browser.do("perturb", value=name)
    assert browser.scene.points != browser.scene.before
    assert browser.scene.points.classes == (2, 3)


def test_erasing_the_third_class_leaves_a_page_of_two():
    browser = browser_after(("dataset", {"value": "three-blobs"}))
    erase_classes(browser, 2)
    for side in (0, 1):
        share = readouts(browser, side)["turn"]
        assert share["label"] == "changed class"
        assert share["value"] in browser.parts["story"]["text"]
    assert browser.parts["shapes1"]["band"]
    browser.do("flip", ids=[1])
    assert browser.scene.points.labels[1] == -1


def test_lines_between_other_classes_have_not_turned():
    browser = browser_after(("dataset", {"value": "three-blobs"}))
    erase_classes(browser, 2)
    browser.do("pin")
    erase_classes(browser, -1)
    browser.do("add", xy=[[3, -2], [4, -2]], label=2)
    assert readouts(browser, 1)["turn"]["label"] == "changed class"


def test_one_green_point_amid_the_blue_is_counted_apart_and_outvoted():
    browser = browser_after(("add", {"xy": [[0, 2.5]], "label": 2}))
    said = "With 20 points added on the correct side and one point of a new class added"
    assert browser.parts["story"]["text"].startswith(said)
    sample, grid = browser.scene.training, places(*browser.scene.window.cells(40))
    theirs = SVC(kernel="linear", tol=1e-6).fit(sample.x, sample.y).predict(grid)
    assert (Outcome.of(browser.scene, 1).fit.answer.at(grid).predictions == theirs).mean() > 0.998
    browser.do("view", value="pairs", settings={"one": "positive", "other": "third"})
    assert "green against blue, which has no boundary" in browser.parts["report"]["notes"][1]


def test_a_part_that_fails_is_named():
    browser = browser_after(
        ("dataset", {"value": "in-a-row"}), ("model", {"side": 1, "value": "perceptron"})
    )
    assert browser.parts["status1"]["message"].startswith("blue against the rest: The perceptron")
