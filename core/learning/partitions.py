"""Decisions among more than two classes, or clusters: each place goes to the highest score."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Array
from ..caching import cached
from ..window import Window, places
from .decisions import Decision, Line, Region, corners, traced


def softmax(scores: Array) -> Array:
    """p_k = exp(f_k) / Σ exp(f), along the last axis. The shift keeps exp finite."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Array = powers / powers.sum(axis=-1, keepdims=True)
    return probabilities


def cluster_labels(count: int) -> tuple[int, ...]:
    return (-1, *range(1, count))


def leads(scores: Array) -> Array:
    """By how much each score is above the best of the others, along the last axis."""
    if scores.shape[-1] == 1:
        return np.ones_like(scores)
    first, *others = np.moveaxis(scores, -1, 0)[..., None]
    second = np.full_like(first, -np.inf, dtype=float)
    for each in others:  # many times quicker than sorting each short row
        first, second = np.maximum(first, each), np.maximum(second, np.minimum(first, each))
    return np.asarray(np.where(scores == first, first - second, scores - first))


@dataclass(frozen=True, eq=False)
class Partition(Decision):
    """Returns a column of scores for each label. The first one wins a tie."""

    labels: tuple[int, ...]

    def probabilities(self, scores: Array) -> Array | None:
        return None

    def border(self, ours: int, theirs: int) -> Line | None:
        """The line between two classes (by column), positive for ours. None if curved."""
        return None

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self(places(xs, ys)).reshape(len(ys), len(xs), -1)

    def winners(self, scores: Array) -> Array:
        winners: Array = np.array(self.labels)[scores.argmax(axis=-1)]
        return winners

    def lead(self, scores: Array, labels: Array) -> Array:
        """Each point's own class's score minus the best other; -1 for an unseen class."""
        own = np.equal(np.reshape(labels, (-1, 1)), self.labels)
        return np.where(own.any(axis=1), (leads(scores) * own).sum(axis=1), -1.0)

    def resolution(self, window: Window) -> int:
        return 120

    def cells(self, window: Window) -> dict[int, Region]:
        if len(self.labels) == 1 or self.border(0, 1):
            return {label: self._convex_cell(at, window) for at, label in enumerate(self.labels)}
        xs, ys = self.grid_lines(window)
        ahead = leads(self.on_grid(xs, ys) - 1e-12 * np.arange(len(self.labels)))
        return {
            label: traced(xs, ys, ahead[..., at], [0])[0] for at, label in enumerate(self.labels)
        }

    def _convex_cell(self, ours: int, window: Window) -> Region:
        ring = [corners(window)]
        for theirs in range(len(self.labels)):
            if ring and theirs != ours and (border := self.border(ours, theirs)):
                ring = border.clipped(ring[0], -1e-300 if ours < theirs else 0)
        return ring


@dataclass(frozen=True, eq=False)
class Argmax(Partition):
    """Each class has a function of its own."""

    functions: tuple[Decision, ...]
    are_logits: bool = False

    def __call__(self, x: Array) -> Array:
        return np.stack([f(x) for f in self.functions], axis=-1)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return np.stack([f.on_grid(xs, ys) for f in self.functions], axis=-1)

    def probabilities(self, scores: Array) -> Array | None:
        return softmax(scores) if self.are_logits else None

    def border(self, ours: int, theirs: int) -> Line | None:
        f, g = self.functions[ours], self.functions[theirs]
        return Line(f.w - g.w, f.b - g.b) if isinstance(f, Line) and isinstance(g, Line) else None

    def resolution(self, window: Window) -> int:
        return max(120, min(f.resolution(window) for f in self.functions))


@dataclass(frozen=True, eq=False)
class ScoreColumns(Partition):
    """One function gives all the scores."""

    scores: Callable[[Array], Array]
    to_probabilities: Callable[[Array], Array] | None = None

    def __call__(self, x: Array) -> Array:
        return self.scores(x)

    def probabilities(self, scores: Array) -> Array | None:
        return self.to_probabilities(scores) if self.to_probabilities else None


@dataclass(frozen=True, eq=False)
class PairwiseVotes(Partition):
    """One against one: each pair of classes has a function, whose sign is a vote for one of them.

    Vote counts jump, so they have no contours. A class's score is instead the smallest |f| among
    the pairs whose sign decides whether it wins: positive if it wins, and negative if not.
    """

    functions: tuple[Decision, ...]  # for the pairs in order, positive for the later class

    @cached
    def _outcomes(self) -> tuple[Array, Array]:
        """For each pattern of signs: whether each class wins, and which signs decide that."""
        pairs = np.array(list(combinations(range(len(self.labels)), 2)))
        patterns, bits = np.arange(2 ** len(pairs)), 1 << np.arange(len(pairs))
        chosen = np.where(patterns[:, None] & bits, pairs[:, 1], pairs[:, 0])
        votes = (chosen[..., None] == np.arange(len(self.labels))).sum(axis=1)
        wins = votes.argmax(axis=1)[:, None] == np.arange(len(self.labels))
        return wins, wins[patterns[:, None] ^ bits] != wins[:, None]

    def from_pair_scores(self, pair_scores: list[Array]) -> Array:
        wins, decides = self._outcomes
        pattern = sum((f > 0) * (1 << bit) for bit, f in enumerate(pair_scores))
        sizes = np.abs(pair_scores) + 1e-9
        nearest = np.repeat(sizes.max(axis=0)[..., None], len(self.labels), axis=-1)
        for pair, size in enumerate(sizes):
            np.minimum(nearest, size[..., None], out=nearest, where=decides[:, pair][pattern])
        return np.where(wins[pattern], nearest, -nearest)

    def __call__(self, x: Array) -> Array:
        return self.from_pair_scores([f(x) for f in self.functions])

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self.from_pair_scores([f.on_grid(xs, ys) for f in self.functions])


@dataclass(frozen=True, eq=False)
class Nearest(Partition):
    """Each place goes to the nearest centre. Its scores are minus the squared distances."""

    centres: Array

    @classmethod
    def of(cls, centres: Array) -> "Nearest":
        return cls(cluster_labels(len(centres)), centres)

    def __call__(self, x: Array) -> Array:
        scores: Array = (
            -((x[:, :1] - self.centres[:, 0]) ** 2) - (x[:, 1:] - self.centres[:, 1]) ** 2
        )
        return scores

    def border(self, ours: int, theirs: int) -> Line:
        a, b = self.centres[ours], self.centres[theirs]
        return Line(a - b, -float((a - b) @ (a + b)) / 2)
