"""The influence map, drawn over each panel."""

from math import isnan

import numpy as np

from wxb.core.analysis.outcome import SIDES
from wxb.core.arrays import Array
from wxb.core.influence import Probe, refine
from wxb.core.measures import CHANGED, TURN
from wxb.core.params import Choice, Param
from wxb.core.points import CLASSES, LABELS
from wxb.core.scene import Scene
from wxb.core.window import places

from ..wire.actions import BOTH_SIDES, SeekWorst
from ..wire.controls import button
from ..wire.packing import DARKEST, NO_FIT, NO_TURN, packed, span
from ..wire.parts.common import Control
from ..wire.parts.view import Overlay
from .registry import Context, Report, Steps, view

FIRST_CELLS = {True: 16, False: 10}  # along each side, for lines and for curves


def accepts(scene: Scene) -> list[Param]:
    return [
        Choice("added", CLASSES[scene.positive], ("positive", "negative", "third", "fourth")),
        Choice("where", "anywhere", ("anywhere", "correct")),
    ]


def params(context: Context) -> list[Param]:
    added, where = accepts(context.scene)
    in_use = [
        str(added.default),
        *(CLASSES[label] for label in context.scene.known_classes),
        str(added.or_default(context.chosen)),
    ]
    return (
        [Choice(added.name, added.default, tuple(dict.fromkeys(in_use))), where]
        if context.task.has_classes
        else []
    )


def added_label(context: Context) -> int:
    return LABELS[context.settings.get("added", "positive")]


def buttons(context: Context) -> list[Control]:
    def label(side: int) -> str:
        return context.words("view.influence.worst", model=context.title(side))

    return [
        button(f"worst{side}", label(side), SeekWorst(side))
        for side in BOTH_SIDES
        if side in context.answered()
    ]


@view("influence", "why", 2, accepts=accepts, params=params, buttons=buttons, width="narrow")
def influence(context: Context) -> Steps:
    scene, sides = context.scene, context.answered()
    if not sides:
        yield Report(notes=context.failures())
        return
    outcomes = {side: context.outcomes[side] for side in sides}
    probes = {s: Probe(o.spec, scene.training, scene.window, o.fit) for s, o in outcomes.items()}
    # One scale must serve both panels, so the turn is shown only if both have one.
    label = added_label(context)
    same_classes = label in scene.fitted_classes or not scene.task.has_classes
    as_turn = same_classes and all(outcome.fit.line for outcome in outcomes.values())
    count = FIRST_CELLS[as_turn]
    maps = {side: np.zeros((count, count)) for side in sides}

    for index, place in enumerate(places(*scene.window.cells(count))):
        for side in sides:
            maps[side].flat[index] = probes[side].effect(place, label, as_turn)
        yield (index + 1) / count**2 / 4
    yield report(context, maps, as_turn)

    refinements = [refine(probes[side], label, maps[side], as_turn) for side in sides]
    for done, finer in enumerate(zip(*refinements, strict=True), start=1):
        share = done / (3 * count) ** 2
        if done % (18 * count) == 0 or share == 1:
            yield report(context, dict(zip(sides, finer, strict=True)), as_turn)
        yield (1 + 3 * share) / 4


def report(context: Context, maps: dict[int, Array], as_turn: bool) -> Report:
    words, unit = context.words, TURN if as_turn else CHANGED
    top = max(float(np.nanmax(effects, initial=0)) for effects in maps.values()) or 1.0
    overlays: list[Overlay | None] = [None, None]
    measures, shifts = {}, False
    figure = words(f"view.influence.figure_{unit.name}", value="{value}")
    for side, effects in maps.items():
        # The square root keeps small effects visible. Only an exact zero stays 0.
        shades = np.where(np.isnan(effects), NO_FIT, np.ceil(DARKEST * np.sqrt(effects / top)))
        fit, cells = context.outcomes[side].fit, context.scene.window.cells(len(effects))
        if as_turn and fit.margin and fit.answer:
            margins = fit.answer.at(places(*cells), added_label(context)).margins
            pulls = margins.reshape(effects.shape) < 1
            shades[pulls & (effects == 0)] = NO_TURN
            shifts = shifts or NO_TURN in shades
        overlays[side] = {
            "window": span(context.scene.window),
            "count": len(effects),
            "shades": packed(shades, "u1"),
            "effects": packed(effects, "<f4"),
            "figure": words.of_measure(unit.name, figure, context.scene),
        }
        measures[f"{SIDES[side]}.zero_share"] = float(np.mean(effects == 0))
    notes = context.failures()
    if any(isnan(effects.sum()) for effects in maps.values()):
        notes.append(words("view.influence.gaps"))
    if shifts:
        notes.append(words("view.influence.shifts"))
    scale = [unit.text(top * share**2) for share in (0, 0.25, 0.5, 0.75, 1)]
    scale[-1] = words.of_measure(unit.name, scale[-1], context.scene)
    return Report(
        words(f"view.influence.{unit.name}"),
        notes=notes,
        overlays=overlays,
        scale=scale,
        measures=measures,
    )
