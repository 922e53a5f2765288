"""The models that train in steps, the neighbours, and the line that is set by hand."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from sklearn.linear_model import Perceptron
from sklearn.neighbors import KNeighborsClassifier

from tests.samples import fitted, numerical_gradient, sample_of
from wxb.core.analysis.lift import Lift
from wxb.core.learning.network import BLOCK, Network
from wxb.core.learning.training import Descent, History, descend
from wxb.core.models.by_hand import LOSSES, HandSet
from wxb.core.models.logistic import LOG
from wxb.core.models.mlp import ACTIVATIONS, Layers
from wxb.core.points import Sample


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_backpropagation_matches_numerical_gradients(activation):
    sample, network = (
        sample_of("xor", size=12),
        Network.random([2, 4, 3], ACTIVATIONS[activation], LOG, seed=1),
    )
    for index, gradient in enumerate(network.backward(sample.x, sample.y)):

        def loss(layer, index=index):
            layers = [*network.layers[:index], layer, *network.layers[index + 1 :]]
            return replace(network, layers=layers).mean_loss(sample.x, sample.y)

        assert gradient.ravel() == pytest.approx(
            numerical_gradient(loss, network.layers[index]), abs=1e-7
        )


@pytest.mark.parametrize("count", [0, 1, BLOCK, 3 * BLOCK + 1])
def test_scores_in_blocks_are_those_of_one_forward_pass(count):
    network = Network.random([2, 4, 3], ACTIVATIONS["tanh"], LOG, seed=1, labels=(-1, 1, 2))
    x = np.random.RandomState(0).normal(size=(count, 2))
    np.testing.assert_allclose(network.scores(x), network.forward(x)[-1], atol=1e-14, strict=True)


@pytest.mark.parametrize("layers", ["3", "8,8", "4,4,4,4,4,4,4,4"])
def test_with_no_activation_any_depth_is_a_line(layers):
    fit, places = (
        fitted("mlp", sample_of("moons"), layers=layers, activation="none"),
        sample_of("rings").x,
    )
    assert fit.line(places) == pytest.approx(fit.get(Layers).trained.forward(places)[-1][:, 0])


def test_a_network_that_blows_up_says_so_and_can_still_be_watched():
    fit = fitted("mlp", sample_of("overlap"), layers="8,8,8", activation="none", rate=10, epochs=20)
    assert (fit.reason, fit.answer, fit.get(History).run().ending) == ("diverged", None, "diverged")


def test_each_perceptron_step_is_scikit_learns_update_for_the_point_that_caused_it():
    sample = sample_of("tug", size=20)
    theirs, steps = (
        Perceptron(eta0=0.5),
        fitted("perceptron", sample, rate=0.5).get(History).run().steps,
    )
    assert len(steps) > 2
    for step in steps:
        theirs.partial_fit(sample.x[[step.culprit]], sample.y[[step.culprit]], classes=[-1, 1])
        assert step.theta == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


def test_neighbours_vote_as_scikit_learns_do():
    sample, places = sample_of("overlap"), np.random.RandomState(0).normal(size=(200, 2))
    theirs = KNeighborsClassifier(7).fit(sample.x, sample.y).predict(places)
    assert np.sign(fitted("knn", sample, k=7).answer.decision(places)).tolist() == theirs.tolist()


def test_the_earlier_of_two_equally_far_neighbours_wins():
    for labels in ([1, -1, 1], [-1, 1, 1]):
        vote = fitted("knn", Sample.of([[0.1, 0], [0.3, 0], [5, 5]], labels), k=1).answer.decision
        assert vote(np.array([[0.2, 0]])) == labels[0]


def test_a_fitted_point_is_its_own_nearest_even_where_another_shares_its_place():
    assert fitted("knn", Sample.of([[0, 0], [0, 0], [1, 1]], [1, -1, 1]), k=1).answer.errors == 0


@pytest.mark.parametrize("loss", ["hinge", "log", "perceptron", "squared"])
def test_no_line_on_a_fine_grid_beats_the_best_one_found(loss):
    sample = sample_of("overlap", size=30)
    angles, offsets = np.radians(np.arange(0, 360, 1.0)), np.linspace(-3, 3, 241)
    scores = (sample.x @ [np.cos(angles), np.sin(angles)])[:, :, None] + offsets
    brute = LOSSES[loss].value(sample.y[:, None, None] * scores).sum(axis=0).min()
    assert brute * 0.97 <= fitted("hand", sample, loss=loss).get(HandSet).best <= brute + 1e-4


@pytest.mark.parametrize("seed", range(8))
def test_the_fewest_mistakes_are_those_of_the_best_line_through_two_points(seed):
    sample = sample_of("overlap", size=20, noise=1.5, seed=seed)
    counts = []
    for a, b in combinations(sample.x, 2):
        margins = sample.y * ((sample.x - a) @ [a[1] - b[1], b[0] - a[0]])
        counts += [(margins < -1e-9).sum(), (margins > 1e-9).sum()]
    assert fitted("hand", sample, loss="zero-one").get(HandSet).best == min(counts)


def descended(trainer, optimiser, rate, count=100):
    steps = descend(trainer, optimiser, rate, count, trainer.start)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    ("optimiser", "rate", "within"),
    [("gradient", 1, 1e-4), ("newton", 0, 1e-8), ("stochastic", 0.02, 0.15)],
)
def test_each_optimiser_reaches_the_fit(optimiser, rate, within):
    fit = fitted("logistic", sample_of("overlap"))
    trace = descended(fit.get(Descent).trainer(), optimiser, rate, count=2000)
    assert trace.steps[-1].theta == pytest.approx([*fit.line.w, fit.line.b], abs=within)


def test_gradient_descent_diverges_just_past_two_over_the_largest_curvature():
    sample = sample_of("line")
    design = np.c_[sample.x[:, 0], np.ones(len(sample))]
    limit = 2 / np.linalg.eigvalsh(design.T @ design / len(design))[-1]
    descent = fitted("linear-regression", sample).get(Descent).trainer()
    below, above = (
        descended(descent, "gradient", 0.9 * limit),
        descended(descent, "gradient", 1.1 * limit),
    )
    assert (below.ending, above.ending) == ("settled", "diverged")
    assert all(a.loss >= b.loss - 1e-12 for a, b in pairwise(below.steps))
    assert np.isfinite([step.loss for step in descended(descent, "gradient", 100).steps]).all()


@pytest.mark.parametrize(
    ("dataset", "lift"),
    [("xor", "product"), ("xor-bare", "product"), ("rings", "radius"), ("rings", "bump")],
)
def test_lifting_lets_a_plane_part_what_no_line_can(dataset, lift):
    sample = sample_of(dataset)
    flat = Lift(sample, lift, 0).plane.answer
    assert flat is None or flat.errors > 10
    assert Lift(sample, lift, 1).plane.answer.errors == 0
