"""What our own CSV carries beside the points, so that it reopens to the same fit."""

from typing import Annotated, ClassVar

from pydantic import Field, ValidationError

from ...refusal import Refusal
from ...tasks import TaskName
from ..document import Coordinate, Length, Name, Strict
from .labels import class_key, classes_in
from .table import Table

PART, SETTINGS, HELD_OUT = "part", "wx+b", "held out"


class OwnSettings(Strict):
    """As JSON, in the one filled cell of a column of its own."""

    HEADINGS: ClassVar = (PART, SETTINGS)

    task: TaskName
    classes: Annotated[tuple[Name, ...], Field(min_length=2, max_length=4)]  # the negative first
    held_share: Annotated[float, Field(ge=0, le=0.5)]
    mean: tuple[Coordinate, Coordinate]
    sd: tuple[Length, Length]

    @classmethod
    def find(cls, table: Table) -> "OwnSettings | None":
        for column in table.filled:
            if column.heading == SETTINGS:
                try:
                    return cls.model_validate_json(max(column.cells, key=len))
                except ValidationError as error:
                    raise Refusal("own_settings", column=SETTINGS) from error
        return None

    def classes_in(self, table: Table, label: int | None) -> tuple[str, ...] | None:
        """The saved ones, unless the labels have been changed since."""
        found = classes_in(table.columns[label]) if label is not None else []
        same = set(map(class_key, found)) == set(map(class_key, self.classes))
        return self.classes if same else None
