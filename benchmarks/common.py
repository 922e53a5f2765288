"""The scene that is measured, and how a result is printed."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from wxb.core import edits
from wxb.core.points import Points
from wxb.core.scene import Scene


def blobs(count: int, kernel: str = "rbf") -> Scene:
    """The baseline's points, with logistic regression beside an SVM."""
    labels = np.where(np.arange(count) % 2, 1, -1)
    xy = np.random.default_rng(0).normal(size=(count, 2)) * 1.2 + 1.5 * labels[:, None]
    xy[0] = on_circle(0)
    points = Points.of(xy.round(2), labels)
    scene = replace(edits.blank(), points=points, before=points)
    return edits.choose_model(scene, 1, "svm", {"kernel": kernel})


def on_circle(step: int) -> tuple[float, float]:
    """Where the baseline's slider puts the first point."""
    return 3 * math.cos(step / 7), 3 * math.sin(step / 7)


@dataclass
class Results:
    missed: list[str] = field(default_factory=list)

    def figure(self, name: str, value: float, unit: str = "") -> None:
        print(f"{name:<74}{value:>10.{1 if value >= 10 else 2}f} {unit}", flush=True)

    def target(
        self, name: str, value: float, least: float = -math.inf, most: float = math.inf
    ) -> None:
        met = least <= value <= most
        if not met:
            self.missed.append(name)
        bound = f"≥ {least:g}" if math.isfinite(least) else f"≤ {most:g}"
        self.figure(name, value, f"   {bound:<7} {'met' if met else 'MISSED'}")
