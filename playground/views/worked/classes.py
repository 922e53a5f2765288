"""Worked examples for Gaussians, SVR, and fits that have a score for each class."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from wxb.core.learning.capabilities import ObjectiveTerms, PointWeights
from wxb.core.learning.decisions import Line
from wxb.core.learning.densities import Gaussians
from wxb.core.learning.partitions import Argmax, PairwiseVotes, Partition, softmax
from wxb.core.models.adaboost import Boosted
from wxb.core.models.svr import Tube
from wxb.core.models.trees import Tree

from ...wire.maths import term
from ...wire.parts.common import MathLine
from . import trees
from .example import Example
from .sums import (
    Product,
    applied,
    clean,
    matrix,
    over_points,
    prose,
    stated,
    summed,
    written,
    wx_plus_b,
)


def lines(example: Example) -> Iterator[MathLine]:
    fit, decision = example.fit, example.answer.decision
    if found := fit.get(Gaussians):
        yield from gaussians(example, found)
    if boosted := fit.get(Boosted):
        yield from trees.boosting(example, boosted)
    yield from tube(example)
    if not (isinstance(decision, Partition) and example.answer.classes):
        return
    yield example.at_point
    if tree := fit.get(Tree):
        yield from trees.path(example, tree)
    elif isinstance(decision, PairwiseVotes):
        yield from votes_by_pair(example, decision)
    else:
        yield from scores(example, decision)
    winner = example.name(int(example.answer.predictions[example.row]))
    yield prose(example.words("worked.winner", name=winner))


def gaussians(example: Example, found: Gaussians) -> Iterator[MathLine]:
    for at, label in enumerate(found.labels):
        parts = (
            rf"\pi = {written(found.priors[at])},\quad",
            rf"\mu = {written(clean(found.means[at], found.spreads[at]))},\quad",
            rf"\Sigma = {matrix(found.covariances[at] + 0.0, 3)}",
        )
        yield example.named(label, {"terms": list(map(term, parts))})


def tube(example: Example) -> Iterator[MathLine]:
    fit, sample = example.fit, example.answer.sample
    pulls, terms = fit.get(PointWeights), fit.get(ObjectiveTerms)
    if not (fit.get(Tube) and pulls and terms):
        return
    if (line := example.answer.line) and pulls.weights.any():
        beta = clean(pulls.weights, np.abs(pulls.weights).max())
        products = over_points(beta, sample.x[:, 0], sample.labels, example.words)
        yield summed(r"w = \sum_i \beta_i x_i", products, -line.w[0])
    C = example.settings["C"]
    name = r"\frac{1}{2}\|w\|^2 + C \sum_i \max(0, |r_i| - \varepsilon)"
    products = [Product((0.5, 2 * terms.structural)), Product((C, terms.empirical / C))]
    yield summed(name, products, terms.total)


def votes_by_pair(example: Example, decision: PairwiseVotes) -> Iterator[MathLine]:
    for pair, f in zip(combinations(decision.labels, 2), decision.functions, strict=True):
        score, said = float(f(example.x)[0]), example.words.pair(pair, example.scene)
        result, winner = term(f"f = {written(score)}"), pair[score > 0]
        vote = example.words("worked.vote", name=example.name(winner))
        yield {"terms": [{"text": said}, result, {"text": vote, "label": winner}]}


def scores(example: Example, partition: Partition) -> Iterator[MathLine]:
    [x], own = example.x, example.answer.scores[example.row]
    are_shares = not isinstance(partition, Argmax) and own.min() >= 0 and np.isclose(own.sum(), 1)
    for at, (label, score) in enumerate(zip(partition.labels, own, strict=True)):
        f = partition.functions[at] if isinstance(partition, Argmax) else None
        if isinstance(f, Line):
            yield example.named(label, summed("f", wx_plus_b(f.w, x, f.b), score))
        else:
            name = example.words("worked.share") if are_shares else "f"
            yield example.named(label, stated(rf"\text{{{name}}}", score))
    if partition.probabilities(own) is not None and not are_shares:
        yield applied(r"p = \frac{e^{f_k}}{\sum_j e^{f_j}}", r"\text{softmax}#", softmax, own)
