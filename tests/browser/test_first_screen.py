"""What a visitor meets first."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.samples import STRAY

COUNTS = """stage => {
    window.counts = [];
    const note = ([{ target }]) =>
        counts.at(-1) === +target.dataset.count || counts.push(+target.dataset.count);
    new MutationObserver(note).observe(stage, { attributeFilter: ["data-count"], subtree: true });
}"""
IN_THE_ACCENT = """stage => {
    const accent = getComputedStyle(stage.querySelector(".story strong")).color;
    const paints = ["color", "backgroundColor", "borderTopColor", "accentColor"];
    return [...stage.querySelectorAll("*")]
        .filter((each) => each.checkVisibility())
        .filter((each) => !each.closest(".perturbing, .replay, .legend, .story"))
        .filter((each) => paints.some((paint) => getComputedStyle(each)[paint] === accent))
        .map((each) => each.outerHTML);
}"""


def test_at_rest_it_has_few_controls_and_one_button_to_perturb(user):
    controls = user["stage"].locator(":is(button, select, input, textarea, a):visible")
    assert 20 < controls.count() <= 35
    user.press("[data-dataset=blobs]")
    expect(user.page.locator(":is(.perturbing *, .replay):visible")).to_have_text(["Perturb"])
    user.press("[data-key=replay]")
    expect(user["story"]).to_contain_text("added on the correct side")
    expect(user.page.locator("[data-key=perturbation]")).to_be_visible()


@pytest.mark.parametrize(
    ("query", "motion", "plays"),
    [("", "no-preference", True), ("", "reduce", False), ("?view=loss", "no-preference", False)],
)
def test_a_first_visit_with_no_link_plays_once_by_itself(browser, server, query, motion, plays):
    with browser.new_context(reduced_motion=motion) as context:
        context.add_init_script(f"({COUNTS})(document)")
        for first in (True, False):
            page = context.new_page()
            page.goto(server.url + query)
            settle(page)
            counts = page.evaluate("counts")
            assert (counts[0], counts[-1]) == (50 if plays and first else 70, 70)
            assert counts == sorted(counts)
            expect(page.get_by_test_id("undo")).to_be_disabled()


def test_any_input_ends_that(browser, server):
    with browser.new_context() as context:
        context.add_init_script(f"({COUNTS})(document); requestAnimationFrame = () => 0")
        page = context.new_page()  # with no frames it would stay at the start for ever
        page.goto(server.url)
        expect(page.get_by_test_id("stage")).to_have_attribute("data-count", "50")
        page.keyboard.press("Shift")
        expect(page.get_by_test_id("stage")).to_have_attribute("data-count", "70")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_replay_shows_the_perturbation_from_nothing_and_changes_no_work(arrive, motion):
    user = arrive(reduced_motion=motion)
    user.drag(STRAY, (0, 3))
    user.press("undo")
    expect(user.page.locator("[data-key=strength]")).to_have_text("Strength20 points")
    user["stage"].evaluate(COUNTS)
    user.page.locator("[data-key=replay]").click()
    user.page.wait_for_function("counts.includes(50) && counts.at(-1) === 70")
    counts = user.page.evaluate("counts.slice(counts.indexOf(50))")
    assert counts == sorted(counts)
    assert (len(counts) > 2) == (motion == "no-preference")
    expect(user["undo"]).to_be_disabled()
    user.press("redo")
    assert user.scene.points.xy[0] == pytest.approx([0, 3], abs=0.05)


def test_the_hint_goes_for_good_with_the_first_drag(user):
    expect(user["hint"].first).to_be_visible()
    assert user.faults() == []
    assert user["stage"].evaluate(IN_THE_ACCENT) == []
    user.drag(STRAY, (0, 3))
    expect(user["hint"].first).to_be_hidden()
    user.page.evaluate("sessionStorage.clear()")
    user.reload()
    expect(user["hint"].first).to_be_hidden()


def test_readouts_and_the_legend_hold_only_what_there_is_to_say(user):
    expect(user["legend"]).to_contain_text("mistake")
    user.press("[data-dataset=blobs]")
    expect(user["readout-turn"]).to_have_count(0)
    expect(user["legend"].locator("li")).to_have_text(["boundary", "margin", "support vector"])


def test_when_both_lines_fail_one_click_tries_a_kernel(user):
    offer = user.page.locator("[data-key=try-kernel]")
    expect(offer).to_be_hidden()
    user.press("[data-dataset=xor]")
    user.press("[data-key=try-kernel]")
    expect(user["readout-errors"]).to_have_text(["0", "0"])
    expect(offer).to_be_hidden()
    user.press("undo")
    expect(offer).to_be_visible()
