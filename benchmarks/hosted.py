"""A drag on a distant or crowded server, with the engine in the browser.

Run as `python -m benchmarks.hosted`, after `wxb runtime`.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from wxb.core import edits
from wxb.core.scene import Scene
from wxb.playground.runtime import FOLDER, is_fetched, our_code

from .common import Results, blobs, on_circle
from .crowd import megabytes
from .drag import REPAINTED, along_the_circle, grab_first_point, open_scene, page_at, timed
from .harness import STREAMLIT, Relay, Server, chromium, settle
from .visitor import visiting

PLAIN = [*STREAMLIT, "streamlit_app.py"]
STEPS, VISITORS, CROWDED_SECONDS = 40, 100, 45
LOADS = 16  # many, since two loads of one page can differ by the whole target
Gesture = Callable[[Page, Scene], list[float]]


def ready(page: Page) -> None:
    """Waits for the browser's own engine, unless the page has none or needs none."""
    settle(page)
    page.wait_for_selector("[data-engine=ready], [data-engine='']")


def point(page: Page, scene: Scene, steps: int = STEPS) -> list[float]:
    grab_first_point(page, scene)
    ready(page)
    times = timed(page, "pointermove", along_the_circle(page), REPAINTED, steps)
    page.mouse.up()
    return times


def slider(page: Page, scene: Scene) -> list[float]:
    """Times moves of the SVM's C slider, back and forth around 1."""
    open_scene(page, scene)
    ready(page)
    control = page.locator(".panel").nth(1).locator("[data-key=C] [type=range]")
    control.dispatch_event("pointerdown")
    middle = int(control.input_value())

    def slide(step: int) -> None:
        control.fill(str(middle + 4 - abs(step % 16 - 8)))

    times = timed(page, "input", lambda step: slide(step + 4), REPAINTED, STEPS)
    control.dispatch_event("pointerup")
    return times


GESTURES: dict[str, tuple[Gesture, Scene]] = {
    f"{name} {gesture.__name__}": (gesture, blobs(200, name))
    for name in ("linear", "rbf")
    for gesture in (point, slider)
}


@contextmanager
def page_behind(browser: Browser, server: Server, round_trip: float) -> Iterator[Page]:
    with Relay(server, round_trip) as line, page_at(browser, line.url) as page:
        yield page


def distant(results: Results, browser: Browser, bare: Server, served: Server) -> None:
    with page_at(browser, bare.url) as page:
        near = {name: median(gesture(page, scene)) for name, (gesture, scene) in GESTURES.items()}
    for round_trip in (0.1, 0.3):
        with page_behind(browser, served, round_trip) as page:
            for name, (gesture, scene) in GESTURES.items():
                times, case = gesture(page, scene), f"{name}, {1000 * round_trip:g} ms away"
                usual = median(times)
                results.target(
                    f"{case} ({usual:.0f} ms), over loopback", usual / near[name], most=1.1
                )
                results.target(
                    f"{case}: 95th percentile", quantiles(times, n=20)[-1] / usual, most=2
                )


def server_only_fits(results: Results, browser: Browser, bare: Server, served: Server) -> None:
    scenes = {"2,000 RBF": blobs(2000), "neighbours": edits.choose_model(blobs(200), 1, "knn")}
    times: dict[str, list[float]] = {name: [] for name in scenes}
    for server in (bare, served):
        with page_behind(browser, server, 0.1) as page:
            for name, scene in scenes.items():
                times[name].append(median(point(page, scene, steps=15)))
    for name, (without, with_it) in times.items():
        results.target(f"declined, over that with no runtime: {name}", with_it / without, most=1.2)


def first_pictures(results: Results, browser: Browser, bare: Server, served: Server) -> None:
    def first_picture(server: Server) -> float:
        start = time.perf_counter()
        with page_behind(browser, server, 0.1) as page:
            page.wait_for_selector("[data-painted]")
            return time.perf_counter() - start

    without, with_it = zip(
        *((first_picture(bare), first_picture(served)) for _ in range(LOADS)), strict=True
    )
    results.target(
        "first picture, over that with no runtime", median(with_it) / median(without), most=1.05
    )
    size = sum(file.stat().st_size for file in FOLDER.iterdir()) + len(our_code())
    results.target("MB to download", size / 1e6, most=12)


async def student(port: int, seed: int, until: float) -> tuple[list[float], bool]:
    """A visitor whose browser follows the drag itself, and sends one action on release."""
    expected = blobs(200)
    times: list[float] = []
    await asyncio.sleep(12 * random.Random(seed).random())
    async with visiting(port, expected) as visitor:
        while time.time() < until:
            pause, xy = asyncio.create_task(asyncio.sleep(3)), on_circle(seed + len(times))
            times.append(await visitor.do("move", gesture=str(len(times)), id=0, xy=xy))
            expected = edits.move(expected, 0, xy)
            await pause
        return times, visitor.scene.points != expected.points


def students(port: int, until: float) -> list[tuple[list[float], bool]]:
    async def everyone() -> list[tuple[list[float], bool]]:
        return await asyncio.gather(*(student(port, seed, until) for seed in range(VISITORS)))

    return asyncio.run(everyone())


def crowded(results: Results, browser: Browser) -> None:
    scene = blobs(200)
    with (
        Server(runtime=FOLDER) as server,
        page_behind(browser, server, 0.1) as page,
        ProcessPoolExecutor(1, get_context("spawn")) as others,
    ):
        alone = median(point(page, scene, steps=80))
        crowd = others.submit(students, server.port, time.time() + CROWDED_SECONDS)
        time.sleep(CROWDED_SECONDS / 2)
        among, memory = median(point(page, scene, steps=80)), megabytes(server)
        releases = [each for times, _ in crowd.result() for each in times]
    results.target(f"a drag among {VISITORS} visitors, over alone", among / alone, most=1.5)
    results.target("visitors who lost an edit", sum(lost for _, lost in crowd.result()), most=0)
    results.target(f"MB, {VISITORS} visitors", memory, most=690)
    results.figure("the server's answer on release: median", median(releases), "ms")
    results.figure("its 95th percentile", quantiles(releases, n=20)[-1], "ms")


def run(results: Results) -> None:
    if not is_fetched():
        raise SystemExit("Run `wxb runtime` first.")
    with chromium() as browser:
        with Server(PLAIN) as bare, Server(PLAIN, runtime=FOLDER) as served:
            for measure in (distant, server_only_fits, first_pictures):
                measure(results, browser, bare, served)
        crowded(results, browser)


if __name__ == "__main__":
    run(Results())
