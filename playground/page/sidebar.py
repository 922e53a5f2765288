"""The controls for the data, and those for perturbing it."""

from functools import cache, lru_cache

import numpy as np

from wxb.core.arrays import some_rows
from wxb.core.data.datasets import DATASETS, generate, varies_with_seed
from wxb.core.data.perturbations import PERTURBATIONS, STRENGTH, perturbations_for
from wxb.core.edits import HELD_SHARE
from wxb.core.params import SEED, Spec
from wxb.core.points import Changes, Points
from wxb.core.scaling import Scaling
from wxb.core.scene import Scene
from wxb.core.tasks import Task
from wxb.core.wide_table import COMPONENTS
from wxb.core.window import Window, window_around

from ..state.workspace import Workspace
from ..wire.actions import (
    BOTH_SIDES,
    ChooseAxis,
    ChooseView,
    Clear,
    HoldOut,
    Perturb,
    Pin,
    ShowDialog,
    Standardize,
    Strength,
    TuneDataset,
)
from ..wire.controls import button, for_param, select, toggle
from ..wire.parts.common import Control
from ..wire.parts.page import Thumbnail, Tools
from ..words import Words

THUMBNAIL_POINTS = 200


@cache
def gallery(task: Task, words: Words, with_real: bool) -> list[Thumbnail]:
    """Thumbnails drawn from the datasets. Real data loads slowly, so only `with_real`."""
    cards: list[Thumbnail] = []
    listed = (entry for entry in DATASETS.values() if entry.task == task and entry.listed)
    for entry in sorted(listed, key=lambda entry: entry.extra):
        points = generate(entry.spec()) if with_real or not entry.real else Points.of()
        window = (
            window_around(points.xy, Scaling.of(points.xy))
            if entry.real and with_real
            else entry.window or Window()
        )
        shown = points.take(some_rows(len(points), THUMBNAIL_POINTS))
        dots = np.column_stack([50 * (shown.xy - window.centre) / window.reach, shown.labels])
        label = words(f"dataset.{entry.name}.name")
        cards.append(
            {
                "name": entry.name,
                "label": label,
                "extra": entry.extra,
                "dots": dots.round().astype(int).tolist(),
            }
        )
    return cards


def shows_real_data(work: Workspace) -> bool:
    source = work.scene.source
    in_lesson = work.step is not None and "gallery" in work.step.show
    return (
        work.session.more_data or in_lesson or (source is not None and DATASETS[source.name].real)
    )


@lru_cache(maxsize=128)
def dataset_settings(source: Spec, words: Words) -> tuple[Control, ...]:
    return tuple(
        for_param(param, source.settings[param.name], TuneDataset(param.name, ""), words)
        for param in DATASETS[source.name].active(source)
    )


@cache
def own_data_buttons(words: Words) -> tuple[Control, ...]:
    return (
        button("clear", words("page.blank"), Clear()),
        button("type", words("page.type"), ChooseView("numbers")),
        button("open", words("page.open"), ShowDialog("open")),
    )


def data_controls(scene: Scene, words: Words, in_lesson: bool) -> list[Control]:
    controls = list(dataset_settings(scene.source, words)) if scene.source else []
    held = for_param(HELD_SHARE, scene.held_share, HoldOut(""), words).copy()
    if scene.held_share:  # points added since "before" are not held out, so the share can be less
        held["remark"] = words("page.held", held=scene.points.held.sum(), total=len(scene.points))
    controls += [held] if scene.task.is_supervised else []
    source = scene.source
    has_units = not source or DATASETS[source.name].real or "unit" in source.settings
    if in_lesson or scene.standardized or has_units:
        controls.append(
            toggle("standardize", words("page.standardize"), scene.standardized, Standardize(True))
        )
    if scene.source:
        again = TuneDataset(SEED.name, (scene.seed + 1) % 1_000_000)
        same = not (scene.held_share or varies_with_seed(scene.source))
        controls.append(button("resample", words("page.new_sample"), again, disabled=same))
    return [*controls, *own_data_buttons(words)]


def axis_menus(scene: Scene, words: Words) -> list[Control]:
    if scene.table is None or len(scene.table.headings) <= 2:
        return []
    options = [(str(at), heading) for at, heading in enumerate(scene.table.headings)]
    options += [(str(COMPONENTS), words("page.components"))] * (not scene.task.has_target)
    return [
        select(f"axis-{name}", words(f"page.axis_{name}"), str(at), options, ChooseAxis(axis, at))
        for axis, name, at in zip(BOTH_SIDES, "xy", scene.table.axes, strict=True)
    ]


def strength_text(scene: Scene, words: Words) -> str:
    """The strength as a number of points if the perturbation counts them, else in per cent."""
    perturbation = scene.perturbation
    if not PERTURBATIONS[perturbation.name].counted:
        return f"{perturbation.strength:.0%}"
    unedited = scene.points if scene.unedited is None else scene.unedited
    return words("page.points", count=points_changed(scene.before, unedited))


@lru_cache(maxsize=8)
def points_changed(before: Points, after: Points) -> int:
    return sum(Changes.between(before, after).counts.values())


@cache
def perturbation_menu(task: Task, chosen: str, words: Words) -> Control:
    options = [(p.name, words(f"perturbation.{p.name}.name")) for p in perturbations_for(task)]
    menu = select("perturbation", words("param.perturbation"), chosen, options, Perturb(""))
    return menu | {"prompt": words("page.perturb")}


def tools(work: Workspace) -> Tools:
    scene, words, history = work.scene, work.words, work.editor.history
    perturbation = scene.perturbation
    controls: list[Control] = [
        perturbation_menu(scene.task, perturbation.name if perturbation.spot else "", words),
        for_param(STRENGTH, perturbation.strength, Strength(""), words)
        | {"reading": strength_text(scene, words)},
        button(
            "pin",
            words("page.pin"),
            Pin(),
            disabled=scene.points == scene.before,
            hint=words("hint.pin"),
        ),
    ]
    return {
        "controls": controls,
        "start": None if perturbation.strength else Perturb(perturbation.name),
        "inForce": perturbation.spot is not None,
        "undo": work.undo_leaves_lesson or (bool(history.past) and not work.asking),
        "redo": bool(history.future) and not work.asking,
        "label": work.pen,
    }
