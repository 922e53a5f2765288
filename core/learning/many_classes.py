"""More than two classes, from a model that tells two apart."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np

from ..params import Value
from ..points import Sample
from .capabilities import Capability, ConstantScore, Formula, SupportVectors
from .decisions import Decision, Line
from .fit import Answer, Fit, Status
from .partitions import Argmax, PairwiseVotes
from .warm_start import Fitter, WarmStart, warm_or

# The labels of a two-class fit's negative and positive side; None is all the rest.
ClassPair = tuple[int | None, int]


@dataclass(frozen=True, eq=False)
class BinaryFits(Capability):
    """The two-class fits that an answer is made of."""

    fits: Mapping[ClassPair, Fit]


@dataclass(frozen=True)
class FailedPart(Capability):
    pair: ClassPair


def function_of(part: Fit) -> Decision | None:
    """A two-class fit's function. With no boundary it is a constant, as in scikit-learn."""
    if flat := part.get(ConstantScore):
        return Line(np.zeros(2), flat.score)
    return part.answer.decision if part.answer else None


def failure(part: Fit, pair: ClassPair) -> Fit:
    return Fit(part.status, cause=part.cause).having(FailedPart(pair))


def one_against_rest(run: Fitter, sample: Sample, **settings: Value) -> Fit:
    """A fit for each class against all the others. The highest score wins."""
    parts: dict[ClassPair, Fit] = {}
    functions = []
    for label in sample.classes:
        signs = np.where(sample.labels == label, 1.0, -1.0)
        part = parts[None, label] = run(replace(sample, labels=signs), **settings)
        if (function := function_of(part)) is None:
            return failure(part, (None, label))
        functions.append(function)
    if not any(part.answer for part in parts.values()):
        return Fit(Status.NO_BOUNDARY)
    return Fit.of(
        Answer.of(sample, Argmax(sample.classes, tuple(functions))),
        BinaryFits(parts),
        Formula("argmax fₖ(x)", "against_rest", len(parts)),
    )


def for_pair(settings: Mapping[str, Value], pair: ClassPair, weighted: int) -> dict[str, Value]:
    """One pair's settings, such that `weight` still applies only to the class `weighted`."""
    if "weight" not in settings or pair[1] == weighted:
        return dict(settings)
    weight = float(settings["weight"]) if pair[0] == weighted else 1.0
    return {**settings, "C": float(settings["C"]) * weight, "weight": 1 / weight}


def one_against_one(
    run: Fitter, sample: Sample, near: Mapping[ClassPair, Fit] | None = None, **settings: Value
) -> Fit:
    """A fit for each pair of classes, which then vote. A tie goes to the earlier class."""
    parts: dict[ClassPair, Fit] = {}
    functions, support = [], np.zeros(len(sample), dtype=bool)
    for pair in combinations(sample.classes, 2):
        rows, fitter = np.isin(sample.labels, pair), warm_or(run, near[pair] if near else None)
        pair_settings = for_pair(settings, pair, sample.classes[1])
        part = parts[pair] = fitter(sample.take(rows), **pair_settings)
        if (function := function_of(part)) is None:
            return failure(part, pair)
        functions.append(function)
        if own := part.get(SupportVectors):
            support[rows] |= own.support
    if not any(part.answer for part in parts.values()):
        return Fit(Status.NO_BOUNDARY)
    return Fit.of(
        Answer.of(sample, PairwiseVotes(sample.classes, tuple(functions))),
        BinaryFits(parts),
        Formula("", "against_one", len(parts)),
        SupportVectors(support) if support.any() else None,
        WarmStart(partial(one_against_one, run, near=parts)),
    )
