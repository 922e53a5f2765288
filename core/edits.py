"""An edit is a pure function from scene to scene."""

from dataclasses import replace
from math import inf
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .data.datasets import DATASETS, generate, uniform
from .data.perturbations import PERTURBATIONS, STRENGTH, first_added_id, perturbations_for
from .data.replay import pinned_edits, replayed, with_sample
from .learning.capabilities import Centres
from .learning.decisions import Line
from .learning.solvers.far_points import far_points
from .models import MODELS, ModelSpec, fit
from .models.by_hand import HandSet, settings_for
from .params import Number, Places, Settings
from .points import MAX_COORDINATE, Points, checked
from .refusal import Refusal
from .scaling import UNSCALED, Scaling
from .scene import Names, Perturbation, Scene
from .tasks import CLASSIFICATION, Task
from .wide_table import COMPONENTS, WideTable
from .window import MIN_REACH, Window, is_stage_sized, is_uneven, window_around

T = TypeVar("T")
MAX_TEXTBOOK_POINTS = 20
MIN_POINTS_TO_FIND_FAR = 6
HELD_SHARE = Number("held", 0, 0, 0.5, step=0.05)


def blank(task: Task = CLASSIFICATION, like: Scene | None = None) -> Scene:
    """An empty scene, with the models and perturbation of `like` if that has the same task."""
    empty = Points.of()
    if like and like.task == task:
        scene = Scene(task, empty, empty, like.panels, Perturbation(like.perturbation.name))
        return replace(
            scene, held_share=like.held_share, finite_C=like.finite_C, closed=like.closed
        )
    left, right = (MODELS[name].spec(settings) for name, settings in task.default_pair)
    return Scene(task, empty, empty, (left, right), Perturbation(perturbations_for(task)[0].name))


def opening() -> Scene:
    return perturb(choose_dataset(blank(), "tug"), "cluster")


# ---- Data


def choose_dataset(scene: Scene, name: str, settings: Settings | None = None) -> Scene:
    entry = DATASETS[name]
    source = entry.spec(settings)
    points = generate(source)
    scene = replace(blank(entry.task, scene), source=source, window=entry.window or Window())
    scene = hold_out(replace(scene, points=points, before=points), scene.held_share)
    return standardize(scene, is_uneven(points.xy)) if entry.real else scene


def tune_dataset(scene: Scene, changes: Settings) -> Scene:
    """Changes the dataset's settings, and carries edits by hand over to the new sample."""
    if scene.source is None:
        return scene
    source = DATASETS[scene.source.name].changed(scene.source, changes)
    tuned = replayed(
        scene, restandardized(scene, with_held(with_sample(scene, source), scene.held_share))
    )
    return fit_window(tuned) if scene.standardized and "unit" in changes else tuned


def open_points(
    scene: Scene, task: Task, points: Points, names: Names, standardized: bool
) -> Scene:
    opened = replace(blank(task, scene), points=points, before=points, names=names, private=True)
    return standardize(replace(opened, held_share=0.0), standardized)


def choose_axis(scene: Scene, axis: int, column: int) -> Scene:
    """Shows another column of the table. If that is on the other axis, the two change places."""
    table = scene.table
    if table and column == COMPONENTS and not scene.task.has_target:
        table = edited_table(scene, table)
        points = show_table(scene, table.with_components()).points  # to learn which are held out
        return show_table(scene, table.with_components(points.ids[points.held].tolist()))
    if table is None or not 0 <= column < len(table.headings) or column == table.axes[axis]:
        return scene
    x, y = table.axes[::-1] if column in table.axes else with_side(table.axes, axis, column)
    return show_table(scene, replace(edited_table(scene, table), axes=(x, y)))


def edited_table(scene: Scene, table: WideTable) -> WideTable:
    """Rows that were erased or relabelled by hand stay so on other axes."""
    table = table.edited(table.points, scene.before)
    return table if scene.unedited is None else table.edited(scene.unedited, scene.points)


def show_table(scene: Scene, table: WideTable) -> Scene:
    """Added points, moves and the perturbation have no values in other columns, and are dropped."""
    x, y = table.axes
    if len(table.points) == 0:
        raise Refusal("no_rows")
    names = replace(scene.names, x=table.headings[x], y=table.headings[y])
    shown = open_points(scene, scene.task, table.points, names, standardized=False)
    return standardize(hold_out(replace(shown, table=table), scene.held_share), scene.standardized)


def needs_standardizing(points: Points, task: Task) -> bool:
    """Kernels and networks depend on the units. Regression and textbook examples keep their own
    numbers, unless the two columns' spreads are very uneven."""
    if task.has_target or len(points) <= MAX_TEXTBOOK_POINTS:
        return is_uneven(points.xy)
    return not is_stage_sized(points.xy)


def points_for_scaling(scene: Scene) -> Array:
    """The points that give the mean and sd: those fitted in `before`, or in `points` if empty."""
    points = scene.before if len(scene.before) else scene.points
    return np.asarray(points.xy[~points.held])


