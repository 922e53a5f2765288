"""What every registered model must do."""

from itertools import product
from random import Random

import numpy as np
import pytest

from tests.samples import each_classifier, each_model, random_sample, sample_of, scene_for
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.models import refit
from wxb.core.params import Choice, Number
from wxb.core.points import Sample
from wxb.core.tasks import CLASSIFICATION
from wxb.core.window import Window, places
from wxb.playground.words import Words

MOST_CORNERS = 150


def for_task(spec, sample):
    return sample if spec.model.task.has_classes else Sample.of(sample.x)


def assert_right_or_says_why(fit):
    assert (fit.answer is not None) == (fit.status == "ok")
    if fit.answer:
        assert np.isfinite(fit.answer.scores).all()
        assert not fit.get(ObjectiveTerms) or np.isfinite(fit.get(ObjectiveTerms).total)
    else:
        assert Words("en").has(f"status.{fit.reason}")


@each_model
def test_it_fits_easy_data_and_its_scores_are_its_function(spec):
    sample = scene_for(spec).training
    answer = refit(spec, sample).answer
    assert answer.scores == pytest.approx(answer.decision(sample.x), abs=1e-9)
    xs, ys = np.linspace(-5, 5, 7), np.linspace(-4, 4, 5)
    one_by_one = [[answer.decision(np.array([[x, y]]))[0] for x in xs] for y in ys]
    assert answer.decision.on_grid(xs, ys) == pytest.approx(np.array(one_by_one), abs=1e-7)


@each_model
def test_the_same_input_gives_the_same_fit(spec):
    sample = scene_for(spec).training
    assert refit(spec, sample).answer.scores.tolist() == refit(spec, sample).answer.scores.tolist()


@each_model
def test_no_points_one_class_and_too_many(spec):
    entry = spec.model
    assert refit(spec, Sample.of([], [])).status == "no_points"
    over = spec.limit + 1
    assert over > 2000
    assert refit(spec, Sample.of(np.zeros((over, 2)), np.ones(over))).status == "too_many"
    if entry.task == CLASSIFICATION:
        assert refit(spec, Sample.of([[0, 0], [1, 1]], [1, 1])).status == "one_class"


AWKWARD = {
    "one place": [[1, 1]] * 8,
    "one line": [[i, 2 * i] for i in range(8)],
    "two places": [[1, 1]] * 4 + [[-1, -1]] * 4,
    "upright": [[3, i] for i in range(8)],
    "huge": [[1e15 * np.cos(i), 1e15 * np.sin(i)] for i in range(8)],
    "minute": [[1e-200 * np.cos(i), 1e-200 * np.sin(i)] for i in range(8)],
    "uneven": [[1e-6 * np.cos(i), 1e9 + 1e8 * np.sin(i)] for i in range(8)],
}


@each_model
def test_awkward_points_give_an_answer_or_a_sentence(spec):
    labels = [1, 1, 1, 1, -1, -1, -1, -1]  # a line parts them, wherever they differ
    fits = {name: refit(spec, for_task(spec, Sample.of(x, labels))) for name, x in AWKWARD.items()}
    for fit in fits.values():
        assert_right_or_says_why(fit)
    # A Gaussian needs points that spread in both directions.
    easiest = "two places" if spec.model.task.has_classes else "one line"
    if spec.name == "mixture":  # three of them need more than eight points
        assert fits["huge"].reason == "collapsed"
    else:
        assert fits["huge" if spec.name in ("lda", "qda") else easiest].answer


@each_classifier
def test_awkward_points_of_four_classes_give_an_answer_or_a_sentence(spec):
    for labels in ([-1, -1, 1, 1, 2, 2, 3, 3], [2, 2, 2, 2, 3, 3, 3, 3], [1] * 6 + [2, 3]):
        for x in AWKWARD.values():
            assert_right_or_says_why(
                refit(spec, Sample(np.array(x, float), np.array(labels, float)))
            )


@each_model
def test_the_ends_of_every_control_give_an_answer_or_a_sentence(spec):
    entry, ends = spec.model, {}
    for param in entry.active(spec):
        if isinstance(param, Number) and param.name not in ("seed", "epochs", "rounds"):
            ends[param.name] = {param.low, param.high, param.stops()[-1], *(param.typed or ())}
        elif isinstance(param, Choice) and param.name != "kernel":
            ends[param.name] = param.options
    answered = []
    corners = list(product(*map(sorted, ends.values())))
    for seed, values in enumerate(Random(0).sample(corners, min(len(corners), MOST_CORNERS))):
        changed = entry.changed(spec, dict(zip(ends, values, strict=True)))
        for sample in (random_sample(seed), scene_for(spec).training):
            fit = refit(changed, for_task(spec, sample))
            assert_right_or_says_why(fit)
        answered.append(fit.answer is not None)
    assert np.mean(answered) >= 1 / 3, "on easy data"


def enclosed(rings, probes):
    crossings = np.zeros(len(probes), dtype=int)
    for ring in rings:
        for (x0, y0), (x1, y1) in zip(ring, np.roll(ring, -1, axis=0), strict=True):
            if y0 != y1:
                spans = (y0 > probes[:, 1]) != (y1 > probes[:, 1])
                crossings += spans & (
                    probes[:, 0] < x0 + (probes[:, 1] - y0) * (x1 - x0) / (y1 - y0)
                )
    return crossings % 2 == 1


def assert_cells_are_the_predictions(answer):
    probes = places(*Window().cells(37))
    for label, rings in answer.cells(Window()).items():
        assert np.mean(enclosed(rings, probes) != (answer.at(probes).predictions == label)) < 0.005


@each_model
def test_the_regions_that_are_drawn_are_what_it_predicts(spec):
    fit, probes = refit(spec, scene_for(spec).training), places(*Window().cells(37))
    decision = fit.answer.decision
    if fit.class_scores:
        assert_cells_are_the_predictions(fit.answer)
    else:
        inside = enclosed(decision.regions(Window(), [0])[0], probes)
        assert np.mean(inside != (decision(probes) > 0)) < 0.005


@each_classifier
def test_it_sorts_four_classes_and_draws_what_it_predicts(spec):
    if spec.name == "adaboost":  # stumps can go round in a cycle here, as scikit-learn's do
        spec = spec.changed({"depth": 2})
    fit = refit(spec, sample_of("four-blobs", size=40, noise=0.5))
    if not spec.model.learns:
        assert fit.reason == "one_line"
        return
    assert fit.answer.errors <= (20 if spec.settings.get("kernel") == "sigmoid" else 1)
    assert_cells_are_the_predictions(fit.answer)
