"""A clicker walks the whole course, and every page of it is measured on every screen."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.teaching import STEPS

PROJECTORS = [(1024, 768), (1280, 720), (1366, 657), (1920, 1080)]


def pages_left(user):
    return int(user["lesson"].get_attribute("data-pages-left"))


def check_the_slide(user, step, height):
    """Ends on its last page."""
    while user["lesson"].get_attribute("data-pages-before") != "0":
        user.page.keyboard.press("PageUp")
    while True:
        assert user.faults() == [], (step.key, height)
        assert len(user.plot_sizes()) == step.panels
        assert min(user.plot_sizes()) >= 0.42 * height, (step.key, height)
        if not pages_left(user):
            return
        user.page.keyboard.press("PageDown")


def check_the_phone(user, step, asking):
    user.resize(390, 664)
    assert user.faults() == [], step.key
    assert len(user.plot_sizes()) == step.panels
    assert min(user.plot_sizes()) >= 170
    if asking:
        expect(user["options"].locator("button")).to_have_count(len(step.predict.options))
        expect(user["options"]).to_be_in_viewport(ratio=1)
    assert not re.search(r"[{}]|\*\*|undefined|NaN", user["stage"].inner_text()), step.key


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_step_fits_every_projector_and_a_phone(arrive, language):
    user = arrive(f"?lesson=regression&present=1&lang={language}")
    for step in STEPS:
        for asking in [True, False] if step.predict else [False]:
            expect(user["lesson"]).to_have_attribute("data-step", step.key)
            user.settle()
            address = dict(parse_qsl(urlsplit(user.page.evaluate("location.href")).query))
            assert f"{address['lesson']}/{address['step']}" == step.key
            check_the_phone(user, step, asking)
            if step.predict and not asking:
                said = step.predict.explanation[language].replace("**", "")
                expect(user["explanation"]).to_have_text(said)
            for width, height in PROJECTORS:
                user.resize(width, height)
                check_the_slide(user, step, height)
            if step.challenge:
                expect(user["verdict"]).to_have_attribute("data-met", "false")
            expect(user["notice"]).to_be_empty()
            user.page.keyboard.press("PageDown")
