"""A drag on a distant or crowded server, with the engine in the browser.

Run as `python -m benchmarks.hosted`.
"""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing import get_context
from statistics import median, quantiles

import numpy as np
from playwright.sync_api import Browser, Page

from wxb.core import edits
from wxb.core.scene import Scene
from wxb.core.tasks import CLUSTERING
from wxb.playground.runtime import our_code, zipped

from . import built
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


def point(page: Page, scene: Scene, steps: int = STEPS, view: str = "") -> list[float]:
    grab_first_point(page, scene, view)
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


def whole_engine(results: Results, browser: Browser, bare: Server, served: Server) -> None:
    lines = blobs(200, "linear")
    apart = replace(
        lines.points, xy=lines.points.xy + 2.5 * np.c_[np.zeros(200), lines.points.labels]
    )
    hard = edits.tune_model(replace(lines, points=apart, before=apart), 1, {"C": np.inf})
    cloud = edits.add(edits.blank(CLUSTERING), lines.points.xy)

    def with_model(name: str) -> Scene:
        return edits.choose_model(lines, 1, name)

    # With no bound of its own, a case is held to the server's time from as far away.
    cases: dict[str, tuple[Scene, str, float | None]] = {
        "a hard margin": (hard, "", 1.25),
        "a tree": (with_model("tree"), "", 1.25),
        "k-means": (cloud, "", 1.25),
        "the Loss view": (lines, "loss", 1.25),
        "the Numbers view": (lines, "numbers", 1.25),
        "neighbours": (with_model("knn"), "", 2),
        "a network": (with_model("mlp"), "", None),
        "a forest": (with_model("forest"), "", None),
    }

    def medians(server: Server, round_trip: float, names: list[str]) -> dict[str, float]:
        with page_behind(browser, server, round_trip) as page:
            return {name: median(point(page, cases[name][0], 20, cases[name][1])) for name in names}

    bounded = [name for name in cases if cases[name][2]]
    usual = medians(bare, 0, bounded) | medians(bare, 0.1, [n for n in cases if n not in bounded])
    for round_trip, names in ((0.1, list(cases)), (0.3, bounded)):
        for name, time_taken in medians(served, round_trip, names).items():
            other = "loopback" if name in bounded else "the server"
            case = f"{name}, {1000 * round_trip:g} ms away ({time_taken:.0f} ms), over {other}"
            results.target(case, time_taken / usual[name], most=cases[name][2] or 1)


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
    size = sum(file.stat().st_size for file in built.runtime().glob("[lp]*")) + len(
        zipped(our_code())
    )
    results.target("MB to download", size / 1e6, most=15)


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
        Server(runtime=built.runtime()) as server,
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
    with chromium() as browser:
        with Server(PLAIN) as bare, Server(PLAIN, runtime=built.runtime()) as served:
            for measure in (distant, whole_engine, first_pictures):
                measure(results, browser, bare, served)
        crowded(results, browser)


if __name__ == "__main__":
    run(Results())
