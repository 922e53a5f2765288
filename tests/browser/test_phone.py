"""A phone's page, in what a browser's bars leave of the screen."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import pixel
from tests.samples import STRAY, scene_of
from tests.user import PHONE
from wxb.core import edits
from wxb.core.formats import link


def both_are_in_sight(user):
    for side in (0, 1):
        expect(user["panel"].nth(side)).to_be_in_viewport(ratio=0.99)
        expect(user.readout("turn", side)).to_be_in_viewport(ratio=0.99)
    assert user.faults() == []


def test_both_models_are_in_sight_while_a_finger_drags_adds_and_pinches(arrive):
    user = arrive(**PHONE)
    box = user["panel"].first.bounding_box()
    assert box["width"] >= 300
    user.swipe((STRAY, (3, -1)))
    assert user.scene.points.xy[0] == pytest.approx([3, -1], abs=0.1)
    assert user.turn(1) > 5
    assert user["panel"].first.bounding_box() == box
    both_are_in_sight(user)
    user.choose_tool("add-negative")
    user.page.touchscreen.tap(*pixel(user.page, 4, -2))
    user.expect_count(71)
    user.swipe(((-1, -1), (-2, -1)), ((1, -1), (2, -1)))
    assert user.scene.window.rx == pytest.approx(3, abs=0.1)
    user.page.touchscreen.tap(*pixel(user.page, 0, 0, side=1))
    assert user["panel"].nth(1).bounding_box() == box
    user.expect_count(71)
    both_are_in_sight(user)


@pytest.mark.parametrize("size", [(390, 664), (844, 390)], ids=["upright", "on-its-side"])
def test_whatever_the_bar_opens_leaves_both_plots_in_sight(arrive, size):
    user = arrive(**PHONE)
    user.resize(*size)
    firsts = {"data": "regression", "perturb": "pin", "models": "C", "views": "close-view"}
    for name, first in firsts.items():
        user.press(f"[data-key=drawer-{name}]")
        expect(user.page.locator(f"[data-key={first}]:visible").first).to_be_in_viewport(ratio=0.99)
        both_are_in_sight(user)
    user.press("[data-view=pulls]")
    expect(user["report"].locator(".main-svg").first).to_be_in_viewport(ratio=0.6)
    both_are_in_sight(user)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_longest_sentence_is_whole_and_legible(arrive, language):
    scene = edits.flip(edits.erase(edits.opening(), [3, 4, 30]), [1, 2, 5, 6, 7])
    user = arrive(f"?lang={language}&s={link.encode(edits.move(scene, 0, [5, -4]))}", **PHONE)
    assert len(user["story"].inner_text()) > (200 if language == "en" else 90)
    assert user["story"].evaluate("story => parseFloat(getComputedStyle(story).fontSize)") >= 12
    assert user.faults() == []


def test_the_button_that_mends_a_fit_is_whole_in_either_panel(arrive):
    scene = edits.choose_model(scene_of("xor-bare"), 0, "svm")
    user = arrive(f"?s={link.encode(scene)}", **PHONE)
    for _ in ("large and small", "side by side"):
        for side in (0, 1):
            expect(user.page.locator("[data-key=remedy]").nth(side)).to_be_in_viewport(ratio=0.99)
        user.press("[data-key=drawer-data]")


def test_a_challenge_is_met_on_a_large_plot(arrive):
    user = arrive("?lesson=soft-margin&step=4", **PHONE)
    user.press("[data-key=fold]")
    box = user["panel"].first.bounding_box()
    assert box["width"] >= 300
    user.page.touchscreen.tap(*pixel(user.page, 3, -0.3))
    expect(user["verdict"]).to_contain_text("✓")
    expect(user["verdict"]).to_be_in_viewport(ratio=0.99)
    assert user["panel"].first.bounding_box() == box
