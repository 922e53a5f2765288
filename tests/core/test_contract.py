"""What every registered model must do."""

from itertools import product

import numpy as np
import pytest

from core.decisions import Decision
from core.models import MODELS, refit
from core.params import Choice, Number
from core.points import Sample
from core.window import Window, places
from playground.words import Words
from tests.samples import SPECS, random_sample, scene_for, spec_id

each_model = pytest.mark.parametrize("spec", SPECS, ids=spec_id)


def for_task(spec, sample):
    return (
        Sample.of(sample.x, np.abs(sample.y)) if MODELS[spec.name].task == "regression" else sample
    )


def assert_right_or_says_why(fit):
    assert (fit.answer is not None) == (fit.status == "ok")
    if fit.answer:
        assert np.isfinite(fit.answer.scores).all()
        assert fit.risk is None or np.isfinite(fit.risk.total)
    else:
        assert Words("en").failure(fit, 2000)


@each_model
def test_it_fits_easy_data_and_its_scores_are_its_function(spec):
    sample = scene_for(spec).training
    answer = refit(spec, sample).answer
    assert answer.scores == pytest.approx(answer.decision(sample.x), abs=1e-9)
    xs, ys = np.linspace(-5, 5, 7), np.linspace(-4, 4, 5)
    assert answer.decision.on_grid(xs, ys) == pytest.approx(
        Decision.on_grid(answer.decision, xs, ys), abs=1e-7
    )


@each_model
def test_the_same_input_gives_the_same_fit(spec):
    sample = scene_for(spec).training
    assert refit(spec, sample).answer.scores.tolist() == refit(spec, sample).answer.scores.tolist()


@each_model
def test_no_points_one_class_and_too_many(spec):
    entry = MODELS[spec.name]
    assert refit(spec, Sample.of([], [])).status == "no_points"
    over = entry.limit(spec) + 1
    assert over > 2000
    assert refit(spec, Sample.of(np.zeros((over, 2)), np.ones(over))).status == "too_many"
    if entry.task == "classification":
        assert refit(spec, Sample.of([[0, 0], [1, 1]], [1, 1])).status == "one_class"


AWKWARD = {
    "one place": [[1, 1]] * 8,
    "one line": [[i, 2 * i] for i in range(8)],
    "upright": [[3, i] for i in range(8)],
    "huge": [[1e15 * np.cos(i), 1e15 * np.sin(i)] for i in range(8)],
    "minute": [[1e-200 * np.cos(i), 1e-200 * np.sin(i)] for i in range(8)],
    "uneven": [[1e-6 * np.cos(i), 1e9 + 1e8 * np.sin(i)] for i in range(8)],
}


@each_model
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_give_an_answer_or_a_sentence(spec, name):
    assert_right_or_says_why(
        refit(spec, for_task(spec, Sample.of(AWKWARD[name], [1, 1, -1, 1, -1, -1, 1, -1])))
    )


@each_model
def test_the_ends_of_every_control_give_an_answer_or_a_sentence(spec):
    entry, ends = MODELS[spec.name], {}
    for param in entry.active(spec):
        if isinstance(param, Number) and param.name not in ("seed", "epochs"):
            ends[param.name] = {param.low, param.high, param.stops()[-1], *(param.typed or ())}
        elif isinstance(param, Choice) and param.name != "kernel":
            ends[param.name] = param.options
    for seed, values in enumerate(product(*map(sorted, ends.values()))):
        changed = entry.changed(spec, dict(zip(ends, values, strict=True)))
        assert_right_or_says_why(refit(changed, for_task(spec, random_sample(seed))))


@each_model
def test_the_region_that_is_drawn_is_where_the_score_is_positive(spec):
    decision, window = refit(spec, scene_for(spec).training).answer.decision, Window()
    rings = decision.regions(window, [0])[0]
    probes = places(*window.cells(37))
    crossings = np.zeros(len(probes), dtype=int)
    for ring in rings:
        for (x0, y0), (x1, y1) in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            if y0 != y1:
                spans = (y0 > probes[:, 1]) != (y1 > probes[:, 1])
                crossings += spans & (
                    probes[:, 0] < x0 + (probes[:, 1] - y0) * (x1 - x0) / (y1 - y0)
                )
    assert np.mean((crossings % 2 == 1) != (decision(probes) > 0)) < 0.005
