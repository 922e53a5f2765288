"""The network's training against scikit-learn's."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier, MLPRegressor

from tests.samples import fitted, sample_of
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.learning.training import History
from wxb.core.models import mlp
from wxb.core.models.logistic import sigmoid
from wxb.core.models.mlp import Layers

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

TASKS = [("mlp", "moons"), ("mlp", "pinwheel"), ("mlp-regression", "curve")]


def scikit_learns_outputs(sample, regresses, activation, epochs):
    theirs = (MLPRegressor if regresses else MLPClassifier)(
        hidden_layer_sizes=(5, 3),
        activation={"sigmoid": "logistic", "none": "identity"}.get(activation, activation),
        alpha=0,
        batch_size=len(sample),
        learning_rate_init=0.03,
        max_iter=epochs,
        n_iter_no_change=epochs,
        shuffle=False,
        random_state=0,
    )
    if not regresses:
        return theirs.fit(sample.x, sample.y).predict_proba(sample.x)[:, -1]
    mean, sd = sample.x.mean(axis=0), sample.x.std(axis=0)
    x, target = np.hsplit((sample.x - mean) / sd, 2)
    return theirs.fit(x, target.ravel()).predict(x) * sd[1] + mean[1]


def our_outputs(fit, sample):
    if fit.get(Layers).trained.regresses:
        return sample.x[:, 1] - fit.answer.scores
    if fit.class_scores:
        return fit.answer.decision.probabilities(fit.answer.scores)[:, -1]
    return sigmoid(fit.answer.scores)


@pytest.mark.parametrize("activation", mlp.ACTIVATIONS)
@pytest.mark.parametrize(("model", "dataset"), TASKS)
def test_it_trains_as_scikit_learns(model, dataset, activation):
    sample = sample_of(dataset)
    fit = fitted(model, sample, layers="5,3", activation=activation, epochs=60)
    theirs = scikit_learns_outputs(sample, fit.get(Layers).trained.regresses, activation, 60)
    assert our_outputs(fit, sample) == pytest.approx(theirs, abs=1e-9)


def test_each_stated_loss_is_that_of_the_boundary_shown():
    sample = sample_of("overlap")
    fit = fitted("mlp", sample, epochs=50)
    steps = fit.get(History).run().steps
    assert [step.number for step in steps] == list(range(51))
    losses = [np.log1p(np.exp(-sample.y * step.decision(sample.x))).mean() for step in steps]
    assert [step.loss for step in steps] == pytest.approx(losses, rel=1e-12)
    assert fit.get(ObjectiveTerms).total == pytest.approx(losses[-1], rel=1e-12)


@pytest.mark.filterwarnings("error")
def test_the_activations_level_off_where_exp_overflows():
    z = np.array([-1e15, -800, 0, 800, 1e15])
    assert sigmoid(z).tolist() == [0, 0, 0.5, 1, 1]
    assert mlp.tanh(z).tolist() == [-1, -1, 0, 1, 1]
