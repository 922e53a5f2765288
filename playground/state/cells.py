"""Turning cells that were typed or pasted into the Numbers table into points."""

import numpy as np

from wxb.core import edits
from wxb.core.formats.tables.labels import SIGNS, class_key
from wxb.core.formats.tables.numbers import decimal_mark, is_value, marks, to_number
from wxb.core.points import CLASSES, MAX_POINTS, Points, checked
from wxb.core.refusal import Refusal
from wxb.core.scene import Names, Scene

from ..wire.actions import TypeCells

SHOWN = {"+1": 1, "-1": -1, "−1": -1, "+2": 2, "+3": 3}
SPELLINGS = SIGNS | {"1": 1, "0": -1, "-1": -1, "2": 2, "3": 3}


def typed_rows(scene: Scene, action: TypeCells, names: Names, pen: int) -> Points:
    """The points in the rows that were typed, with the new values. A new row needs x and y."""
    points, column = scene.points, action.column
    cells = [[cell.strip() for cell in row[: 3 - column]] for row in action.cells if any(row)]
    if len(cells) > 1 and column < 2 and not any(map(is_value, cells[0])):
        del cells[0]  # the headings
    if len(cells) > MAX_POINTS:
        raise Refusal("too_many_points", limit=MAX_POINTS)
    if not cells:
        raise Refusal("cell_empty")
    start = len(points) if action.id is None else int(points.ids.searchsorted(action.id))
    old = points.take(np.arange(start, min(start + len(cells), len(points))))
    rows = old.with_added(np.zeros((len(cells) - len(old), 2)), pen, edits.next_id(scene))
    xy, labels = rows.xy.copy(), rows.labels.copy()
    mark = decimal_mark(cell for row in cells for cell in row[: 2 - column])
    for at, row in enumerate(cells):
        if at >= len(old) and (column > 0 or len(row) < 2):
            raise Refusal("cell_new_row", row=start + at + 1)
        for axis, cell in enumerate(row, column):
            if axis < 2:
                xy[at, axis] = coordinate(cell, mark, start + at + 1)
            elif cell and scene.task.has_classes:
                labels[at] = label(cell, names, start + at + 1)
    return Points(rows.ids, checked(xy), labels, rows.held)


def coordinate(cell: str, mark: str | None, row: int) -> float:
    if mark is None and "," in cell and len(marks(cell)) == 2:
        raise Refusal("cell_ambiguous", row=row, given=cell)
    if (value := to_number(cell, mark or ".")) is None:
        raise Refusal("cell_number", row=row, given=cell[:40])
    return value


def label(cell: str, names: Names, row: int) -> int:
    """Reads a class given as the table shows it, by its name, or as 1 or 0."""
    if cell in SHOWN:
        return SHOWN[cell]
    known = {class_key(name): sign for name, sign in SPELLINGS.items()}
    known |= {class_key(names.of_class(label)): label for label in CLASSES}
    if (sign := known.get(class_key(cell))) is None:
        raise Refusal("cell_label", row=row, given=cell[:40])
    return sign
