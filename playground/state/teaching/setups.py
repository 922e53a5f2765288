"""A deck file gives a scene as the list of actions that build it, so a teacher can read it."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

from wxb.core import edits
from wxb.core.data.datasets import DATASETS
from wxb.core.formats import link
from wxb.core.params import Configurable, Spec
from wxb.core.points import Changes
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..workspace import Editor, Workspace
from .deck import REVIEW, Step
from .entries import Shot

Actions = list[dict[str, Any]]
# The actions that change only a scene or its view. A file is untrusted, so it may use no others.
ALLOWED = """add clear contest data dataset erase fit_window flip found_worst hard hold_out
look model move pen perturb pin redo retract sample select setting settings standardize start steer
strength task tune_both type undo view view_setting"""
MAX_ACTIONS = 100
MAX_BY_HAND = 12  # points; a scene with more edits is shorter as a link
BLANK = Shot(scene=edits.blank())


def performed(actions: Actions, start: Shot = BLANK) -> Shot:
    from ..actions import perform  # here, because the handlers import this module

    step = Step(id="0", lesson=REVIEW, setup=start)
    scratch = Workspace({step.key: Editor.of(start)}, last_step=step, slot=step.key)
    if len(actions) > MAX_ACTIONS:
        raise Refusal("deck_actions", limit=MAX_ACTIONS)
    for action in actions:
        if not (isinstance(action, dict) and action.get("op") in ALLOWED.split()):
            raise Refusal("deck_action", given=action, options=", ".join(ALLOWED.split()))
        perform(scratch, action)
    return scratch.editor.shot


def read(given: object, start: Shot = BLANK) -> Shot:
    return performed(given, start) if isinstance(given, list) else Shot.read(given)


def written(shot: Shot, start: Shot = BLANK) -> Actions | dict[str, Any]:
    """The shot as actions, if those rebuild it exactly. Otherwise with its scene as a link."""
    with suppress(Refusal):
        actions = list(actions_for(shot, start))
        if performed(actions, start) == shot:
            return actions
    return shot.fields() | {"scene": link.encode(shot.scene)}


def chosen(op: str, spec: Spec, entry: Configurable) -> dict[str, Any]:
    defaults = {param.name: param.default for param in entry.active(spec)}
    settings = {k: "inf" if v == inf else v for k, v in spec.values if v != defaults[k]}
    return {"op": op, "value": spec.name} | ({"settings": settings} if settings else {})


def actions_for(shot: Shot, start: Shot) -> Iterator[dict[str, Any]]:
    scene, given = shot.scene, start.scene
    if scene.source and scene.source != given.source:
        yield chosen("dataset", scene.source, DATASETS[scene.source.name])
        given = edits.choose_dataset(given, scene.source.name, scene.source.settings)
    if scene.held_share != given.held_share:
        yield {"op": "hold_out", "value": scene.held_share}
    if scene.standardized != given.standardized:
        yield {"op": "standardize", "value": scene.standardized}
    for side, spec in enumerate(scene.panels):
        soft = scene.finite_C[side]
        if (spec, soft) != (given.panels[side], given.finite_C[side]):
            first = spec.changed({"C": soft}) if soft else spec
            yield chosen("model", first, spec.model) | {"side": side}
            yield from [{"op": "hard", "side": side, "value": True}] * bool(soft)
    if scene.perturbation.spot and scene.perturbation != given.perturbation:
        strength = scene.perturbation.strength
        yield {"op": "perturb", "value": scene.perturbation.name, "strength": strength}
    if scene.unedited is not None and scene.points != given.points:
        yield from edits_by_hand(scene)
    if (shot.view, shot.view_settings) != (start.view, start.view_settings):
        settings = {"settings": shot.view_settings} if shot.view_settings else {}
        yield {"op": "view", "value": shot.view} | settings


def edits_by_hand(scene: Scene) -> Iterator[dict[str, Any]]:
    assert scene.unedited is not None
    points, changes = scene.points, Changes.between(scene.unedited, scene.points)
    if changes.touched.sum() > MAX_BY_HAND:
        return
    for op, ids in (("erase", changes.removed), ("flip", points.ids[changes.flipped])):
        yield from [{"op": op, "ids": ids.tolist()}] * bool(len(ids))
    for row in changes.moved.nonzero()[0]:
        yield {"op": "move", "id": int(points.ids[row]), "xy": points.xy[row].tolist()}
    for row in changes.added.nonzero()[0]:
        yield {"op": "add", "xy": [points.xy[row].tolist()], "label": int(points.labels[row])}
