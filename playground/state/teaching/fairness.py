"""Checks that the step's controls could have made a student's scene, since links can be edited.

`ours` is the step's scene and `theirs` the student's. We set the step's visible sliders and menus
to the student's values. Whatever still differs must be possible with its drawing tools.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from wxb.core import edits
from wxb.core.analysis.outcome import SIDES
from wxb.core.data.replay import replayed
from wxb.core.models import ModelSpec
from wxb.core.params import Value
from wxb.core.points import Changes, Points
from wxb.core.refusal import Refusal
from wxb.core.scaling import UNSCALED, Scaling
from wxb.core.scene import Scene

from ...views import VIEWS
from .entries import Shot

DRAWING_TOOLS = {"add", "move", "flip", "erase"}
SAMPLE_CONTROLS = {"size", "noise", "unit", "resample", "held"}


def pinning_controls(scene: Scene, show: list[str]) -> set[str]:
    """The controls that can replace "before". A perturbation does when it is first applied."""
    is_applied = scene.perturbation.spot and "gallery" not in show
    return {"pin", "perturbation"} | (set() if is_applied else {"strength"})


def fair(start: Shot, attempt: Shot, show: list[str]) -> Shot:
    """The attempt as it is to be judged. Refuses one that the controls could not have made."""
    ours, theirs = start.scene, attempt.scene
    if ours.task != theirs.task:
        raise Refusal("unfair_points")
    for side, before, after in zip(SIDES, ours.panels, theirs.panels, strict=True):
        shown = {key.removeprefix(f"{side}.") for key in show if key.startswith(f"{side}.")}
        check_model(before, after, shown)
    if not any(made_from(each, theirs, show) for each in origins(ours, theirs, show)):
        raise Refusal("unfair_points")
    touched = theirs.points.ids[Changes.between(ours.points, theirs.points).touched]
    if theirs.followed not in touched:  # or a goal about "your point" could be met by naming one
        theirs = replace(theirs, followed=ours.followed)
    settings = view_settings(start, attempt, show)
    return Shot(scene=theirs, view=start.view, view_settings=settings)


def check_model(ours: ModelSpec, theirs: ModelSpec, shown: set[str]) -> None:
    if theirs.name != ours.name and "model" not in shown:
        raise Refusal("unfair_setting", name="model")
    given = ours.settings if theirs.name == ours.name else {}
    for param in theirs.params:
        allowed = [given.get(param.name)]
        # Choosing the model or the kernel again puts its settings back to where they start.
        if "model" in shown or shown & {*(param.when or ("",))[:1], *param.reset_by}:
            allowed += [param.default, param.fresh]
        if "hard" in shown and param.name == "C":
            allowed += [math.inf, param.default]
        if param.name not in shown and theirs.settings[param.name] not in allowed:
            raise Refusal("unfair_setting", name=param.name)


def view_settings(start: Shot, attempt: Shot, show: list[str]) -> dict[str, Value]:
    if not start.view or attempt.view != start.view:
        return start.view_settings
    for param in VIEWS[start.view].accepts(attempt.scene):
        same = param.or_default(start.view_settings) == param.or_default(attempt.view_settings)
        # The class that the influence map is about follows the drawing tool.
        if not (same or f"view.{param.name}" in show or param.name == "added"):
            raise Refusal("unfair_setting", name=param.name)
    return attempt.view_settings


def origins(ours: Scene, theirs: Scene, show: list[str]) -> list[Scene]:
    if "gallery" in show and theirs.source:
        return [ours, edits.choose_dataset(ours, theirs.source.name)]
    return [ours]


def made_from(origin: Scene, theirs: Scene, show: list[str]) -> bool:
    with suppress(Refusal):
        ours = with_their_sliders(origin, theirs, show)
        return (
            (ours.source, ours.held_share) == (theirs.source, theirs.held_share)
            and theirs.scaling in scalings(origin, ours, theirs, show)
            and ("classes" in show or set(theirs.known_classes) <= set(ours.known_classes))
            and points_match(origin, ours, theirs, show)
        )
    return False


def points_match(origin: Scene, ours: Scene, theirs: Scene, show: list[str]) -> bool:
    tools = DRAWING_TOOLS & {"add" if key == "spray" else key for key in show}
    same_before = not differences(ours.before, theirs.before)
    if not pinning_controls(origin, show) & set(show):
        return same_before and can_be_drawn(ours, theirs.points, tools)
    # A scene does not record how often it was pinned, or what the sliders did in between.
    replays = origin.points != origin.before and not SAMPLE_CONTROLS.isdisjoint(show)
    if replays or {"perturbation", "strength"} & set(show) or {"add", "erase"} <= tools:
        tools = set(DRAWING_TOOLS)
    layers = [theirs.points] if same_before else [theirs.points, theirs.before]
    return all(differences(ours.points, each) - {"hold"} <= tools for each in layers)


def scalings(origin: Scene, ours: Scene, theirs: Scene, show: list[str]) -> set[Scaling]:
    """The scalings that an honest attempt can have. A drawing on a blank plane is scaled by
    its own points, and format 2 scaled by the step's points whatever the sliders did.
    """
    found = {ours.scaling, origin.scaling}
    if "standardize" in show:
        found.add(UNSCALED)
    if ours.standardized or "standardize" in show:
        found.add(edits.standardize(theirs, True).scaling)
        found |= {Scaling.of(each.xy) for each in (origin.points, theirs.before) if len(each)}
    return found


def with_their_sliders(ours: Scene, theirs: Scene, show: list[str]) -> Scene:
    if ours.source and theirs.source and ours.source != theirs.source:
        keys = {*show, "seed"} if "resample" in show else show
        ours = edits.tune_dataset(ours, {k: v for k, v in theirs.source.values if k in keys})
    if "held" in show and ours.held_share != theirs.held_share:
        ours = edits.hold_out(ours, theirs.held_share)
    given, wanted = ours.perturbation, theirs.perturbation
    if not (given.spot and wanted.spot):
        return ours
    if "strength" in show:
        given = replace(given, strength=wanted.strength)
    if "move" in show and ours.cluster and given.spot:
        given = replace(given, spot=replace(given.spot, x=wanted.spot.x, y=wanted.spot.y))
    return ours if given == ours.perturbation else replayed(ours, replace(ours, perturbation=given))


def differences(ours: Points, theirs: Points) -> set[str]:
    """The tools needed to turn `ours` into `theirs`. No tool gives "hold"."""
    old, new = ours.take(ours.among(theirs.ids)), theirs.take(theirs.among(ours.ids))
    added = theirs.without(ours.ids)
    found = {
        "add": len(added) > 0,
        "erase": len(old) < len(ours),
        "move": not np.allclose(old.xy, new.xy, rtol=1e-11, atol=1e-11),
        "flip": (old.labels != new.labels).any(),
        "hold": (old.held != new.held).any() or added.held.any(),
    }
    return {tool for tool, needed in found.items() if needed}


def can_be_drawn(ours: Scene, theirs: Points, tools: set[str]) -> bool:
    given = ours.points
    if {"add", "erase"} <= tools and ours.unedited is not None:
        given = given.take(given.among(ours.unedited.ids))  # erased ids may have been reused
    if len(ours.before) == 0:  # on a blank plane, the held-out points are chosen as they are drawn
        dealt = edits.with_held(replace(ours, points=theirs), ours.held_share).points
        return dealt == theirs and differences(given, theirs) - {"hold"} <= tools
    return differences(given, theirs) <= tools
