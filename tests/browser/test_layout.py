"""The page fits whatever room it has."""

import pytest
from playwright.sync_api import expect

from tests.samples import scene_of
from wxb.core import edits
from wxb.core.formats import link

WIDTHS = [360, 430, 599, 640, 760, 850, 900, 1024, 1219, 1280, 1366, 1600, 1920, 2560]
SIZES = [
    (width, height)
    for at, width in enumerate(WIDTHS)
    for height in [(620, 900), (720, 1300)][at % 2]
]
# As many readouts as a panel can have, with the longest labels.
CROWDED = edits.perturb(edits.hold_out(scene_of("iris"), 0.3), "near")


@pytest.mark.parametrize(
    "query", ["", f"?s={link.encode(CROWDED)}&view=pulls&lang=zh"], ids=["opening", "crowded"]
)
def test_a_sweep_of_sizes(arrive, query):
    user = arrive(query)
    for width, height in [*SIZES, (667, 375), (844, 390)]:
        user.resize(width, height)
        assert user.faults() == [], (width, height)
        left, right = (user["panel"].nth(side).bounding_box() for side in (0, 1))
        if width >= 600:
            assert (left["y"], left["width"]) == (right["y"], pytest.approx(right["width"], abs=1))
        if width >= 1280 and not query:
            assert left["width"] >= min(0.6 * height, (width - 270) / 2), (width, height)
        if width >= 1280 and query:
            expect(user["report"].locator(".chart").first).to_be_in_viewport(ratio=0.99)


def test_a_course_pages_column_has_two_large_plots(arrive):
    user = arrive("?embed=true", viewport={"width": 760, "height": 620})
    assert min(user.plot_sizes()) >= 350


def test_a_panel_is_closed_and_brought_back_to_its_side(user):
    user.press("[data-key=close-panel]")
    user.reload()
    expect(user.page.locator(".title:visible")).to_contain_text(["Support vector machine"])
    expect(user["story"]).not_to_contain_text("logistic")
    assert user.faults() == []
    user.press("[data-key=reopen-panel]")
    assert (len(user.plot_sizes()), user.turn(0), user.turn(1)) == (2, 16.2, 0)
