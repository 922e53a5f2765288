"""The perceptron: on each mistake, w ← w + rate · y · x and b ← b + rate · y.

So w = Σ weight · y · x, where a point's weight counts its mistakes. Only inner products with w are
ever needed, which is why any kernel will do.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..learning.answers import snapped_to_zero
from ..learning.capabilities import Intercept, ObjectiveTerms, PointWeights
from ..learning.decisions import Decision
from ..learning.fit import Answer, Fit, Status
from ..learning.kernels import ALL, Kernel, kernel_params
from ..learning.losses import PERCEPTRON
from ..learning.training import History, Run, Snapshot, shown_steps
from ..params import SEED, Choice, Number, Value
from ..points import Sample
from .registry import model

MAX_WORK = 5e7  # mistakes × (points + 1,500 for the overhead of a step)
PARAMS = [
    *kernel_params(ALL),
    Number("rate", 1, 0.001, 10, log=True, tuning=6),
    Number("epochs", 100, 1, 1000, log=True, whole=True),
    Choice("order", "shuffled", ("shuffled", "given")),
    replace(SEED, when=("order", ("shuffled",))),
]


class Updates(History):
    """Each step is one mistake, and the update that it caused."""


def mistakes(sample: Sample, kernel: Kernel, epochs: int, seed: int | None) -> Iterator[int]:
    """The row of each mistake in turn. With no seed, the rows are visited in order.

    From w = 0 the rate only scales f, so it plays no part.
    """
    random = np.random.RandomState(seed)
    margins = np.zeros(len(sample))
    for _ in range(epochs):
        waiting = np.arange(len(sample)) if seed is None else random.permutation(len(sample))
        while (wrong := margins[waiting] <= 0).any():
            first = int(wrong.argmax())
            row, waiting = int(waiting[first]), waiting[first + 1 :]
            margins += sample.y * sample.y[row] * (kernel(sample.x[[row]], sample.x)[0] + 1)
            yield row
        margins = snapped_to_zero(margins)
        if (margins > 0).all():
            return


@model("perceptron", PARAMS, order=4)
def perceptron(
    sample: Sample, rate: float, epochs: int, order: str, seed: int | None = None, **settings: Value
) -> Fit:
    kernel = Kernel.of(settings)
    allowed = int(MAX_WORK / (len(sample) + 1500))
    rows = np.array(
        [r for r, _ in zip(mistakes(sample, kernel, epochs, seed), range(allowed), strict=False)]
    )

    def weights_after(count: int) -> Array:
        return rate * np.bincount(rows[:count], minlength=len(sample))

    def decision_after(count: int) -> Decision:
        signed = weights_after(count) * sample.y
        return kernel.expansion(sample.x, signed, float(signed.sum()))

    answer = Answer.of(sample, decision_after(len(rows)))

    def history() -> Run:
        steps = []
        for count in shown_steps(len(rows), early=200, later=100):
            so_far = Answer.of(sample, decision_after(count))
            loss = float(PERCEPTRON.value(so_far.margins).mean())
            theta = np.append(so_far.line.w, so_far.line.b) if so_far.line else None
            steps.append(
                Snapshot(count, so_far.decision, loss, theta, culprit=int(rows[count - 1]))
            )
        return Run(steps, "unfinished" if answer.errors else "separated", "mistake")

    result = Fit().having(PERCEPTRON, kernel, Updates(history))
    if answer.errors:
        cause = "mistakes_budget" if len(rows) == allowed else "mistakes_left"
        return replace(result, status=Status.NOT_CONVERGED, cause=cause)
    risk = ObjectiveTerms(0.0, float(PERCEPTRON.value(answer.margins).sum()))
    weights = weights_after(len(rows))
    b = Intercept(float(weights @ sample.y))
    return replace(result, answer=answer).having(b, risk, PointWeights(weights))
