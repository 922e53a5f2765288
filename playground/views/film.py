"""Training as frames that the stage can play."""

from core.learning.fit import Answer
from core.learning.training import Snapshot, Trace
from core.measures import ERRORS, text_of

from ..wire.equation import line_equation
from ..wire.packing import regions, span
from ..wire.parts import Film, FilmFrame, Readout, Reel
from .charts import MARGIN
from .registry import Context


def frame(context: Context, trace: Trace, step: Snapshot) -> FilmFrame:
    scene, words = context.scene, context.words
    answer, ids = Answer.of(scene.training, step.decision), scene.points.ids[~scene.points.held]
    readouts: list[Readout] = [
        {"key": "step", "value": str(step.number), "label": words(f"readout.{trace.unit}")},
        {"key": "loss", "value": text_of(step.loss), "label": words("readout.loss")},
    ]
    equation = line_equation(answer.line, scene, words) if answer.line else []
    found: FilmFrame = {
        "equation": equation,
        "region": regions(step.decision, scene.model_window)[0],
        "readouts": readouts,
    }
    if "mistakes" not in context.task.marks:
        return found
    readouts.append(
        {
            "key": "errors",
            "value": ERRORS.text(answer.errors),
            "label": words("readout.errors"),
        }
    )
    wrong = ids[answer.margins <= 0].tolist() if len(ids) <= 500 else []
    found["wrong"] = wrong
    found["culprit"] = None if step.culprit is None else int(ids[step.culprit])
    return found


def film_of(context: Context, reels: list[Reel | None], rests_at_end: bool = False) -> Film | None:
    if not any(reels):
        return None
    window = span(context.scene.window)
    return {"window": window, "reels": reels, "margin": MARGIN, "restsAtEnd": rests_at_end}


def reel_of(context: Context, trace: Trace) -> Reel:
    return {"frames": [frame(context, trace, step) for step in trace.steps], "cursors": []}
