"""A teacher at the projector and a phone, with the direct socket and without it."""

import pytest
from playwright.sync_api import expect

from tests.user import PHONE
from wxb.core.edits import opening


@pytest.mark.parametrize("host", ["server", "plain_server"])
def test_a_class_votes_and_its_work_comes_onto_the_projector(arrive, request, host):
    url = request.getfixturevalue(host).url
    teacher = arrive("?lesson=tug&present=1", url=url, viewport={"width": 1024, "height": 768})
    teacher.press("[data-key=room-open]")
    code = teacher["room-code"].inner_text()
    expect(teacher["room-link"]).to_have_text(f"{url}?room={code}")
    phone = arrive(f"?room={code}&lang=zh", url=url, **PHONE)
    expect(teacher["room-members"]).to_contain_text("1 has joined")
    teacher.press("[data-key=close]")
    phone["options"].locator("button").nth(1).tap()
    expect(teacher["room-votes"]).to_have_text("1 of 1 voted")
    for each in (phone, teacher):
        each.reload()
    expect(phone["options"].locator("[aria-pressed=true]")).to_have_count(1)
    for _ in range(int(teacher["lesson"].get_attribute("data-pages-left")) + 1):
        teacher.page.keyboard.press("PageDown")
    expect(teacher["tally"].nth(1)).to_have_text("1")
    expect(phone["options"].locator("button").first).to_be_disabled()
    assert teacher.faults() == phone.faults() == []
    teacher.page.keyboard.press("PageDown")
    expect(phone["explanation"]).to_be_visible()

    expect(phone["story"]).to_contain_text("20")
    phone.drag(opening().points.xy[0], moved := (3, -1))
    teacher.press("[data-key=room-overlay]")
    expect(teacher["legend"]).to_contain_text("a student’s fit")
    assert teacher.faults() == []
    teacher.click_at(*moved)
    expect(teacher["room-status"]).to_have_text("The work of Student 1")
    teacher.settle()  # the fits may come a moment after the points
    assert teacher.turn(1) == phone.turn(1) > 1
    teacher.press("[data-key=room-open]")
    teacher.press("[data-key=room-close]")
    expect(phone["room-status"]).to_contain_text("不在课堂")
