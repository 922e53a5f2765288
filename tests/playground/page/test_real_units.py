"""A table in real units gives a useful first picture, and advice that works."""

import json
import re

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.driving import Browser
from tests.samples import DATA, scene_of
from tests.teaching import open_file
from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.analysis.validation import cross_validated, folds_of
from wxb.core.models import MODELS
from wxb.core.points import Points
from wxb.core.scene import Names
from wxb.core.tasks import CLASSIFICATION, REGRESSION
from wxb.playground.state.uploads import Upload

FILES = ["age-income", "exam", "height-weight", "lat-lon", "year-temp"]


def content_of(name):
    return (DATA / "units" / f"{name}.csv").read_bytes()


def opened(content):
    return Upload.of("", content, CLASSIFICATION).opened_on(edits.blank)


@pytest.mark.parametrize("name", FILES)
def test_a_table_in_real_units_opens_standardized(name):
    assert opened(content_of(name)).standardized


def test_a_textbooks_few_points_keep_their_numbers():
    assert not opened(b"3,3,1\n4,3,1\n1,1,-1\n").standardized
    assert not opened(b"170,60,a\n180,80,b\n160,50,a\n175,85,b\n").standardized


@pytest.mark.parametrize(
    ("name", "model", "settings"),
    [("exam", "svm", {"kernel": "sigmoid"}), ("year-temp", "mlp", {}), ("lat-lon", "mlp", {})],
)
def test_a_fit_that_is_useless_for_its_scale_has_a_button_that_mends_it(name, model, settings):
    browser = Browser()
    open_file(browser, content_of(name), name="")
    browser.do("upload_setting", key="standardize", value=False)
    browser.do("open_upload")
    browser.do("model", side=1, value=model, settings=settings)
    [offer] = browser.parts["status1"]["offers"]
    browser.do(**offer["send"])
    assert browser.parts["status1"]["offers"] == []
    assert Outcome.of(browser.scene, 1).measures["accuracy"] > 80


def test_on_the_stages_own_scale_the_advice_is_a_setting():
    browser = Browser()
    browser.do("dataset", value="xor-bare")
    assert browser.parts["status1"]["offers"][0]["label"] == "Set Kernel to RBF"


def houses():
    random = np.random.RandomState(0)
    area = random.uniform(50, 250, 40).round()
    xy = np.c_[area, (1500 * area + 40_000 * random.normal(size=40)).round()]
    names = Names("area", "price")
    return edits.open_points(edits.blank(), REGRESSION, Points.of(xy), names, standardized=True)


def test_errors_and_residuals_are_in_the_users_units():
    browser, (area, price) = Browser(), houses().points.xy.T
    slope, intercept = np.polyfit(area, price, 1)
    residuals = price - (slope * area + intercept)
    parts = browser.show(houses())
    assert f"error of {np.mean(residuals**2):.2e};" in parts["story"]["text"]
    equation = "".join(token["text"] for token in parts["status0"]["equation"])
    assert equation.startswith(f"ŷ = {slope:.0f}·area")
    browser.do("select", id=0)
    card = dict(parts["inspection"]["cards"][0])
    assert card["residual"] == f"{residuals[0]:.0f}"
    assert {"loss (standardized)", "distance (standardized)"} < card.keys()
    browser.request(pointer=[100, 0])
    assert parts["readings"][0] == f"ŷ = {100 * slope + intercept:.0f}"


def test_what_is_in_standardized_units_says_so():
    browser = Browser()
    parts = browser.show(edits.perturb(edits.standardize(scene_of("iris"), True), "outlier"))
    labels = {each["key"]: each["label"] for each in parts["status1"]["readouts"]}
    assert {key for key in labels if "standardized" in labels[key]} == {"turn", "margin"}
    assert parts["story"]["text"].count("in standardized units") == 2
    for view in ("numbers", "loss", "training", "gram"):
        browser.do("view", value=view)
        assert "(standardized)" in json.dumps(parts["report"]["columns"]), view
    browser.do("standardize", value=False)
    assert "standardized" not in json.dumps([parts["story"], parts["status1"], parts["report"]])


