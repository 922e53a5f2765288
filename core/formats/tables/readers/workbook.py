"""A sheet of an .xlsx workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ....refusal import Refusal
from ..grid import MAX_COLUMNS, MAX_TITLE_ROWS, MAX_UNPACKED_BYTES, Grid, Reading, collect
from ..numbers import FORMULA, is_value

MAX_SHEET_ROWS = 2**20


@contextmanager
def opened(data: bytes, data_only: bool = True) -> Iterator[Any]:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and other things we skip
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Refusal("unpacks", limit=MAX_UNPACKED_BYTES // 2**20)
        yield load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything inside openpyxl
        raise Refusal("bad_workbook") from error


def sheet_names(data: bytes) -> list[str]:
    with opened(data) as book:
        return [sheet.title for sheet in book.worksheets]


def read_workbook(data: bytes, wanted: str | None) -> Grid:
    with opened(data) as book:
        sheet = first_with_values(book) if wanted is None else named(book, wanted)
        rows = collect(enumerate(values(data, sheet), start=1))
        return Grid(rows, Reading(sheet=sheet.title))


def rows_of(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return islice(sheet.iter_rows(), MAX_SHEET_ROWS)


def values(data: bytes, sheet: Any) -> Iterator[list[Any]]:
    """A formula with no saved value reads as an empty cell, so those are looked at again."""
    from openpyxl.cell.read_only import EMPTY_CELL

    formulas: set[tuple[int, int]] | None = None
    for row in rows_of(sheet):
        cells = [cell.value for cell in row[: MAX_COLUMNS + 1]]
        for at, cell in enumerate(row[: len(cells)] if None in cells else ()):
            if cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n":
                formulas = formula_cells(data, sheet.title) if formulas is None else formulas
                cells[at] = FORMULA if (cell.row, cell.column) in formulas else None
        yield cells


def formula_cells(data: bytes, title: str) -> set[tuple[int, int]]:
    with opened(data, data_only=False) as book:
        cells = (cell for row in rows_of(book[title]) for cell in row[:MAX_COLUMNS])
        return {(cell.row, cell.column) for cell in cells if cell.data_type == "f"}


def first_with_values(book: Any) -> Any:
    """The first visible sheet that has more than a note on it."""
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        for row in islice(rows_of(sheet), 2 * MAX_TITLE_ROWS):
            if sum(is_value(str(cell.value)) for cell in row if cell.value is not None) > 1:
                return sheet
    return visible[0]


def named(book: Any, wanted: str) -> Any:
    """By name, or by position from 1."""
    sheets = {sheet.title.casefold(): sheet for sheet in book.worksheets}
    numbered = {str(position): sheet for position, sheet in enumerate(book.worksheets, 1)}
    if (sheet := (numbered | sheets).get(wanted.casefold())) is None:
        raise Refusal("no_sheet", given=wanted, options=", ".join(book.sheetnames))
    return sheet
