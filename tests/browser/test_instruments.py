import re
from itertools import pairwise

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
    assert card["y"] >= plot["y"] + plot["height"]
    user.move_to(4, -4)
    expect(user["inspector"].nth(0)).to_be_hidden()


def test_every_view_draws_and_speaks_the_visitors_language(arrive):
    user = arrive(locale="zh")
    charted = [view for view in VIEWS.values() if view.has_charts]
    last = ["neurons", "tree", "elbow"]  # each needs a model of its own
    for view in [*(each for each in charted if each.name not in last), *map(VIEWS.get, last)]:
        if view.name == "elbow":
            user.press("[data-key=clustering]")
        elif view.name in last:
            user.choose(1, "model", {"neurons": "mlp", "tree": "tree"}[view.name])
        user.open_view(view.name)
        assert min(user.plot_sizes()) >= 360
        expect(user["report"].locator(".chart .main-svg, table").first).to_be_visible()
        text = user["report"].inner_text()
        assert re.search("[\u4e00-\u9fff]", text), view.name
        assert not re.search(r"(?i)\bnan\b|undefined|\{", text), view.name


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
    expect(user.readout("held_accuracy", 1)).to_have_text(promised)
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
