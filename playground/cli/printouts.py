"""What the command line prints."""

import math
from typing import Any

import numpy as np

from wxb.core.analysis import remedies
from wxb.core.arrays import Array
from wxb.core.formats.document import Named
from wxb.core.formats.tables import Extract
from wxb.core.formats.tables.labels import class_key
from wxb.core.influence import Probe
from wxb.core.learning.answers import Answer, ClassScores, Clusters, Projections, Residuals
from wxb.core.learning.capabilities import Intercept, LogOdds, PointWeights, SupportVectors
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.features import Weights
from wxb.core.learning.fit import Fit
from wxb.core.learning.partitions import PairwiseVotes
from wxb.core.models import fit
from wxb.core.models.logistic import sigmoid
from wxb.core.models.perceptron import Updates
from wxb.core.params import Number
from wxb.core.points import MAX_COORDINATE
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene
from wxb.core.window import places

from ..wire.controls import shown
from ..words import Words

WORDS = Words("en")
MAX_LISTED = 20  # points whose α is printed as text
Result = dict[str, Any]  # as docs/command-line.md lists its keys


def classes_of(scene: Scene) -> list[str] | None:
    if not scene.task.has_classes:
        return None
    return list(names_by_label(scene).values())


def names_by_label(scene: Scene) -> dict[int, str]:
    """A file's own names, or else the labels. A file with one class names only that one."""
    named = {label: scene.names.of_class(label) for label in scene.classes}
    return {
        k: name or str(k) for k, name in named.items() if name or k > 1 or not any(named.values())
    }


def predictions(scene: Scene, result: Fit) -> list[str | None] | None:
    """A point on the boundary has no class. Clusters count from 0, as `centres` does."""
    if result.answer is None or isinstance(result.answer, Residuals | Projections):
        return None
    labels = result.answer.predictions.astype(int).tolist()
    if not scene.task.has_classes:
        return [str(max(label, 0)) for label in labels]
    return list(map(names_by_label(scene).get, labels))


def scores_of(answer: Answer, result: Fit) -> tuple[Array | None, Array | None]:
    """Scores and probabilities. With two classes, each has one column."""
    if isinstance(answer, Residuals | Projections):
        return answer.predictions, None
    if not isinstance(answer, ClassScores):
        return answer.scores, sigmoid(answer.scores) if result.get(LogOdds) else None
    if isinstance(answer, Clusters) or isinstance(answer.decision, PairwiseVotes):
        return None, answer.probabilities
    scores, p = answer.scores, answer.probabilities
    if len(answer.classes) == 2:
        return scores[:, 1] - scores[:, 0], None if p is None else p[:, 1]
    return scores, p


def listed(values: Array | None) -> Any:
    return None if values is None else values.tolist()


def status_of(scene: Scene, side: int) -> Result:
    spec = scene.panels[side]
    result = fit(spec, scene.training)
    return {
        "model": spec.name,
        "settings": Named.of(spec)["settings"],
        "status": result.status.value,
        "message": message(scene, side),
    }


def message(scene: Scene, side: int) -> str | None:
    """Why the fit failed or is one-sided, and an option that is known to fix it."""
    spec = scene.panels[side]
    result = fit(spec, scene.training)
    said = None if result.answer else WORDS.failure(result, spec, scene)
    if not remedies.needs_remedy(scene, side, result):
        return said
    said = said or WORDS("note.one_sided")
    for remedy in filter(None, remedies.search(scene, side, result)):
        if remedy.erased:
            said += " " + WORDS("cli.without", count=len(remedy.erased))
            continue
        option = (
            f"--set {remedy.setting}={shown(remedy.value)}" if remedy.setting else "--standardize"
        )
        return said + " " + WORDS("cli.remedy", option=option)
    return said


def place_of(text: str, scene: Scene) -> list[float]:
    """Parses the X,Y of --at. In regression X alone is enough."""
    numbers = text.split(",")
    if len(numbers) != 2 and not (scene.task.has_target and len(numbers) == 1):
        raise Refusal("at_option", given=text)
    coordinate = Number("--at", 0, -MAX_COORDINATE, MAX_COORDINATE)
    return [float(coordinate.parse(number)) for number in [*numbers, "0"][:2]]


