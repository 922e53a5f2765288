"""Python's share: from scene to frame, growth with the points, and the slowest settings."""

import math
import time
import tracemalloc
from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import median

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.models import MODELS, Model, ModelSpec, fit
from wxb.core.params import Choice, Number, Value, Widths
from wxb.core.points import Points
from wxb.core.scene import Names, Scene
from wxb.core.window import places
from wxb.playground.page.frame import Picture
from wxb.playground.wire.packing import UNITS, point_blocks

from .common import Results, blobs, on_circle

PANEL_PIXELS = 480


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def drags(scene: Scene, count: int) -> list[Scene]:
    return [edits.move(scene, 0, on_circle(step)) for step in range(1, count + 1)]


def frames(scenes: list[Scene]) -> Iterator[float]:
    """Milliseconds for each, given the pictures of the one before, as on the page."""
    pictures: list[Picture | None] = [None, None]
    for scene in scenes:
        start = time.perf_counter()
        point_blocks(scene)
        pictures = [Picture.of(scene, side, earlier) for side, earlier in enumerate(pictures)]
        yield 1000 * (time.perf_counter() - start)


def conventional(scene: Scene) -> object:
    x, y, grid = scene.training.x, scene.training.y, places(*scene.window.axes(200))
    return [
        model.fit(x, y).decision_function(grid) for model in (LogisticRegression(), SVC(gamma=0.5))
    ]


def pixels_off(scene: Scene) -> float:
    """The farthest that the boundary as sent lies from where the exact f is zero."""
    answer, window = Outcome.of(scene, 1).fit.answer, scene.window
    assert answer
    pixel, worst = 2 * window.rx / PANEL_PIXELS, 0.0
    for ring in Picture.of(scene, 1).shapes["region"]:
        corners = np.frombuffer(b64decode(ring), "<i2").reshape(-1, 2) * window.rx / UNITS
        along = np.vstack([corners, (corners[1:] + corners[:-1]) / 2])
        along = along[np.abs(along).max(axis=1) < window.rx]
        rises = [
            answer.decision(along + step) - answer.decision(along - step)
            for step in np.eye(2) * pixel / 2
        ]
        worst = max(worst, (np.abs(answer.decision(along)) / np.hypot(*rises)).max(initial=0))
    return worst


def scene_for(spec: ModelSpec, count: int) -> Scene:
    points, task = blobs(count).points, spec.model.task
    points = points if task.has_classes else Points.of(points.xy)
    scene = edits.open_points(edits.blank(task), task, points, Names(), standardized=False)
    return edits.with_panel(edits.look(scene, 0, 0, 6, 6), 1, spec)


def cost(spec: ModelSpec, count: int) -> tuple[float, float]:
    """Milliseconds and peak bytes for one panel, in the middle of a drag."""
    first, last, *scenes = drags(scene_for(spec, count), 9)
    earlier = Picture.of(first, 1)
    elapsed = median(milliseconds(partial(Picture.of, scene, 1, earlier)) for scene in scenes)
    tracemalloc.start()
    Picture.of(last, 1, earlier)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return elapsed, peak


def with_each_kernel(entry: Model) -> list[ModelSpec]:
    kernels = next(
        (p.options for p in entry.params if p.name == "kernel" and isinstance(p, Choice)), ()
    )
    return [entry.spec({"kernel": kernel}) for kernel in kernels] or [entry.spec()]


def extremes(spec: ModelSpec) -> Iterator[ModelSpec]:
    """The costly ends of every control, and places between that stay just inside a budget."""
    ends: dict[str, list[Value]] = {}
    for param in spec.params:
        if isinstance(param, Widths):
            ends[param.name] = [
                ",".join([str(w)] * d) for w, d in product((1, param.widest), (1, param.deepest))
            ]
        elif isinstance(param, Choice) and param.name != "kernel":
            ends[param.name] = list(param.options)
        elif isinstance(param, Number) and param.name == "C":
            ends["C"] = [
                1,
                param.high,
                (param.typed or (0, 0))[1],
                *([math.inf] if param.infinite else []),
            ]
        elif isinstance(param, Number) and param.name == "gamma":
            ends["gamma"] = [param.low, 0.5, 3, param.high, 1000]
        elif isinstance(param, Number) and param.name == "epochs":
            ends["epochs"] = [300, param.high]
        elif isinstance(param, Number) and param.name in ("degree", "k", "depth"):
            ends[param.name] = [param.high]
        elif isinstance(param, Number) and param.name == "trees":
            ends["trees"] = [param.default, 90, param.high]
    for values in product(*ends.values()):
        yield spec.changed(dict(zip(ends, values, strict=True)))


def label(spec: ModelSpec) -> str:
    return f"{spec.name} {spec.settings.get('kernel', '')}".strip()


def run(results: Results, drag: float) -> None:
    threadpool_limits(1)
    scenes = drags(blobs(200), 120)
    ours = median(frames(scenes))
    theirs = median(milliseconds(partial(conventional, scene)) for scene in scenes[:20])
    results.figure("scene to frame, 200 points: scikit-learn", theirs, "ms")
    results.figure("scene to frame, 200 points: wx + b", ours, "ms")
    results.target("scene to frame: times faster", theirs / ours, least=15)
    results.target(
        "pixels between the drawn and the exact boundary", max(map(pixels_off, scenes[:20])), most=1
    )

    specs = [spec for entry in MODELS.values() for spec in with_each_kernel(entry)]
    for spec in specs:
        limit = spec.limit
        small, large = cost(spec, limit // 10), cost(spec, limit)
        for what, before, after in zip(("time", "memory"), small, large, strict=True):
            name = f"growth in {what}, {limit // 10} to {limit} points: {label(spec)}"
            if limit > 2000:
                results.target(name, after / before, most=12)
            else:
                results.figure(name, after / before)

    for spec in specs:
        # After an edit with new settings, the fit and its ghost are both needed.
        [scene] = drags(scene_for(spec, spec.limit), 1)
        fit.cache_clear()
        costs = {
            s: milliseconds(partial(Picture.of, edits.with_panel(scene, 1, s), 1))
            for s in extremes(spec)
        }
        slowest = max(costs, key=costs.__getitem__)
        settings = " ".join(f"{key}={value}" for key, value in slowest.values if key != "kernel")
        name, in_drags = f"slowest, in drags: {label(spec)} {settings}"[:73], costs[slowest] / drag
        if spec.model.family == "networks":  # their epochs are the user's to choose
            results.figure(name, in_drags)
        else:
            results.target(name, in_drags, most=100)
