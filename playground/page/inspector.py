"""What one point is to each model, and what would happen without it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.analysis.outcome import Outcome, sorted_at
from core.influence import Probe
from core.measures import CHANGED, TURN, text_of
from core.models.logistic import sigmoid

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
    x, label, held = scene.scaling.to_model(chosen.xy), chosen.labels[0], chosen.held[0]
    row = int((scene.points.ids[~scene.points.held] < point).sum())
    without_it = words("inspect.held") if held else without(outcome, row, words)
    if fit.f is None:
        won, shares = sorted_at(fit, scene, chosen.xy) or (0, {})
        yield words("inspect.predicted"), words.outcome(scene, won)
        yield from ((f"p({words.outcome(scene, k)})", f"{p:.3f}") for k, p in shares.items())
        yield words("inspect.without"), without_it
        return
    score = fit.f.decision(x)[0] if held else fit.f.scores[row]
    margin = np.array([label * score])

    yield words(f"inspect.score_{scene.task.name}"), text_of(score)
    if fit.probabilities:
        yield words("inspect.probability"), f"{sigmoid(np.array(score)):.3f}"
    if fit.loss:
        yield words("inspect.loss"), text_of(fit.loss.value(margin)[0])
    if fit.weights is not None and not held:
        yield words("inspect.weight"), text_of(fit.weights[row])
    if fit.margin:
        yield words("inspect.slack"), text_of(max(0, 1 - margin[0]))
    if fit.line:
        yield words("inspect.distance"), text_of(abs(fit.line.distance(x)[0]))
    elif fit.margin and fit.margin.width:
        yield words("inspect.feature_distance"), text_of(abs(score) * fit.margin.width / 2)
    yield words("inspect.without"), without_it


def without(outcome: Outcome, row: int, words: Words) -> str:
    sample = outcome.scene.training
    movement = Probe(outcome.spec, sample, outcome.scene.model_window, outcome.fit).without(row)
    if movement is None:
        return words("inspect.no_boundary")
    turn, shift = movement.turn, movement.shift(sample.centre)
    if turn is None or shift is None:
        return words("inspect.changes", changed=CHANGED.text(100 * movement.changed))
    return words("inspect.turns", turn=TURN.text(turn), shift=text_of(shift if shift > 1e-6 else 0))
