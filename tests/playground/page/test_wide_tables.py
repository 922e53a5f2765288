"""A table with more than two columns of numbers, and the menus on the axes."""

import json

import numpy as np
import pytest

from tests.driving import Browser
from tests.samples import WIDE_TABLE
from tests.teaching import deck_of, open_file
from wxb.core.formats import link


@pytest.fixture
def browser():
    opened = Browser()
    open_file(opened, WIDE_TABLE, "wide.csv")
    opened.do("open_upload")
    return opened


def rows_of(browser):
    points = browser.scene.points
    return np.column_stack([points.xy, points.labels]).tolist()


def test_each_axis_has_a_menu_of_the_columns_of_numbers(browser):
    across, up = browser.parts["scene"]["axes"]
    assert [name for _, name in across["options"]] == ["a", "b", "secret", "Principal components"]
    assert (across["value"], up["value"]) == ("0", "1")
    assert browser.parts["story"]["note"] == "2 rows are left out for a missing value."
    browser.do("axis", axis=0, value=1)
    assert (browser.scene.names.x, browser.scene.names.y, rows_of(browser)[0]) == (
        "b",
        "a",
        [10, 11, -1],
    )


def test_erased_and_relabelled_rows_stay_so_and_the_step_can_be_undone(browser):
    browser.do("erase", ids=[3])
    browser.do("pin")
    browser.do("flip", ids=[0])
    browser.do("move", id=1, xy=[12.5, 30])
    browser.do("add", xy=[[13, 33]], label=1)
    before = browser.scene
    assert browser.do("axis", axis=1, value=2)["notice"].startswith(
        "2 points that you added or moved"
    )
    table = [[11, 700.25, 1], [12, 701.25, -1], [13, 702.25, -1], [15, 704.25, 1], [16, 705.25, 1]]
    assert rows_of(browser) == table
    browser.do("axis", axis=1, value=1)  # the erased row had no value in between
    assert [row[0] for row in rows_of(browser)] == [11, 12, 15, 16]
    reloaded = Browser(kept=browser)
    reloaded.do("undo")
    reloaded.do("undo")
    assert reloaded.scene == before


def test_a_perturbation_is_dropped_and_the_other_choices_are_kept(browser):
    browser.do("standardize", value=True)
    browser.do("hold_out", value=0.3)
    browser.do("perturb", value="flip", strength=1)
    browser.do("axis", axis=1, value=2)
    scene = browser.scene
    assert scene.points.labels.tolist() == [-1, -1, -1, 1, 1]
    assert scene.scaling.mean == pytest.approx(scene.training.xy.mean(axis=0))
    assert (scene.points.held.sum(), scene.private) == (2, True)


def test_the_other_columns_enter_no_link_file_or_deck(browser):
    browser.do("make_public")
    browser.do("deck_add")
    shared = [
        json.dumps(link.unpacked(browser.query.removeprefix("s="))[1]),
        json.dumps(link.unpacked(deck_of(browser).packed)[1]),
        *(
            browser.do("export", kind=kind)["download"]["text"]
            for kind in ("scene", "csv", "script")
        ),
    ]
    for text in shared:
        assert ("65" in text, "secret" in text, "705.25" in text) == (True, False, False)


def test_nor_a_hand_in():
    student = Browser("lesson=soft-margin&step=4")
    open_file(student, WIDE_TABLE, "wide.csv")
    student.do("open_upload")
    assert student.scene.table
    text = student.do("export", kind="hand_in")["download"]["text"]
    [work] = json.loads(text)["steps"]
    text += json.dumps(link.unpacked(work["shot"])[1])
    assert ("65" in text, "secret" in text, "705.25" in text) == (True, False, False)


def test_a_browser_that_is_short_of_room_keeps_the_points(browser):
    browser.hello["pieces"] = {key: browser.hello["pieces"][key] for key in browser.essential}
    reloaded = Browser(kept=browser)
    assert (rows_of(reloaded), reloaded.parts["scene"]["axes"]) == (rows_of(browser), [])
