"""A person at the page."""

from base64 import b64decode
from io import BytesIO
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import pixel, reach, settle
from wxb.core.formats import link
from wxb.playground.views import VIEWS

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}

FAULTS = (Path(__file__).parent / "browser" / "faults.js").read_text("utf-8")

expect.set_options(timeout=30_000)


def pixels_of(data_url):
    return np.asarray(Image.open(BytesIO(b64decode(data_url.partition(",")[2]))), dtype=int)


class User:
    def __init__(self, browser, url, **options):
        # A page that is still gliding to a view would move from under the next click.
        options = {**DESKTOP, "reduced_motion": "reduce", **options}
        self.page = browser.new_context(**options).new_page()
        self.errors, self.hosts = [], set()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda message: message.type == "error" and self.errors.append(message.text)
        )
        self.page.on(
            "request",
            lambda request: self.hosts.add(urlsplit(request.url.removeprefix("blob:")).hostname),
        )
        self.sockets = []
        self.page.on("websocket", lambda socket: self.sockets.append(socket.url))
        self.visit(url)

    def visit(self, url):
        self.page.goto(url)
        self.settle()

    def settle(self):
        settle(self.page)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.let_layout_follow()

    def let_frames_pass(self):
        for _ in range(3):  # the layout, what observes it, and the charts that follow
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def let_layout_follow(self):
        self.let_frames_pass()
        self.settle()

    def faults(self):
        """Those that last: a chart is drawn again a frame after its box has changed."""
        if not self.page.evaluate(FAULTS):
            return []
        self.let_layout_follow()
        return self.page.evaluate(FAULTS)

    def plot_sizes(self):
        return self["panel"].evaluate_all("all => all.map(p => p.clientHeight).filter(Boolean)")

    def reload(self):
        self.page.reload()
        self.settle()

    def __getitem__(self, handle):
        return self.page.get_by_test_id(handle)

    def press(self, selector):
        """A test id, or a CSS selector."""
        self.find(selector).click()
        self.settle()

    def find(self, selector):
        return reach(self.page, self.page.locator(selector) if "[" in selector else self[selector])

    def choose(self, side, key, value):
        holder = self.page.locator(".panel").nth(side).or_(self.page.locator(".further").nth(side))
        reach(self.page, holder.locator(f"[data-key={key}] select")).select_option(value)
        self.settle()

    def choose_tool(self, name):
        """On a phone."""
        self.press("[data-key=drawer-tools]")
        self.press(f"tool-{name}")

    def open_view(self, view):
        tab = self.page.locator(f"[data-group={VIEWS[view].group}]")
        if tab.get_attribute("aria-expanded") != "true":
            self.press(f"[data-group={VIEWS[view].group}]")
        if self.page.locator(f"[data-view={view}][aria-pressed=false]").count():
            self.press(f"[data-view={view}]")

    def open_file(self, file):
        self.press("[data-key=open]")
        self["file"].set_input_files(file)
        expect(self.page.locator("dialog table tr, .problem:not(:empty)").first).to_be_visible()
        self.settle()

    def click_at(self, x, y, side=0):
        self.page.mouse.click(*pixel(self.page, x, y, side))

    def move_to(self, x, y, side=0, steps=4):
        self.page.mouse.move(*pixel(self.page, x, y, side), steps=steps)

    def grab(self, x, y, side=0):
        self.move_to(x, y, side, steps=1)
        self.page.mouse.down()

    def release(self):
        self.page.mouse.up()
        self.settle()

    def drag(self, start, end, side=0):
        self.grab(*start, side)
        self.move_to(*end, side)
        self.release()

    def swipe(self, *fingers):
        """Each finger goes from its start to its end. They land one after the other."""
        touches = self.page.context.new_cdp_session(self.page)
        paths = [np.linspace(*(pixel(self.page, *end) for end in ends), 9) for ends in fingers]

        def touch(kind, step, count):
            at = [{"x": p[step, 0], "y": p[step, 1], "id": n} for n, p in enumerate(paths[:count])]
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})

        for count in range(1, len(paths) + 1):
            self.page.wait_for_timeout(200 * (count > 1))
            touch("touchStart", 0, count)
        for step in range(1, 9):
            touch("touchMove", step, len(paths))
        touch("touchEnd", 0, 0)
        self.settle()

    def download(self, key):
        with self.page.expect_download() as arrival:
            self.press(f"dialog [data-key={key}]")
        return arrival.value.path().read_bytes()

    def expect_count(self, count):
        expect(self["stage"]).to_have_attribute("data-count", str(count))

    def readout(self, name, side):
        return self.page.locator(".panel").nth(side).get_by_test_id(f"readout-{name}")

    def turn(self, side):
        return float(self.readout("turn", side).inner_text().rstrip("°"))

    def _seen(self, side, read):
        """`read` is JavaScript about a `pen`, whose canvas holds both of a plot's canvases."""
        return (
            self["panel"]
            .nth(side)
            .evaluate(
                f"""front => {{
                const pen = front.cloneNode().getContext("2d");
                for (const canvas of front.parentElement.children) pen.drawImage(canvas, 0, 0);
                return {read};
            }}"""
            )
        )

    def colour_at(self, x, y, side):
        place = f"front.width * {(x + 6) / 12}, front.height * {(6 - y) / 12}"
        return self._seen(side, f"[...pen.getImageData({place}, 1, 1).data.slice(0, 3)]")

    def picture(self, side):
        return self._seen(side, "pen.canvas.toDataURL()")

    def pixels(self, side):
        return pixels_of(self.picture(side))

    @property
    def scene(self):
        """As the address holds it."""
        self.settle()
        return link.decode(parse_qs(urlsplit(self.page.evaluate("location.href")).query)["s"][0])


def frames_of(page, count):
    """The guest stages on a page, once all are at rest."""
    frames = page.locator("iframe[title='wx + b']")
    expect(frames).to_have_count(count, timeout=90_000)
    stages = [frames.nth(at).content_frame for at in range(count)]
    for stage in stages:
        expect(stage.get_by_test_id("stage")).to_have_attribute("data-idle", "true")
    return stages


def drag_in(frame, start, end, release=True):
    mouse = frame.owner.page.mouse
    mouse.move(*pixel(frame, *start))
    mouse.down()
    mouse.move(*pixel(frame, *end), steps=4)
    if release:
        mouse.up()
