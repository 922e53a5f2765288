"""Presenting. test_walk.py measures every slide."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Relay
from wxb.playground.assets import files_in
from wxb.playground.hosts.joining import joined
from wxb.playground.state.teaching import deck_files

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}


def test_a_step_shows_a_line_or_two_and_keeps_the_rest_under_notes(arrive):
    user = arrive("?lesson=tug&step=2", **PROJECTOR)
    user.press("[data-key=present]")
    user.reload()
    expect(user["headline"]).to_contain_text("A point’s size is its weight")
    text = user.page.get_by_text("many faint pulls add up")
    expect(text).to_be_hidden()
    user.press("[data-key=drawer-notes]")
    expect(text).to_be_in_viewport(ratio=1)
    assert user.faults() == []
    for still_presenting in (True, False):
        user.page.keyboard.press("Escape")
        assert user.page.locator("nav").is_visible() != still_presenting


def test_presenting_does_not_show_a_student_the_number_that_is_asked(arrive):
    asking = 'question = { text = "The margin?", measure = "right.margin" }'
    step = '[[steps]]\nsetup = [{ op = "dataset", value = "blobs" }]\n'
    deck, _ = deck_files.read(f"{step}{asking}\n{step}".encode())
    user = arrive(f"?deck={deck.link}&present=1", **PROJECTOR)
    to_a_copy = user.page.locator("[data-key=drawer-views]:visible, [data-key=drawer-data]:visible")
    expect(to_a_copy).to_have_count(0)
    user.page.keyboard.press("PageDown")
    expect(to_a_copy).to_have_count(2)


def test_a_text_that_does_not_fit_is_paged_whole(arrive):
    user = arrive(**PROJECTOR)
    code = joined(files_in("stage"), "layout/banner.js").decode()
    paged = """async ([code, text]) => {
        const file = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
        const { paginate } = (await import(file)).default;
        const joined = (runs) => runs.map((run) => run.text).join("");
        return paginate([{ text, styles: [] }], (part) => joined(part).length <= 24).map(joined);
    }"""
    for text, pages in {
        "One fits. These two words do. A sentence that is far too long": [
            "One fits. ",
            "These two words do. ",
            "A sentence that is far ",
            "too long",
        ],
        "第一句很短。第二句比较长，一页放不下，只好挪到下一页去。": [
            "第一句很短。",
            "第二句比较长，一页放不下，只好挪到下一页去。",
        ],
    }.items():
        assert user.page.evaluate(paged, [code, text]) == pages


def test_every_quick_page_down_turns_one_page(arrive, server):
    with Relay(server, round_trip=0.3) as line:
        user = arrive("?lesson=regression&present=1", url=line.url, **PROJECTOR)
        for _ in range(5):  # step 2 has a headline, a question and its answer
            user.page.keyboard.press("PageDown")
        expect(user["lesson"]).to_have_attribute("data-step", "regression/4")
        user.settle()
        assert user["lesson"].get_attribute("data-step") == "regression/4"
        user.page.close()


def test_a_panel_is_enlarged_alone_with_its_own_chart(arrive):
    user = arrive("?lesson=tug&step=2&present=1", **PROJECTOR)
    small = user.plot_sizes()[1]
    user.page.locator("[data-key=enlarge]").nth(1).click()
    user.let_layout_follow()
    assert user.plot_sizes() == [pytest.approx(1.4 * small, rel=0.15)]
    expect(user["report"].locator(".chart:visible")).to_contain_text(["3 of 70 points pull"])
    assert user.faults() == []
    user.press("[data-key=enlarge]")
    assert len(user.plot_sizes()) == 2


def test_other_data_and_views_are_a_detour_that_leaves_the_step_alone(arrive):
    user = arrive("?lesson=tug&step=5&present=1", **PROJECTOR)
    user.press("[data-key=drawer-data]")
    user.press("[data-dataset=moons]")
    user.press("[data-key=drawer-views]")
    user.press("[data-view=loss]")
    assert user.scene.source.name == "moons"
    expect(user["report"].locator(".chart").first).to_be_in_viewport(ratio=1)
    user.page.keyboard.press("PageDown")
    expect(user["lesson"]).to_be_visible()
    assert user.turn(0) == 16.2
    assert "present=1" in user.page.url


def test_the_link_for_the_class_keeps_the_language_and_is_no_presentation(arrive, server):
    user = arrive("?lesson=margin&present=1", locale="zh-CN", **PROJECTOR)
    user.press("[data-key=share]")
    assert user["link"].input_value() == f"{server.url}?lesson=margin&step=1&lang=zh"


def test_a_view_shows_one_large_chart_at_a_time(arrive):
    user = arrive("?lesson=kernels&present=1")
    charts = user["report"].locator(".chart:visible")
    for title in ("Lifted", "Back in the plane"):
        expect(charts).to_contain_text([title])
        assert charts.bounding_box()["width"] > 600
        user.press("[data-chart='1']")
