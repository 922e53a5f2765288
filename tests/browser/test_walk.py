"""A clicker walks the whole course, and every page of it is measured.

`make test` gives each step a phone and one projector, and each lesson one language, by turns.
`make test-screens` gives every step every screen in both languages.
"""

import re
from itertools import cycle, islice
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.teaching import LESSONS, STEPS

PHONE = (390, 664)
SCREENS = [PHONE, (1024, 768), (1280, 720), (1366, 657), (1920, 1080)]


def pages_left(user):
    return int(user["lesson"].get_attribute("data-pages-left"))


def turn_back(user):
    while user["lesson"].get_attribute("data-pages-before") != "0":
        user.page.keyboard.press("PageUp")


def check_the_slide(user, step, height):
    """Ends on its last page."""
    turn_back(user)
    while True:
        assert user.faults() == [], (step.key, height)
        assert len(user.plot_sizes()) == step.panels
        assert min(user.plot_sizes()) >= 0.42 * height, (step.key, height)
        if not pages_left(user):
            break
        user.page.keyboard.press("PageDown")
    if step.challenge:
        expect(user["verdict"]).to_have_attribute("data-met", "false")


def check_the_phone(user, step, asking, language):
    assert user.faults() == [], step.key
    assert len(user.plot_sizes()) == step.panels
    assert min(user.plot_sizes()) >= 170
    if asking:
        expect(user["options"].locator("button")).to_have_count(len(step.predict.options))
        expect(user["options"]).to_be_in_viewport(ratio=1)
    elif step.predict:
        said = step.predict.explanation[language].replace("**", "")
        expect(user["explanation"]).to_have_text(said)
    assert not re.search(r"[{}]|\*\*|undefined|NaN", user["stage"].inner_text()), step.key


@pytest.mark.parametrize(("language", "way"), [("en", 1), ("zh", -1)], ids=["en", "zh"])
def test_every_step_fits_every_projector_and_a_phone(arrive, language, way, pytestconfig):
    """A slide is measured first on the screen where the last one ended, which saves a resize.

    The languages start from opposite ends, so each slide is left on a projector in one of them.
    """
    screens, turns = SCREENS[::way], islice(cycle(SCREENS[1:]), 1 + way, None)
    user = arrive(f"?lesson=regression&present=1&lang={language}")
    user["stage"].evaluate("stage => stage.classList.add('on-cloud')")  # which leaves less room
    user.resize(*screens[0])
    every = pytestconfig.getoption("every_screen")
    names = list(LESSONS) if every else list(LESSONS)[way < 0 :: 2]
    for step in (step for step in STEPS if step.lesson in names):
        if step.number == 1 and not every:
            user.press("[data-key=lessons]")
            user.press(f"[data-lesson={step.lesson}]")
        for asking in [True, False] if step.predict else [False]:
            expect(user["lesson"]).to_have_attribute("data-step", step.key)
            user.let_layout_follow()
            address = dict(parse_qsl(urlsplit(user.page.evaluate("location.href")).query))
            assert f"{address['lesson']}/{address['step']}" == step.key
            if not every:
                screens = [screens[0], next(turns) if screens[0] == PHONE else PHONE]
            for screen in screens:
                if screen != screens[0]:
                    if screen == PHONE:
                        turn_back(user)  # the last page may have changed the scene
                    user.resize(*screen)
                if screen == PHONE:
                    check_the_phone(user, step, asking, language)
                else:
                    check_the_slide(user, step, screen[1])
            screens.reverse()
            expect(user["notice"]).to_be_empty()
            user.page.keyboard.press("PageDown")