def at_result(scene: Scene, result: Fit, place: list[float]) -> Result | None:
    if result.answer is None:
        return None
    there = (result.f or result.answer).at(np.array([place]))
    score, p = (None if each is None else each[0].tolist() for each in scores_of(there, result))
    if not isinstance(there, ClassScores):
        return {"score": score, "probability": p}
    label = int(there.predictions[0])
    name = names_by_label(scene)[label] if scene.task.has_classes else str(max(label, 0))
    return {"score": score, "probability": p, "prediction": name}


def coefficients(scene: Scene, result: Fit) -> tuple[object, object]:
    """w and b. With a line for each class, they are lists with an entry for each."""
    if result.f and (line := result.f.line):
        return result.f.coefficients(line)
    if result.class_scores and (lines := result.class_scores.lines):
        return [f.w.tolist() for f in lines], [f.b for f in lines]
    intercept = result.get(Intercept) if scene.task.has_classes else None
    return None, intercept and intercept.b


def fit_result(scene: Scene, side: int, table: Extract | None, at: str | None) -> Result:
    result = fit(scene.panels[side], scene.training)
    own, (w, b) = result.f or result.answer, coefficients(scene, result)
    scores, probabilities = scores_of(own, result) if own else (None, None)
    measures = result.answer.measures | result.measures if result.answer else {}
    vectors = result.get(SupportVectors) if result.answer else None
    pulls, updates = result.get(PointWeights), result.get(Updates)
    weights = None if w or not result.answer else result.get(Weights)
    gaussians = result.get(Gaussians)
    return status_of(scene, side) | {
        "columns": table and table.columns,
        "n": len(scene.training),
        "skipped": len(table.skipped) if table else 0,
        "classes": classes_of(scene),
        "w": w,
        "b": b,
        "features": weights and weights.terms.names,
        "weights": weights and weights.w.T.tolist(),
        "intercept": weights and np.asarray(weights.b).tolist(),
        "explained": measures["explained"] / 100 if "explained" in measures else None,
        "priors": gaussians and gaussians.priors.tolist(),
        "covariances": gaussians and gaussians.covariances.tolist(),
        "margin": result.margin and result.margin.width,
        "support": vectors and np.flatnonzero(vectors.support).tolist(),
        "centres": listed(gaussians.means if gaussians else result.centres if own else None),
        "scores": listed(scores),
        "predictions": predictions(scene, result),
        "alpha": pulls and pulls.weights.tolist(),
        "probabilities": listed(probabilities),
        "at": None if at is None else at_result(scene, result, place_of(at, scene)),
        "updates": updates and updates.run().steps[-1].number,
        "errors": int(measures["errors"]) if "errors" in measures else None,
        "mse": measures.get("mse"),
        "objective": measures.get("objective"),
    }


def printable(value: object) -> str:
    """A name from a file must not carry control characters to the terminal."""
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], list) else ", ").join(map(printable, value))
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def fit_text(result: Result) -> str:
    settings = ", ".join(f"{key}={shown(value)}" for key, value in result["settings"].items())
    rows = result | {
        "settings": settings or None,
        "scores": None,
        "predictions": None,
        "probabilities": None,
    }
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
        return scene.task.label_for(scene.positive)
    for label, name in names_by_label(scene).items():
        if class_key(name) == class_key(wanted.strip()):
            return label
    raise Refusal("unknown", given=wanted, options=", ".join(classes))


def influence(scene: Scene, side: int, added: str | None, count: int) -> Result:
    label = added_label(scene, added)
    probe = Probe.of(scene.panels[side], scene.training, scene.window)
    found = status_of(scene, side) | {"points": None, "turn": None, "changed": None}
    if probe.fit.answer is None:
        return found
    grid = places(*scene.window.cells(count))
    effects = [probe.effects(place, label, [True, False]) for place in grid]
    turning = probe.fit.line and (label in scene.fitted_classes or not scene.task.has_classes)
    turns, percents = zip(*effects, strict=True)
    return found | {
        "points": grid.tolist(),
        "turn": [None if math.isnan(turn) else turn for turn in turns] if turning else None,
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
