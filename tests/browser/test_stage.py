import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Relay
from tests.samples import STRAY
from wxb.core.edits import opening
from wxb.core.models import models_for
from wxb.core.tasks import CLASSIFICATION

CLUSTERED = opening().points.xy[55].tolist()


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_the_first_screen_tells_the_story_with_no_click_and_no_scrolling(arrive, locale):
    user = arrive(locale=locale)
    expect(user["story"]).to_contain_text(
        "the SVM did not move" if locale == "en-GB" else "支持向量机的边界没有动"
    )
    assert (user.turn(0) > 10, user.turn(1)) == (True, 0)
    expect(user["readout-errors"]).to_have_text(["0 → 1", "0 → 0"])
    assert user.faults() == []
    left, right = (user["panel"].nth(side).bounding_box() for side in (0, 1))
    assert left["y"] == right["y"]
    assert left["width"] == left["height"] > 450
    expect(user["report"]).to_be_hidden()


def test_the_switch_overrides_the_browsers_language_and_keeps_the_drawing(user):
    user.drag(STRAY, (0, 3))
    scene = user.scene
    user.press("[data-key=other_language]")
    user.reload()
    expect(user["tool-move"]).to_have_text("移动")
    assert user.scene == scene


def test_both_models_follow_during_a_drag_and_the_layout_holds_still(user):
    box, margin = user["panel"].first.bounding_box(), user["readout-margin"].inner_text()
    turn = user.readout("turn", 0).inner_text()
    user.grab(*STRAY, side=1)
    user.move_to(3, -1, side=1)
    expect(user["readout-margin"]).not_to_have_text(margin)
    expect(user.readout("turn", 0)).not_to_have_text(turn)
    expect(user["story"]).to_contain_text("the SVM turned")
    assert user["panel"].first.bounding_box() == box
    user.release()
    assert user.scene.points.xy[0] == pytest.approx([3, -1], abs=0.05)
    user.press("undo")
    assert user.turn(1) == 0
    expect(user["undo"]).to_be_disabled()
    user.press("redo")
    assert user.scene.points.xy[0] == pytest.approx([3, -1], abs=0.05)


def test_no_model_moves_the_plot_or_spills_its_controls(arrive):
    user = arrive(viewport={"width": 1280, "height": 620})
    for model in models_for(CLASSIFICATION):
        user.choose(0, "model", model.name)
        if model.name == "tree":
            user.press("[data-key=close-view]")
        assert user.faults() == [], model.name
        assert min(user.plot_sizes()) >= 0.6 * 620, model.name


def test_the_dragged_point_is_painted_on_the_next_frame_with_no_answer_from_the_server(
    arrive, server
):
    with Relay(server) as line:
        user = arrive(url=line.url)
        line.cut()
        user.grab(*STRAY)
        user.move_to(4, -4)
        user.page.evaluate("new Promise(requestAnimationFrame)")
        assert user.colour_at(4, -4, side=0) == user.colour_at(4, -4, side=1) == [27, 108, 181]
        user.page.close()
        user.errors.clear()  # of the lost connection


def test_painting_only_what_changed_leaves_nothing_behind(user):
    user.choose(1, "kernel", "rbf")
    user.press("[data-key=drawer-models]")
    user.drag(STRAY, (-2, -2))
    user.drag(CLUSTERED, (0, 0))
    user.page.mouse.move(0, 0)
    user.settle()
    patched = [user.pixels(side) for side in (0, 1)]
    user.reload()
    for side in (0, 1):
        assert np.abs(user.pixels(side) - patched[side]).max() < 60


