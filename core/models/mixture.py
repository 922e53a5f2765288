"""A Gaussian mixture, as in lesson 19: minimise −Σ log Σ_k π_k N(x; μ_k, Σ_k).

EM takes turns, as k-means does. The E step shares each point among the components, by Bayes' rule.
The M step fits each Gaussian to its shares. Neither can raise the objective, but it has local
optima, and it falls without end as a component shrinks onto a point or a line.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..arrays import Array
from ..learning.capabilities import Centres, Formula, ObjectiveTerms
from ..learning.densities import Gaussians
from ..learning.fit import Answer, Fit, Status
from ..learning.partitions import cluster_labels
from ..learning.training import Ending, History, Run, Snapshot, shown_steps
from ..params import SEED, Places
from ..points import Sample
from ..tasks import CLUSTERING
from .k_means import START, K, seeded_rows, start_trouble
from .registry import model

MAX_ROUNDS = 2000
TOLERANCE = 1e-5  # the fall in the objective, for each point, at which EM stops


def expectation_maximisation(x: Array, mixture: Gaussians) -> Iterator[tuple[Gaussians, float]]:
    """Each round's Gaussians and objective. It ends when that stops falling, or at a collapse."""
    before, settled = np.inf, False
    while mixture.are_proper:
        log_joint = mixture(x).T
        highest = log_joint.max(axis=0)  # taken out, so that no sum is 0
        joint = np.exp(log_joint - highest)
        density = joint.sum(axis=0)
        objective = -float((highest + np.log(density)).sum())
        yield mixture, objective
        if settled:
            return
        settled, responsibilities = before - objective <= TOLERANCE * len(x), joint / density
        mixture, before = Gaussians.of(mixture.labels, x, responsibilities), objective
    yield mixture, -np.inf


@model("mixture", [K, SEED, START], order=2, task=CLUSTERING, family="clusters", linear=False)
def gaussian_mixture(sample: Sample, k: int, seed: int, start: str) -> Fit:
    x, given = sample.x, Places.of(start)
    if cause := start_trouble(x, k, given):
        return Fit(Status.NO_BOUNDARY, cause=cause)
    whole = Gaussians.of(cluster_labels(1), x, np.ones((1, len(x))))
    if not whole.are_proper:
        return Fit(Status.NO_OPTIMUM, cause="flat_points")
    # Distances are measured against the points' own spread, so that units play no part.
    white = sample.centred @ np.linalg.inv(np.linalg.cholesky(whole.covariances[0])).T
    starts = given if len(given) else sample.xy[seeded_rows(white, k, seed)]
    widths = whole.covariances.repeat(k, axis=0)
    first = Gaussians(cluster_labels(k), np.full(k, 1 / k), sample.scaling.to_model(starts), widths)
    rounds = list(islice(expectation_maximisation(x, first), MAX_ROUNDS))
    mixture, objective = rounds[-1]
    if objective == -np.inf:
        film = History(lambda: run_of(rounds[:-1], "collapsed"))
        return Fit(Status.NO_OPTIMUM, cause="collapsed").having(film, Centres(x[:0], starts))
    if len(rounds) == MAX_ROUNDS:
        return Fit(Status.NOT_CONVERGED, cause="em_budget").having(Centres(x[:0], starts))
    return Fit.of(
        Answer.of(sample, mixture),
        mixture,
        ObjectiveTerms(0.0, objective),
        Centres(mixture.means, starts),
        History(lambda: run_of(rounds, "level")),
        Formula("p(x) = Σ πₖ N(x; μₖ, Σₖ)", "gaussians", k),
    )


def run_of(rounds: list[tuple[Gaussians, float]], ending: Ending) -> Run:
    def snapshot(number: int) -> Snapshot:
        """An odd step is an E step. The colours of one stay while the M step moves the ellipses."""
        colouring, (mixture, objective) = rounds[(number - 1) // 2][0], rounds[number // 2]
        return Snapshot(number, colouring, objective, centres=mixture.means, sketched=mixture)

    numbers = shown_steps(2 * len(rounds) - 1, early=40, later=20)
    return Run(list(map(snapshot, numbers)), ending, "turn_taken", "nll", ("e_step", "m_step"))
