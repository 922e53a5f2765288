"""Taking points from a table: which columns, which two classes, and which rows were left out."""

import math
from dataclasses import dataclass, replace

from ..points import MAX_COORDINATE, Points, Task
from ..refusal import Refusal
from ..scene import MAX_NAME, Names
from .numbers import decimal_mark, is_missing, marks, plain, to_number, with_either_mark
from .table import Table


@dataclass(frozen=True)
class Selection:
    """Columns by index. None stands for the default. In regression y is the target."""

    task: Task = "classification"
    x: int | None = None
    y: int | None = None
    label: int | None = None
    classes: tuple[str, str] | None = None  # negative, positive

    def completed(self, table: Table) -> "Selection":
        """The label is the last column; x and y are the first two other numeric ones."""
        x, y, label = self.x, self.y, self.label
        free = [index for index in table.usable if index not in (x, y, label)]
        if self.task == "regression":
            free, y, label = (
                [i for i in free if i in table.numeric],
                label if y is None else y,
                None,
            )
            y = free.pop() if y is None and free else y
        elif label is None and free:
            label = free.pop()
        free = [index for index in free if index in table.numeric]
        x = free.pop(0) if x is None and free else x
        y = free.pop(0) if y is None and free else y
        return replace(self, x=x, y=y, label=label)


@dataclass(frozen=True)
class Extract:
    points: Points
    names: Names
    columns: list[str]  # x, y and perhaps the label
    skipped: list[tuple[int, str]]  # a row's number, and its empty column
    other_classes: int  # how many rows belong to neither class
    outside: list[int]


def extract(table: Table, selection: Selection) -> Extract:
    chosen = selection.completed(table)
    if (
        chosen.x is None
        or chosen.y is None
        or (chosen.label is None and chosen.task == "classification")
    ):
        raise Refusal("few_columns", options=", ".join(map(table.name, table.filled[:30])))
    indices = [index for index in (chosen.x, chosen.y, chosen.label) if index is not None]
    if len(set(indices)) < len(indices):
        raise Refusal("same_column")
    columns = [table.column(index) for index in indices]
    names, signs = Names(table.headings[chosen.x], table.headings[chosen.y]), {}
    if chosen.label is not None:
        negative, positive = two_classes(table, chosen.label, chosen.classes)
        names = replace(names, negative=negative, positive=positive)
        signs = {class_key(negative): -1, class_key(positive): 1}

    rows, labels, skipped, others = [], [], [], 0
    for row, cells in enumerate(zip(*columns, strict=True)):
        empty = [index for index, cell in zip(indices, cells, strict=True) if is_missing(cell)]
        if signs and chosen.label not in empty and class_key(cells[2]) not in signs:
            others += 1
        elif empty:
            skipped.append((table.row_numbers[row], table.name(empty[0])))
        else:
            rows.append(row)
            labels.append(signs[class_key(cells[2])] if signs else 1)
    if not rows:
        raise Refusal("no_rows")
    xy = list(zip(numbers(table, chosen.x, rows), numbers(table, chosen.y, rows), strict=True))
    taken = [table.name(index) for index in indices]
    return Extract(Points.of(xy, labels), names, taken, skipped, others, table.outside)


def numbers(table: Table, index: int, rows: list[int]) -> list[float]:
    column = table.column(index)
    cells = [column[row] for row in rows]
    own = decimal_mark(cells)
    usual, doubted = (own, "") if own else marks_by_context(table, cells)
    values = []
    for row, cell in zip(rows, cells, strict=True):
        place = {"row": table.row_numbers[row], "column": table.name(index), "given": cell[:40]}
        if any(mark in cell for mark in doubted) and len(marks(cell)) == 2:
            raise Refusal("ambiguous_number", **place)
        value = to_number(cell, usual)
        if value is None:
            raise Refusal("mixed_marks" if marks(cell) else "not_a_number", **place)
        if abs(value) > MAX_COORDINATE:
            raise Refusal("huge_number", **place, limit=f"{MAX_COORDINATE:g}")
        values.append(value)
    return values


def marks_by_context(table: Table, cells: list[str]) -> tuple[str, str]:
    """For a column such as 1,234 or 1.234: its decimal mark, and the marks that stay in doubt."""
    elsewhere = decimal_mark(cell for row in table.rows[:200] for cell in row)
    if elsewhere == "." or (elsewhere is None and cells[0].startswith(("$", "£", "¥"))):
        return ".", ""
    if elsewhere == "," or table.delimiter == ";":  # which is why it has semicolons
        return ",", "."
    # Beside 950, a decimal would be written 1.2, and not 1.200. A price would be 1.20 €.
    padded = any(map(str.isdecimal, cells)) and any("." in c and c[-1] == "0" for c in cells)
    grouped = table.delimiter != "," and (padded or any("€" in cell for cell in cells))
    return ".", ",." if grouped else ","


def class_key(cell: str) -> tuple[float, str]:
    """Sorts labels. It ignores case, and how a number is written."""
    value = with_either_mark(cell)
    return (math.inf, plain(cell).strip().casefold()[:MAX_NAME]) if value is None else (value, "")


def classes_in(table: Table, index: int) -> list[str]:
    """In order, each as it is first spelled."""
    first: dict[tuple[float, str], str] = {}
    for cell in dict.fromkeys(table.column(index)):
        if not is_missing(cell):
            first.setdefault(class_key(cell), cell[:MAX_NAME])
    return [first[key] for key in sorted(first)]


def two_classes(table: Table, index: int, wanted: tuple[str, str] | None) -> tuple[str, str]:
    found = classes_in(table, index)
    listed = {
        "column": table.name(index),
        "options": ", ".join(c[:40] for c in found[:12]) + ", …" * (len(found) > 12),
    }
    if wanted:
        spelled = {class_key(name): name for name in found}
        for name in wanted:
            if class_key(name.strip()) not in spelled:
                raise Refusal("no_class", given=name, **listed)
        negative, positive = (spelled[class_key(name.strip())] for name in wanted)
        if negative == positive:
            raise Refusal("same_class")
        return negative, positive
    if len(found) > 2:
        raise Refusal("many_classes", count=len(found), **listed)
    if len(found) == 2:
        return found[0], found[1]
    only = found[0] if found else ""
    return (only, "") if class_key(only)[0] <= 0 else ("", only)
