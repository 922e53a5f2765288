"""Worked examples for a tree and for boosting."""

from collections.abc import Iterator

import numpy as np

from wxb.core.learning.boxes import Node
from wxb.core.models.adaboost import Boosted
from wxb.core.models.trees import Tree, impurity

from ...wire.maths import term
from ...wire.parts.common import MathLine
from .example import Example
from .sums import Product, applied, prose, result_term, summed, written

MOST_ROUNDS = 3


def impurity_of(node: Node, criterion: str) -> str:
    shares = [rf"\frac{{{n}}}{{{node.counts.sum()}}}" for n in node.counts if n]
    if criterion == "gini":
        return r"\text{Gini} = 1" + "".join(f" - ({p})^2" for p in shares)
    return "H =" + "".join(rf" - {p} \log_2 {p}" for p in shares)


def path(example: Example, tree: Tree) -> Iterator[MathLine]:
    [x], node = example.x, tree.root
    while True:
        value = impurity(node.counts, tree.criterion) / node.counts.sum() + 0.0
        terms = [term(impurity_of(node, tree.criterion)), result_term(value, exact=True)]
        if not node.children:
            yield {"terms": terms}
            return
        above = int(x[node.axis] > node.threshold)
        sign = ">" if above else r"\le"
        pair = x[node.axis], node.threshold
        count = next((n for n in range(5, 17) if written(pair[0], n) != written(pair[1], n)), 5)
        own, threshold = (written(each, count) for each in pair)
        yield {"terms": [*terms, term(rf"\quad x_{node.axis + 1} = {own} {sign} {threshold}")]}
        node = node.children[above]


def boosting(example: Example, boosted: Boosted) -> Iterator[MathLine]:
    others = len(example.answer.classes) - 1
    factor = f"{others} " * (others > 1)
    for number, each in enumerate(boosted.rounds[:MOST_ROUNDS], start=1):
        if not each.error:
            yield prose(example.words("worked.perfect_tree", number=number))
            continue
        pattern = rf"\frac{{1}}{{2}} \ln \frac{{{factor}(1 - #)}}{{#}}"
        name = rf"\alpha_{number} = " + pattern.replace("#", r"\varepsilon")
        yield applied(name, pattern, lambda e: np.log(others * (1 - e) / e) / 2, each.error)
    if others > 1:
        return
    products = []
    for each in boosted.rounds:
        [[leaf]] = each.tree.reached(np.zeros(1, int), example.x)
        products.append(Product((each.say, 2 * each.tree.counts[leaf].argmax() - 1)))
    if len(later := products[MOST_ROUNDS:]) > 1:
        remark = example.words("worked.others", count=len(later))
        products[MOST_ROUNDS:] = [Product((sum(each.value() for each in later),), remark=remark)]
    name = rf"f(x_{{{example.number}}}) = \sum_t \alpha_t h_t(x)"
    yield summed(name, products, example.answer.scores[example.row])
