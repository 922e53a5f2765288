"""Training, step by step: gradient descent, stochastic descent and Newton's method."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

import numpy as np

from ..arrays import Array
from .capabilities import Capability
from .decisions import Decision
from .network import Network
from .objective import Objective
from .solvers.newton import newton_steps

Ending = Literal["settled", "separated", "unfinished", "bouncing", "diverged", "still"]
STEPS = 100
BATCH = 4


@dataclass(frozen=True, eq=False)
class Snapshot:
    number: int
    decision: Decision
    loss: float
    theta: Array | None = None  # the weights, then b
    network: Network | None = None
    culprit: int | None = None  # the row whose mistake caused this step
    centres: Array | None = None


@dataclass(frozen=True, eq=False)
class Run:
    steps: list[Snapshot]
    ending: Ending
    unit: Literal["step", "mistake", "epoch", "turn_taken"]


@dataclass(frozen=True, eq=False)
class Trainer:
    """A smooth objective in the model's own weights θ = (w, b). A step works on J / n."""

    objective: Objective
    decision: Callable[[Array], Decision]

    @property
    def start(self) -> Array:
        """The same for all models, so runs compare. Not 0 for a line, which would not show."""
        size = len(self.objective.penalty)
        return np.array([1.0, -0.5, 0.0]) if size == 3 else np.zeros(size)

    def loss(self, theta: Array) -> float:
        return self.objective.value(theta) / len(self.objective.y)


@dataclass(frozen=True, eq=False)
class Descent(Capability):
    """A model that any optimiser can train. Its trainer is made on demand, as it can be large."""

    trainer: Callable[[], Trainer]


@dataclass(frozen=True, eq=False)
class History(Capability):
    """The training steps of a model that has its own algorithm."""

    run: Callable[[], Run]


def gradient_descent(objective: Objective, theta: Array, rate: float) -> Iterator[Array]:
    while True:
        theta = theta - rate * objective.gradient(theta) / len(objective.y)
        yield theta


def stochastic_descent(objective: Objective, theta: Array, rate: float) -> Iterator[Array]:
    random = np.random.RandomState(0)
    while True:
        batch = objective.on_batch(random.randint(len(objective.y), size=BATCH))
        theta = theta - rate * batch.gradient(theta) / BATCH
        yield theta


OPTIMISERS: dict[str, Callable[[Objective, Array, float], Iterator[Array]]] = {
    "gradient": gradient_descent,
    "stochastic": stochastic_descent,
    "newton": lambda objective, theta, _rate: newton_steps(objective, theta),
}


def descend(trainer: Trainer, optimiser: str, rate: float, count: int = STEPS) -> Run:
    def step(number: int, theta: Array) -> Snapshot:
        return Snapshot(number, trainer.decision(theta), trainer.loss(theta), theta)

    steps = [step(0, trainer.start)]
    for theta in islice(OPTIMISERS[optimiser](trainer.objective, trainer.start, rate), count):
        if not trainer.loss(theta) <= 1e12 * (steps[0].loss + 1):
            return Run(steps, "diverged", "step")
        steps.append(step(len(steps), theta))
    losses = [step.loss for step in steps]
    return Run(steps, ending(trainer, steps[-1], losses, optimiser == "stochastic"), "step")


def ending(trainer: Trainer, last: Snapshot, losses: list[float], noisy: bool) -> Ending:
    if last.loss > 100 * losses[0]:
        return "diverged"
    late = losses[len(losses) // 2 :]
    rises = any(after > before * (1 + 1e-6) for before, after in pairwise(late))
    if last.loss > losses[0] or (rises and not noisy):
        return "bouncing"
    assert last.theta is not None
    lowest = min(map(trainer.loss, newton_steps(trainer.objective, last.theta)), default=last.loss)
    return "settled" if last.loss <= 1.01 * lowest + 1e-12 * losses[0] else "unfinished"
