"""Estimators as students write them, with no base class, and some with bugs."""

import threading
import time

import numpy as np
from sklearn.base import BaseEstimator


class Centroid:
    """Only `fit` and `predict`."""

    def __init__(self, lean=0.0):
        self.lean = lean

    def fit(self, X, y):
        self.labels = np.unique(y)
        self.means = np.array([X[y == label].mean(axis=0) for label in self.labels])
        X[:] = 0  # which must harm nobody

    def predict(self, X):
        distances = ((X[:, None] - self.means) ** 2).sum(axis=2)
        distances[:, 0] += self.lean
        return self.labels[distances.argmin(axis=1)]


class ZeroOne:
    """Least squares that counts on the labels 0 and 1."""

    def fit(self, X, y):
        *w, self.intercept_ = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), y - 0.5)[0]
        self.coef_ = np.array(w)
        return self

    def predict(self, X):
        return (X @ self.coef_ + self.intercept_ > 0).astype(int)


class WrongCoefficients(ZeroOne):
    def predict(self, X):
        return (X @ self.coef_ + self.intercept_ > 0.02).astype(int)


class Mean:
    def fit(self, X, y):
        self.mean = y.mean()

    def predict(self, X):
        return np.full(len(X), self.mean)


class Halves:
    def fit(self, X):
        self.middle = np.median(X[:, 0])

    def predict(self, X):
        return (X[:, 0] > self.middle).astype(int)


class Raises(Centroid):
    def fit(self, X, y):
        self.w = X @ y


class Exits(Centroid):
    def fit(self, X, y):
        raise SystemExit


class Misshapen(Centroid):
    def predict(self, X):
        return super().predict(X)[:, None]


class Forgets(Centroid):
    def predict(self, X):
        super().predict(X)


class NotANumber(Centroid):
    def decision_function(self, X):
        return np.log(-np.ones(len(X)))


class Unnormalized(Centroid):
    def predict_proba(self, X):
        return np.ones((len(X), 2))


class FailsOnTheGrid(Centroid):
    def predict(self, X):
        assert len(X) < 300, "too many at once"
        return super().predict(X)


class FailsWithMore(Centroid):
    def fit(self, X, y):
        self.is_original = len(X) == 70
        super().fit(X, y)

    def predict(self, X):
        assert self.is_original or len(X) < 300, "only in a view"
        return super().predict(X)


class Sleepy(Centroid):
    def fit(self, X, y):
        time.sleep(0.5)
        super().fit(X, y)


class Endless(Centroid):
    """With a lean, its fit waits to be released."""

    released = threading.Event()

    def fit(self, X, y):
        if self.lean:
            self.released.wait(200)
        super().fit(X, y)


class Renames(Centroid, BaseEstimator):
    def __init__(self, lean=0.0, rate=0.1):
        self.lean, self.lr = lean, rate


class Loops(Centroid):
    def fit(self, X, y):
        while True:
            X = -X
