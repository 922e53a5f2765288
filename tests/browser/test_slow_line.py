"""Orders of events that loopback gives only by chance, and a slow line gives every time."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Relay
from tests.samples import STRAY


@pytest.fixture(scope="module")
def line(server):
    with Relay(server, round_trip=0.3) as slow:
        yield slow


@pytest.fixture
def user(arrive, line):
    return arrive(url=line.url)


def test_the_stage_is_idle_only_once_the_address_holds_the_drag(user):
    user.grab(*STRAY)
    user.move_to(0, 3)
    user.settle()  # every move is answered, so only the release is left to send
    user.release()
    assert user.scene.points.xy[0] == pytest.approx([0, 3], abs=0.05)


def test_a_dialog_that_is_closed_and_asked_for_again_within_one_request_opens(user):
    user.press("[data-key=open]")
    user["stage"].evaluate(
        """async stage => {
            const press = (selector) => stage.querySelector(selector).click();
            const closed = new Promise((done) =>
                stage.querySelector("dialog").addEventListener("close", done));
            press("[data-key=clear]"); // holds the line
            press("dialog [data-key=close]");
            await closed;
            press("[data-key=open]");
        }"""
    )
    user.settle()
    expect(user.page.locator("dialog")).to_be_visible()


def test_a_late_answer_does_not_bring_back_a_closed_dialog(user):
    user.press("[data-key=open]")
    user["stage"].evaluate(
        """async stage => {
            const dialog = stage.querySelector("dialog");
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "1,2,x\\n3,4,y");
            const sent = new Promise((done) =>
                new MutationObserver(done).observe(stage, { attributeFilter: ["data-idle"] }));
            dialog.querySelector("textarea")
                .dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
            await sent;
            dialog.close();
            window.openings = 0;
            new MutationObserver(() => (window.openings += dialog.open))
                .observe(dialog, { attributeFilter: ["open"] });
        }"""
    )
    user.settle()
    assert user.page.evaluate("openings") == 0