def test_fifty_quick_clicks_give_fifty_points(user):
    user.press("[data-key=clear]")
    expect(user["remark"].first).to_contain_text("no points")
    user.press("tool-add-negative")
    for index in range(50):
        user.click_at(index % 10 - 5, index // 10 - 3, side=index % 2)
    user.expect_count(50)
    expect(user["remark"].first).to_contain_text("one class")
    assert len({tuple(xy) for xy in user.scene.points.xy}) == 50


def test_a_stroke_of_any_brush_is_one_step(user):
    user.press("tool-spray")
    user.grab(-4, -1)
    user.page.wait_for_function("document.querySelector('[data-count]').dataset.count > 73")
    user.release()
    user.press("undo")
    user.expect_count(70)
    for tool, change in (("tool-erase", "removed"), ("tool-flip", "flipped")):
        user.press(tool)
        user.drag((-4.5, -3.1), (0.5, -3.1))
        assert user.scene.changes.counts[change] > 5
        user.press("undo")
        expect(user["undo"]).to_be_disabled()


def test_the_cluster_is_dragged_as_one(user):
    user.drag(CLUSTERED, (CLUSTERED[0] - 2, CLUSTERED[1] + 2))
    steps = (user.scene.points.xy - opening().points.xy)[50:]
    assert steps.min(axis=0) == pytest.approx([-2, 2], abs=0.05)
    assert steps.max(axis=0) == pytest.approx([-2, 2], abs=0.05)


@pytest.mark.parametrize("key", ["strength", "C", "noise"])
def test_a_slider_is_live_while_it_is_dragged_and_is_one_step(user, key):
    turn = user.readout("turn", 0).inner_text()
    box = user.find(f"[data-key={key}] [type=range]").bounding_box()
    user.page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + box["height"] / 2)
    user.page.mouse.down()
    user.page.mouse.move(box["x"] + box["width"] * 0.15, box["y"] + box["height"] / 2, steps=5)
    expect(user.readout("turn", 0)).not_to_have_text(turn)
    user.release()
    user.press("undo")
    expect(user.readout("turn", 0)).to_have_text(turn)
    expect(user["undo"]).to_be_disabled()


def test_neither_a_message_nor_held_out_points_take_room_from_the_first_screen(user):
    field = user.find("[data-key=held] [type=text]")
    field.fill("0.3")
    field.press("Enter")
    expect(user.readout("held_accuracy", 1)).to_be_visible()
    assert user.faults() == []
    user.press("[data-key=clear]")
    expect(user["remark"].first).to_be_in_viewport(ratio=0.99)
    assert user.faults() == []


def test_zoom_pan_and_fit_are_no_steps(user):
    user.drag((4, -4), (2, -4))
    assert user.scene.window.x == pytest.approx(2, abs=0.05)
    user.press("[aria-label='Zoom in']")
    assert user.scene.window.rx == pytest.approx(4.8)
    user.press("[aria-label='Fit to the data']")
    window = user.scene.window
    assert (abs(opening().points.xy - window.centre) < window.reach).all()
    expect(user["undo"]).to_be_disabled()


def test_xor_defeats_both_lines_and_yields_to_the_rbf_kernel(user):
    user.press("[data-dataset=xor]")
    assert min(map(int, user["readout-errors"].all_inner_texts())) > 20
    user.press("[data-key=hard] input")
    expect(user["remark"].nth(1)).to_contain_text("No hard margin exists")
    for side in (0, 1):
        user.choose(side, "kernel", "rbf")
    expect(user["readout-errors"]).to_have_text(["0", "0"])


def test_a_line_is_steered_by_its_normal(user):
    user.press("[data-dataset=blobs]")
    user.choose(0, "model", "hand")
    user.drag((1.88, 0.68), (0, 3))
    user.drag((0, 0), (0, 1))
    settings = user.scene.panels[0].settings
    assert (settings["angle"], settings["b"]) == pytest.approx((90, -1), abs=0.6)
    expect(user["readout-objective"]).to_have_text("0.00")


def test_regression_has_the_same_tools(user):
    user.press("[data-key=regression]")
    user.press("tool-add-positive")
    user.click_at(5, 5)
    user.expect_count(31)
    expect(user["story"]).to_contain_text("the line turned")
    expect(user["tool-flip"]).to_be_hidden()


def test_points_are_selected_moved_added_and_erased_from_the_keyboard(user):
    user["panel"].first.focus()
    for key in ("n", "ArrowRight", "ArrowRight"):
        user.page.keyboard.press(key)
    assert user.scene.points.xy[0] == pytest.approx([STRAY[0] + 0.5, STRAY[1]])
    expect(user.page.get_by_role("status").filter(has_text="Point 1 of 70, blue")).to_have_count(1)
    for key in ("Delete", "ArrowUp", "2"):
        user.page.keyboard.press(key)
    scene = user.scene
    assert (scene.points.ids[0], scene.points.labels[-1]) == (1, -1)
    assert scene.points.xy[-1] == pytest.approx([STRAY[0] + 0.5, STRAY[1] + 0.25])
    expect(user.page.get_by_role("status").filter(has_text="one point removed")).to_have_count(1)
