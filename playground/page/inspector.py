"""What one point is to each model, and what would happen without it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.influence import Probe
from wxb.core.learning.answers import Answer, ClassScores, Projections, Residuals
from wxb.core.learning.capabilities import LogOdds, PointWeights
from wxb.core.learning.decisions import Line
from wxb.core.learning.losses import Loss
from wxb.core.measures import CHANGED, TURN, Quantity, text_of
from wxb.core.models.logistic import sigmoid

from ..jobs import Scheduler, Slot
from ..state.workspace import Workspace
from ..wire.parts.common import Pair
from ..wire.parts.panel import Inspection
from ..words import Words


class Inspector:
    def __init__(self, scheduler: Scheduler) -> None:
        self.busy = False
        self._slot: Slot[list[list[Pair]]] = Slot(scheduler)

    def part(self, work: Workspace, outcomes: list[Outcome] | None) -> Inspection | None:
        self.busy = False
        if not outcomes or work.session.selected is None:
            self._slot.drop()
            return None
        steps = partial(cards, outcomes, work.session.selected, work.words)
        job = self._slot.want((work.scene, work.session.selected, work.words), steps)
        self.busy = not job.poll(0.01)
        return {"id": work.session.selected, "cards": job.result} if job.result else None


def cards(outcomes: list[Outcome], point: int, words: Words) -> Iterator[list[list[Pair]]]:
    if outcomes[0].scene.points.among([point]).any():
        yield [list(rows(outcome, point, words)) for outcome in outcomes]


def rows(outcome: Outcome, point: int, words: Words) -> Iterator[tuple[str, str]]:
    fit, scene = outcome.fit, outcome.scene
    if fit.answer is None:
        return
    chosen = scene.points.take(scene.points.among([point]))
    held, row = chosen.held[0], int((scene.points.ids[~scene.points.held] < point).sum())
    # A fitted point keeps its training score, which in k-NN includes its own vote.
    own = (fit.f or fit.answer).at(chosen.xy, chosen.labels)
    if not held:
        own = replace(own, scores=(fit.f or fit.answer).scores[[row]])
    if isinstance(own, ClassScores):
        yield words("inspect.predicted"), words.outcome(scene, int(own.predictions[0]))
        if own.probabilities is not None:
            for label, p in zip(own.decision.labels, own.probabilities[0], strict=True):
                yield f"p({words.outcome(scene, label)})", f"{p:.3f}"
    else:
        yield from figures(outcome, own, None if held else row, words)
    if held:
        yield words("inspect.without"), words("inspect.held")
    else:
        yield without(outcome, row, words)


def figures(outcome: Outcome, own: Answer, row: int | None, words: Words) -> Iterator[Pair]:
    """The card's rows for a fit with one score per point. `row` is None if it is held out."""
    fit, scene, score = outcome.fit, outcome.scene, own.scores[0]

    def label(key: str, in_model_units: bool = isinstance(own, Residuals)) -> str:
        text = words(f"inspect.{key}")
        return words.in_model_units(text, scene) if in_model_units else text

    if isinstance(own, Residuals):
        residual = Quantity.beside(own.residuals[0], scene.training.xy[:, 1].std())
        yield words("inspect.score_regression"), residual.text()
    elif isinstance(own, Projections):
        yield label("coordinate", True), text_of(own.predictions[0])
    else:
        yield words("inspect.score_classification"), text_of(score)
    if fit.get(LogOdds):
        yield label("probability"), f"{sigmoid(np.array(score)):.3f}"
    if loss := fit.get(Loss):
        yield label("loss"), text_of(loss.value(own.margins)[0])
    if (pulls := fit.get(PointWeights)) and row is not None:
        yield label("weight"), text_of(pulls.weights[row])
    if fit.margin:
        yield label("slack"), text_of(max(0, 1 - own.margins[0]))
    if fit.answer and isinstance(boundary := fit.answer.decision, Line):
        yield label("distance", True), text_of(abs(boundary.distance(own.sample.x)[0]))
    elif fit.margin and fit.margin.width:
        yield label("feature_distance", True), text_of(abs(score) * fit.margin.width / 2)


def without(outcome: Outcome, row: int, words: Words) -> Pair:
    scene, label = outcome.scene, words("inspect.without")
    movement = Probe(outcome.spec, scene.training, scene.window, outcome.fit).without(row)
    if movement is None:
        return label, words("inspect.no_boundary")
    turn, shift = movement.turn, movement.shift
    if turn is None or shift is None:
        return label, words("inspect.changes", changed=CHANGED.text(100 * movement.changed))
    said = words("inspect.turns", turn=TURN.text(turn), shift=text_of(shift if shift > 1e-6 else 0))
    return words.in_model_units(label, scene), said
