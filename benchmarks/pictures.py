"""Takes the README's pictures from the real app. Run as `make pictures`."""

import io
import re
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page

from wxb.core.edits import opening

from .harness import ROOT, Server, chromium, pixel, settle
from .notebooks import command, jupyter, open_notebook, write_notebook

FOLDER = ROOT / "docs" / "pictures"
WIDTH = 960


class Camera:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, milliseconds: int, pointer: tuple[float, float] | None = None) -> None:
        settle(self.page)
        frame = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        if pointer:  # a screenshot leaves the pointer out
            x, y = pointer
            ImageDraw.Draw(frame).polygon(
                [(x, y), (x, y + 24), (x + 7, y + 17), (x + 17, y + 17)], "black", "white"
            )
        self.frames.append(
            frame.resize((WIDTH, frame.height * WIDTH // frame.width), Image.Resampling.LANCZOS)
        )
        self.durations.append(milliseconds)

    def drag(self, path: list[tuple[float, float]], rest: int) -> None:
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for place in path:
            self.page.mouse.move(*place)
            self.shoot(90, place)
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        self.shoot(rest)


def page_at(browser: Browser, url: str, width: int, height: int) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height}, locale="en", reduced_motion="reduce"
    )
    page.goto(url)
    settle(page)
    return page


def tug(browser: Browser, url: str) -> None:
    page = page_at(browser, url, 1366, 720)
    camera, slider = Camera(page), page.locator("[data-key=strength] [type=range]")
    slider.fill("0")
    camera.shoot(1200)
    box = slider.bounding_box()
    assert box
    camera.drag(
        [(box["x"] + share * box["width"], box["y"] + 12) for share in np.linspace(0.05, 1, 14)],
        2400,
    )
    page.locator("[data-key=pin]").click()
    camera.drag(
        [
            pixel(page, x, y, side=1)
            for x, y in np.linspace(opening().points.xy[0], [3.6, -1.2], 16)
        ],
        2400,
    )
    first, *rest = camera.frames
    first.save(
        FOLDER / "tug.webp",
        save_all=True,
        append_images=rest,
        duration=camera.durations,
        loop=0,
        quality=80,
    )


def room(browser: Browser, url: str) -> None:
    """A slide with the work of eight students, who have each moved a support vector."""
    teacher = page_at(browser, f"{url}?lesson=tug&step=2&present=1", 1200, 800)
    teacher.locator("[data-key=room-open]").click()
    teacher.locator("[data-key=close]").click()
    code = teacher.get_by_test_id("room-code").inner_text()
    for x, y in np.random.default_rng(0).uniform([-4, -1.5], [4, 1.5], (8, 2)):
        student = page_at(browser, f"{url}?room={code}", 1366, 720)
        student.mouse.move(*pixel(student, *opening().points.xy[0]))
        student.mouse.down()
        student.mouse.move(*pixel(student, x, y), steps=3)
        student.mouse.up()
        settle(student)
        student.close()
    teacher.get_by_text("Everyone (8)").click()
    settle(teacher)
    teacher.screenshot(path=FOLDER / "room.png")


def lab(browser: Browser) -> None:
    """The README's own example, in JupyterLab."""
    [example] = re.findall(r"```python\n(.*?)\n```", (ROOT / "README.md").read_text("utf-8"), re.S)
    with tempfile.TemporaryDirectory() as name, jupyter(folder := Path(name), ROOT) as url:
        write_notebook(folder / "lab.ipynb", [example])
        page = browser.new_page(viewport={"width": 1400, "height": 1100}, reduced_motion="reduce")
        open_notebook(page, url, "lab.ipynb")
        command(page, "notebook:run-all-cells")
        page.frame_locator("iframe[title='wx + b']").locator("[data-idle=true]").wait_for()
        page.locator(".jp-CodeCell").first.screenshot(path=FOLDER / "lab.png")


if __name__ == "__main__":
    with Server() as server, chromium() as launched:
        tug(launched, server.url)
        room(launched, server.url)
        lab(launched)
