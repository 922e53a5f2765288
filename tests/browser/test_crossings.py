"""Where classes, units and films cross, and only a browser can tell."""

from urllib.parse import urlencode

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.samples import scene_of
from wxb.core import edits
from wxb.core.formats import link
from wxb.core.learning.capabilities import Centres
from wxb.core.models import fit


def address(scene, view=""):
    return "?" + urlencode({"s": link.encode(scene), "view": view})


def without(scene, *labels):
    return edits.erase(scene, scene.points.ids[np.isin(scene.points.labels, labels)])


def test_each_side_has_the_colour_of_its_class_and_the_margin_shows(arrive):
    user = arrive(address(edits.pin(without(scene_of("four-blobs"), -1, 1))))
    for side in (0, 1):
        green, pink = user.colour_at(5.5, 5.5, side), user.colour_at(5.5, -5.5, side)
        assert (np.argmax(green), np.argmin(pink)) == (1, 1)
    expect(user["legend"]).to_contain_text("pink (y = +1)")
    user.visit(user.page.url.partition("?")[0] + address(without(scene_of("three-blobs"), 2)))
    red, _, blue = user.colour_at(-0.5, 5.5, 1)
    assert blue > red + 10
    expect(user["legend"]).to_contain_text("margin")


def test_the_sums_the_diagram_and_the_bent_plane_follow_the_film(arrive):
    scene = edits.choose_model(scene_of("moons"), 1, "mlp", {"epochs": 20})
    user = arrive(address(scene, "neurons"))
    user.click_at(*user.scene.points.xy[0])
    expect(user["worked"]).to_be_visible()
    user.settle()
    plane = "document.querySelector('.js-plotly-plot')._fullData[1].x[0]"
    sums, place = user["worked"].inner_text(), user.page.evaluate(plane)
    trained = user["diagram"].evaluate("canvas => canvas.toDataURL()")
    user["timeline"].fill("0")
    assert user["diagram"].evaluate("canvas => canvas.toDataURL()") != trained
    expect(user.readout("step", 1)).to_be_visible()
    user.let_layout_follow()
    assert user["worked"].inner_text() != sums
    assert user.page.evaluate(plane) != place


def test_a_double_click_erases_one_row_and_a_large_prediction_keeps_its_digits(arrive):
    scene = scene_of("line")
    rows = scene.points.xy * [1, 1e4] + [0, 154_000]
    scene = edits.open_points(scene, scene.task, scene.points.of(rows), scene.names, True)
    user = arrive(address(scene, "numbers"))
    first = user["points"].locator("tbody tr[aria-rowindex]").first
    expect(first).to_contain_text(
        f"{fit(scene.panels[0], scene.training).answer.predictions[0]:.0f}"
    )
    first.get_by_role("button").dblclick()
    user.settle()
    user.expect_count(29)


def test_a_point_under_a_ring_can_be_dragged_and_the_ring_moved_by_keyboard(arrive):
    scene = scene_of("clumps", size=12)
    start = fit(scene.panels[0], scene.training).get(Centres).starts[-1]
    user = arrive(address(scene))
    user.drag(start, (0, 5))
    assert user.scene.changes.counts["moved"] == 1
    assert user.scene.panels == scene.panels
    user.press("undo")
    user["panel"].first.focus()
    for key in ("Escape", "b", "ArrowUp", "ArrowUp"):
        user.page.keyboard.press(key)
    moved = fit(user.scene.panels[0], scene.training).get(Centres).starts[-1]
    assert moved == pytest.approx(start + np.array([0, 0.5]), abs=0.02)
