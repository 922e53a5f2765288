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
from .sums import Product, applied, clean, matrix, over_points, prose, stated, summed, wx_plus_b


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
    yield stated(r"r_k = \frac{\pi_k N_k(x)}{p(x)}", shares)


def component(example: Example, principal: Principal) -> Iterator[MathLine]:
    along = principal.axis.along
    variances = clean(principal.variances, 1e-6 * principal.variances[0])
    covariance = clean(principal.covariance, 1e-6 * variances[0])
    yield {"terms": [term(rf"\Sigma = {matrix(covariance)}")]}
    yield stated(r"\Sigma w = \lambda w, \quad w", clean(along.w, 1e-6))
    yield stated(r"(\lambda_1, \lambda_2)", variances)
    yield stated(r"\frac{\lambda_1}{\lambda_1 + \lambda_2}", variances[0] / variances.sum())
    count = len(example.answer.sample)
    yield summed(r"\sum d^2 = n \lambda_2", [Product((count, variances[1]))], count * variances[1])
    [x], b = example.x, clean(along.b, 1e-6 * np.sqrt(variances[0]))
    yield summed(rf"z_{{{example.number}}} = w \cdot x + b", wx_plus_b(along.w, x, b), along(x))
