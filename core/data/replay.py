"""Carrying edits by hand over to a new sample, or to another strength of the perturbation.

A scene's points are built in layers: the generated sample, the edits that were pinned, the
perturbation, and the edits since. When a lower layer changes, those above are applied again.
"""

import math
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..params import Spec
from ..points import Changes, Points, checked
from ..scene import HiddenEdits, PointEdit, Scene
from .datasets import generate, generated_count
from .perturbations import PERTURBATIONS, first_added_id, perturbed

Edits = tuple[PointEdit, ...]


def keys_of(ids: Array, generated: int) -> Array:
    """The ids that edits store. Added points get -1, -2, …, which survive a resized sample."""
    return np.where(ids < generated, ids, generated - 1 - ids)


def edits_between(old: Points, new: Points, generated: int) -> Edits:
    changes = Changes.between(old, new)
    rows = changes.moved | changes.flipped
    steps = new.xy[rows] - old.xy[old.among(new.ids[rows])]
    columns = (keys_of(new.ids[rows], generated), *steps.T, (changes.flipped * new.labels)[rows])
    changed = map(PointEdit, *(column.tolist() for column in columns))
    erased = (PointEdit(key, erased=True) for key in keys_of(changes.removed, generated).tolist())
    return (*changed, *erased)


def decimal_sum(a: float, b: float) -> float:
    """a + b, rounded to drop float error, which would build up and lengthen links."""
    return round(a + b, 13 - math.floor(math.log10(max(abs(a), abs(b))))) if b else a


def apply_edits(edits: Edits, points: Points, generated: int) -> tuple[Points, Edits]:
    """The edited points, and the edits whose point is not among them."""
    rows = {key: row for row, key in enumerate(keys_of(points.ids, generated).tolist())}
    xy, labels, kept = points.xy.copy(), points.labels.copy(), np.ones(len(points), dtype=bool)
    for edit in edits:
        if (row := rows.get(edit.point)) is not None:
            x, y = xy[row].tolist()
            xy[row] = decimal_sum(x, edit.dx), decimal_sum(y, edit.dy)
            labels[row] = edit.label or labels[row]
            kept[row] &= not edit.erased
    edited = replace(points, xy=checked(xy), labels=labels).take(kept)
    return edited, tuple(sorted(edit for edit in edits if edit.point not in rows))


def with_sample(scene: Scene, source: Spec) -> Scene:
    """`before` rebuilt on another sample of the same dataset. `points` is left to `replayed`."""
    assert scene.source
    old, new = generate(scene.source), generate(source)
    edits = scene.hidden.pinned + edits_between(old, scene.before, len(old))
    sample, hidden = apply_edits(edits, new, len(new))
    added = scene.before.take(scene.before.ids >= len(old))
    before = sample.joined(replace(added, ids=added.ids + len(new) - len(old)))
    return replace(
        scene,
        source=source,
        before=before,
        hidden=replace(scene.hidden, pinned=hidden),
        followed=None,
    )


def replayed(old: Scene, new: Scene, seed: int | None = None) -> Scene:
    """`new`, with its points worked out: its `before`, perturbed, and then edited as in `old`."""
    base = perturbed(new, new.seed if seed is None else seed)
    first = first_added_id(new)
    has_cluster = PERTURBATIONS[new.perturbation.name].grouped and base.next_id > first
    new = replace(new, cluster=range(first, base.next_id) if has_cluster else range(0))
    if old.unedited is None:
        return replace(new, points=base)

    edits = edits_between(old.unedited, old.points, generated_count(old.source))
    points, hidden = apply_edits(old.hidden.since + edits, base, generated_count(new.source))
    added, followed = old.points.without(old.unedited.ids), new.followed
    if len(added):  # by hand, so their ids follow all the others
        start = min(max(first_added_id(old), old.unedited.next_id), int(added.ids[0]))
        shift = max(first, base.next_id) - start
        points = points.joined(replace(added, ids=added.ids + shift))
        if followed is not None and followed >= start:
            followed += shift
    return replace(
        new,
        points=points,
        unedited=base,
        hidden=replace(new.hidden, since=hidden),
        followed=followed,
    )


def pinned_edits(scene: Scene) -> HiddenEdits:
    """After a pin, a hidden point returns only if it was generated and the size is raised."""
    generated = generated_count(scene.source)
    edits = scene.hidden.pinned + scene.hidden.since
    return HiddenEdits(tuple(sorted(edit for edit in edits if 0 < generated <= edit.point)))
