"""What is drawn of a fit with several classes or clusters, and of what a model is made of."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from core.arrays import Array
from core.learning.decisions import Decision
from core.learning.fit import ClassDensity, Fit, Node, Sorting
from core.points import CLASSES
from core.scene import Scene
from core.window import Window

from .actions import Place
from .packing import OVERHANG, packed_region
from .parts.common import Colour, Shape
from .parts.panel import ClassRegion, Drawing, Stroke

SIGMAS = (1, 2)  # at which a Gaussian's ellipses are drawn


def colour_of(label: int) -> Colour:
    return cast(Colour, CLASSES[label])


def in_data(x: Array, scene: Scene) -> list[Place]:
    return [(a, b) for a, b in scene.scaling.to_data(x).tolist()]


def stroke(
    scene: Scene, x: Array, colour: Colour, shape: Shape = "line", label: str = ""
) -> Stroke:
    return {"points": in_data(x, scene), "colour": colour, "shape": shape, "label": label}


def cells(decision: Decision, window: Window) -> list[ClassRegion]:
    return [
        {"label": label, "region": packed_region(region, window)}
        for label, region in decision.cells(window.scaled(OVERHANG)).items()
    ]


def sorted_points(answer: Sorting, scene: Scene, centres: Array | None) -> Drawing:
    """The cells, and which points are mistakes or else which cluster each is in."""
    ids, regions = scene.points.ids[~scene.points.held], cells(answer.decision, scene.model_window)
    if centres is None:
        return {"cells": regions, "wrong": ids[answer.wrong].tolist()}
    groups = [ids[answer.predictions == label].tolist() for label in answer.decision.labels]
    return {"cells": regions, "groups": groups, "centres": in_data(centres, scene)}


def ellipse(gaussian: ClassDensity, sigmas: float) -> Array:
    angles, spreads = np.linspace(0, 2 * np.pi, 49), np.sqrt(gaussian.covariance.diagonal())
    lean = np.arccos(np.clip(gaussian.covariance[0, 1] / spreads.prod(), -1, 1))
    return np.asarray(gaussian.mean + sigmas * spreads * np.cos(angles[:, None] + [0, lean]))


def splits(node: Node, low: Array, high: Array) -> Iterator[Array]:
    """Each question's line, across the box in which it is asked."""
    if not node.children:
        return
    at, own = np.clip(node.threshold, low[node.axis], high[node.axis]), np.arange(2) == node.axis
    start, end = np.where(own, at, low), np.where(own, at, high)
    if at == node.threshold:
        yield np.array([start, end])
    yield from splits(node.children[0], low, end)
    yield from splits(node.children[1], start, high)


def sketch(fit: Fit, scene: Scene) -> list[Stroke]:
    found = [
        stroke(scene, ellipse(gaussian, sigmas), colour_of(gaussian.label), "thin")
        for gaussian in fit.gaussians
        for sigmas in SIGMAS
    ]
    if fit.tree:
        window = scene.model_window.scaled(OVERHANG)
        lines = splits(fit.tree, window.centre - window.reach, window.centre + window.reach)
        found += [stroke(scene, line, "muted", "thin") for line in lines]
    return found
