"""The sentence above the stage, and the readouts under it. Both are composed from the fits."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from wxb.core.analysis.agreement import Disagreement
from wxb.core.analysis.movement import Movement
from wxb.core.analysis.outcome import Outcome
from wxb.core.learning.answers import Residuals
from wxb.core.learning.features import Weights
from wxb.core.measures import Count, Quantity, is_in_model_units
from wxb.core.points import Points
from wxb.core.scaling import Scaling
from wxb.core.scene import Scene
from wxb.core.window import Window, window_around

from ..wire.parts.page import Rivalry
from ..wire.parts.panel import Readout
from ..words import Words, spaced

# Below these, a readout would show zero.
STILL_DEGREES = STILL_PERCENT = 0.05
STILL_SHARE_OF_REACH = 5e-4


def compares(scene: Scene) -> bool:
    return len(scene.before) > 0 and any(scene.changes.counts.values())


def sentence(outcomes: list[Outcome], words: Words) -> str:
    scene = outcomes[0].scene
    if len(scene.points) == 0:
        return words("story.empty")
    changed = compares(scene)
    # An outcome's scene may predate the choice of the other panel's model.
    subjects = words.subjects([outcome.spec for outcome in outcomes], scene.has_many)
    clauses = [
        words(
            "story.clause",
            model=subject,
            what=effect(outcome, words) if changed else state(outcome, words),
        )
        for subject, outcome in zip(subjects, outcomes, strict=True)
    ]
    said = words("story.and_other").join(map(spaced, clauses))
    if changed:
        return words("story.after", cause=cause(outcomes, words), effects=said)
    now = "story.now_training" if scene.points.held.any() else "story.now"
    return words(now, count=len(scene.training), effects=said)


def verdict(found: Disagreement, words: Words) -> str:
    """How far the user's estimator is from our model."""
    if isinstance(found.between.after, Residuals):
        gap = found.largest_gap
        return words("story.gap", gap=gap.text()) if gap >= gap.noise else words("story.no_gap")
    if not (found.share or found.points):
        return words("story.agree")
    share = found.share.text() if found.share >= STILL_PERCENT else "< 0.1%"
    if not found.points:
        return words("story.disagree_elsewhere", share=share)
    return words("story.disagree", share=share, count=found.points)


def rivalry(found: Disagreement) -> Rivalry:
    """With two classes, or a curve, the region of one label tells all."""
    classes = found.between.after.classes
    labels = classes if len(classes) > 2 else classes[1:] or (1,)
    pairs = list(found.between.renaming.items()) or [(label, label) for label in labels]
    return {"side": 1 if found.side else 0, "pairs": pairs}


def cause(outcomes: list[Outcome], words: Words) -> str:
    counts = outcomes[0].scene.changes.counts
    kinds = kinds_added(outcomes) | {kind: n for kind, n in counts.items() if kind != "added"}
    *first, last = (words(f"story.{kind}", count=count) for kind, count in kinds.items() if count)
    return words("story.and_last_cause").join(
        filter(None, [words("story.and_cause").join(first), last])
    )


def kinds_added(outcomes: list[Outcome]) -> dict[str, int]:
    """Counts the added points: in existing classes (by right or wrong side), and in new ones."""
    scene = outcomes[0].scene
    added, earlier = scene.changes.added, scene.before.classes
    if not set(scene.points.classes) <= set(earlier):
        added = added & np.isin(scene.points.labels, earlier)
    usual, count = scene.sample(added), int(np.count_nonzero(added))
    ghosts = [o.ghost.answer for o in outcomes if o.ghost.answer and scene.task.has_classes]
    correct = {ok for ghost in ghosts for ok in (ghost.on(usual).margins > 0).tolist()}
    side = {frozenset({True}): "added_correct", frozenset({False}): "added_wrong"}
    kind = side.get(frozenset(correct), "added")
    return {kind: count, "added_new": scene.changes.counts["added"] - count}


def with_units(phrase: str, scene: Scene, words: Words) -> str:
    return words("story.standardized", said=phrase) if scene.standardized else phrase


def state(outcome: Outcome, words: Words) -> str:
    found = outcome.measures
    for name in filter(found.__contains__, ("mse", "inertia", "nll", "explained")):
        said = words(f"story.{name}", **{name: found[name].text()})
        return with_units(said, outcome.scene, words) if is_in_model_units(name) else said
    if "errors" in found:
        return words(
            "story.mistakes" if found["errors"] else "story.no_mistakes", count=int(found["errors"])
        )
    return words("story.no_answer")


@lru_cache(maxsize=8)
def data_window(before: Points, scaling: Scaling) -> Window:
    """A window around the points, so that zooming does not change the sentence."""
    return window_around(before.xy, scaling)


def shift(outcome: Outcome) -> float:
    """The boundary's shift, or 0 if it is too small to see at this zoom or the data's scale."""
    distance, scene = outcome.measures["shift"], outcome.scene
    windows = scene.window, data_window(scene.before, scene.scaling)
    reach = min(min(window.standardized(scene.scaling).reach) for window in windows)
    return distance if distance >= STILL_SHARE_OF_REACH * reach else 0.0


