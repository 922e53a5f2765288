"""What a lesson can quote or check of a scene, and the verdict on a goal."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.data.datasets import generated_count
from wxb.core.data.replay import keys_of
from wxb.core.measures import Count
from wxb.core.models.logistic import sigmoid
from wxb.core.points import Changes
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ...views import VIEWS, Context, Report
from ...words import Words
from .deck import Step
from .entries import Shot
from .facts import Measures, holds
from .fairness import fair


@dataclass(frozen=True)
class Verdict:
    met: bool | None  # None if it cannot be told here
    measures: Measures
    objection: Refusal | None = None  # why the attempt was refused without being fitted


UNDECIDED = Verdict(False, {})


def followed_point(scene: Scene) -> int:
    """The point last added or moved. Until there is one, or once it is erased, the first point."""
    ids = scene.points.ids
    return (
        scene.followed
        if scene.followed is not None and scene.followed in ids
        else int(ids.min(initial=2**31))
    )


def changes_of(scene: Scene) -> dict[str, set[int]]:
    """The changed points by kind of change, as keys that stay the same when the sample grows."""
    changes, ids = scene.changes, scene.points.ids
    found = {kind: ids[getattr(changes, kind)] for kind in ("added", "moved", "flipped")}
    generated = generated_count(scene.source)
    found["removed"] = changes.removed
    return {kind: set(keys_of(each, generated).tolist()) for kind, each in found.items()}


def own_changes(scene: Scene, start: Scene) -> Measures:
    """Counts the student's changes since "before", leaving out those that the step came with."""
    now, given = changes_of(scene), changes_of(start)
    found = {kind: now[kind] - given[kind] for kind in now}
    if scene.before == start.before:
        moved_again = scene.points.ids[Changes.between(start.points, scene.points).moved]
        found["moved"] |= set(keys_of(moved_again, generated_count(scene.source)).tolist())
    return {f"points.{kind}": Count(len(keys)) for kind, keys in found.items()}


def measures_of(shot: Shot, outcomes: list[Outcome], view: Mapping[str, float]) -> Measures:
    scene = shot.scene
    followed = scene.sample(scene.points.among([followed_point(scene)]))
    found: Measures = {
        f"points.{kind}": Count(count) for kind, count in scene.changes.counts.items()
    }
    found["points.count"] = Count(len(scene.points))
    for side, outcome in zip(SIDES, outcomes, strict=False):
        found[f"{side}.status"] = outcome.fit.status.value
        found |= {f"{side}.{name}": value for name, value in outcome.measures.items()}
        found |= {f"{side}.set.{name}": value for name, value in outcome.spec.values}
        if (f := outcome.fit.f) and len(followed):
            point = f.on(followed)
            unit = scene.scaling.sd[1] if scene.task.has_target else 1  # of a residual
            found[f"{side}.point_score"] = float(unit * point.scores[0])
            found[f"{side}.point_margin"] = float(unit * point.margins[0])
            found[f"{side}.point_probability"] = float(sigmoid(point.scores)[0])
        if (movement := outcome.movement) and outcome.fit.f and outcome.ghost.f:
            then, now = (
                each.decision(scene.training_before.x) for each in (movement.before, movement.after)
            )
            same = np.isclose(then, now, rtol=0, atol=1e-9)
            found[f"{side}.unmoved_count"] = Count(same.sum())
    if shot.view:
        params = VIEWS[shot.view].accepts(scene)
        found |= {f"view.set.{p.name}": p.or_default(shot.view_settings) for p in params}
    return found | {f"view.{name}": value for name, value in view.items()}


def meets(step: Step, measures: Measures) -> bool:
    goal = step.challenge.goal if step.challenge else []
    return bool(goal) and all(holds(fact, measures) for fact in goal)


def judging(step: Step, start: Shot, attempt: Shot) -> Iterator[Verdict]:
    """Refits the attempt. Yields UNDECIDED between fits to let other jobs run, then the verdict."""
    assert step.challenge
    try:
        shot = fair(start, attempt, step.show)
    except Refusal as objection:
        yield Verdict(False, {}, objection)
        return
    outcomes, of_view = [], dict[str, float]()
    for side in range(step.panels):
        outcomes.append(outcome := Outcome.of(shot.scene, side))
        if "needs_wxb" in (outcome.fit.cause, outcome.ghost.cause):
            yield Verdict(None, {}, Refusal("fit_needs_wxb"))
            return
        yield UNDECIDED
    if shot.view and any("view." in fact for fact in step.challenge.goal):
        view = VIEWS[shot.view]
        context = view.context(Context(shot.scene, outcomes, Words()), shot.view_settings)
        for report in view.run(context):
            of_view = report.measures if isinstance(report, Report) else of_view
            yield UNDECIDED
    measures = measures_of(shot, outcomes, of_view) | own_changes(shot.scene, start.scene)
    yield Verdict(meets(step, measures), measures)


def judge(step: Step, start: Shot, attempt: Shot) -> Verdict:
    return list(judging(step, start, attempt))[-1]


def true_value(step: Step, start: Shot) -> float | None:
    """The right answer to a numeric question, from a fit of the step's own scene."""
    assert step.question
    outcomes = [Outcome.of(start.scene, side) for side in range(step.panels)]
    value = measures_of(start, outcomes, {}).get(step.question.measure)
    return None if isinstance(value, str) else value


def verified_step(step: Step) -> Step:
    """Checks a step from a file: refuses an unknown measure, and drops a failing solution."""
    start = step.start(revealed=True)
    if step.question and step.question.measure and true_value(step, start) is None:
        problem = Refusal("deck_measure", given=step.question.measure)
        raise Refusal("in_step", number=step.number, problem=problem)
    solution = step.challenge.solution if step.challenge else None
    fails = solution and judge(step, start, solution).met is False
    return step.with_solution(None) if fails else step
