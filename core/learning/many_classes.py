"""More than two classes, from a model that tells two apart."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations

import numpy as np

from ..params import Value
from ..points import Sample
from .fit import Answer, ClassPair, Fit, Formula
from .partitions import Duels, Highest

Fitter = Callable[..., Fit]


def one_against_rest(run: Fitter, sample: Sample, **settings: Value) -> Fit:
    """A fit for each class against all the others. The highest score wins."""
    parts: dict[ClassPair, Fit] = {}
    for label in sample.classes:
        part = run(Sample(sample.x, np.where(sample.y == label, 1.0, -1.0)), **settings)
        if part.answer is None:
            return Fit(part.status, cause=part.cause)
        parts[None, label] = part
    functions = tuple(part.answer.decision for part in parts.values() if part.answer)
    return Fit(
        answer=Answer.of(sample, Highest(sample.classes, functions)),
        parts=parts,
        formula=Formula("argmax fₖ(x)", "against_rest", len(parts)),
    )


def for_pair(settings: Mapping[str, Value], negative: int, positive: int) -> dict[str, Value]:
    """`weight` stays with the class +1, which in a pair can be the negative one, or absent."""
    if "weight" not in settings or positive == 1:
        return dict(settings)
    weight = float(settings["weight"]) if negative == 1 else 1.0
    return {**settings, "C": float(settings["C"]) * weight, "weight": 1 / weight}


def one_against_one(
    run: Fitter, sample: Sample, near: Mapping[ClassPair, Fit] | None = None, **settings: Value
) -> Fit:
    """A fit for each pair of classes, which then vote. A tie goes to the earlier class."""
    parts: dict[ClassPair, Fit] = {}
    supports = np.zeros(len(sample), dtype=bool)
    for negative, positive in combinations(sample.classes, 2):
        rows = (sample.y == negative) | (sample.y == positive)
        pair = Sample(sample.x[rows], np.where(sample.y[rows] == positive, 1.0, -1.0))
        warm = near[negative, positive].warm_start if near else None
        part = (warm or run)(pair, **for_pair(settings, negative, positive))
        if part.answer is None:
            return Fit(part.status, cause=part.cause)
        parts[negative, positive] = part
        supports[rows] |= part.margin.support if part.margin else False
    functions = tuple(part.answer.decision for part in parts.values() if part.answer)
    return Fit(
        answer=Answer.of(sample, Duels(sample.classes, functions)),
        parts=parts,
        formula=Formula("", "against_one", len(parts)),
        supports=supports if supports.any() else None,
        warm_start=partial(one_against_one, run, near=parts),
    )
