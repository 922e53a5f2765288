"""A multilayer network, trained on its mean loss with Adam, all the points in each step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Capability, Formula, LogOdds, ObjectiveTerms
from ..learning.fit import Answer, Fit, Status
from ..learning.losses import RESIDUAL
from ..learning.network import Activation, Network
from ..learning.training import History, Run, Snapshot
from ..measures import Count, Quantity
from ..params import SEED, Choice, Number, Widths
from ..points import Sample
from ..scaling import Scaling
from ..tasks import REGRESSION
from .logistic import LOG, sigmoid
from .registry import THRESHOLD, model

MAX_WORK = 1.2e8  # epochs × neurons × (points + 300 for the overhead of a step)


@np.errstate(over="ignore")  # an infinite e⁻²ᶻ gives the right value, −1
def tanh(z: Array) -> Array:
    """2 σ(2z) − 1, in one array. NumPy's own can take twice as long."""
    a = np.asarray(-2.0 * z)
    np.exp(a, out=a)
    a += 1
    np.divide(2, a, out=a)
    a -= 1
    return a


ACTIVATIONS = {
    "tanh": Activation(tanh, lambda a: 1 - a * a),
    "relu": Activation(lambda z: np.maximum(0, z), lambda a: a > 0),
    "sigmoid": Activation(sigmoid, lambda a: a * (1 - a), start_gain=2),
    "none": Activation(lambda z: z, np.ones_like, bends=False),
}
LAYERS = Widths("layers", "8,8", deepest=8, widest=16, tuning=5)
PARAMS = [
    Choice("activation", "tanh", tuple(ACTIVATIONS)),
    Number("rate", 0.03, 0.001, 10, log=True, tuning=6),
    Number("epochs", 300, 1, 2000, log=True, whole=True),
    SEED,
]


@dataclass(frozen=True, eq=False)
class Layers(Capability):
    trained: Network
    untrained: Network

    def measures(self) -> dict[str, Quantity]:
        widths = [layer.shape[1] for layer in self.trained.layers[:-1]]
        return {"depth": Count(len(widths)), "neurons": Count(sum(widths))}


def adam(network: Network, x: Array, y: Array, rate: float) -> Iterator[Array]:
    """The weights θ, at the start and after each epoch.

    Adam steps along a running mean of the gradient, divided by its running size.
    """
    theta = network.theta
    mean, square = np.zeros_like(theta), np.zeros_like(theta)
    for epoch in count(1):
        yield theta
        gradient = np.concatenate(network.at(theta).backward(x, y), axis=None)
        mean += 0.1 * (gradient - mean)
        square += 0.001 * (gradient**2 - square)
        step = rate * np.sqrt(1 - 0.999**epoch) / (1 - 0.9**epoch)
        theta = theta - step * mean / (np.sqrt(square) + 1e-8)


def train(
    sample: Sample,
    start: Network,
    rate: float,
    epochs: int,
    allowed_loss: float,
    scaling: Scaling | None = None,
) -> Fit:
    """With a scaling it trains on standardized points, and gives the network in their own units."""
    neurons = sum(layer.shape[1] for layer in start.layers[:-1])
    if epochs * neurons * (len(sample) + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="network_budget")
    x = scaling.to_model(sample.x) if scaling else sample.x
    unit = scaling.sd[1] ** 2 if scaling else 1  # of the loss
    path = adam(start, x, sample.y, rate)
    shown = {*np.geomspace(1, epochs, 40).round(), *np.linspace(0, epochs, 60).round()}
    kept = {epoch: theta for epoch, theta in enumerate(islice(path, epochs + 1)) if epoch in shown}

    @np.errstate(all="ignore")  # a network that diverged overflows
    def snapshot(epoch: int) -> Snapshot:
        trained = start.at(kept[epoch])
        network = in_own_units(trained, scaling) if scaling else trained
        loss = unit * trained.mean_loss(x, sample.y)
        return Snapshot(epoch, network.decision(), loss, network=network)

    first, last = snapshot(0), snapshot(epochs)
    diverged = not last.loss <= max(first.loss, unit * allowed_loss)

    def history() -> Run:
        steps = [step for step in map(snapshot, kept) if np.isfinite(step.loss)]
        return Run(steps, "diverged" if diverged else "unfinished", "epoch")

    result = Fit().having(None if start.labels else start.loss, History(history))
    if diverged:
        return replace(result, status=Status.NOT_CONVERGED, cause="diverged")
    assert first.network
    assert last.network
    result = result.having(Layers(last.network, first.network))
    answer = Answer.of(sample, last.decision)
    if np.ptp(answer.scores, axis=0).max() < 1e-6 and not start.regresses:
        return replace(result, status=Status.NO_BOUNDARY, cause="flat_network")
    terms = ObjectiveTerms(0.0, last.loss)
    text = "p = softmax(V h(x) + b)" if start.labels else "f(x) = Σ vⱼ hⱼ(x) + b"
    text = text.replace("f(x)", "ŷ") if start.regresses else text
    formula = Formula(text, "neurons", len(start.layers[-1]) - 1)
    binary = not (start.regresses or start.labels)
    return replace(result, answer=answer).having(
        terms, formula, LogOdds(answer) if binary else None
    )


def in_own_units(network: Network, scaling: Scaling) -> Network:
    """The same function, with standardizing folded into the first layer and out of the last."""
    (w, b), *middle, last = network.layers
    (x_mean, y_mean), (x_sd, y_sd) = scaling.mean, scaling.sd
    last = last * y_sd
    last[-1] += y_mean
    return replace(network, layers=[np.array([w / x_sd, b - w * x_mean / x_sd]), *middle, last])


def widths_of(layers: str) -> list[int]:
    return [int(width) for width in layers.split(",")]


@model("mlp", [LAYERS, *PARAMS, THRESHOLD], order=30, family="networks", linear=False, many="own")
def mlp(sample: Sample, layers: str, activation: str, rate: float, epochs: int, seed: int) -> Fit:
    labels = () if sample.is_binary else sample.classes
    start = Network.random([2, *widths_of(layers)], ACTIVATIONS[activation], LOG, seed, labels)
    # Giving each of K classes the same probability costs log K.
    return train(sample, start, rate, epochs, allowed_loss=1.05 * np.log(len(sample.classes)))


@model(
    "mlp-regression",
    [replace(LAYERS, default="8"), *PARAMS],
    30,
    REGRESSION,
    "networks",
    linear=False,
)
def mlp_regression(
    sample: Sample, layers: str, activation: str, rate: float, epochs: int, seed: int
) -> Fit:
    start = Network.random([1, *widths_of(layers)], ACTIVATIONS[activation], RESIDUAL, seed)
    # Always guessing the mean costs ½, once the targets are standardized.
    return train(sample, start, rate, epochs, 1.05 / 2, Scaling.of(sample.x))
