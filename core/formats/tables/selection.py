"""Taking points from a table, and saying which rows and columns were left out."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ... import edits
from ...arrays import Array
from ...points import CLASSES, MAX_COORDINATE, Points
from ...refusal import Refusal
from ...scaling import UNSCALED, Scaling
from ...scene import Names, Scene
from ...tasks import Task
from ...wide_table import ERASED, MAX_KEPT_CELLS, UNLABELLED, WideTable
from .columns import Column, Kind
from .guess import Selection, completed
from .labels import chosen_classes, class_key
from .numbers import FORMULA, decimal_mark, is_date, is_missing, marks, to_number
from .own import HELD_OUT, PART, OwnSettings, is_own
from .table import Table


@dataclass(frozen=True)
class Extract:
    task: Task
    points: Points
    names: Names
    columns: list[str]  # x, y and perhaps the label
    passed_over: list[Column]
    decimal: str
    skipped: list[tuple[int, str]]  # a row's number, and its empty column
    other_classes: int  # how many rows belong to none of the classes
    outside: list[int]
    held_share: float = 0.0
    scaling: Scaling | None = None  # only if our own CSV saved it

    @property
    def was_standardized(self) -> bool:
        return self.scaling not in (None, UNSCALED)


def extract(table: Table, selection: Selection) -> Extract:
    chosen = completed(selection, table)
    assert chosen.task
    columns = chosen_columns(table, chosen)
    x, y, *label = columns
    # If no classes were chosen, they are found later, so that a bad number is reported first.
    classes = chosen_classes(label[0], chosen.classes) if label and chosen.classes else None
    rows, skipped, others = split_rows(table, columns, classes)
    (xs, x_mark), (ys, y_mark) = (numbers(table, column, rows) for column in (x, y))
    names, labels = Names(x.heading, y.heading), [1] * len(rows)
    if label:
        classes, cells = classes or chosen_classes(label[0], None), label[0].cells
        names = Names(x.heading, y.heading, *classes)
        by_key = dict(zip(map(class_key, classes), CLASSES, strict=False))
        by_cell = {cell: by_key.get(class_key(cell), -1) for cell in set(cells)}
        labels = [by_cell[cells[row]] for row in rows]
    taken = Extract(
        task=chosen.task,
        points=Points.of(np.column_stack([xs, ys]), np.array(labels)),
        names=names,
        columns=[column.name for column in columns],
        passed_over=[column for column in table.filled if column not in columns],
        decimal=min(x_mark, y_mark),  # a comma, if either has one
        skipped=skipped,
        other_classes=others,
        outside=table.outside,
    )
    saved = OwnSettings.find(table)
    return as_saved(taken, saved, table, rows, (x.index, y.index)) if saved else taken


def split_rows(
    table: Table, columns: list[Column], classes: tuple[str, ...] | None
) -> tuple[list[int], list[tuple[int, str]], int]:
    """The rows to take, those with an empty cell, and how many belong to other classes."""
    keys = set(map(class_key, classes or ()))
    labels = set(columns[-1].cells) if classes else set()
    foreign = {cell for cell in labels if not is_missing(cell) and class_key(cell) not in keys}
    rows, skipped, others = [], [], 0
    for row, cells in enumerate(zip(*(column.cells for column in columns), strict=True)):
        empty = [column for column, cell in zip(columns, cells, strict=True) if is_missing(cell)]
        if cells[-1] in foreign:
            others += 1
        elif empty:
            skipped.append((table.row_numbers[row], empty[0].name))
        else:
            rows.append(row)
    if not rows:
        raise Refusal("no_rows")
    return rows, skipped, others


def chosen_columns(table: Table, chosen: Selection) -> list[Column]:
    assert chosen.task
    wanted = [chosen.x, chosen.y, chosen.label][: len(chosen.task.columns)]
    indices = [index for index in wanted if index is not None]
    if len(indices) < len(wanted):
        for column in table.columns:
            if column.kind is Kind.DATES:
                raise Refusal("dates", column=column.name)
        raise Refusal("few_columns", options=table.names)
    if len(set(indices)) < len(indices):
        raise Refusal("same_column")
    columns = [table.columns[index] for index in indices]
    for column in columns:
        if FORMULA in (cells := column.cells):
            row = table.row_numbers[cells.index(FORMULA)]
            raise Refusal("formula", column=column.name, row=row)
    return columns


def as_saved(
    taken: Extract, saved: OwnSettings, table: Table, rows: list[int], xy: tuple[int, int]
) -> Extract:
    parts = next((column.cells for column in table.columns[2:] if column.heading == PART), None)
    held = [index for index, row in enumerate(rows) if parts and parts[row] == HELD_OUT]
    return replace(
        taken,
        points=taken.points.with_held(held),
        passed_over=[column for column in taken.passed_over if not is_own(column)],
        held_share=saved.held_share,
        scaling=Scaling(saved.mean, saved.sd) if xy == (0, 1) else None,
    )


def numbers(table: Table, column: Column, rows: list[int]) -> tuple[list[float], str]:
    """The values, and the decimal mark that they were read with."""
    all_cells = column.cells
    cells = [all_cells[row] for row in rows]
    known = table.reading.decimal or decimal_mark(cells)
    mark, doubted = (known, "") if known else marks_by_context(table, cells)
    values = []
    for row, cell in zip(rows, cells, strict=True):
        value = to_number(cell, mark)
        ambiguous = any(each in cell for each in doubted) and len(marks(cell)) == 2
        if ambiguous or value is None or abs(value) > MAX_COORDINATE:
            fault = "ambiguous_number" if ambiguous else "huge_number" if value else fault_in(cell)
            place = {"row": table.row_numbers[row], "column": column.name, "given": cell[:40]}
            raise Refusal(fault, **place, limit=f"{MAX_COORDINATE:g}")
        values.append(value)
    return values, mark


def fault_in(cell: str) -> str:
    return "mixed_marks" if marks(cell) else "dates" if is_date(cell) else "not_a_number"


def marks_by_context(table: Table, cells: list[str]) -> tuple[str, str]:
    """For a column such as 1,234 or 1.234: its decimal mark, and the marks that stay in doubt."""
    if not any("." in cell or "," in cell for cell in cells):
        return ".", ""
    elsewhere = decimal_mark(cell for column in table.columns for cell in column.first(200))
    if elsewhere == "." or (elsewhere is None and cells[0].lstrip("-").startswith(("$", "£", "¥"))):
        return ".", ""
    if elsewhere == "," or table.reading.separator == ";":  # semicolons imply decimal commas
        return ",", "."
    # Beside a whole number such as 950, or with a € sign, 1.234 may mean 1234.
    grouped = any(map(str.isdecimal, cells)) or any("€" in cell for cell in cells)
    return ".", ",." if grouped and table.reading.separator != "," else ","


def wide_table(table: Table, selection: Selection, taken: Extract) -> WideTable | None:
    """The table's columns of numbers, if it has more than two. One with a typo is left out."""
    chosen = completed(selection, table)
    assert chosen.task
    x, y, *label = chosen_columns(table, chosen)
    others = [each for each in taken.passed_over if each.kind in (Kind.MEASUREMENT, Kind.BINARY)]
    if not others or OwnSettings.find(table):
        return None
    labels = np.ones(len(table.row_numbers))
    if label:
        by_key = {
            class_key(name): at for name, at in zip(taken.names.classes, CLASSES, strict=True)
        }
        by_cell = {
            cell: UNLABELLED if is_missing(cell) else by_key.get(class_key(cell), ERASED)
            for cell in set(label[0].cells)
        }
        labels = np.array([by_cell[cell] for cell in label[0].cells])
    found: dict[int, Array] = {}
    for column in [x, y, *others][: MAX_KEPT_CELLS // len(labels)]:
        cells = zip(column.cells, labels.tolist(), strict=True)
        rows = [
            row for row, (cell, at) in enumerate(cells) if at in CLASSES and not is_missing(cell)
        ]
        with suppress(Refusal):
            values = np.full(len(labels), np.nan)
            values[rows] = numbers(table, column, rows)[0]
            found[column.index] = values
    order = sorted(found)
    if len(order) < 3 or not {x.index, y.index} <= found.keys():
        return None
    headings = [table.columns[index].name for index in order]
    axes = order.index(x.index), order.index(y.index)
    return WideTable.of([found[index] for index in order], headings, labels, axes)


def opened(taken: Extract, like: Scene, standardized: bool) -> Scene:
    """The scene of these points, with the models of `like` if it has the same task."""
    scene = edits.open_points(like, taken.task, taken.points, taken.names, standardized)
    if standardized and taken.was_standardized:
        scene = edits.fit_window(replace(scene, scaling=taken.scaling or scene.scaling))
    return replace(scene, held_share=taken.held_share)
