"""What our own CSV carries beside the points, so that it reopens to the same fit."""

from typing import Annotated

from pydantic import Field, ValidationError

from ...refusal import Refusal
from ...tasks import TaskName
from ..document import Coordinate, Length, Name, Strict
from .columns import Column
from .labels import class_key, classes_in
from .table import Table

PART, SETTINGS, HELD_OUT = "part", "wx+b", "held out"


def is_own(column: Column) -> bool:
    """Whether it is an extra column of our CSV. The first two columns are always the points."""
    return column.index >= 2 and column.heading in (PART, SETTINGS)


class OwnSettings(Strict):
    """Saved as JSON in the only filled cell of the "wx+b" column."""

    task: TaskName
    classes: Annotated[tuple[Name, ...], Field(min_length=2, max_length=4)]  # the negative first
    held_share: Annotated[float, Field(ge=0, le=0.5)]
    mean: tuple[Coordinate, Coordinate]
    sd: tuple[Length, Length]

    @classmethod
    def find(cls, table: Table) -> "OwnSettings | None":
        for column in filter(is_own, table.filled):
            if column.heading == SETTINGS:
                try:
                    return cls.model_validate_json(max(column.cells, key=len))
                except ValidationError as error:
                    raise Refusal("own_settings", column=SETTINGS) from error
        return None

    def classes_in(self, table: Table, label: int | None) -> tuple[str, ...] | None:
        """The saved class order, or None if the labels have been changed since."""
        found = classes_in(table.columns[label]) if label is not None else []
        same = set(map(class_key, found)) == set(map(class_key, self.classes))
        return self.classes if same else None
