"""The fit, and the one point, that a worked example is about."""

from dataclasses import dataclass

from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer
from wxb.core.learning.fit import Fit
from wxb.core.params import Settings
from wxb.core.scene import Scene

from ...wire.parts.common import MathLine
from ...words import Words
from .sums import prose


@dataclass(frozen=True)
class Example:
    fit: Fit
    answer: Answer
    settings: Settings
    row: int  # the point's row among the fitted points
    number: int  # and its number in the table
    scene: Scene
    words: Words

    @property
    def x(self) -> Array:
        return self.answer.sample.x[[self.row]]

    @property
    def at_point(self) -> MathLine:
        return prose(self.words("worked.at_point", number=self.number))

    def name(self, label: int) -> str:
        return self.words.outcome(self.scene, label)

    def named(self, label: int, line: MathLine) -> MathLine:
        """The line after the name of a class, in its colour, or after that of a cluster."""
        colour = label if self.answer.classes else 0
        return {"terms": [{"text": self.name(label), "label": colour}, *line["terms"]]}
