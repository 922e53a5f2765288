"""Two stages in one document, each with a host of its own."""

from playwright.sync_api import expect

from wxb.playground.assets import files_in
from wxb.playground.hosts.joining import joined
from wxb.playground.jobs import Scheduler
from wxb.playground.page.visit import Visit

MOUNT = """async (code) => {
  const script = new Blob([code], { type: "text/javascript" });
  const { default: guest } = await import(URL.createObjectURL(script));
  for (const name of [0, 1]) {
    const root = document.body.appendChild(document.createElement("div"));
    const post = async (request) => receive(await answer(name, request));
    const { receive } = guest.mount(root, { post, search: name ? "lang=zh" : "" });
    post("");
  }
}"""


def test_they_share_no_work_no_keys_and_no_address(browser):
    visits = [Visit(Scheduler()), Visit(Scheduler())]
    with browser.new_context(viewport={"width": 1000, "height": 1400}) as context:
        page = context.new_page()
        page.route("**/*", lambda to: to.fulfill(body="<!doctype html>", content_type="text/html"))
        page.goto("http://127.0.0.1/course")
        page.expose_function("answer", lambda name, text: visits[name].answer(text).decode())
        page.evaluate(MOUNT, joined(files_in("stage"), "hosts/guest.js").decode())
        first, second = (page.get_by_test_id("stage").nth(at) for at in (0, 1))
        for stage in (first, second):
            expect(stage).to_have_attribute("data-count", "70")
            stage.get_by_test_id("tool-add-positive").click()
            stage.get_by_test_id("panel").first.click()
            expect(stage).to_have_attribute("data-count", "71")
        page.keyboard.press("Control+z")
        expect(second).to_have_attribute("data-count", "70")
        expect(first).to_have_attribute("data-count", "71")
        assert [each.get_attribute("lang") for each in (first, second)] == ["en", "zh-Hans"]
        left = "[location.search, history.state, localStorage.length, sessionStorage.length]"
        assert page.evaluate(left) == ["", None, 0, 0]
        ids = page.locator("[id]").evaluate_all("all => all.map(({ id }) => id)")
        assert len(set(ids)) == len(ids) > 0
