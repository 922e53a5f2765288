"""k-means, as in lesson 14: minimise Σ ‖x − μ‖², each point measured to its nearest centre μ.

Lloyd's algorithm takes turns. Assign each point to its nearest centre; then move each centre to the
mean of its points. Neither step can raise the sum, so it ends, though perhaps at a local optimum.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Centres, Formula, ObjectiveTerms
from ..learning.fit import Answer, Fit, Status
from ..learning.partitions import Nearest
from ..learning.training import History, Run, Snapshot
from ..params import SEED, Number, Places
from ..points import Sample
from ..tasks import CLUSTERING
from .registry import model

MAX_ROUNDS = 300
K = Number("k", 3, 1, 8, whole=True, typed=(1, 20), prominence=1, tuning=None)
START = Places("start", "", prominence=3, tuning=None, reset_by=("k", "seed"))


def seeded_rows(x: Array, k: int, seed: int) -> Array:
    """The rows of the starting centres, drawn by k-means++ so that they tend to lie far apart.

    Each is the best of a few draws, in which a point's chance is its squared distance to the
    centres so far. A seed draws what it draws in scikit-learn.
    """
    random = np.random.RandomState(seed)

    def distances(rows: Array) -> Array:
        return np.asarray(((x[rows, None] - x) ** 2).sum(axis=2))

    rows = [int(random.random_sample() * len(x))]
    least = distances(np.array(rows))[0]
    for _ in range(1, k):
        shares = random.random_sample(2 + int(np.log(k)))
        drawn = least.cumsum().searchsorted(shares * least.sum()).clip(0, len(x) - 1)
        trials = np.minimum(least, distances(drawn))
        best = trials.sum(axis=1).argmin()
        rows.append(int(drawn[best]))
        least = trials[best]
    return np.array(rows)


def start_trouble(x: Array, k: int, given: Array) -> str:
    """Why k centres cannot start, or ""."""
    if len(given) not in (0, k):
        return "start_count"
    return "few_places" if len(np.unique(x[:, 0] + 1j * x[:, 1])) < k else ""


def assign(x: Array, centres: Array) -> Array:
    nearest: Array = Nearest.of(centres)(x).argmax(axis=1)
    return nearest


def average(x: Array, nearest: Array, centres: Array) -> Array:
    """A centre with no points stays where it is."""
    members = 1.0 * (nearest == np.arange(len(centres))[:, None])
    counts = members.sum(axis=1, keepdims=True)
    return np.where(counts > 0, members @ x / np.maximum(counts, 1), centres)


def lloyd(x: Array, centres: Array) -> Iterator[tuple[Array, Array]]:
    """The centres and the assignment, after each of the two steps in turn."""
    nearest = assign(x, centres)
    while True:
        yield centres, nearest
        centres = average(x, nearest, centres)
        yield centres, nearest
        nearest, before = assign(x, centres), nearest
        if (nearest == before).all():
            return


@model("k-means", [K, SEED, START], order=1, task=CLUSTERING, family="clusters", linear=False)
def k_means(sample: Sample, k: int, seed: int, start: str) -> Fit:
    x, given = sample.x, Places.of(start)
    if cause := start_trouble(x, k, given):
        return Fit(Status.NO_BOUNDARY, cause=cause)
    starts = given if len(given) else sample.xy[seeded_rows(x, k, seed)]
    states = list(islice(lloyd(x, sample.scaling.to_model(starts)), 2 * MAX_ROUNDS))
    if len(states) == 2 * MAX_ROUNDS:
        return Fit(Status.NOT_CONVERGED)

    def snapshot(number: int) -> Snapshot:
        centres, nearest = states[number]
        # The cells are those of the last assignment, until the next one is made.
        cells = Nearest.of(states[number - number % 2][0])
        total = ((x - centres[nearest]) ** 2).sum()
        return Snapshot(number + 1, cells, float(total), centres=centres)

    def history() -> Run:
        steps = list(map(snapshot, range(len(states))))
        return Run(steps, "still", "turn_taken", "inertia", ("assign", "average"))

    centres = states[-1][0]
    return Fit.of(
        Answer.of(sample, Nearest.of(centres)),
        ObjectiveTerms(0.0, snapshot(len(states) - 1).loss),
        Centres(centres, starts),
        History(history),
        Formula("min Σ ‖x − μ‖²", "centres", k),
    )
