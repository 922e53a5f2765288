"""The shapes of a fit: its regions and shades, and its ellipses, splits or direction."""

from collections.abc import Iterator
from typing import get_args

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, ClassScores, Clusters, TwoClasses
from wxb.core.learning.boxes import Nodes
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.fit import Fit
from wxb.core.models.pca import Principal
from wxb.core.models.trees import Tree
from wxb.core.scene import Scene
from wxb.core.window import Window

from .actions import Place
from .packing import OVERHANG, packed, packed_region
from .parts.common import Colour, Hue, Shape
from .parts.panel import ClassRegion, Drawing, Mixture, Sizes, Stroke

SIGMAS = (1, 2)  # the standard deviations at which a Gaussian's ellipses are drawn
SHADING_LINES = 44
HUES: tuple[Colour, ...] = get_args(Hue)


def colour_of(label: int) -> Colour:
    return HUES[max(label, 0) % len(HUES)]


def places_of(xy: Array) -> list[Place]:
    return [(x, y) for x, y in xy.tolist()]


def stroke(xy: Array, colour: Colour, shape: Shape = "line", label: str = "") -> Stroke:
    return {"points": places_of(xy), "colour": colour, "shape": shape, "label": label}


def cells(answer: Answer, window: Window) -> list[ClassRegion]:
    return [
        {"label": label, "region": packed_region(region, window)}
        for label, region in answer.cells(window.scaled(OVERHANG)).items()
    ]


def as_bytes(probabilities: Array) -> str:
    return packed(np.rint(255 * probabilities), "u1")


def mixture(answer: ClassScores, window: Window) -> Mixture:
    probabilities = answer.decision.probabilities(answer.on_grid(window, SHADING_LINES))
    shares, labels = as_bytes(np.asarray(probabilities)), list(answer.decision.labels)
    return {"count": SHADING_LINES, "labels": labels, "probabilities": shares}


def sizes(weights: Array, largest: float, scene: Scene) -> Sizes:
    """Each fitted point's weight, as a share of the largest that can be drawn."""
    shares = np.minimum(np.abs(weights) / largest, 1)
    ids = scene.points.ids[~scene.points.held]
    return {"ids": ids.tolist(), "shares": shares.round(3).tolist()}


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
        if answer.probabilities is not None:
            found["mixture"] = mixture(answer, scene.window)
            found["tints"] = {"ids": ids.tolist(), "shares": as_bytes(answer.probabilities)}
    if centres is not None:
        found["centres"] = places_of(scene.scaling.to_data(centres))
    if answer.classes:
        found["wrong"] = ids[answer.wrong].tolist()
    return found


def ellipses(gaussians: Gaussians) -> Iterator[tuple[Array, Colour]]:
    angles, leans = np.linspace(0, 2 * np.pi, 49)[:, None], np.arccos(gaussians.correlations)
    for at, label in enumerate(gaussians.labels):
        outline = gaussians.spreads[at] * np.cos(angles + np.array([0, leans[at]]))
        yield from ((gaussians.means[at] + sigmas * outline, colour_of(label)) for sigmas in SIGMAS)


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
        lines += ellipses(gaussians)
    if tree := fit.get(Tree):
        lines += [(x, "muted") for x in splits(tree.nodes, scene.model_window.scaled(OVERHANG))]
    found = [stroke(scene.scaling.to_data(x), colour, "thin") for x, colour in lines]
    if (principal := fit.get(Principal)) and not scene.task.has_target:
        centre, reach = scene.training.centre, min(scene.model_window.reach) / 3
        arrow = scene.scaling.to_data([centre, centre + reach * principal.axis.along.w])
        found.append(stroke(arrow, "second", "arrow", "w"))
    return found
