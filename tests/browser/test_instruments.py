import re
from io import BytesIO
from itertools import pairwise

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from plotly.offline import get_plotlyjs

from wxb.core.edits import opening
from wxb.playground.views import VIEWS
from wxb.playground.views.charts import log_axis

WHITE = [255, 255, 255]


def test_the_influence_overlay_is_clear_beyond_the_margin_and_gives_way_to_a_drag(user):
    user.open_view("influence")
    assert user.colour_at(1, 3.3, side=1) == WHITE
    assert WHITE not in (user.colour_at(1, 3.3, side=0), user.colour_at(-5, -1, side=1))
    user.grab(*opening().points.xy[0])
    user.move_to(1, 2.5)
    expect(user["story"]).to_contain_text("one point moved")
    expect(user["report"]).to_have_class(re.compile("stale"))
    user.release()
    user.press("[data-key=worst1]")
    expect(user["story"]).to_contain_text("one point added on the wrong side")
    assert user.turn(1) > 15


def test_hovering_a_point_marks_it_in_both_panels_and_gives_its_figures(user):
    before = user.picture(1)
    user.move_to(*opening().points.xy[1])
    expect(user["inspector"].nth(0)).to_contain_text("weight")
    expect(user["inspector"].nth(1)).to_contain_text(re.compile("slack.*distance.*without it"))
    assert user.picture(1) != before
    plot, card = user["panel"].first.bounding_box(), user["inspector"].first.bounding_box()
    assert card["x"] >= plot["x"] + plot["width"] or card["y"] >= plot["y"] + plot["height"]
    user.move_to(4, -4)
    expect(user["inspector"].nth(0)).to_be_hidden()


def check_the_picture(user, view):
    charts = user.page.locator(".js-plotly-plot, .diagram canvas").count()
    user.press("[data-key=share]")
    picture = Image.open(BytesIO(user.download("png"))).convert("RGB")
    user.press("[data-key=close]")
    pixels = np.asarray(picture.resize((1600, 900), Image.Resampling.NEAREST), dtype=int)
    for band in [pixels[140:480], *[pixels[580:845]] * bool(charts)]:
        assert len(np.unique(band @ [65536, 256, 1])) > 50, view
        # Lines, points and words are strong in colour, and never fill much of the picture.
        assert 0.002 < (band.min(axis=2) < 130).mean() < 0.1, view
    if view == "lift":  # both classes are in the 3D chart, which is the left one
        red, _, blue = pixels[580:845, :800].reshape(-1, 3).T
        assert 50 < np.count_nonzero(blue > red + 80) < 5000
        assert 50 < np.count_nonzero(red > blue + 80) < 5000


def test_every_view_is_in_sight_speaks_the_visitors_language_and_is_in_its_picture(arrive):
    user = arrive(locale="zh", viewport={"width": 1280, "height": 620})
    last = ["neurons", "tree", "pairs", "elbow"]  # each needs a scene of its own
    for view in [*(name for name in VIEWS if name not in last), *last]:
        if view == "elbow":
            user.press("[data-key=clustering]")
        elif view in last:
            user.choose(1, "model", {"neurons": "mlp", "tree": "tree", "pairs": "svm"}[view])
        if view == "pairs":
            user.press("[data-dataset=three-blobs]")
        user.open_view(view)
        assert user.faults() == [], view
        assert min(user.plot_sizes()) >= 330
        if VIEWS[view].width != "narrow":
            first = user["report"].locator(".chart:has(.main-svg), .diagram, .rows, .contest").first
            expect(first).to_be_in_viewport(ratio=0.99)
            text = user["report"].inner_text()
            assert re.search("[\u4e00-\u9fff]", text), view
            assert not re.search(r"(?i)\bnan\b|undefined|\{", text), view
        if view != "contest":
            check_the_picture(user, view)


def test_training_is_played_paused_stepped_and_scrubbed(user):
    user.open_view("training")
    step, start = user["readout-step"], user.picture(0)
    user.press("step_on")
    expect(step).to_have_text("1")
    assert user.picture(0) != start
    user.press("play")
    expect(step).to_have_text(re.compile(r"\d\d"))
    user.press("play")
    expect(user["play"]).to_have_text("Play")
    user["timeline"].fill("0")
    assert user.picture(0) == start


def test_a_click_on_the_grid_applies_its_cell(user):
    user.open_view("grid")
    plot = user["report"].locator(".nsewdrag")
    box = plot.bounding_box()
    plot.click(position={"x": box["width"] * 5.5 / 8, "y": box["height"] * 1.5 / 4}, force=True)
    expect(user.page.locator("[data-key=kernel] select").nth(1)).to_have_value("rbf")
    assert user.scene.panels[1].settings["C"] == 100


def test_a_cell_of_the_table_opens_its_scene(user):
    user.open_view("contest")
    cell = user["report"].locator("tr", has_text="Rings").locator("button").nth(2)
    promised = cell.inner_text()
    cell.click()
    assert user.scene.source.name == "rings"
    expect(user.readout("held_accuracy", 1)).to_have_text(f"{promised}%")
    expect(user["report"].locator("[aria-pressed=true]")).to_have_count(1)
    expect(cell).to_have_attribute("aria-pressed", "true")


def test_a_log_axis_of_any_span_has_labels_that_stand_apart(browser):
    draw = """async (yaxis) => {
        const margin = { t: 10, b: 30 };
        const chart = await Plotly.react("chart", [{ y: [1] }], { yaxis, margin, height: 180 });
        return [...chart.querySelectorAll(".ytick text")]
            .map((label) => label.getBoundingClientRect())
            .map((box) => [box.top, box.bottom]);
    }"""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content('<div id="chart"></div>')
        page.add_script_tag(content=get_plotlyjs())
        for span in (0.1, 0.4, 0.9, 1, 1.4, 1.9, 2, 2.9, 3.4, 5, 12, 40):
            labels = sorted(page.evaluate(draw, log_axis("", -3.5, span - 3.5)))
            assert len(labels) >= 2, span
            assert all(above[1] <= below[0] + 2 for above, below in pairwise(labels)), span
