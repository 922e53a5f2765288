"""Worked examples for k-means, a mixture and the principal component."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.capabilities import ObjectiveTerms
from wxb.core.learning.densities import Gaussians
from wxb.core.models.pca import Principal

from ...wire.maths import term
from ...wire.parts.common import MathLine
from .example import Example
from .sums import Product, applied, clean, matrix, over_points, prose, result_term, summed


def lines(example: Example) -> Iterator[MathLine]:
    fit, objective = example.fit, example.fit.get(ObjectiveTerms)
    if principal := fit.get(Principal):
        yield from component(example, principal)
    elif objective and fit.centres is not None:
        soft = fit.get(Gaussians)
        yield from mixture(example, objective) if soft else centres(example, fit.centres, objective)


def centres(example: Example, places: Array, objective: ObjectiveTerms) -> Iterator[MathLine]:
    x, nearest, totals = example.answer.sample.x, example.answer.scores.argmax(axis=1), []
    for index, centre in enumerate(places):
        own = x[nearest == index]
        if len(own) == 0:
            yield prose(example.words("worked.empty_cluster", number=index + 1))
            continue
        name, mean = rf"\mu_{{{index + 1}}}", partial(np.multiply, 1 / len(own))
        yield applied(name, rf"\frac{{#}}{{{len(own)}}}", mean, own.sum(axis=0))
        totals.append(Product((((own - centre) ** 2).sum(),)))
    yield summed(r"\sum \|x - \mu\|^2", totals, objective.total)


def mixture(example: Example, objective: ObjectiveTerms) -> Iterator[MathLine]:
    scores = example.answer.scores
    losses = -np.logaddexp.reduce(scores, axis=1)
    products = over_points(
        np.ones(len(losses)), losses, example.answer.sample.labels, example.words
    )
    yield summed(r"-\sum_i \ln p(x_i)", products, objective.total)
    yield example.at_point
    joint = np.exp(scores[example.row])
    yield summed(r"p(x) = \sum_k \pi_k N_k(x)", [Product((each,)) for each in joint], joint.sum())
    shares = np.exp(scores[example.row] + losses[example.row])
    yield {"terms": [term(r"r_k = \frac{\pi_k N_k(x)}{p(x)}"), result_term(shares, exact=True)]}


def component(example: Example, principal: Principal) -> Iterator[MathLine]:
    along, variances = (
        principal.axis.along,
        clean(principal.variances, 1e-6 * principal.variances[0]),
    )
    covariance = clean(principal.covariance, 1e-6 * variances[0])
    yield {"terms": [term(rf"\Sigma = {matrix(covariance)}")]}
    yield {
        "terms": [term(r"\Sigma w = \lambda w, \quad w"), result_term(clean(along.w, 1e-6), True)]
    }
    yield {"terms": [term(r"(\lambda_1, \lambda_2)"), result_term(variances, exact=True)]}
    share = r"\frac{\lambda_1}{\lambda_1 + \lambda_2}"
    yield {"terms": [term(share), result_term(variances[0] / variances.sum(), exact=True)]}
    count = len(example.answer.sample)
    yield summed(r"\sum d^2 = n \lambda_2", [Product((count, variances[1]))], count * variances[1])
    [x], b = example.x, clean(along.b, 1e-6 * np.sqrt(variances[0]))
    products = [Product((along.w[0], x[0])), Product((along.w[1], x[1])), Product((b,))]
    yield summed(rf"z_{{{example.number}}} = w \cdot x + b", products, along(x))
