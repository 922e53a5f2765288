"""AdaBoost, as in lesson 17: f(x) = Σ α_t h_t(x), a weighted vote of small trees h_t = ∓1.

Each round fits a tree to the weighted points. If its mistakes weigh ε, it gets the say
α = ½ ln((1 − ε)/ε), and their weights are multiplied by e^(2α). That α lowers Σ exp(−y f) the most.
With K classes this is SAMME, in which α gains ½ ln(K − 1).
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ..arrays import Array
from ..learning.boxes import Boxes, Nodes
from ..learning.capabilities import Capability, Confidence, Formula, ObjectiveTerms
from ..learning.decisions import Decision
from ..learning.fit import Answer, Fit, Status
from ..learning.losses import EXPONENTIAL
from ..learning.training import History, Run, Snapshot, shown_steps
from ..measures import Count, Quantity
from ..params import Number
from ..points import Sample
from ..window import Window
from .registry import model
from .trees import DEPTH, MAX_WORK, Tree, grow

PARAMS = [
    Number(
        "rounds", 50, 1, 200, log=True, whole=True, typed=(1, 1000), prominence=1, flexibility=1
    ),
    replace(DEPTH, default=1, high=6, prominence=2, flexibility=None),
]
LIGHTEST = 1e-10  # of the mean weight. A lighter point would be lost in the rounding of a sum.
PERFECT_SAY = 0.5  # as in scikit-learn, for a tree with no mistakes, whose α would be infinite


@dataclass(frozen=True, eq=False)
class Round:
    weights: Array  # that its tree was fitted to. They add up to 1.
    tree: Nodes
    error: float  # ε
    say: float  # α
    loss: float  # the mean exponential loss of the vote so far


@dataclass(frozen=True, eq=False)
class Boosted(Capability):
    rounds: Sequence[Round]

    def measures(self) -> dict[str, Quantity]:
        return {"rounds": Count(len(self.rounds))}


def boost(sample: Sample, depth: int) -> Iterator[Round]:
    """It ends at a tree that makes no mistake, or that is no better than chance."""
    count, classes = len(sample), np.array(sample.classes)
    weights, loss, chance = np.full(count, 1 / count), 1.0, 1 - 1 / len(classes)
    while True:
        tree = grow(sample, np.maximum(count * weights, LIGHTEST)[None], depth, "gini")
        [leaves] = tree.reached(np.zeros(1, int), sample.x)
        wrong = classes[tree.counts.argmax(axis=1)][leaves] != sample.labels
        error = float(weights @ wrong)
        if error >= chance - 1e-12:
            return
        say = math.log((1 - error) / error * (len(classes) - 1)) / 2 if error else PERFECT_SAY
        raised = weights * np.exp(2 * say * (wrong - chance))
        loss *= raised.sum()
        yield Round(weights, tree, error, say, loss)
        if not error:
            return
        weights = raised / raised.sum()


class Ballot(Boxes):
    """Each class's share of the trees' say, which is no probability."""

    def probabilities(self, scores: Array) -> None:
        return None


@dataclass(frozen=True, eq=False)
class Lead(Decision):
    """The second class's votes, less the first's."""

    ballot: Ballot

    def __call__(self, x: Array) -> Array:
        return np.asarray(self.ballot(x) @ [-1, 1] * self.ballot.total)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return np.asarray(self.ballot.on_grid(xs, ys) @ [-1, 1] * self.ballot.total)

    def grid_lines(self, window: Window) -> tuple[Array, Array]:
        return self.ballot.grid_lines(window)


def vote_of(rounds: Sequence[Round], classes: tuple[int, ...]) -> Decision:
    nodes, roots = Nodes.joined([each.tree for each in rounds])
    says = np.array([each.say for each in rounds])
    of_node = says.repeat(np.diff(roots, append=len(nodes.axis)))
    votes = np.eye(len(classes))[nodes.counts.argmax(axis=1)] * of_node[:, None]
    ballot = Ballot(classes, nodes, roots, votes, float(says.sum()))
    return Lead(ballot) if len(classes) == 2 else ballot


@model("adaboost", PARAMS, order=23, family="local", linear=False, many="own")
def adaboost(sample: Sample, rounds: int, depth: int) -> Fit:
    if rounds * depth * (len(sample) + 300) > MAX_WORK:
        return Fit(Status.NOT_CONVERGED, cause="forest_budget")
    done = list(islice(boost(sample, depth), rounds))
    if not done:
        return Fit(Status.NO_BOUNDARY, cause="no_weak_learner")

    def snapshot(number: int) -> Snapshot:
        last, vote = done[number - 1], vote_of(done[:number], sample.classes)
        return Snapshot(
            number, vote, last.loss, sketched=Tree(last.tree, "gini"), sizes=last.weights
        )

    def history() -> Run:
        steps = list(map(snapshot, shown_steps(len(done), early=60, later=40)))
        stopped = not (done[-1].error or answer.errors)
        return Run(steps, "separated" if stopped else "voted", "round", "exponential")

    answer = Answer.of(sample, vote_of(done, sample.classes))
    formula = "f(x) = Σ αₜ hₜ(x)" if sample.is_binary else "argmax Σ αₜ [hₜ(x) = k]"
    return Fit.of(
        answer,
        Boosted(done),
        ObjectiveTerms(0.0, len(sample) * done[-1].loss),
        History(history),
        Formula(formula, "trees", len(done)),
        *((EXPONENTIAL, Confidence.of(answer)) if sample.is_binary else ()),
    )
