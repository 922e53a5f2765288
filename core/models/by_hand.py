"""A line that the user moves. ‖w‖ = 1, so f(x) is the signed distance from the line."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Capability, ObjectiveTerms
from ..learning.decisions import Line
from ..learning.fit import Answer, Fit, Status
from ..learning.losses import HINGE, PERCEPTRON, SQUARED, ZERO_ONE, Loss, SmoothLoss
from ..measures import Quantity
from ..params import Choice, Number
from ..points import MAX_COORDINATE, Sample
from .logistic import LOG
from .registry import model

LOSSES = {loss.name: loss for loss in (HINGE, LOG, PERCEPTRON, SQUARED, ZERO_ONE)}
PARAMS = [
    Choice("loss", "perceptron", tuple(LOSSES)),
    Number("angle", 20, -180, 180, step=1, in_model_units=True),
    Number("b", 0, -6, 6, step=0.05, typed=(-MAX_COORDINATE, MAX_COORDINATE), in_model_units=True),
]


@dataclass(frozen=True)
class HandSet(Capability):
    """The line can be dragged."""

    best: float  # the lowest loss that any line reaches

    def measures(self) -> dict[str, Quantity]:
        return {"best": Quantity(self.best)}


def normal(radians: float) -> Array:
    return np.array([np.cos(radians), np.sin(radians)])


def settings_for(line: Line) -> dict[str, float]:
    angle = np.degrees(np.arctan2(line.w[1], line.w[0]))
    return {"angle": float(f"{angle:.6g}"), "b": float(f"{line.b / np.hypot(*line.w):.6g}")}


@model("hand", PARAMS, order=7, learns=False, many="own")
def by_hand(sample: Sample, loss: str, angle: float, b: float) -> Fit:
    if not sample.is_binary:
        return Fit(Status.NO_BOUNDARY, cause="one_line")
    answer = Answer.of(sample, Line(normal(np.radians(angle)), b))
    total = float(LOSSES[loss].value(answer.margins).sum())
    best = min(total, lowest_loss(sample, LOSSES[loss])[0])
    return Fit.of(answer, LOSSES[loss], ObjectiveTerms(0.0, total), HandSet(best))


@lru_cache(maxsize=8)
def lowest_loss(sample: Sample, loss: Loss) -> tuple[float, float]:
    """The loss and angle of the best line, by a search: with ‖w‖ = 1 the problem is not convex."""
    x = sample.x - sample.x.mean(axis=0)
    step = 2 * np.pi / (720 if loss is ZERO_ONE and len(x) <= 2000 else 48)
    angles = list(np.arange(0, 2 * np.pi, step))
    if loss is ZERO_ONE:  # a narrow gap can slip between the directions tried
        angles.append(lowest_loss(sample, PERCEPTRON)[1])
    best = (np.inf, 0.0)
    for _ in range(16):
        along = np.array([x @ normal(angle) for angle in angles])
        best = min(best, *zip(losses_at_best_b(along, sample.y, loss), angles, strict=True))
        step /= 2
        angles = [best[1] - step, best[1] + step]
    return best


def losses_at_best_b(along: Array, y: Array, loss: Loss) -> list[float]:
    """`along` has a row of w·x for each direction."""
    if loss is ZERO_ONE:
        return [fewest_mistakes(row, y) for row in along]

    b = best_smooth_b(along, y, loss) if isinstance(loss, SmoothLoss) else best_kink(along, y, loss)
    return list(loss.value(y * (along + b)).sum(axis=1).tolist())


def best_smooth_b(along: Array, y: Array, loss: SmoothLoss) -> Array:
    """The loss is convex in b, so bisection finds where its slope is 0."""
    b, step = np.zeros((len(along), 1)), np.abs(along).max() + 12
    while step > 2e-4:  # the loss is flat at its minimum, so a rough b gives many digits of it
        step /= 2
        b -= step * np.sign((y * loss.slope(y * (along + b))).sum(axis=1, keepdims=True))
    return b


def best_kink(along: Array, y: Array, loss: Loss) -> Array:
    """For max(0, c − m). The slope in b starts at minus the number of positive points, and rises
    by 1 wherever a point has m = c. So it reaches 0 after as many kinks as there are positives."""
    c, last = loss.value(np.zeros(1)), int((y > 0).sum()) - 1
    return np.partition(y * c - along, last, axis=1)[:, [last]]


def fewest_mistakes(along: Array, y: Array) -> float:
    order = along.argsort()
    gaps = np.append(np.diff(along[order]) > 0, True)
    return float((y < 0).sum() + y[order].cumsum()[gaps].min(initial=0))
