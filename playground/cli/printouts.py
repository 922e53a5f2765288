"""What the command line prints."""

import math
from typing import Any

import numpy as np

from core.analysis import remedies
from core.analysis.outcome import at_place
from core.formats.tables import Extract
from core.formats.tables.labels import class_key
from core.influence import Probe
from core.models import MODELS, fit
from core.models.logistic import sigmoid
from core.params import Number
from core.points import MAX_COORDINATE
from core.refusal import Refusal
from core.scene import Scene
from core.window import places

from ..wire.controls import shown
from ..words import Words

WORDS = Words("en")
MAX_LISTED = 20  # points whose α is printed as text
Result = dict[str, Any]  # as docs/command-line.md lists its keys


def classes_of(scene: Scene) -> list[str] | None:
    if not scene.task.has_classes:
        return None
    return [name for name in (scene.names.negative, scene.names.positive) if name] or ["-1", "1"]


def status_of(scene: Scene, side: int) -> Result:
    spec = scene.panels[side]
    result = fit(spec, scene.training)
    return {
        "model": spec.name,
        "settings": {key: "inf" if value == math.inf else value for key, value in spec.values},
        "status": result.status.value,
        "message": message(scene, side),
    }


def message(scene: Scene, side: int) -> str | None:
    """Why there is no fit, or that it is one-sided, and an option that is known to mend it."""
    spec = scene.panels[side]
    result = fit(spec, scene.training)
    said = None if result.answer else WORDS.failure(result, MODELS[spec.name].limit(spec))
    if not remedies.needs_remedy(scene, side, result):
        return said
    said = said or WORDS("note.one_sided")
    for remedy in filter(None, remedies.search(scene, side, result)):
        option = (
            f"--set {remedy.setting}={shown(remedy.value)}" if remedy.setting else "--standardize"
        )
        said += " " + WORDS("cli.remedy", option=option)
    return said


def place_of(text: str, scene: Scene) -> list[float]:
    """In regression X alone will do."""
    numbers = text.split(",")
    if len(numbers) != 2 and (scene.task.has_classes or len(numbers) != 1):
        raise Refusal("at_option", given=text)
    coordinate = Number("--at", 0, -MAX_COORDINATE, MAX_COORDINATE)
    return [float(coordinate.parse(number)) for number in [*numbers, "0"][:2]]


def fit_result(scene: Scene, side: int, table: Extract | None, at: str | None) -> Result:
    result = fit(scene.panels[side], scene.training)
    answer, f, margin = result.answer, result.f, result.margin
    line, history = f and f.line, result.history and result.history()
    found = None if at is None else at_place(result, scene, place_of(at, scene))
    task = scene.task
    w, b = (
        task.coefficients(line.w, line.b)
        if line
        else (None, result.intercept if task.has_classes else None)
    )
    measures = task.measures(answer.scores, answer.sample.y) if answer else {}
    return status_of(scene, side) | {
        "columns": table and table.columns,
        "n": len(scene.training),
        "skipped": len(table.skipped) if table else 0,
        "classes": classes_of(scene),
        "w": w,
        "b": b,
        "margin": margin and margin.width,
        "support": margin and np.flatnonzero(margin.support).tolist(),
        "scores": f and task.predictions(f.scores, f.sample.x).tolist(),
        "alpha": None if result.weights is None else result.weights.tolist(),
        "probabilities": sigmoid(f.scores).tolist() if f and result.probabilities else None,
        "at": found and {"score": found[0], "probability": found[1]},
        "updates": history.steps[-1].number if history and history.unit == "mistake" else None,
        "errors": int(measures["errors"]) if "errors" in measures else None,
        "mse": measures.get("mse"),
        "objective": result.objective and result.objective.total,
    }


def printable(value: object) -> str:
    """A name from a file must not carry control characters to the terminal."""
    if isinstance(value, list):
        return ", ".join(map(printable, value))
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def fit_text(result: Result) -> str:
    settings = ", ".join(f"{key}={shown(value)}" for key, value in result["settings"].items())
    rows = result | {"settings": settings, "scores": None, "probabilities": None}
    if result["n"] > MAX_LISTED:
        rows["alpha"] = None
    if result["at"]:
        given = {key: value for key, value in result["at"].items() if value is not None}
        rows["at"] = ", ".join(f"{key}={printable(value)}" for key, value in given.items())
    if result["support"] is not None:
        rows["support"] = WORDS("cli.support", count=len(result["support"]))
    return "\n".join(
        f"{key:<10} {printable(value)}" for key, value in rows.items() if value is not None
    )


def added_label(scene: Scene, wanted: str | None) -> int:
    classes = classes_of(scene)
    if wanted is None or classes is None:
        return 1
    for name, label in zip(classes[::-1], (1, -1), strict=False):
        if class_key(name) == class_key(wanted.strip()):
            return label
    raise Refusal("unknown", given=wanted, options=", ".join(classes))


def influence(scene: Scene, side: int, added: str | None, count: int) -> Result:
    label = added_label(scene, added)
    probe = Probe.of(scene.panels[side], scene.training, scene.model_window)
    found = status_of(scene, side) | {"points": None, "turn": None, "changed": None}
    if probe.fit.answer is None:
        return found
    grid = places(*scene.window.cells(count))
    effects = [probe.effects(place, label, [True, False]) for place in scene.scaling.to_model(grid)]
    turns, percents = zip(*effects, strict=True)
    return found | {
        "points": grid.tolist(),
        "turn": probe.fit.line and [None if math.isnan(turn) else turn for turn in turns],
        "changed": [None if math.isnan(percent) else percent / 100 for percent in percents],
    }


def influence_text(result: Result) -> str:
    if result["points"] is None:
        return f"{result['status']}: {result['message']}"
    turns = result["turn"] or [None] * len(result["points"])
    rows = [("x", "y", "turn", "changed")] + [
        (*place, turn, changed)
        for place, turn, changed in zip(result["points"], turns, result["changed"], strict=True)
    ]
    return "\n".join(
        "\t".join("" if cell is None else printable(cell) for cell in row) for row in rows
    )
