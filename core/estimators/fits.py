"""From a fitted estimator to a `Fit`.

`predict` has the last word. Any other method or attribute is used only if it agrees with `predict`
at the probes: the fitted points, and a grid that reaches well past them.
"""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from ..arrays import Array
from ..learning.answers import Answer
from ..learning.capabilities import Centres, Confidence, Formula, LogOdds, Remark
from ..learning.decisions import Graph, Line
from ..learning.fit import Fit, Rough
from ..learning.partitions import Argmax, Nearest, cluster_labels, softmax
from ..points import Sample
from ..window import places
from .calls import numbers, result, returned
from .grids import RoughSampler, SampledColumns, SampledScore, Sampler
from .scoring import LEAST_PROBABILITY, Scoring

MOST_CLUSTERS = 50
FORMULAS = {
    "predict_proba": "f(x) = logit(predict_proba(x))",
    "decision_function": "f(x) = decision_function(x)",
}


def spread_past(values: Array, count: int) -> Array:
    reach = np.ptp(values) or 1.0
    return np.linspace(values.min() - 0.93 * reach, values.max() + 1.09 * reach, count)


def probes_for(x: Array) -> Array:
    return np.vstack([x, places(spread_past(x[:, 0], 7), spread_past(x[:, 1], 7))])


def planes_through(x: Array, values: Array) -> Array | None:
    """The rows w and b of each column of values, if all of them are linear in x."""
    if len(x) < 8:
        return None
    mean, sd = x.mean(axis=0), np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)
    design = np.column_stack([(x - mean) / sd, np.ones(len(x))])
    found = np.linalg.lstsq(design, values)[0]
    rounding = 1e-7 * np.ptp(values, axis=0).max() + 1e-13 * np.abs(values).max()
    if np.abs(design @ found - values).max() > rounding:
        return None
    w = found[:-1] / sd[:, None]
    return np.vstack([w, found[-1] - mean @ w])


def regressor_fit(estimator: Any, sample: Sample) -> Fit:
    def predict(x: Array) -> Array:
        return numbers(estimator, "predict", x[:, None], (len(x),))

    x, heights = sample.x.T
    probes = np.append(x, spread_past(x, 50))
    predicted = predict(probes)
    planes = planes_through(probes[:, None], predicted[:, None])
    curve = Graph(predict) if planes is None else Line.residual(planes[0], float(planes[1, 0]))
    answer = Answer.of(sample, curve, heights - predicted[: len(x)])
    return Fit.of(answer, Formula("ŷ = predict(x)"))


def sampled_fit(sample: Sample, sampler: Sampler, columns: Array, method: str) -> Fit:
    """`columns` are the scores at the fitted points."""
    are_log_odds = method == "predict_proba"
    if sample.is_binary:
        answer = Answer.of(sample, SampledScore(sampler), columns[:, 1] - columns[:, 0])
        fit = Fit.of(answer, Formula(FORMULAS.get(method, "ŷ = predict(x)")))
        if method != "predict":
            fit = fit.having(LogOdds(answer) if are_log_odds else Confidence.of(answer))
    else:
        labels = sample.classes or cluster_labels(columns.shape[1])
        to_probabilities = softmax if are_log_odds else None
        decision = SampledColumns(labels, sampler.scores, to_probabilities, sampler=sampler)
        fit = Fit.of(Answer.of(sample, decision, columns), Formula("ŷ = predict(x)"))
    if isinstance(sampler, RoughSampler):
        return fit
    rough = partial(sampled_fit, sample, RoughSampler(**vars(sampler)), columns, method)
    return fit.having(Rough(cache(rough)))


