"""From pointer move to both panels repainted: this app, the conventional baseline and an echo.

Run as `python benchmarks/drag.py`. The input is real, and comes at random times within a frame. The
clock runs from the event's own time stamp until the browser has rendered a frame with the answer.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Frame, Page

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # for `python benchmarks/drag.py`

from benchmarks.common import Results, blobs, on_circle
from benchmarks.harness import APP, STREAMLIT, Relay, Server, chromium, pixel, reach, settle
from wxb.core import edits
from wxb.core.formats.document import write_scene
from wxb.core.scene import Scene

# The baseline gets Streamlit's own settings, and the echo gets ours.
BASELINE = [
    *STREAMLIT,
    "benchmarks/conventional.py",
    "--runner.postScriptGC=true",
    "--runner.fastReruns=true",
]
ECHO = [*STREAMLIT, "benchmarks/echo.py"]
WARM_UP = 5
ROUNDS = 4

CLOCK = """(event) => {
  addEventListener(event, ({ timeStamp }) => (window.start = timeStamp), true);
  const stage = document.querySelector("[data-testid=stage]");
  const afterFrame = (run) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = run;
    port2.postMessage(0);
  });
  window.expect = (step) => {
    const painted = stage?.dataset.painted;
    window.elapsed = new Promise((done) => {
      const watcher = new MutationObserver(() => {
        if (!(ANSWERED)) return;
        watcher.disconnect();
        afterFrame(() => done(performance.now() - window.start));
      });
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  };
}"""
ELAPSED = "Promise.race([elapsed, new Promise((_, fail) => setTimeout(fail, 45_000))])"
REPAINTED = "stage.dataset.painted !== painted"
TITLES = """[...document.querySelectorAll(".gtitle")]
  .filter((title) => title.textContent === `step ${step}`).length === 2"""
NEXT_FRAME = """async (places) => {
  const canvas = document.querySelector("[data-testid=panel]");
  const [box, pen] = [canvas.getBoundingClientRect(), canvas.getContext("2d")];
  let seen = 0;
  for (const [clientX, clientY] of places) {
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    await new Promise(requestAnimationFrame);
    const [red, , blue] = pen.getImageData(clientX - box.x, clientY - box.y, 1, 1).data;
    seen += red - blue > 100;
  }
  return seen / places.length;
}"""


def timed(
    page: Page | Frame, event: str, act: Callable[[int], None], answered: str, count: int
) -> list[float]:
    page.evaluate(CLOCK.replace("ANSWERED", answered), event)
    times = []
    for step in range(1, WARM_UP + count + 1):
        page.evaluate("(step) => expect(step)", step)
        time.sleep(0.04 + 0.017 * random.random())
        act(step)
        times.append(page.evaluate(ELAPSED))
    return times[WARM_UP:]


def along_the_circle(page: Page) -> Callable[[int], None]:
    places = [pixel(page, *on_circle(step)) for step in range(200)]
    return lambda step: page.mouse.move(*places[step])


@contextmanager
def page_at(browser: Browser, url: str) -> Iterator[Page]:
    with browser.new_context(
        viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
    ) as context:
        page = context.new_page()
        page.set_default_timeout(45_000)
        page.goto(url)
        yield page


def open_scene(page: Page, scene: Scene, view: str = "") -> None:
    settle(page)
    reach(page, page.locator("[data-key=open]")).click()
    page.wait_for_selector("dialog[open]")
    content = write_scene(scene, view).encode()
    page.get_by_test_id("file").set_input_files(
        {"name": "s.json", "mimeType": "text/plain", "buffer": content}
    )
    page.wait_for_selector("dialog[open]", state="detached")
    page.wait_for_selector(f"[data-count='{len(scene.points)}']")
    settle(page)


def grab_first_point(page: Page, scene: Scene, view: str = "") -> None:
    open_scene(page, scene, view)
    page.mouse.move(*pixel(page, *on_circle(0)))
    page.mouse.down()


def ours(browser: Browser, url: str, count: int, steps: int = 88) -> list[float]:
    with page_at(browser, url) as page:
        grab_first_point(page, blobs(count))
        return timed(page, "pointermove", along_the_circle(page), REPAINTED, steps)


def baseline(browser: Browser, url: str, count: int) -> list[float]:
    with page_at(browser, f"{url}?n={count}") as page:
        page.locator(".gtitle").nth(1).wait_for()
        page.get_by_role("slider").focus()
        return timed(page, "keydown", lambda _: page.keyboard.press("ArrowRight"), TITLES, 8)


def echo(browser: Browser, url: str) -> list[float]:
    with page_at(browser, url) as page:
        page.get_by_test_id("stage").wait_for()
        return timed(page, "pointermove", lambda step: page.mouse.move(step, 300), REPAINTED, 88)


def painted_on_next_frame(browser: Browser, url: str, scene: Scene) -> float:
    """The share of pointer moves that are painted on the next frame, under a slow fit."""
    with page_at(browser, url) as page:
        grab_first_point(page, scene)
        return float(page.evaluate(NEXT_FRAME, [pixel(page, 5, y / 4) for y in range(-20, -2)]))


def first_influence_map(browser: Browser, url: str) -> float:
    with page_at(browser, url) as page:
        open_scene(page, blobs(200, "linear"))
        reach(page, page.locator("[data-group=why]")).click()
        views = [page.locator(f"[data-view={name}]") for name in ("pulls", "influence")]
        shown = "!!document.querySelector('.scale') === (step % 2 === 1)"
        return median(timed(page, "click", lambda step: views[step % 2].click(), shown, 10)[1::2])


def first_picture(browser: Browser, command: list[str], selector: str) -> float:
    """Milliseconds from starting the server, with a browser that has nothing cached."""
    start = time.perf_counter()
    with Server(command) as server, page_at(browser, server.url) as page:
        page.locator(selector).wait_for()
        return 1000 * (time.perf_counter() - start)


def run(results: Results) -> float:
    """Returns the median of an ordinary drag update, in milliseconds."""
    with chromium() as browser:
        slow: dict[int, list[float]] = {200: [], 2000: []}
        times: dict[int, list[float]] = {200: [], 2000: []}
        echoes: list[float] = []
        with Server(BASELINE) as conventional, Server(ECHO) as echoing, Server() as server:
            for _ in range(ROUNDS):  # interleaved, so that machine noise affects all alike
                echoes += echo(browser, echoing.url)
                for count in times:
                    times[count] += ours(browser, server.url, count)
                    slow[count] += baseline(browser, conventional.url, count)
            with Relay(server, round_trip=0.05) as line:
                distant = median(ours(browser, line.url, 200, steps=50))
            network = edits.choose_model(blobs(500), 1, "mlp", {"epochs": 2000})
            on_time = painted_on_next_frame(browser, server.url, network)
            influence = first_influence_map(browser, server.url)
        with Server([*STREAMLIT, "streamlit_app.py"]) as server:
            rerun = median(ours(browser, server.url, 200))
        pairs = [
            (
                first_picture(browser, APP, "[data-painted]"),
                first_picture(browser, BASELINE, ".gtitle >> nth=1"),
            )
            for _ in range(ROUNDS)
        ]
    starts = [median(each) for each in zip(*pairs, strict=True)]

    drag, floor = median(times[200]), median(echoes)
    for count in times:
        results.figure(f"drag, {count} points: baseline", median(slow[count]), "ms")
        results.figure(f"drag, {count} points: wx + b", median(times[count]), "ms")
        results.target(
            f"drag, {count} points: times faster",
            median(slow[count]) / median(times[count]),
            least=20,
        )
    results.figure("a component that only echoes", floor, "ms")
    results.target("drag, 200 points, over the echo", drag / floor, most=1.5)
    results.target(
        "drag, 200 points: 95th percentile over the median",
        quantiles(times[200], n=20)[-1] / drag,
        most=2,
    )
    results.figure("drag, 200 points, through Streamlit's reruns alone", rerun, "ms")
    results.figure("drag, 200 points, with 50 ms more round trip", distant, "ms")
    results.target("share of moves painted on the next frame, under a slow fit", on_time, least=1)
    results.target("first 16×16 influence map, in drag updates", influence / drag, most=30)
    results.figure("first picture after a cold start: baseline", starts[1], "ms")
    results.target(
        "first picture after a cold start, over the baseline's", starts[0] / starts[1], most=1
    )
    return drag


if __name__ == "__main__":
    run(Results())
