import re

import pytest
from playwright.sync_api import expect

from playground import ROOT
from playground.state.course import all_steps
from tests.user import DESKTOP, PHONE

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "screen"), [("en", DESKTOP), ("zh", PHONE)], ids=["en-desktop", "zh-phone"]
)
def test_a_clicker_walks_every_step_of_every_lesson(arrive, language, screen):
    user = arrive(f"?lesson=regression&lang={language}", **screen)
    for step in all_steps():
        expect(user["lesson"]).to_have_attribute("data-step", f"{step.lesson}/{step.number}")
        user.settle()
        assert f"lesson={step.lesson}&step={step.number}" in user.page.evaluate(
            "location.search"
        ).replace(f"&lang={language}", "")
        if step.predict:
            expect(user["options"].locator("button")).to_have_count(len(step.predict.options))
            user.page.keyboard.press("PageDown")
            expect(user["explanation"]).to_have_text(
                step.predict.explanation[language].replace("**", "")
            )
            user.settle()
        if step.challenge:
            expect(user["verdict"]).to_have_attribute("data-met", "false")
        assert not re.search(r"[{}]|\*\*|undefined|NaN", user["stage"].inner_text()), step.text
        assert user["stage"].evaluate("stage => stage.scrollWidth <= innerWidth")
        expect(user["notice"]).to_be_empty()
        user.page.keyboard.press("PageDown")


def test_a_step_shows_only_its_controls_and_a_challenge_is_met_by_hand(arrive):
    user = arrive("?lesson=soft-margin&step=4")
    assert user.page.locator("main :is(select, input):visible").count() == 0
    user.click_at(0, 5)
    user.click_at(3, -0.3, side=1)
    expect(user["verdict"]).to_contain_text("more than one point")
    user.press("undo")
    user.press("undo")
    user.click_at(3, -0.3, side=1)
    expect(user["verdict"]).to_contain_text("✓ The SVM turned")
    user.page.keyboard.press("ArrowLeft")
    expect(user["lesson"]).to_have_attribute("data-step", "soft-margin/3")
    user.press("[data-key=carry]")
    assert user.scene.source.name == "overlap"
    expect(user["report"]).to_be_visible()


def test_the_arrows_turn_steps_while_the_lesson_menu_has_the_focus(arrive):
    user = arrive("?lesson=margin&step=4")
    user.page.locator(".lesson-menu select").press("ArrowLeft")
    expect(user["lesson"]).to_have_attribute("data-step", "margin/3")


def test_presenting_hides_the_rest_and_enlarges_the_type(arrive):
    user = arrive("?lesson=tug")
    user["options"].locator("button").nth(1).click()
    expect(user["explanation"]).to_contain_text("Right.")
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    small = user["story"].evaluate(size)
    user.press("[data-key=present]")
    user.reload()
    assert user["story"].evaluate(size) > 1.2 * small
    expect(user.page.locator("nav")).to_be_hidden()
    user.page.keyboard.press("Escape")
    expect(user.page.locator("nav")).to_be_visible()


def test_the_embedded_form_fits_its_frame(arrive):
    user = arrive("?lesson=tug&embed=true", viewport={"width": 900, "height": 720})
    expect(user.page.locator("nav")).to_be_hidden()
    assert user["stage"].evaluate("stage => stage.scrollHeight <= innerHeight")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(arrive, scheme):
    user = arrive(color_scheme=scheme)
    user.page.evaluate(AXE)
    tour = [
        "tool-move",
        "[data-group=loss]",
        "[data-group=training]",
        "[data-group=grid]",
        "[data-view=contest]",
    ]
    tour += ["[data-key=share]", "[data-key=close]", "[data-key=open]", "[data-key=close]"]
    for control in [*tour, "[data-key=lessons]", "[data-key=next]", "[data-key=glossary]"]:
        user.press(control)
        found = user.page.evaluate("axe.run('.wxb')")["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], control