def standardize(scene: Scene, on: bool) -> Scene:
    xy = points_for_scaling(scene)
    return fit_window(replace(scene, scaling=Scaling.of(xy) if on and len(xy) else UNSCALED))


def restandardized(old: Scene, new: Scene) -> Scene:
    """`new`, with its mean and sd recomputed if the points that give them differ from `old`'s."""
    if not new.standardized:
        return new
    xy = points_for_scaling(new)
    same = len(xy) == 0 or np.array_equal(xy, points_for_scaling(old))
    return new if same else replace(new, scaling=Scaling.of(xy))


def held_ids(points: Points, share: float, seed: int) -> list[int]:
    """The ids to hold out: the same share of each class."""
    order = uniform(len(points), seed, stream=5).argsort()
    classes = [points.ids[order][points.labels[order] == label] for label in points.classes]
    return [int(i) for ids in classes for i in ids[: int(share * len(ids) + 0.499)]]


def with_held(scene: Scene, share: float) -> Scene:
    """Points added since "before" are always fitted, unless there is no "before" yet."""
    if len(scene.before):
        before = scene.before.with_held(held_ids(scene.before, share, scene.seed))
        return replace(scene, before=before, held_share=share)
    points = scene.points.with_held(held_ids(scene.points, share, scene.seed))
    return replace(scene, points=points, held_share=share)


def hold_out(scene: Scene, share: float) -> Scene:
    held = restandardized(scene, with_held(scene, float(HELD_SHARE.parse(share))))
    return replayed(scene, held) if len(scene.before) else held


def keep_sample(scene: Scene, count: int) -> Scene:
    """A seeded sample, for a model that cannot take all the points."""
    kept = np.sort(uniform(len(scene.points), scene.seed, stream=6).argsort()[:count])
    return pin(replace(scene, points=scene.points.take(kept), source=None))


# ---- Drawing


def drawn(scene: Scene, points: Points, followed: int | None = None) -> Scene:
    if points == scene.points:
        return scene
    edited = replace(
        scene,
        points=points,
        unedited=scene.points if scene.unedited is None else scene.unedited,
        followed=scene.followed if followed is None else followed,
    )
    return edited if len(scene.before) else restandardized(scene, edited)


def added_or_erased(scene: Scene, points: Points, followed: int | None = None) -> Scene:
    """An edit that adds or erases points. With no `before` yet, the held-out share is redrawn."""
    scene = drawn(scene, points, followed)
    return scene if len(scene.before) else restandardized(scene, with_held(scene, scene.held_share))


def next_id(scene: Scene) -> int:
    erased_too = 0 if scene.unedited is None else scene.unedited.next_id
    return max(scene.points.next_id, first_added_id(scene), erased_too, scene.cluster.stop)


def add(scene: Scene, xy: ArrayLike, label: int = 1, first_id: int = 0) -> Scene:
    label = scene.task.label_for(max(label, -1) or 1)
    rounded = scene.window.rounded(checked(xy))
    points = scene.points.with_added(rounded, label, max(first_id, next_id(scene)))
    return added_or_erased(scene, points, followed=points.next_id - 1)


def move(scene: Scene, point: int, xy: ArrayLike) -> Scene:
    """Moves a point, or the whole added cluster if the point belongs to it."""
    points, spot = scene.points, scene.perturbation.spot
    row = points.among([point])
    if not row.any():
        return scene
    step = checked(xy)[0] - points.xy[row][0]
    if point in scene.cluster and spot:
        x, y = spot.rounded(spot.xy + step).tolist()
        perturbation = replace(scene.perturbation, spot=replace(spot, x=x, y=y), chosen=False)
        return replayed(scene, replace(scene, perturbation=perturbation, followed=point))
    rows = points.among(scene.cluster) if point in scene.cluster else row
    moved = points.xy.copy()
    moved[rows] = scene.window.rounded(moved[rows] + step)
    return drawn(scene, replace(points, xy=checked(moved)), followed=point)


def typed(scene: Scene, rows: Points) -> Scene:
    """Typed rows replace the points with their ids, or are added. They are not rounded."""
    points = scene.points.without(rows.ids).joined(rows)
    scene = added_or_erased(scene, points.take(points.ids.argsort()), followed=int(rows.ids[-1]))
    in_sight = (np.abs(rows.xy - scene.window.centre) < scene.window.reach).all()
    return scene if in_sight else fit_window(scene)


def flip(scene: Scene, ids: ArrayLike) -> Scene:
    if not scene.task.has_classes:
        return scene
    return drawn(scene, scene.points.with_flipped(ids, scene.classes))


def erase(scene: Scene, ids: ArrayLike) -> Scene:
    return added_or_erased(scene, scene.points.without(ids))


def without_far_points(old: Scene, new: Scene) -> Scene:
    """Once the last far point (often a typo) is corrected or erased, fits the window again.

    If it was in `before`, it also spoiled the ghost and the standardizing, so the scene is pinned.
    """
    far = far_points(old.points.xy) if len(old.points) >= MIN_POINTS_TO_FIND_FAR else None
    if far is None or len(new.points) == 0 or far_points(new.points.xy):
        return new
    return fit_window(pin(new) if old.before.among(old.points.ids[far.rows]).any() else new)


