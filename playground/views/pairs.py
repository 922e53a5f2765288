"""Draws on the stage one of the two-class fits that make up a multiclass fit."""

from collections.abc import Iterator, Mapping

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.learning.fit import Fit
from wxb.core.learning.many_classes import BinaryFits, ClassPair
from wxb.core.measures import text_of
from wxb.core.params import Choice, Param
from wxb.core.points import CLASSES, LABELS
from wxb.core.scene import Scene

from ..wire.drawing import stroke
from ..wire.packing import OVERHANG
from ..wire.parts.common import Shape
from ..wire.parts.panel import Stroke
from .charts import thinned
from .registry import Context, Report, Steps, view


def accepts(scene: Scene) -> list[Param]:
    names = tuple(CLASSES[label] for label in sorted({*scene.classes, *scene.known_classes}))
    return [Choice("one", names[0], names), Choice("other", names[-1], names)]


def parts_of(fit: Fit) -> Mapping[ClassPair, Fit]:
    parts = fit.get(BinaryFits)
    return parts.fits if parts else {}


def params(context: Context) -> list[Param]:
    """A one-against-the-rest fit needs a menu for only one class."""
    names = tuple(CLASSES[label] for label in context.scene.fitted_classes)
    one = Choice("one", names[0], names)
    paired = any(rest is not None for o in context.outcomes for rest, _ in parts_of(o.fit))
    taken = one.or_default(context.chosen)
    others = tuple(name for name in names if name != taken)
    return [one, Choice("other", others[0], others)] if paired and others else [one]


def chosen_part(context: Context, fit: Fit) -> tuple[ClassPair, Fit] | None:
    one, other = (LABELS.get(context.settings.get(key, "")) for key in ("one", "other"))
    wanted = ((one, other), (other, one), (None, one))
    return next(((pair, part) for pair, part in parts_of(fit).items() if pair in wanted), None)


def strokes(scene: Scene, part: Fit) -> Iterator[Stroke]:
    if part.f is None:
        return
    window = scene.window.scaled(OVERHANG**2)
    lines: dict[float, Shape] = {0: "line"}
    if part.margin:
        lines |= {-1: "dashed", 1: "dashed"}
    for shape, region in zip(lines.values(), part.f.regions(window, list(lines)), strict=True):
        yield from (stroke(np.vstack([thinned(r, window), r[:1]]), "second", shape) for r in region)
    if part.margin:
        yield stroke(part.f.sample.xy[part.margin.support], "second", "rings")


def has_parts(outcome: Outcome) -> bool:
    return bool(parts_of(outcome.fit))


@view(
    "pairs",
    "numbers",
    2,
    accepts=accepts,
    params=params,
    about=has_parts,
    width="narrow",
    live="always",
)
def pairs(context: Context) -> Steps:
    words = context.words
    notes, drawn, measures = [], [], {}
    for side, outcome in enumerate(context.outcomes):
        found = chosen_part(context, outcome.fit)
        drawn.append(list(strokes(context.scene, found[1])) if found else [])
        if found is None:
            notes.append(context.why_empty(side, "view.pairs.none"))
            continue
        pair, part = found
        said = words.pair(pair, context.scene)
        if part.answer is None:
            said += words("view.pairs.flat")
        elif part.margin and part.margin.width:
            width, count = text_of(part.margin.width), int(part.margin.support.sum())
            said += words("view.pairs.margin", width=context.in_model_units(width), count=count)
        notes.append(words("view.about", model=context.title(side), what=said))
        measures[f"{SIDES[side]}.fits_count"] = float(len(parts_of(outcome.fit)))
    yield Report(
        words("view.pairs.caption") if measures else "",
        notes=notes,
        strokes=drawn,
        measures=measures,
    )
