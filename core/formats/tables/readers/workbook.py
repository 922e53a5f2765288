"""Reads one sheet of an .xlsx, or the sheets' names. run_reader.py runs it in a subprocess."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_UNPACKED = 40 * 2**20
WIDEST = 501  # grid.MAX_COLUMNS + 1; cells further right are ignored
COVER_ROWS = 100
# calamine reads a formula with no saved value as empty, so numbers.FORMULA is written in first.
UNCALCULATED = re.compile(
    rb'<c (r="\w++")(?![^>]*t="str")[^>]*+><f[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
NUMBER = re.compile(r"\W*\d[-+\d.,\se%€]*|=…")
MARKED = r'<c \1 t="str"><v>=…</v></c>'.encode()


def rows_of(sheet: Any) -> Iterator[tuple[int, list[object]]]:
    for number, own in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1):
        if (row := ([""] * sheet.start[1] + own)[:WIDEST]).count("") < len(row):
            cells = (getattr(cell, "value", cell) for cell in row)
            yield number, [int(c) if isinstance(c, float) and c % 1 == 0 else c for c in cells]


def has_numbers(sheet: Any) -> bool:
    """Whether an early row has two numbers, so that the sheet is more than a cover note."""
    rows = (row for _, row in islice(rows_of(sheet), COVER_ROWS))
    return any(sum(bool(NUMBER.fullmatch(str(cell))) for cell in row) > 1 for row in rows)


def read(data: bytes, max_cells: int, wanted: str | None = None) -> dict[str, object]:
    """`wanted` is a name, a position from 1, or empty for the first visible sheet with numbers."""
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file := io.BytesIO(), "w") as new:
        if sum(part.file_size for part in old.infolist()) > MAX_UNPACKED:
            return {"refusal": "unpacks", "limit": MAX_UNPACKED // 2**20}
        for name in old.namelist():
            new.writestr(name, UNCALCULATED.sub(MARKED, old.read(name)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    listed = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in listed]
    if wanted is None:
        return {"sheets": names}
    named = {str(at): name for at, name in enumerate(names, 1)}
    named |= {name.casefold(): name for name in names}
    if wanted and wanted.casefold() not in named:
        return {"refusal": "no_sheet", "given": wanted, "options": ", ".join(names)}
    visible = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible]
    choice = [named[wanted.casefold()]] if wanted else visible
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in choice + choice[:1])
    sheet = next(each for at, each in enumerate(sheets) if at == len(choice) or has_numbers(each))
    rows = list(islice(rows_of(sheet), max_cells // max(1, sheet.width) + 1))
    if len(rows) * sheet.width > max_cells:
        return {"refusal": "too_many_cells", "limit": max_cells}
    return {"sheet": sheet.name, "rows": rows}
