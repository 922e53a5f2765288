"""Closing a panel, and the view that suits the model that was chosen last."""

import pytest

from tests.driving import Browser
from tests.teaching import steps_of
from wxb.core import edits
from wxb.core.formats import link


def first_of(browser, group):
    return next(tab["first"] for tab in browser.parts["tabs"] if tab["name"] == group)


@pytest.mark.parametrize(("side", "left"), [(0, "svm"), (1, "logistic")])
def test_a_closed_panel_outlasts_a_link_and_other_data_and_comes_back(side, left):
    browser = Browser()
    browser.do("close_panel", side=side)
    browser.do("close_panel", side=0)  # the last one stays
    browser.do("dataset", value="xor")
    friend = Browser(browser.query)
    assert (friend.parts["scene"]["panels"], friend.scene.panels[0].name) == (1, left)
    friend.do("close_panel", side=None)
    assert friend.scene == edits.choose_dataset(edits.opening(), "xor")
    friend.do("undo")
    assert friend.parts["scene"]["panels"] == 1


def test_a_view_that_came_with_a_model_closes_with_its_panel():
    browser = Browser()
    browser.do("model", side=1, value="tree")
    assert browser.parts["view"]["name"] == "tree"
    browser.do("close_panel", side=1)
    assert browser.parts["view"] is None


def test_with_one_panel_a_kernel_a_contest_and_a_step_are_about_that_one():
    browser = Browser()
    browser.do("model", side=1, value="knn")
    browser.do("close_panel", side=1)
    browser.do("dataset", value="xor")
    browser.do(**browser.parts["story"]["offers"][0]["send"])
    assert browser.scene.panels[0].settings["kernel"] == "rbf"
    browser.do("contest", dataset="rings", model="tree", settings={})
    assert [spec.name for spec in browser.scene.panels] == ["tree", "knn"]
    browser.do("deck_add")
    [step] = steps_of(browser)
    assert (step.panels, step.setup.scene.closed) == (1, None)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(
    ("model", "view"), [("tree", "tree"), ("mlp", "neurons"), ("perceptron", "lift")]
)
def test_a_tab_and_the_table_start_with_the_model_that_was_chosen_last(side, model, view):
    browser = Browser()
    browser.do("model", side=1 - side, value="tree" if model != "tree" else "svm")
    browser.do("model", side=side, value=model)
    assert first_of(Browser(kept=browser), "features") == view
    browser.do("view", value="numbers")
    assert browser.parts["report"]["columns"][0][0]["points"]["figures"][0]["side"] == side


def test_a_threshold_on_a_contour_gives_that_line_one_label():
    scene = edits.tune_model(edits.opening(), 0, {"threshold": 0.9})
    contours = Browser(f"s={link.encode(scene)}").parts["shapes0"]["shading"]["contours"]
    assert [each["label"] for each in contours] == ["p = 0.1", "p = 0.9"]


def test_every_lesson_has_a_topic_and_lies_in_a_part():
    browser = Browser()
    browser.do("dialog", value="contents")
    chapters = {each["name"]: each for each in browser.parts["dialog"]["chapters"]}
    assert all(each["topic"] for each in chapters.values())
    assert "Soft margin" in chapters["soft-margin"]["topic"]
    assert next(iter(chapters.values()))["part"]
