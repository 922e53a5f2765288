"""Training, step by step: gradient descent, stochastic descent and Newton's method."""

from collections.abc import Callable, Generator, Iterator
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

Ending = Literal[
    "settled",
    "separated",
    "unfinished",
    "bouncing",
    "diverged",
    "still",
    "level",
    "collapsed",
    "voted",
]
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
    sketched: Capability | None = None  # drawn over the plot, such as the step's own tree
    sizes: Array | None = None  # each point's weight


@dataclass(frozen=True, eq=False)
class Run:
    steps: list[Snapshot]  # of a long run, only some
    ending: Ending
    unit: Literal["step", "mistake", "epoch", "turn_taken", "round"]
    loss_name: str = "loss"
    turns: tuple[str, ...] = ()  # the names of the kinds of step, if they take turns


def shown_steps(last: int, early: int, later: int) -> list[int]:
    """The numbers from 1 to `last` that a film has: each early one, then some evenly spaced."""
    early = min(last, early)
    spaced = np.linspace(early, last, later + 1).round().astype(int).tolist()
    return sorted({*range(1, early), *spaced})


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


def descend(
    trainer: Trainer, optimiser: str, rate: float, count: int, start: Array, progress: float = 0
) -> Generator[float, None, Run]:
    """Returns the run. It yields `progress` after each step, so that a job can pause."""
    thetas, losses, diverged = [start], [trainer.loss(start)], False
    for theta in islice(OPTIMISERS[optimiser](trainer.objective, start, rate), count):
        loss = trainer.loss(theta)
        if diverged := not loss <= 1e12 * (losses[0] + 1):
            break
        thetas.append(theta)
        losses.append(loss)
        yield progress
    steps = [
        Snapshot(number, trainer.decision(thetas[number]), losses[number], thetas[number])
        for number in sorted({0, *shown_steps(len(thetas) - 1, early=100, later=100)})
    ]
    noisy = optimiser == "stochastic"
    return Run(steps, "diverged" if diverged else ending(trainer, steps[-1], losses, noisy), "step")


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
