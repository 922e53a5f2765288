"""A goal is met by what a step's own controls can make, and by nothing else."""

import random
from dataclasses import replace

import numpy as np
import pytest

from tests.driving import work_after
from tests.teaching import LESSONS, SOLUTION, STEPS, opened
from wxb.core import edits
from wxb.core.formats import link
from wxb.core.refusal import Refusal
from wxb.core.scaling import Scaling
from wxb.playground.state.actions import perform
from wxb.playground.state.teaching import library
from wxb.playground.state.teaching.entries import Shot
from wxb.playground.state.teaching.fairness import fair
from wxb.playground.state.teaching.judging import judge

CHALLENGES = [step for step in STEPS if step.challenge]


@pytest.mark.parametrize("step", CHALLENGES, ids=lambda step: step.key)
def test_each_lessons_own_solution_passes(step):
    start = step.start(revealed=True)
    assert judge(step, start, step.challenge.solution).met
    assert not judge(step, start, start).met


def test_erasing_the_teachers_far_point_is_fair():
    work = work_after({"op": "add", "xy": [[4000, 1]]}, {"op": "pin"}, {"op": "deck_add"})
    [step] = library.own(work).steps
    perform(work, {"op": "deck_run", "step": step.id, "how": "open"})
    perform(work, {"op": "erase", "ids": [int(work.scene.points.ids[-1])]})
    assert fair(step.setup, work.editor.shot, ["erase"]).scene.before == step.setup.scene.before


def shifted(points):
    return replace(points, xy=points.xy + np.where(points.ids[:, None] == 0, 0.5, 0))


FORGERIES = {
    "before": lambda s: replace(s, before=shifted(s.before)),
    "both layers": lambda s: replace(s, before=shifted(s.before), points=shifted(s.points)),
    "moved": lambda s: edits.move(s, 0, [1, 1]),
    "flipped": lambda s: edits.flip(s, [0]),
    "erased": lambda s: edits.erase(s, [0]),
    "pinned": lambda s: edits.add(edits.pin(s), [[0, 0]]),
    "held out": lambda s: replace(s, points=s.points.with_held([0])),
    "another seed": lambda s: edits.tune_dataset(s, {"seed": 1}),
    "other data": lambda s: edits.choose_dataset(s, "tug"),
    "rescaled": lambda s: replace(s, scaling=Scaling((0, 0), (1, 9))),
    "C": lambda s: edits.tune_model(s, 1, {"C": 100}),
    "kernel": lambda s: edits.tune_model(s, 1, {"kernel": "rbf"}),
    "model": lambda s: edits.choose_model(s, 1, "logistic"),
    "task": lambda s: edits.choose_dataset(s, "line"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_scene_that_the_controls_could_not_have_made_fails_here_and_on_the_page(forgery):
    step = LESSONS["soft-margin"].step(4)
    start = step.setup
    forged = FORGERIES[forgery](edits.add(start.scene, SOLUTION["xy"]))
    assert judge(step, start, Shot(scene=forged)).objection
    pupil = opened(f"?lesson=soft-margin&step=4&s={link.encode(forged)}")
    assert not pupil.parts["lesson"]["challenge"]["met"]


@pytest.mark.parametrize("control", ["pin", "standardize"])
@pytest.mark.parametrize("forgery", ["before", "both layers", "moved", "other data", "rescaled"])
def test_showing_pin_or_standardize_does_not_let_a_forgery_pass(control, forgery):
    start = LESSONS["soft-margin"].step(4).setup
    forged = Shot(scene=FORGERIES[forgery](start.scene))
    with pytest.raises(Refusal):
        fair(start, forged, ["add", control])


def test_a_pin_at_another_size_is_fair_once_the_size_is_put_back():
    start = edits.tune_dataset(edits.opening(), {"size": 100})
    pinned = edits.pin(edits.tune_dataset(start, {"size": 20}))
    attempt = Shot(scene=edits.tune_dataset(pinned, {"size": 100}))
    assert fair(Shot(scene=start), attempt, ["size", "pin"]).scene == attempt.scene


def test_a_locked_setting_of_the_view_and_a_borrowed_point_do_not_pass():
    step = LESSONS["descent"].step(4)
    start = step.setup
    assert judge(step, start, start.changed(view_settings={"left_method": "newton"})).objection
    step = LESSONS["logistic"].step(4)
    start = step.setup
    moved = edits.move(start.scene, 0, [-5, -5])
    assert fair(start, Shot(scene=replace(moved, followed=7)), step.show).scene.followed is None


@pytest.mark.parametrize("seed", range(60))
def test_whatever_the_shown_controls_make_is_fair(seed):
    dice = random.Random(seed)
    pick = dice.choice

    def place():
        return [round(dice.uniform(-5, 5), 2) for _ in "xy"]

    controls = {
        "add": lambda: {"op": "add", "xy": [place()], "label": pick([1, -1])},
        "move": lambda: {"op": "move", "id": dice.randrange(75), "xy": place()},
        "flip": lambda: {"op": "flip", "ids": [dice.randrange(75)]},
        "erase": lambda: {"op": "erase", "ids": [dice.randrange(75)]},
        "strength": lambda: {"op": "strength", "value": pick([0, 0.5, 1])},
        "size": lambda: {"op": "data", "key": "size", "value": pick([20, 50, 70])},
        "noise": lambda: {"op": "data", "key": "noise", "value": pick([0.5, 2])},
        "held": lambda: {"op": "hold_out", "value": pick([0, 0.3])},
        "gallery": lambda: {"op": "dataset", "value": pick(["tug", "moons"])},
        "pin": lambda: {"op": "pin"},
        "perturbation": lambda: {"op": "perturb", "value": pick(["cluster", "outlier"])},
        "standardize": lambda: {"op": "standardize", "value": pick([True, False])},
        "right.kernel": lambda: {
            "op": "setting",
            "side": 1,
            "key": "kernel",
            "value": pick(["rbf", "linear"]),
        },
        "left.model": lambda: {"op": "model", "side": 0, "value": pick(["logistic", "knn"])},
    }
    work = work_after({"op": "settings", "side": 1, "changes": {"kernel": "rbf", "gamma": 2}})
    for _ in range(3):  # the teacher's own edits
        perform(work, controls[pick(["add", "move", "erase"])]())
    start, show = work.editor.shot, dice.sample(sorted(controls), 4)
    for _ in range(12):
        perform(work, controls[pick(show)]())
        try:
            fair(start, work.editor.shot, show)
        except Refusal as refusal:
            pytest.fail(f"{show}: {refusal.key}")
