"""The methods of a fitted classifier or clusterer, each as a column of scores for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..caching import cached
from .calls import numbers, result, returned

LEAST_PROBABILITY = 1e-6  # keeps the logarithm finite
NEAR_TIE, TIE_BREAK = 1e-3, 1e-8


@dataclass(frozen=True, eq=False)
class Scoring:
    estimator: Any
    values: Sequence[Any]  # what it calls each class or cluster, in our order
    zero_is_a_tie: bool = False  # as from np.sign, with the labels −1 and 1

    @cached
    def _order(self) -> list[int]:
        """For each of our columns, the estimator's own."""
        theirs = np.ravel(getattr(self.estimator, "classes_", ())).tolist()
        if len(theirs) != len(self.values) or any(value not in theirs for value in self.values):
            theirs = sorted(self.values)
        return [theirs.index(value) for value in self.values]

    def _settled(self, columns: Array, x: Array) -> Array:
        """In our order. Where two scores all but tie, rounding may differ, so `predict` decides."""
        columns = columns[:, self._order]
        best = columns.max(axis=1, keepdims=True)
        if (tied := (best - columns < NEAR_TIE).sum(axis=1) > 1).any():
            chosen, gaps = self.predict(x[tied]), (best - columns)[tied]
            alone = (gaps == 0).sum(axis=1, keepdims=True) == 1
            lifted = (gaps < NEAR_TIE) & ~((gaps == 0) & alone)
            columns[tied] += chosen * lifted * (gaps + TIE_BREAK)
        return columns

    def predict(self, x: Array) -> Array:
        """1 in the column of the predicted class, and 0 in the others."""
        return self.one_hot(result(self.estimator, "predict", x, (len(x),)))

    def one_hot(self, predicted: Array) -> Array:
        if self.zero_is_a_tie:
            predicted = np.where(predicted == 0, -1, predicted)
        columns = np.column_stack([predicted == value for value in self.values])
        if not (known := columns.any(axis=1)).all():
            given, labels = predicted[~known].tolist()[0], ", ".join(map(repr, self.values))
            details = {"given": repr(given), "labels": labels}
            is_zero_one = given == 0 and -1 in self.values
            raise returned(
                "estimator_zero" if is_zero_one else "estimator_label",
                self.estimator,
                "predict",
                **details,
            )
        return columns.astype(float)

    def _columns(self, method: str, x: Array, usual: tuple[int, ...]) -> Array:
        """With two classes, one column may stand for the second."""
        count = len(self.values)
        others = [(len(x),), (len(x), 1), (len(x), 2)] if count == 2 else []
        found = numbers(self.estimator, method, x, usual, *others)
        return found[:, None] if found.ndim == 1 else found

    def decision_function(self, x: Array) -> Array:
        usual = (len(x),) if len(self.values) == 2 else (len(x), len(self.values))
        f = self._columns("decision_function", x, usual)
        return self._settled(np.hstack([0 * f, f]) if f.shape[1] == 1 else f, x)

    def predict_proba(self, x: Array) -> Array:
        """The logarithms, so that softmax gives the probabilities back."""
        p = self._columns("predict_proba", x, (len(x), len(self.values)))
        p = np.hstack([1 - p, p]) if p.shape[1] == 1 else p
        if (p < -1e-4).any() or (np.abs(p.sum(axis=1) - 1) > 1e-4).any():
            raise returned("estimator_probabilities", self.estimator, "predict_proba")
        return self._settled(np.log(np.maximum(p, LEAST_PROBABILITY)), x)

    def coefficients(self) -> Array | None:
        """From `coef_` and `intercept_`: the rows w₁, w₂ and b, with a column for each class."""
        try:
            w = np.asarray(self.estimator.coef_, dtype=float).reshape(-1, 2).T
            b = np.ravel(getattr(self.estimator, "intercept_", 0))
            planes = np.vstack([w, np.broadcast_to(b, w.shape[1]).astype(float)])
        except (
            AttributeError,
            TypeError,
            ValueError,
        ):  # it has none, or they are of other features
            return None
        planes = np.hstack([0 * planes, planes]) if planes.shape[1] == 1 else planes
        return planes[:, self._order] if planes.shape[1] == len(self.values) else None
