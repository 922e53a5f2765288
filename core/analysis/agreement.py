"""How far the user's own estimator is from the built-in model beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..learning.answers import Answer
from ..measures import Percent, Quantity
from .movement import Movement
from .outcome import Outcome


@dataclass(frozen=True)
class Disagreement:
    side: int  # of the user's estimator
    between: Movement  # from our answer to theirs

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Disagreement | None":
        """None unless one is the user's and the other ours, and both have an answer."""
        sides = [side for side, each in enumerate(outcomes) if each.spec.model.is_external]
        if len(outcomes) != 2 or len(sides) != 1:
            return None
        theirs, ours = outcomes[sides[0]], outcomes[1 - sides[0]]
        if not (ours.fit.answer and theirs.fit.answer):
            return None
        return cls(sides[0], Movement(ours.fit.answer, theirs.fit.answer, ours.scene.window))

    @property
    def answers(self) -> tuple[Answer, Answer]:
        return self.between.before, self.between.after

    @property
    def share(self) -> Percent:
        """Of the window."""
        return Percent(100 * self.between.changed)

    @property
    def points(self) -> int:
        """How many of the fitted points they put in different classes or clusters."""
        ours, theirs = (answer.predictions for answer in self.answers)
        return int(np.count_nonzero(self.between.renamed(ours) != theirs))

    @property
    def largest_gap(self) -> Quantity:
        """In regression: between the two predictions for one of the fitted points."""
        ours, theirs = self.answers
        gap = float(np.abs(ours.predictions - theirs.predictions).max())
        return Quantity.beside(gap, float(ours.sample.xy[:, 1].std()))
