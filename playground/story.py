"""The sentence above the stage, and the readouts under it. Both are composed from the fits."""

import math

from core.outcome import SIDES, Outcome

from .controls import Data
from .words import Words, measure

# Below these, a readout would show zero.
STILL_DEGREES = STILL_PERCENT = 0.05
STILL_SHARE_OF_REACH = 5e-4


def sentence(outcomes: list[Outcome], words: Words) -> str:
    scene = outcomes[0].scene
    if len(scene.points) == 0:
        return words("story.empty")
    compares = len(scene.before) > 0 and any(scene.changes.counts().values())
    subjects = [words(f"model.{outcome.spec.name}.subject") for outcome in outcomes]
    if len(set(subjects)) < len(subjects):
        subjects = [words(f"story.{side}", model=subjects[0]) for side in SIDES]
    clauses = [
        words(
            "story.clause",
            model=subject,
            what=effect(outcome, words) if compares else state(outcome, words),
        )
        for subject, outcome in zip(subjects, outcomes, strict=True)
    ]
    said = words("story.and_other").join(clauses)
    if compares:
        return words("story.after", cause=cause(outcomes, words), effects=said)
    now = "story.now_training" if scene.points.held.any() else "story.now"
    return words(now, count=len(scene.training), effects=said)


def cause(outcomes: list[Outcome], words: Words) -> str:
    scene = outcomes[0].scene
    *first, last = (
        words(f"story.{where_added(outcomes) if kind == 'added' else kind}", count=count)
        for kind, count in scene.changes.counts().items()
        if count
    )
    return words("story.and_last_cause").join(
        filter(None, [words("story.and_cause").join(first), last])
    )


def where_added(outcomes: list[Outcome]) -> str:
    scene = outcomes[0].scene
    added = scene.sample(scene.points.take(scene.changes.added))
    ghosts = [o.ghost.answer for o in outcomes if o.ghost.answer and scene.task == "classification"]
    correct = {bool(ok) for ghost in ghosts for ok in set(added.y * ghost.decision(added.x) > 0)}
    side = {frozenset({True}): "added_correct", frozenset({False}): "added_wrong"}
    return side.get(frozenset(correct), "added")


def state(outcome: Outcome, words: Words) -> str:
    found = outcome.measures
    if "mse" in found:
        return words("story.mse", mse=measure("mse", found["mse"]))
    if "errors" in found:
        return words(
            "story.mistakes" if found["errors"] else "story.no_mistakes", count=int(found["errors"])
        )
    return words("story.no_answer")


def shift(outcome: Outcome) -> float:
    """Zero if it is too small to see."""
    distance = outcome.measures["shift"]
    visible = distance >= STILL_SHARE_OF_REACH * min(outcome.scene.model_window.reach)
    return distance if visible else 0.0


def effect(outcome: Outcome, words: Words) -> str:
    if outcome.movement is None:
        return state(outcome, words)
    found = outcome.measures
    said = {
        name: measure(name, found[name]) for name in ("turn", "shift", "changed") if name in found
    }
    if "turn" not in found:
        moved = "still" if found["changed"] < STILL_PERCENT else f"changed_{outcome.scene.task}"
    elif found["turn"] < STILL_DEGREES:
        moved = "shifted" if shift(outcome) else "still"
    else:
        swing = math.radians(found["turn"]) * min(outcome.scene.model_window.reach) / 2
        moved = "turned_and_shifted" if shift(outcome) > swing else "turned"
    phrase = words(f"story.{moved}", **said)
    gained = int(found.get("errors", 0) - found.get("errors_before", 0))
    if gained > 0 and moved == "still":
        return words("story.still_gained", count=gained)
    if gained == 0:
        return phrase
    return words("story.gained" if gained > 0 else "story.lost", moved=phrase, count=abs(gained))


def readouts(outcome: Outcome, words: Words) -> list[Data]:
    found, task = dict(outcome.measures), outcome.scene.task
    if "shift" in found:
        found["shift"] = shift(outcome)

    def readout(name: str, handle: str = "", label: str = "", compared: bool = True) -> Data:
        values = [measure(name, found[key]) for key in (f"{name}_before", name) if key in found]
        if not compared or outcome.scene.points == outcome.scene.before:
            values = values[-1:]
        return {
            "key": handle or name,
            "value": " → ".join(values) or "–",
            "label": label or words(f"readout.{name}"),
        }

    curved = outcome.fit.answer is not None and outcome.fit.line is None
    shown = [
        readout("changed", "turn", words(f"readout.changed_{task}")) if curved else readout("turn")
    ]
    shown += [readout("shift")] if "shift" in found else []
    shown += [readout("mse" if task == "regression" else "errors", "errors")]
    if "held_accuracy" in found:
        label = words("readout.held_accuracy", count=int(found["held_errors"]))
        # The mistakes already compare the training points with "before".
        shown += [readout("accuracy", compared=False), readout("held_accuracy", label=label)]
    if "best" in found:
        shown += [readout("objective"), readout("best")]
    return shown + [readout(name) for name in ("held_mse", "margin", "support") if name in found]
