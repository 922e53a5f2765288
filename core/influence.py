"""How far one point moves a boundary. Every figure here comes from a true refit."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isnan, nan

import numpy as np

from .analysis.movement import Movement
from .arrays import Array
from .learning.answers import Answer, TwoClasses
from .learning.fit import Fit
from .models import ModelSpec, fit, refit
from .points import Sample
from .window import Window, places


@dataclass(frozen=True)
class Probe:
    """Measures how far one point moves the model's fit to `sample`, which needs a boundary."""

    spec: ModelSpec
    sample: Sample
    window: Window
    fit: Fit

    @classmethod
    def of(cls, spec: ModelSpec, sample: Sample, window: Window) -> "Probe":
        return cls(spec, sample, window, fit(spec, sample))

    def movement(self, sample: Sample) -> Movement | None:
        after = refit(self.spec, sample, near=self.fit, spare=1).answer
        if not (self.fit.answer and after):
            return None
        return Movement(self.fit.answer, after, self.window)

    def without(self, row: int) -> Movement | None:
        return self.movement(self.sample.take(np.arange(len(self.sample)) != row))

    def with_point(self, place: Array, label: int) -> Movement | None:
        return self.movement(self.sample.joined(Sample(place[None], np.array([float(label)]))))

    def ignores(self, place: Array, label: int) -> bool:
        """Whether w cannot change: a point past the margin meets the KKT conditions at α = 0."""
        answer = self.fit.answer
        return bool(self.fit.margin and answer and answer.at(place[None], label).margins[0] >= 1)

    def effect(self, place: Array, label: int, as_turn: bool) -> float:
        return self.effects(place, label, [as_turn])[0]

    def effects(self, place: Array, label: int, as_turn: list[bool]) -> list[float]:
        """How far one more point moves the boundary, in degrees or in percent of the window.

        One refit gives a figure for each entry of `as_turn`, or NaN if no boundary is left.
        """
        ignored, margin = self.ignores(place, label), self.fit.margin
        # If a range of b is optimal, an ignored point can still narrow it and shift the line.
        still = [ignored and (turn or bool(margin and margin.fixes_b)) for turn in as_turn]
        movement = None if all(still) else self.with_point(place, label)
        return [
            0.0 if is_still else movement.size(turn) if movement else nan
            for is_still, turn in zip(still, as_turn, strict=True)
        ]


def influence_map(probe: Probe, label: int, count: int = 16, as_turn: bool = True) -> Array:
    """The effect at the centres of count × count cells of the window, bottom row first."""
    effects = [probe.effect(place, label, as_turn) for place in places(*probe.window.cells(count))]
    return np.reshape(effects, (count, count))


def refine(probe: Probe, label: int, coarse: Array, as_turn: bool) -> Iterator[Array]:
    """Yields the map at three times the resolution as it fills in, reusing the coarse values."""
    fine = coarse.repeat(3, axis=0).repeat(3, axis=1)
    xs, ys = probe.window.cells(len(fine))
    for row, column in np.ndindex(fine.shape):
        if (row % 3, column % 3) != (1, 1):
            fine[row, column] = probe.effect(np.array([xs[column], ys[row]]), label, as_turn)
        yield fine


@dataclass(frozen=True, order=True)
class Worst:
    effect: float
    place: tuple[float, float]
    label: int


def on_correct_side(answer: Answer, place: Array, label: int, area: Window) -> Array | None:
    """`place` if it is correct by a pixel, or None. For a line, it is first moved to that side."""
    pixel = Window(0, 0, area.rx, area.ry).scaled(1 / 300)
    if isinstance(answer, TwoClasses) and (line := answer.user_line):
        y, across = answer.signs(label), line.w * area.reach**2  # perpendicular on screen
        lacking = 1.01 * np.abs(line.w) @ pixel.reach - y * line(place)
        place = place + y * max(0, lacking) * across / (across @ line.w)
    inside = (np.abs(place - area.centre) <= 1.001 * area.reach).all()
    correct = (answer.at(place + places(*pixel.axes(2)), label).margins > 0).all()
    return place if inside and correct else None


def search_worst(
    probe: Probe, labels: tuple[int, ...], correct_only: bool
) -> Iterator[tuple[float, Worst | None]]:
    """The share of the search that is done, and the worst point so far.

    It tries a grid over the window, and then closes in on the three most promising places.
    """
    assert probe.fit.answer
    answer, as_turn = probe.fit.answer, probe.fit.line is not None
    area, count, rounds = probe.window.scaled(0.97), 15 if as_turn else 11, 5
    total, tried = len(labels) * count**2 + 3 * rounds * 9, 0
    found: list[Worst] = []

    def attempt(grid: Array, label: int, into: list[Worst]) -> Iterator[tuple[float, Worst | None]]:
        nonlocal tried
        for place in grid.clip(area.centre - area.reach, area.centre + area.reach):
            tried += 1
            allowed = on_correct_side(answer, place, label, area) if correct_only else place
            if allowed is not None:
                effect = probe.effect(allowed, label, as_turn)
                if not isnan(effect):
                    into.append(Worst(effect, tuple(allowed.tolist()), label))
            yield tried / total, max(found + into, default=None)

    for label in labels:
        yield from attempt(places(*area.axes(count)), label, found)
    for start in sorted(found)[-3:]:
        nearby = [start]
        for closeness in range(rounds):
            scale = 0.5**closeness / (count - 1)
            around = Window(*max(nearby).place, area.rx, area.ry).scaled(scale)
            yield from attempt(places(*around.axes(3)), start.label, nearby)
        found += nearby