def hugs(line: Line, scoring: Scoring, probes: Array) -> bool:
    """Whether the prediction changes just where the line runs."""
    some = probes[:: 1 + len(probes) // 20]
    across = line.w * np.ptp(probes, axis=0) ** 2
    hair = 1e-4 * np.ptp(line(probes))
    beside = [some - np.outer(line(some) - f, across / (across @ line.w)) for f in (-hair, hair)]
    winners = scoring.predict(np.vstack(beside)).argmax(axis=1)
    return np.array_equal(winners, np.repeat([0, 1], len(some)))


def linear_fit(
    sample: Sample, scoring: Scoring, probes: Array, scores: dict[str, Array], planes: Array | None
) -> Fit | None:
    """The fit with these planes as its scores, if they agree with the estimator's methods."""
    if planes is None or not np.isfinite(planes).all() or not np.ptp(planes[:2], axis=1).any():
        return None
    columns = probes @ planes[:2] + planes[2]
    predicted = (columns * scores["predict"]).sum(axis=1)
    if (columns.max(axis=1) - predicted > 1e-9 * np.ptp(columns)).any():
        return None
    log_p = scores.get("predict_proba")
    are_logits = log_p is not None and np.allclose(softmax(columns), np.exp(log_p), atol=1e-5)
    if not sample.is_binary:
        lines = tuple(Line(each[:2], float(each[2])) for each in planes.T)
        answer = Answer.of(sample, Argmax(sample.classes, lines, are_logits))
        return Fit.of(answer, Formula("argmax fₖ(x)", "classes", len(lines)))
    difference = planes[:, 1] - planes[:, 0]
    line = Line(difference[:2], float(difference[2]))
    if not hugs(line, scoring, probes):
        return None
    answer = Answer.of(sample, line)
    return Fit.of(answer, LogOdds(answer) if are_logits else Confidence.of(answer))


def classifier_fit(estimator: Any, sample: Sample, values: Sequence[Any]) -> Fit:
    probes, count = probes_for(sample.x), len(sample)
    predicted = result(estimator, "predict", probes, (len(probes),))
    are_signs = sorted(values) == [-1, 1] and np.mean(predicted == 0) < 0.1
    scoring = Scoring(estimator, values, bool(are_signs))
    scores = {name: getattr(scoring, name)(probes) for name in FORMULAS if hasattr(estimator, name)}
    offered = list(scores)
    scores["predict"] = scoring.one_hot(predicted)
    if fit := linear_fit(sample, scoring, probes, scores, scoring.coefficients()):
        return fit
    for method in reversed(offered):  # a pipeline can be linear too, though it has no `coef_`
        columns = scores[method]
        clipped = (method == "predict_proba") & (
            columns.min(axis=1) < np.log(10 * LEAST_PROBABILITY)
        )
        planes = planes_through(probes[~clipped], (columns - columns[:, :1])[~clipped])
        if fit := linear_fit(sample, scoring, probes, scores, planes):
            return fit

    winners = scores["predict"].argmax(axis=1)
    method = next(name for name in scores if (scores[name].argmax(axis=1) == winners).all())
    sampler = Sampler(getattr(scoring, method), sample.x, winners[:count])
    fit = sampled_fit(sample, sampler, scores[method][:count], method)
    if offered and method == "predict":
        return fit.having(Remark("predict_differs", {"method": offered[0]}))
    return fit


def clusterer_fit(estimator: Any, sample: Sample) -> Fit:
    probes, count = probes_for(sample.x), len(sample)
    predicted = numbers(estimator, "predict", probes, (len(probes),))
    centres = np.asarray(getattr(estimator, "cluster_centers_", ()), dtype=float)
    if (
        centres.shape[1:] == (2,)
        and (Nearest.of(centres)(probes).argmax(axis=1) == predicted).all()
    ):
        answer = Answer.of(sample, Nearest.of(centres))
        return Fit.of(answer, Centres(centres, centres[:0]), Formula("ŷ = predict(x)"))
    # A cluster that has no point may still win somewhere.
    sizes = (getattr(estimator, name, None) for name in ("n_clusters", "n_components", "k"))
    size = next((each for each in sizes if isinstance(each, int)), 0)
    values = sorted({*predicted.tolist(), *range(min(size, MOST_CLUSTERS))})
    if len(values) > MOST_CLUSTERS:
        raise returned("estimator_clusters", estimator, "predict", limit=MOST_CLUSTERS)
    scoring = Scoring(estimator, values)
    columns = scoring.one_hot(predicted)[:count]
    sampler = Sampler(scoring.predict, sample.x, columns.argmax(axis=1))
    return sampled_fit(sample, sampler, columns, "predict")
