"""Chooses the spot for a perturbation on any data, from the fits to `scene.before`."""

import numpy as np

from ..arrays import Array, some_rows
from ..learning.capabilities import SupportVectors
from ..learning.fit import Fit
from ..models import fit
from ..models.logistic import sigmoid
from ..scene import Scene, Spot
from ..window import places
from .datasets import scatter

SPREAD = 0.25 / 6  # of the window's reach
CLUSTER_STREAM = 2


def spot_at(scene: Scene, xy: Array, label: int = 1) -> Spot:
    x, y = scene.window.rounded(xy).tolist()
    sx, sy = (float(f"{spread:.3g}") for spread in SPREAD * scene.window.reach)
    return Spot(x, y, label, sx, sy)


def reference_fits(scene: Scene) -> list[Fit]:
    """The panels' fits to `before` that have a boundary. Those with a margin come last."""
    fits = (fit(spec, scene.training_before) for spec in scene.panels)
    return sorted((f for f in fits if f.answer), key=lambda f: f.margin is not None)


def margins_at(reference: Fit, xy: Array, labels: Array | int) -> Array:
    """The margin y·f that a point with each label would have at each place. `labels` broadcasts."""
    assert reference.answer
    each = np.broadcast_to(labels, xy.shape[:-1])
    return reference.answer.at(xy.reshape(-1, 2), each.ravel()).margins.reshape(each.shape)


def candidates(scene: Scene, count: int) -> Array:
    return places(*scene.window.scaled(5 / 6).axes(count))


def leverage(scene: Scene, reference: Fit, xy: Array) -> Array:
    """Distance from the data's mean, along the boundary if it is a line, in window reaches."""
    offsets = (xy - scene.before.xy.mean(axis=0)) / scene.window.reach
    line = reference.answer.user_line if reference.answer else None
    if line is None:
        return np.asarray(np.hypot(*offsets.T))
    w = line.w * scene.window.reach
    return np.asarray(np.abs(offsets @ [-w[1], w[0]]) / np.hypot(*w))


def cluster_size(scene: Scene) -> int:
    return max(20, round(0.4 * len(scene.before)))


def fallback_spot(scene: Scene, towards: int, share: float) -> Spot:
    """With no boundary: `share` of the way to the nearest own (1) or other (-1) class's point."""
    before = scene.before
    label = int(before.labels.max())
    start = before.xy[before.labels == label][0]
    ends = before.xy[(before.labels == label) == (towards > 0)]
    end = ends[np.hypot(*((ends - start) / scene.window.reach).T).argmin()] if len(ends) else start
    return spot_at(scene, start + share * (end - start), label)


def cluster_spot(scene: Scene) -> Spot:
    """The spot that pulls hardest, among those where the cluster is correct and past the margin."""
    fits = reference_fits(scene)
    if not fits:
        return fallback_spot(scene, towards=1, share=0)
    centres = candidates(scene, 21)
    offsets = scatter(cluster_size(scene), scene.seed, CLUSTER_STREAM)
    # Checking the hundred outermost points is enough.
    offsets = offsets[np.argsort(-np.hypot(*offsets.T))[:100]] * SPREAD * scene.window.reach
    assert fits[0].answer
    labels = fits[0].answer.at(centres).predictions
    labels = np.where(labels == 0, fits[0].answer.classes[0], labels)  # on the boundary
    shortfall = np.zeros(len(centres))
    for reference in fits:
        margins = margins_at(reference, centres[:, None] + offsets, labels[:, None])
        wanted = 1.05 if reference.get(SupportVectors) else 1e-9
        shortfall = np.maximum(shortfall, wanted - margins.min(axis=1))
    pull = sigmoid(-margins_at(fits[0], centres, labels)) * leverage(scene, fits[0], centres)
    best = np.lexsort((-pull, shortfall))[0]
    return spot_at(scene, centres[best], int(labels[best]))


def spot_at_depth(scene: Scene, depth: float, reach: float) -> Spot:
    """A positive spot whose margin is `depth` × the median, and whose leverage is near `reach`."""
    fits = reference_fits(scene)
    if not fits:
        return fallback_spot(scene, towards=-1, share=0.45 if depth > 0 else 1.1)
    reference, grid = fits[-1], candidates(scene, 61)
    assert reference.answer
    label, typical = reference.answer.classes[1], np.median(np.abs(reference.answer.margins))
    depths = margins_at(reference, grid, label) / (typical or 1)
    miss = np.abs(depths - depth) + 0.3 * np.abs(leverage(scene, reference, grid) - reach)
    return spot_at(scene, grid[np.lexsort((miss, depths * depth <= 0))[0]], label)


def emptiest_spot(scene: Scene) -> Spot:
    """The spot in the window that is farthest from any point."""
    grid, points = candidates(scene, 15), scene.before.xy[some_rows(len(scene.before), 500)]
    gaps = np.hypot(*((grid[:, None] - points) / scene.window.reach).T).min(axis=0)
    return spot_at(scene, grid[gaps.argmax()])
