"""Slips of the hand: keys, fingers, fields and quick presses."""

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Relay
from tests.user import PHONE
from wxb.core.edits import opening


def press(user, *keys):
    for key in keys:
        user.page.keyboard.press(key)


def test_the_keyboard_sprays_adds_apart_and_stays_in_the_plot(user):
    user["panel"].first.focus()
    press(user, "1", "1", "ArrowUp", "2")
    assert len({tuple(xy) for xy in user.scene.points.xy[70:]}) == 3
    press(user, *["ArrowLeft"] * 40, "1")
    assert -6 < user.scene.points.xy[-1, 0] < -5.5
    user.press("tool-spray")
    user["panel"].first.focus()
    press(user, "Enter")
    user.expect_count(79)
    user.press("undo")
    user.expect_count(74)


def test_a_pinch_draws_nothing_and_a_finger_drags_a_new_point(arrive):
    user = arrive(**PHONE)
    user.choose_tool("add-negative")
    user.swipe(((4, -2), (2, -4)))
    assert user.scene.points.xy[70:] == pytest.approx(np.array([[2, -4]]), abs=0.1)
    user.choose_tool("spray")
    user.swipe(((-1, -1), (-2, -1)), ((1, -1), (2, -1)))
    assert (len(user.scene.points), user.scene.window.rx) == (71, pytest.approx(3, abs=0.1))


def test_a_selection_ends_with_its_dataset(user):
    user.click_at(*opening().points.xy[1])
    expect(user["inspector"].first).to_be_visible()
    user.press("[data-dataset=moons]")
    expect(user["inspector"].first).to_be_hidden()
    user["panel"].first.press("Delete")
    user.settle()
    user.expect_count(100)


def test_undo_in_a_field_shows_only_values_that_are_in_force(user):
    field = user.page.locator("[data-key=C] [type=text]").first
    for typed in ("5", "7"):
        field.fill(typed)
        field.press("Enter")
    user.settle()
    field.press_sequentially("9")
    for expected in (7, 5, 1):
        field.press("Control+z")
        expect(field).to_have_value(str(expected))
    expect(user["undo"]).to_be_disabled()


def test_a_late_answer_leaves_what_is_being_typed(arrive, server):
    with Relay(server, round_trip=0.3) as line:
        user = arrive(url=line.url)
        field = user.page.locator("[data-key=C] [type=text]").first
        field.fill("5")
        field.press("Enter")
        field.fill("7")
        user.settle()
        assert field.input_value() == "7"
        field.press("Escape")
        assert field.input_value() == "5"
        user.page.close()


def test_a_refused_value_goes_back_and_its_notice_goes_with_the_next_action(user):
    field = user.page.locator("[data-key=C] [type=text]").first
    field.fill("-3")
    field.press("Enter")
    expect(user["notice"]).to_contain_text("C must be a number")
    expect(field).to_have_value("1")
    field.fill("abc")
    field.press("Enter")
    expect(user["notice"]).to_contain_text("abc")
    user.press("[data-dataset=moons]")
    assert user["notice"].inner_text() == ""


def test_every_quick_page_down_counts(arrive, server):
    with Relay(server, round_trip=0.3) as line:
        user = arrive("?lesson=regression", url=line.url)
        press(user, *["PageDown"] * 5)  # one of them reveals a prediction
        expect(user["lesson"]).to_have_attribute("data-step", "overfitting/1")
        user.page.close()


def test_zooming_leaves_the_film_where_it_is(user):
    user.open_view("training")
    user["timeline"].fill("40")
    user.press("[aria-label='Zoom in']")
    expect(user["readout-step"]).to_have_text("40")
    user.press("[data-dataset=blobs]")
    expect(user["readout-step"]).to_have_text("0")


def test_the_map_follows_the_tool_and_its_figure_comes_true(user):
    user.press("tool-add-negative")
    user.open_view("influence")
    added = user.page.locator("[data-key=added] select")
    expect(added).to_have_value("negative")
    added.select_option("positive")
    expect(user["tool-add-positive"]).to_have_attribute("aria-pressed", "true")
    user.settle()
    user.move_to(4.125, -2.125)
    promised = [
        float(text.split()[-1].rstrip("°")) for text in user["place-figure"].all_inner_texts()
    ]
    user.click_at(4.125, -2.125)
    user.expect_count(71)
    assert [user.turn(0), user.turn(1)] == pytest.approx(promised, abs=0.3)
    assert min(promised) > 2


def test_a_tied_vote_is_painted_as_neither_class(user):
    user.press("[data-key=clear]")
    for tool, place in [("positive", (-3, 0)), ("negative", (1, 0)), ("negative", (4, 0))]:
        user.press(f"tool-add-{tool}")
        user.click_at(*place)
    user.choose(0, "model", "knn")
    user.page.locator("[data-key=k] [type=range]").fill("1")
    expect(user["legend"]).to_contain_text("tied vote")
    assert user.colour_at(-3, 3, side=0) == [217, 220, 229]
    assert user.colour_at(3, 3, side=0) == [252, 241, 231]
