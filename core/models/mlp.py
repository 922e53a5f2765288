"""A multilayer network, trained on the mean log loss with Adam, all the points in each step."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..learning.fit import Answer, Fit, ObjectiveTerms, Status
from ..learning.network import Activation, Network
from ..learning.training import Ending, Snapshot, Trace
from ..params import SEED, Choice, Number, Widths
from ..points import Sample
from .logistic import LOG, sigmoid
from .registry import model

MAX_WORK = 1.2e8  # epochs × neurons × (points + 300 for the overhead of a step)
ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda a: 1 - a**2),
    "relu": Activation(lambda z: np.maximum(0, z), lambda a: a > 0),
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a), start_gain=2),
    "none": Activation(lambda z: z, np.ones_like, bends=False),
}
PARAMS = [
    Widths("layers", "8,8", deepest=8, widest=16, tuning=5),
    Choice("activation", "tanh", tuple(ACTIVATIONS)),
    Number("rate", 0.03, 0.001, 10, log=True, tuning=6),
    Number("epochs", 300, 1, 2000, log=True, whole=True),
    SEED,
]


def adam(network: Network, sample: Sample, rate: float) -> Iterator[tuple[Network, float]]:
    """The network and its loss, at the start and after each epoch.

    Adam steps along a running mean of the gradient, divided by its running size.
    """
    means = [np.zeros_like(layer) for layer in network.layers]
    squares = [np.zeros_like(layer) for layer in network.layers]
    epoch = 0
    while True:
        loss, gradients = network.backward(sample.x, sample.y)
        yield network, loss
        epoch += 1
        step = rate * np.sqrt(1 - 0.999**epoch) / (1 - 0.9**epoch)
        layers = []
        for layer, gradient, mean, square in zip(
            network.layers, gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            layers.append(layer - step * mean / (np.sqrt(square) + 1e-8))
        network = replace(network, layers=layers)


@model("mlp", PARAMS, order=6, linear=False)
def mlp(sample: Sample, layers: str, activation: str, rate: float, epochs: int, seed: int) -> Fit:
    widths = [int(width) for width in layers.split(",")]
    if epochs * sum(widths) * (len(sample) + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="network_budget")
    start = Network.random(widths, ACTIVATIONS[activation], LOG, seed)
    shown = {*np.geomspace(1, epochs, 40).round(), *np.linspace(0, epochs, 60).round()}
    steps = []
    for epoch, (network, loss) in zip(range(epochs + 1), adam(start, sample, rate), strict=False):
        if epoch in shown and np.isfinite(loss):
            steps.append(Snapshot(epoch, network.decision(), loss))

    # Always guessing the commoner class costs at most log 2.
    diverged = not loss <= max(steps[0].loss, 1.05 * np.log(2))
    ending: Ending = "diverged" if diverged else "unfinished"
    result = Fit(loss=LOG, history=lambda: Trace(steps, ending, "epoch"))
    if diverged:
        return replace(result, status=Status.NOT_CONVERGED, cause="diverged")
    result = replace(result, network=network, untrained=start)
    answer = Answer.of(sample, network.decision())
    if np.ptp(answer.scores) < 1e-6:
        return replace(result, status=Status.NO_BOUNDARY, cause="flat_network")
    return replace(result, answer=answer, objective=ObjectiveTerms(0.0, loss), probabilities=True)