def motion(outcome: Outcome, movement: Movement) -> str:
    """The key of the phrase that says how the fit moved."""
    found, scene = outcome.measures, outcome.scene
    if "turn" not in found:
        if found["changed"] >= STILL_PERCENT:
            return f"changed_{scene.task.name}"
        nearby = replace(movement, window=data_window(scene.before, scene.scaling))
        return "still" if 100 * nearby.changed < STILL_PERCENT else "changed_unseen"
    if found["turn"] < STILL_DEGREES:
        return "shifted" if shift(outcome) else "still"
    swing = math.radians(found["turn"]) * min(scene.model_window.reach) / 2
    return "turned_and_shifted" if shift(outcome) > swing else "turned"


def effect(outcome: Outcome, words: Words) -> str:
    if outcome.movement is None or not outcome.spec.model.learns:
        return state(outcome, words)
    found, scene = outcome.measures, outcome.scene
    said = {name: found[name].text() for name in ("turn", "shift", "changed") if name in found}
    moved, gained = motion(outcome, outcome.movement), int(found.get("gained", 0))
    if gained and moved == "still":  # a point has changed sides, however small the step
        moved = "barely"
    phrase = words(f"story.{moved}", **said)
    if moved in ("turned", "shifted", "turned_and_shifted"):
        phrase = with_units(phrase, scene, words)
    if gained == 0:
        return phrase
    phrase = words("story.gained" if gained > 0 else "story.lost", moved=phrase, count=abs(gained))
    return words("story.counting_removed", said=phrase) if len(scene.changes.removed) else phrase


def note(outcomes: list[Outcome], words: Words) -> str:
    """What the perturbation does. Any claim about where its points lie is checked first."""
    scene = outcomes[0].scene
    perturbation, key = scene.perturbation, f"perturbation.{scene.perturbation.name}"
    if not perturbation.strength:
        if scene.table and scene.table.missing:
            return words("note.missing", count=scene.table.missing)
        return words("note.unpinned") if len(scene.before) == 0 < len(scene.points) else ""
    base = scene.points if scene.unedited is None else scene.unedited
    own = scene.points.among(base.ids) & scene.changes.added
    added = scene.sample(own)
    fits = [o.ghost for o in outcomes if o.ghost.answer and len(added)]
    margins = [(fit, fit.answer.on(added).margins) for fit in fits if fit.answer]
    if perturbation.name == "cluster":
        beyond = [(each > 1).all() for fit, each in margins if fit.margin]
        if not beyond:
            return words(f"{key}.note")
        if not all(beyond):
            return words(f"{key}.not_outside")
        return words(f"{key}.chosen" if perturbation.chosen else f"{key}.outside")
    side = {"near": 1, "outlier": -1}.get(perturbation.name)
    if side and not (margins and all((side * each > 0).all() for _, each in margins)):
        return ""
    return words(f"{key}.note")


def readouts(outcome: Outcome, words: Words) -> list[Readout]:
    found, task = dict(outcome.measures), outcome.scene.task
    if "shift" in found:
        found["shift"] = Quantity(shift(outcome))
    # Both numbers in "before → after" count mistakes on the current points.
    found.pop("errors_before", None)
    if "gained" in found and not len(outcome.scene.changes.removed):
        found["errors_before"] = Count(found["errors"] - found["gained"])
    follows = outcome.spec.model.learns

    def readout(name: str, handle: str = "", label: str = "", compared: bool = True) -> Readout:
        values = [found[key].text() for key in (f"{name}_before", name) if key in found]
        if not (compared and follows) or outcome.scene.points == outcome.scene.before:
            values = values[-1:]
        count = found.get(name) if isinstance(found.get(name), Count) else None
        label = label or words(f"readout.{name}", count=count)
        item: Readout = {"key": handle or name, "value": " → ".join(values) or "–", "label": label}
        if outcome.scene.standardized and is_in_model_units(name):
            item["label"] = words("names.standardized", label=label)
            item["short"] = words("names.standardized_short", label=label)
        return item

    changed = readout("changed", "turn", words(f"readout.changed_{task.name}"))
    shown = [readout("turn") if "turn" in found else changed]
    shown += [readout("shift")] if found.get("shift") else []
    shown = shown if follows and outcome.movement and compares(outcome.scene) else []
    answer, weights = outcome.fit.answer, outcome.fit.get(Weights)
    shown += [readout(answer.error_name if answer else task.error.name, "errors")]
    if answer and weights and (weights.sparse or (found.get("structural") and not answer.lines)):
        shown += [readout("nonzero", label=words("readout.nonzero", total=weights.w.size))]
    if "held_accuracy" in found:
        label = words("readout.held_accuracy", count=int(found["held_errors"]))
        # The mistakes already compare the training points with "before".
        shown += [readout("accuracy", compared=False), readout("held_accuracy", label=label)]
    if "best" in found:
        shown += [readout("objective"), readout("best")]
    others = ("held_mse", "margin", "support", "explained")
    return shown + [readout(name) for name in others if name in found]