def clear(scene: Scene) -> Scene:
    return replace(blank(scene.task, scene), held_share=0.0)


# ---- Before and after


def pin(scene: Scene) -> Scene:
    pinned = replace(
        scene,
        before=scene.points,
        unedited=None,
        hidden=pinned_edits(scene),
        perturbation=Perturbation(scene.perturbation.name),
        cluster=range(0),
    )
    return restandardized(scene, pinned)


def pin_the_fits(scene: Scene) -> Scene:
    """Pins without standardizing anew, so that the ghosts are the fits of the influence map."""
    return replace(pin(scene), scaling=scene.scaling)


def is_generated(scene: Scene) -> bool:
    return scene.source is not None and scene.before.with_held([]) == generate(scene.source)


def perturb(scene: Scene, name: str, strength: float | None = None) -> Scene:
    """Sets the current perturbation's strength, or starts another one from the edited points."""
    entry = PERTURBATIONS[name]
    if entry.task != scene.task:
        raise Refusal("other_task", name=name)
    strength = entry.strength if strength is None else float(STRENGTH.parse(strength))
    if name == scene.perturbation.name and scene.perturbation.spot:
        return replayed(
            scene, replace(scene, perturbation=replace(scene.perturbation, strength=strength))
        )
    if scene.edited:
        scene = pin(scene)  # so that the drawing is never wiped
    if len(scene.before) == 0:
        raise Refusal("nothing_to_perturb")
    spot = None
    if scene.source and is_generated(scene) and scene.window == Window():
        spot = DATASETS[scene.source.name].spots.get(name)
    perturbation = Perturbation(name, strength, spot or entry.place(scene), chosen=True)
    return replayed(scene, replace(scene, perturbation=perturbation))


# ---- Models and the window


def with_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if side else (value, pair[1])


def with_panel(scene: Scene, side: int, spec: ModelSpec) -> Scene:
    if spec.model.task != scene.task:
        raise Refusal("other_task", name=spec.name)
    still_hard = spec.name == scene.panels[side].name and spec.settings.get("C") == inf
    return replace(
        scene,
        panels=with_side(scene.panels, side, spec),
        finite_C=scene.finite_C if still_hard else with_side(scene.finite_C, side, None),
    )


def choose_model(scene: Scene, side: int, name: str, settings: Settings | None = None) -> Scene:
    return with_panel(scene, side, MODELS[name].spec(settings))


def tune_model(scene: Scene, side: int, changes: Settings) -> Scene:
    return with_panel(scene, side, scene.panels[side].changed(changes))


def close_panel(scene: Scene, side: Literal[0, 1] | None) -> Scene:
    """Closes the panel on that side. None opens the closed one again, where it was."""
    if (side is None) == (scene.closed is None):
        return scene
    if 0 in (side, scene.closed):
        scene = replace(scene, panels=scene.panels[::-1], finite_C=scene.finite_C[::-1])
    return replace(scene, closed=side)


def set_hard(scene: Scene, side: int, hard: bool) -> Scene:
    """Sets C = ∞ for a hard margin, or restores the earlier C."""
    C = scene.panels[side].settings.get("C")
    if hard == (inf == C):
        return scene
    if not hard:
        return tune_model(scene, side, {"C": scene.finite_C[side] or 1})
    hardened = tune_model(scene, side, {"C": inf})
    return replace(hardened, finite_C=with_side(scene.finite_C, side, C))


def steer(scene: Scene, side: int, foot: ArrayLike, tip: ArrayLike) -> Scene:
    """Put a line that is set by hand through `foot`, with its normal pointing at `tip`."""
    by_hand = fit(scene.panels[side], scene.training).get(HandSet)
    start, end = scene.scaling.to_model(np.vstack([checked(foot), checked(tip)]))
    w = end - start
    if by_hand is None or not w.any():
        return scene
    return tune_model(scene, side, settings_for(Line(w, -float(w @ start))))


def place_start(scene: Scene, side: int, index: int, xy: ArrayLike) -> Scene:
    """Moves one of the starting centres of k-means or a mixture."""
    centres = fit(scene.panels[side], scene.training).get(Centres)
    if centres is None or index >= len(centres.starts):
        return scene
    moved = centres.starts.copy()
    moved[index] = scene.window.rounded(checked(xy))[0]
    return tune_model(scene, side, {"start": Places.text(moved)})


def look(scene: Scene, x: float, y: float, rx: float, ry: float) -> Scene:
    if not all(MIN_REACH <= reach <= MAX_COORDINATE for reach in (rx, ry)):
        raise Refusal("coordinate", limit=f"{MAX_COORDINATE:g}")
    x, y = checked([x, y])[0].tolist()
    return replace(scene, window=Window(x, y, rx, ry))


def fit_window(scene: Scene) -> Scene:
    return replace(scene, window=window_around(scene.points.xy, scene.scaling))
