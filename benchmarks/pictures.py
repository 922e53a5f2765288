"""Takes the README's screenshot and animation from the real app. Run as `make pictures`."""

import io

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Page

from wxb.core.edits import opening

from .harness import ROOT, Server, chromium, pixel, settle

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


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with Server() as server, chromium() as browser:
        page = browser.new_page(
            viewport={"width": 1366, "height": 720}, locale="en", reduced_motion="reduce"
        )
        page.goto(server.url)
        settle(page)
        page.screenshot(path=FOLDER / "first-screen.png")

        camera, slider = Camera(page), page.locator("[data-key=strength] [type=range]")
        slider.fill("0")
        camera.shoot(1200)
        box = slider.bounding_box()
        assert box
        camera.drag(
            [
                (box["x"] + share * box["width"], box["y"] + 12)
                for share in np.linspace(0.05, 1, 14)
            ],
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


if __name__ == "__main__":
    main()
