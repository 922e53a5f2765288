"""Worked examples for Gaussians, SVR, k-means, trees and fits of more than two classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from wxb.core.learning.answers import Answer, Clusters
from wxb.core.learning.boxes import Node
from wxb.core.learning.capabilities import ObjectiveTerms, Pulls
from wxb.core.learning.decisions import Line
from wxb.core.learning.fit import Fit
from wxb.core.learning.partitions import Duels, Highest, Partition, softmax
from wxb.core.models.gaussians import Gaussians
from wxb.core.models.mlp import Layers
from wxb.core.models.svr import Tube
from wxb.core.models.trees import Tree
from wxb.core.params import Settings
from wxb.core.scene import Names

from ..wire.maths import term
from ..wire.parts.common import MathLine
from ..words import Words
from . import sums
from .sums import Product, applied, clean, matrix, prose, summed, written


@dataclass(frozen=True)
class OtherWorkings:
    fit: Fit
    answer: Answer
    settings: Settings
    row: int  # the row, among the fitted points, of the point that is worked out
    number: int  # that point's number in the table
    names: Names
    words: Words

    def lines(self) -> Iterator[MathLine]:
        yield from self.gaussians()
        yield from self.tube()
        yield from self.centres()
        decision = self.answer.decision
        if not isinstance(decision, Partition) or isinstance(self.answer, Clusters):
            return
        yield prose(self.words("worked.at_point", number=self.number))
        if tree := self.fit.get(Tree):
            yield from self.path(tree.root)
        elif isinstance(decision, Duels):
            yield from self.duels(decision)
        else:
            yield from self.scores(decision)
        winner = self.names.of_class(int(self.answer.predictions[self.row]))
        yield prose(self.words("worked.winner", name=winner))

    def of_class(self, label: int, line: MathLine) -> MathLine:
        return {"terms": [{"text": self.names.of_class(label), "label": label}, *line["terms"]]}

    def gaussians(self) -> Iterator[MathLine]:
        found = self.fit.get(Gaussians)
        for each in found.densities if found else ():
            mean = clean(each.mean, np.sqrt(each.covariance.diagonal()))
            parts = (rf"\pi = {written(each.prior)},\quad", rf"\mu = {written(mean)},\quad")
            covariance = rf"\Sigma = {matrix(each.covariance, 3)}"
            yield self.of_class(each.label, {"terms": [term(t) for t in (*parts, covariance)]})

    def tube(self) -> Iterator[MathLine]:
        sample, pulls, terms = self.answer.sample, self.fit.get(Pulls), self.fit.get(ObjectiveTerms)
        if not (self.fit.get(Tube) and pulls and terms):
            return
        if (line := self.answer.line) and pulls.weights.any():
            beta = clean(pulls.weights, np.abs(pulls.weights).max())
            products = sums.over_points(beta, sample.x[:, 0], sample.labels, self.words)
            yield summed(r"w = \sum_i \beta_i x_i", products, -line.w[0])
        C = self.settings["C"]
        name = r"\frac{1}{2}\|w\|^2 + C \sum_i \max(0, |r_i| - \varepsilon)"
        products = [Product((0.5, 2 * terms.structural)), Product((C, terms.empirical / C))]
        yield summed(name, products, terms.total)

    def centres(self) -> Iterator[MathLine]:
        objective = self.fit.get(ObjectiveTerms)
        if self.fit.centres is None or objective is None:
            return
        x, nearest, totals = self.answer.sample.x, self.answer.scores.argmax(axis=1), []
        for index, centre in enumerate(self.fit.centres):
            own, name = x[nearest == index], rf"\mu_{{{index + 1}}}"
            if len(own) == 0:
                yield prose(self.words("worked.empty_cluster", number=index + 1))
                continue
            yield applied(
                name,
                rf"\frac{{#}}{{{len(own)}}}",
                partial(np.multiply, 1 / len(own)),
                own.sum(axis=0),
            )
            totals.append(Product((((own - centre) ** 2).sum(),)))
        yield summed(r"\sum \|x - \mu\|^2", totals, objective.total)

    def path(self, node: Node) -> Iterator[MathLine]:
        x = self.answer.sample.x[self.row]
        while True:
            total = node.counts.sum()
            squares = "".join(rf" - (\frac{{{n}}}{{{total}}})^2" for n in node.counts if n)
            gini = 1 - ((node.counts / total) ** 2).sum()
            terms = [term(rf"\text{{Gini}} = 1{squares}"), sums.result_term(gini, exact=True)]
            if not node.children:
                yield {"terms": terms}
                return
            above = int(x[node.axis] > node.threshold)
            sign = ">" if above else r"\le"
            pair = x[node.axis], node.threshold
            count = next((n for n in range(5, 17) if written(pair[0], n) != written(pair[1], n)), 5)
            value, threshold = (written(each, count) for each in pair)
            split = rf"\quad x_{node.axis + 1} = {value} {sign} {threshold}"
            yield {"terms": [*terms, term(split)]}
            node = node.children[above]

    def duels(self, duels: Duels) -> Iterator[MathLine]:
        x = self.answer.sample.x[[self.row]]
        for pair, f in zip(combinations(duels.labels, 2), duels.functions, strict=True):
            score = float(f(x)[0])
            first, second = map(self.names.of_class, pair)
            vote = self.words("worked.vote", name=second if score > 0 else first)
            said = self.words("view.pairs.against", one=first, other=second)
            yield {
                "terms": [
                    {"text": said},
                    term(f"f = {written(score)}"),
                    {"text": vote, "label": pair[score > 0]},
                ]
            }

    def scores(self, partition: Partition) -> Iterator[MathLine]:
        x, scores = self.answer.sample.x[self.row], self.answer.scores[self.row]
        p = partition.probabilities(scores)
        are_shares = not isinstance(partition, Highest) and not self.fit.get(Layers)
        for at, (label, score) in enumerate(zip(partition.labels, scores, strict=True)):
            f = partition.functions[at] if isinstance(partition, Highest) else None
            if isinstance(f, Line):
                products = [Product((f.w[0], x[0])), Product((f.w[1], x[1])), Product((f.b,))]
                yield self.of_class(label, summed("f", products, score))
            else:
                name = self.words("worked.share") if are_shares else "f"
                yield self.of_class(
                    label,
                    {"terms": [term(rf"\text{{{name}}}"), sums.result_term(score, exact=True)]},
                )
        if p is not None and not are_shares:
            yield applied(
                r"p = \frac{e^{f_k}}{\sum_j e^{f_j}}", r"\text{softmax}#", softmax, scores
            )
