"""Times a drag with each of several other models, relative to a drag with the RBF SVM.

Run as `python -m benchmarks.models`.
"""

from collections import defaultdict
from functools import partial
from statistics import median
from timeit import repeat

from playwright.sync_api import Browser
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier

from wxb.core import edits
from wxb.core.models import MODELS, refit
from wxb.core.scene import Scene

from .common import Results, blobs
from .drag import (
    REPAINTED,
    along_the_circle,
    grab_first_point,
    page_at,
    painted_on_next_frame,
    timed,
)
from .fits import label, scene_for, with_each_kernel
from .harness import Server, chromium

OTHER_MODELS = (
    "tree",
    "naive-bayes",
    "lda",
    "qda",
    "svr",
    "k-means",
    "adaboost",
    "polynomial-logistic",
    "mixture",
    "pca",
)
ROUNDS = 2
LEFT_ANSWERED = """(() => {
  const said = document.querySelector("[data-testid=equation]").textContent;
  return window.said !== (window.said = said);
})()"""


def drags(browser: Browser, url: str, scene: Scene, answered: str = REPAINTED) -> list[float]:
    with page_at(browser, url) as page:
        grab_first_point(page, scene)
        # Long steps, so that each move changes the equation.
        move = along_the_circle(page)
        return timed(page, "pointermove", lambda step: move(step * 7 % 200), answered, 25)


def against_scikit_learn(results: Results) -> None:
    sample = edits.choose_dataset(edits.blank(), "moons", {"size": 200, "noise": 2}).training
    for name, theirs in [
        ("adaboost", AdaBoostClassifier(n_estimators=50)),
        ("forest", RandomForestClassifier(30, max_depth=6)),
    ]:
        fits = partial(theirs.fit, sample.x, sample.y), partial(refit, MODELS[name].spec(), sample)
        slow, quick = (median(repeat(each, number=1, repeat=9)) for each in fits)
        results.target(f"times faster than scikit-learn's fit: {name}", slow / quick, least=2)


def run(results: Results) -> None:
    against_scikit_learn(results)
    specs = [spec for name in OTHER_MODELS for spec in with_each_kernel(MODELS[name])]
    specs.append(MODELS["polynomial-logistic"].spec({"degree": 6, "penalty": "l1"}))
    scenes = {"svm rbf": blobs(200)} | {
        f"{label(spec)} {spec.settings.get('penalty', '')}": scene_for(spec, 200) for spec in specs
    }
    forest = scene_for(MODELS["forest"].spec(), 200)
    times: dict[str, list[float]] = defaultdict(list)
    with chromium() as browser, Server() as server:
        for _ in range(ROUNDS):
            for name, scene in scenes.items():
                times[name] += drags(browser, server.url, scene)
        beside = median(drags(browser, server.url, forest, LEFT_ANSWERED))
        on_time = painted_on_next_frame(browser, server.url, forest)
    floor = median(times.pop("svm rbf"))
    results.figure("drag, 200 points: svm rbf", floor, "ms")
    for name, each in times.items():
        results.target(f"drag over the RBF SVM's: {name}", median(each) / floor, most=2)
    results.figure("the same for the panel beside a forest", beside / floor)
    results.target("share of moves painted on the next frame, with a forest", on_time, least=1)


if __name__ == "__main__":
    run(Results())
