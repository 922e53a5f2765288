"""Training as frames that the stage can play."""

import numpy as np

from core.learning.fit import Answer, Sorting
from core.learning.training import Run, Snapshot
from core.measures import ERRORS, text_of

from ..wire.drawing import in_data, sorted_points
from ..wire.equation import line_equation
from ..wire.packing import regions, span
from ..wire.parts.panel import Readout
from ..wire.parts.view import Film, FilmFrame, Reel
from .charts import MARGIN
from .registry import Context


def frame(context: Context, run: Run, step: Snapshot) -> FilmFrame:
    scene, words = context.scene, context.words
    answer, ids = Answer.of(scene.training, step.decision), scene.points.ids[~scene.points.held]
    readouts: list[Readout] = [
        {"key": "step", "value": str(step.number), "label": words(f"readout.{run.unit}")},
        {"key": "loss", "value": text_of(step.loss), "label": words("readout.loss")},
    ]
    equation = line_equation(answer.line, scene, words) if answer.line else []
    found: FilmFrame = {"equation": equation, "readouts": readouts}
    if isinstance(answer, Sorting):
        found.update(sorted_points(answer, scene, step.centres))  # type: ignore[typeddict-item]
    else:
        [found["region"]] = regions(step.decision, scene.model_window)
    if step.centres is not None:
        readouts[0]["label"] = words("readout.assign" if step.number % 2 else "readout.average")
        readouts[1]["label"] = words("readout.inertia")
        found["starts"] = in_data(np.asarray(run.steps[0].centres), scene)
    if "mistakes" in context.task.marks:
        errors = ERRORS.text(answer.errors)
        readouts.append({"key": "errors", "value": errors, "label": words("readout.errors")})
        found["wrong"] = ids[answer.wrong].tolist() if len(ids) <= 500 else []
        found["culprit"] = None if step.culprit is None else int(ids[step.culprit])
    return found


def film_of(context: Context, reels: list[Reel | None], rests_at_end: bool = False) -> Film | None:
    if not any(reels):
        return None
    window = span(context.scene.window)
    return {"window": window, "reels": reels, "margin": MARGIN, "restsAtEnd": rests_at_end}


def reel_of(context: Context, run: Run) -> Reel:
    return {"frames": [frame(context, run, step) for step in run.steps], "cursors": []}
