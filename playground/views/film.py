"""Training as frames that the stage can play."""

from wxb.core.learning.answers import Answer, ClassScores
from wxb.core.learning.fit import Fit
from wxb.core.learning.training import Run, Snapshot
from wxb.core.measures import ERRORS, text_of

from ..wire.drawing import classes_drawn, places_of, sizes, sketch
from ..wire.equation import line_equation
from ..wire.packing import regions, span
from ..wire.parts.panel import Readout
from ..wire.parts.view import Film, FilmFrame, Reel
from .charts import MARGIN
from .registry import Context

HEAVIEST = 10  # a point is drawn at its largest from this many times the mean weight


def loss_name(context: Context, run: Run) -> str:
    return context.loss_label(context.words(f"readout.{run.loss_name}"))


def frame(context: Context, run: Run, step: Snapshot) -> FilmFrame:
    scene, words = context.scene, context.words
    answer, ids = Answer.of(scene.training, step.decision), scene.points.ids[~scene.points.held]
    unit = run.turns[(step.number - 1) % len(run.turns)] if run.turns else run.unit
    label = words(f"readout.{unit}", count=step.number)
    readouts: list[Readout] = [
        {"key": "step", "value": str(step.number), "label": label},
        {"key": "loss", "value": text_of(step.loss), "label": loss_name(context, run)},
    ]
    found: FilmFrame = {"equation": line_equation(answer, scene, words), "readouts": readouts}
    found.update(classes_drawn(answer, scene, step.centres))  # type: ignore[typeddict-item]
    if not isinstance(answer, ClassScores):
        [found["region"]] = regions(answer, scene.window)
    if (starts := run.steps[0].centres) is not None:
        found["starts"] = places_of(scene.scaling.to_data(starts))
    if step.sketched:  # a step's own splits stand out, as they are what is new in it
        found["sketch"] = [
            each | {"colour": "second", "shape": "line"} if each["colour"] == "muted" else each
            for each in sketch(Fit().having(step.sketched), scene)
        ]
    if step.sizes is not None:
        found["sizes"] = sizes(step.sizes, HEAVIEST * step.sizes.mean(), scene)
    if "mistakes" in context.task.marks:
        label = words("readout.errors", count=answer.errors)
        readouts.append({"key": "errors", "value": ERRORS.text(answer.errors), "label": label})
        if len(ids) > 500:  # too many to send in every frame
            found["wrong"] = []
        found["culprit"] = None if step.culprit is None else int(ids[step.culprit])
    return found


def film_of(context: Context, reels: list[Reel | None], rests_at_end: bool = False) -> Film | None:
    if not any(reels):
        return None
    window = span(context.scene.window)
    return {"window": window, "reels": reels, "margin": MARGIN, "restsAtEnd": rests_at_end}


def reel_of(context: Context, run: Run) -> Reel:
    return {"frames": [frame(context, run, step) for step in run.steps], "cursors": []}