@pytest.mark.parametrize(
    "then",
    [
        lambda scene: edits.hold_out(scene, 0.4),
        lambda scene: edits.tune_dataset(scene, {"size": 40}),
        lambda scene: edits.perturb(scene, "cluster"),
        lambda scene: edits.pin(edits.perturb(scene, "cluster")),
    ],
)
def test_standardizing_is_learnt_from_the_fitted_points_of_before(then):
    scene = then(edits.standardize(edits.hold_out(scene_of("wine"), 0.2), True))
    theirs = StandardScaler().fit(scene.before.xy[~scene.before.held])
    assert scene.training.x == pytest.approx(theirs.transform(scene.training.xy))


def test_a_point_outside_the_margin_does_not_turn_a_standardized_svm():
    scene = edits.add(edits.standardize(scene_of("blobs"), True), [4, 5], 1)
    assert Outcome.of(scene, 1).measures["turn"] < 1e-6


def test_cross_validation_standardizes_each_fold_anew():
    sample = edits.standardize(edits.add(scene_of("cancer"), [900, 0.1]), True).training
    theirs = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    scores = cross_val_score(theirs, sample.xy, sample.y, cv=PredefinedSplit(folds_of(sample)))
    assert cross_validated(MODELS["knn"].spec(), sample) == pytest.approx(100 * scores.mean())


def test_dragged_starts_stay_where_they_are_when_standardize_is_ticked():
    browser = Browser()
    browser.show(edits.place_start(scene_of("clumps"), 0, 1, [4, 2]))
    starts = browser.parts["shapes0"]["starts"]
    browser.do("standardize", value=True)
    assert browser.parts["shapes0"]["starts"] == starts


def test_a_trees_threshold_has_the_digits_that_part_the_points():
    points = Points.of(np.c_[1_712_000_000 + 5 * np.arange(8), np.zeros(8)], [-1] * 4 + [1] * 4)
    browser = Browser()
    browser.show(edits.open_points(edits.blank(), CLASSIFICATION, points, Names("t"), True))
    browser.do("model", side=0, value="tree")
    figure = json.loads(browser.parts["report"]["columns"][0][0]["figure"])
    assert figure["layout"]["annotations"][0]["text"] == "t ≤ 1712000018"


def test_a_change_of_unit_in_the_lesson_merges_no_values():
    whole, small = (scene_of("rescaled", unit=unit).points.xy[:, 0] for unit in (1, 0.05))
    assert small == pytest.approx(0.05 * whole, rel=1e-9)


def test_a_mistyped_value_is_named_and_a_button_erases_it():
    given = opened(content_of("height-weight")).points
    xy = given.xy.copy()
    xy[6, 0] *= 1000
    scene = edits.open_points(
        edits.blank(), CLASSIFICATION, Points.of(xy, given.labels), Names(), False
    )
    browser = Browser()
    status = browser.show(edits.tune_model(scene, 1, {"kernel": "poly"}))["status1"]
    assert re.search(rf"Point 7, at \({xy[6, 0]:g}, .*far from the rest", status["message"])
    browser.do(**status["offers"][0]["send"])
    assert browser.parts["status1"]["message"] == ""
    assert (len(browser.scene.points), browser.scene.window.rx < xy[6, 0] / 100) == (199, True)


@pytest.mark.parametrize("erased", [False, True])
def test_mending_a_mistyped_value_mends_the_standardizing_and_the_window(erased):
    clean = opened(content_of("height-weight"))
    xy = clean.points.xy.copy()
    xy[6, 0] *= 1000
    typo = edits.open_points(clean, clean.task, Points.of(xy, clean.points.labels), Names(), True)
    (browser := Browser()).show(typo)
    typed = {"op": "type", "id": 6, "column": 0, "cells": [[str(clean.points.xy[6, 0])]]}
    browser.do(**({"op": "erase", "ids": [6]} if erased else typed))
    mended = browser.scene
    assert mended.scaling.sd == pytest.approx(np.delete(clean.points.xy, [6] * erased, 0).std(0))
    assert mended.window.reach == pytest.approx(clean.window.reach, rel=0.02)
