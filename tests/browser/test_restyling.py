"""A restyle of the whole page takes as long as both fits, so a drag must not cause one."""

import json

import pytest

from tests.user import PHONE
from wxb.playground.state.workspace import OPENING


@pytest.mark.parametrize(
    ("query", "screen"),
    [("", {}), ("?present=1", {}), ("", PHONE)],
    ids=["desk", "projector", "phone"],
)
def test_a_drag_restyles_only_a_few_elements(browser, arrive, query, screen):
    user = arrive(query, **screen)
    user.grab(*OPENING["classification"].points.xy[0])
    user.move_to(0, 1)
    user.settle()
    story = user["story"].inner_text()

    browser.start_tracing(page=user.page, categories=["devtools.timeline"])
    for step in range(-3, 4):
        user.move_to(step, -step, steps=1)
        user.settle()
    events = json.loads(browser.stop_tracing())["traceEvents"]

    restyles = [event["args"] for event in events if event["name"] == "UpdateLayoutTree"]
    assert user["story"].inner_text() != story
    assert max(each.get("elementCount", 0) for each in restyles) < 80
