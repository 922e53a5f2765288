"""A drag in JupyterLab, against drawdata with two DecisionBoundaryDisplay panels.

Run as `python -m benchmarks.explore`. It needs drawdata. The clock runs from the input to the first
frame with the answer. drawdata cannot move a point, so there a short stroke adds one.
"""

import tempfile
from pathlib import Path
from statistics import median
from timeit import repeat

import numpy as np
from playwright.sync_api import Browser, Page
from threadpoolctl import threadpool_limits

from .common import Results, blobs, on_circle
from .drag import REPAINTED, timed
from .harness import ROOT, chromium
from .notebooks import command, jupyter, open_notebook, write_notebook

ROUNDS = 3
DATA = """import numpy as np, wxb
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from benchmarks.common import blobs
points = blobs(200).points
X, y = points.xy, points.labels
"""
OURS = "lab = wxb.explore(X, y, models={}); lab"
MODELS = {
    "theirs": "[LogisticRegression(), SVC()]",
    "ours": "['logistic', wxb.estimator('svm', kernel='rbf')]",
    "costly": "[GaussianProcessClassifier()]",
}
BASELINE = """import ipywidgets, matplotlib.pyplot as plt
from drawdata import ScatterWidget
from sklearn.inspection import DecisionBoundaryDisplay
colours = np.where(y > 0, "#1f77b4", "#ff7f0e")
rows = [dict(x=400 + 50 * a, y=200 + 30 * b, color=c, label="a") for (a, b), c in zip(X, colours)]
pad, output = ScatterWidget(data=rows, height=300), ipywidgets.Output()

@output.capture(clear_output=True, wait=True)
def redraw(change):
    X, y = pad.data_as_X_y
    _, axes = plt.subplots(1, 2, figsize=(9, 4))
    for model, ax in zip((LogisticRegression(), SVC()), axes):
        DecisionBoundaryDisplay.from_estimator(model.fit(X, y), X, ax=ax, alpha=0.4)
        ax.scatter(*X.T, c=y)
    plt.show()

pad.observe(redraw, "data")
redraw(None)
ipywidgets.VBox([pad, output])"""
NEW_IMAGE = """(() => {
  const source = document.querySelector(".jp-OutputArea img")?.src;
  return source && source !== window.shown && (window.shown = source);
})()"""


def drag(page: Page) -> float:
    frame = page.locator("iframe[title='wx + b']").element_handle().content_frame()
    assert frame
    frame.wait_for_selector("[data-idle=true]")
    box, points = frame.get_by_test_id("panel").first.bounding_box(), blobs(200).points.xy
    assert box
    centre, reach = (
        (points.max(axis=0) + points.min(axis=0)) / 2,
        0.6 * np.ptp(points, axis=0).max(),
    )

    def move(step: int) -> None:
        across, up = (on_circle(step) - centre) / reach
        page.mouse.move(
            box["x"] + box["width"] * (1 + across) / 2, box["y"] + box["height"] * (1 - up) / 2
        )

    move(0)
    page.mouse.down()
    milliseconds = median(timed(frame, "pointermove", move, REPAINTED, 30))
    frame.get_by_text("one point moved").first.wait_for()
    return milliseconds


def strokes(page: Page) -> float:
    page.wait_for_function(NEW_IMAGE)
    box = page.locator(".dd-scatter-svg").bounding_box()
    assert box

    def stroke(step: int) -> None:
        page.mouse.move(box["x"] + 300 + 9 * step, box["y"] + 100)
        page.mouse.down()
        page.mouse.move(box["x"] + 305 + 9 * step, box["y"] + 105)
        page.mouse.up()

    return median(timed(page, "mouseup", stroke, NEW_IMAGE, 8))


def measured(browser: Browser, url: str, name: str) -> float:
    with browser.new_context(viewport={"width": 1366, "height": 1400}) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        open_notebook(page, url, f"{name}.ipynb")
        command(page, "notebook:run-all-cells")
        return strokes(page) if name == "baseline" else drag(page)


def cost_of_the_costly() -> float:
    """Milliseconds for its fit and 2,000 predictions."""
    from sklearn.gaussian_process import GaussianProcessClassifier

    points, places = blobs(200).points, np.random.default_rng(0).normal(size=(2000, 2))

    def work() -> None:
        GaussianProcessClassifier().fit(points.xy, points.labels).predict_proba(places)

    with threadpool_limits(1):  # as in a drag
        return 1000 * median(repeat(work, number=1, repeat=15))


def run(results: Results) -> None:
    cells = {name: OURS.format(models) for name, models in MODELS.items()} | {"baseline": BASELINE}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for name, cell in cells.items():
            write_notebook(Path(folder) / f"{name}.ipynb", [DATA, cell])
        with jupyter(Path(folder), ROOT) as url:
            rounds = [[measured(browser, url, name) for name in cells] for _ in range(ROUNDS)]
    times = dict(zip(cells, np.median(rounds, axis=0), strict=True))
    times["cost"] = cost_of_the_costly()
    for name, milliseconds in times.items():
        results.figure(f"In JupyterLab: {name}", milliseconds, "ms")
    results.target(
        "drawdata, over LogisticRegression and SVC", times["baseline"] / times["theirs"], 5
    )
    results.target("drawdata, over our own pair", times["baseline"] / times["ours"], 7)
    results.target("A Gaussian process, over its own cost", times["costly"] / times["cost"], most=3)


if __name__ == "__main__":
    run(Results())
