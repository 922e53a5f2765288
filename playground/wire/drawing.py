"""The shapes of a fit: its class regions, Gaussian ellipses and tree splits."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, ClassScores, Clusters, TwoClasses
from wxb.core.learning.boxes import Nodes
from wxb.core.learning.fit import Fit
from wxb.core.models.gaussians import ClassDensity, Gaussians
from wxb.core.models.trees import Tree
from wxb.core.points import CLASSES
from wxb.core.scene import Scene
from wxb.core.window import Window

from .actions import Place
from .packing import OVERHANG, packed_region
from .parts.common import Colour, Shape
from .parts.panel import ClassRegion, Drawing, Stroke

SIGMAS = (1, 2)  # the standard deviations at which a Gaussian's ellipses are drawn


def colour_of(label: int) -> Colour:
    return cast(Colour, CLASSES[label])


def places_of(xy: Array) -> list[Place]:
    return [(x, y) for x, y in xy.tolist()]


def stroke(xy: Array, colour: Colour, shape: Shape = "line", label: str = "") -> Stroke:
    return {"points": places_of(xy), "colour": colour, "shape": shape, "label": label}


def cells(answer: Answer, window: Window) -> list[ClassRegion]:
    return [
        {"label": label, "region": packed_region(region, window)}
        for label, region in answer.cells(window.scaled(OVERHANG)).items()
    ]


def classes_drawn(answer: Answer, scene: Scene, centres: Array | None) -> Drawing:
    """The class or cluster of each region, and which points are misclassified or grouped."""
    found, ids = Drawing(), scene.points.ids[~scene.points.held]
    if isinstance(answer, TwoClasses):
        found["pair"] = answer.classes
    if isinstance(answer, ClassScores):
        found["cells"] = cells(answer, scene.window)
    if isinstance(answer, Clusters):
        labels = answer.decision.labels
        found["groups"] = [ids[answer.predictions == label].tolist() for label in labels]
    if centres is not None:
        found["centres"] = places_of(scene.scaling.to_data(centres))
    if answer.classes:
        found["wrong"] = ids[answer.wrong].tolist()
    return found


def ellipse(gaussian: ClassDensity, sigmas: float) -> Array:
    angles, spreads = np.linspace(0, 2 * np.pi, 49), np.sqrt(gaussian.covariance.diagonal())
    lean = np.arccos(np.clip(gaussian.covariance[0, 1] / spreads.prod(), -1, 1))
    return np.asarray(gaussian.mean + sigmas * spreads * np.cos(angles[:, None] + [0, lean]))


def splits(nodes: Nodes, window: Window) -> Iterator[Array]:
    """The line of each split in a tree, clipped to its node's box and to the window."""
    for axis, threshold, *box in zip(
        nodes.axis, nodes.threshold, nodes.low, nodes.high, strict=True
    ):
        ends = np.clip(box, window.centre - window.reach, window.centre + window.reach)
        if ends[0, axis] < threshold < ends[1, axis]:
            ends[:, axis] = threshold
            yield ends


def sketch(fit: Fit, scene: Scene) -> list[Stroke]:
    lines: list[tuple[Array, Colour]] = []
    if gaussians := fit.get(Gaussians):
        for each in gaussians.densities:
            lines += [(ellipse(each, sigmas), colour_of(each.label)) for sigmas in SIGMAS]
    if tree := fit.get(Tree):
        lines += [(x, "muted") for x in splits(tree.nodes, scene.model_window.scaled(OVERHANG))]
    return [stroke(scene.scaling.to_data(x), colour, "thin") for x, colour in lines]
