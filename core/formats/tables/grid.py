"""What every kind of file is first turned into: numbered rows of text, within the limits."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...params import Number
from ...points import MAX_POINTS
from ...refusal import Refusal

MAX_BYTES = 10 * 2**20
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000
MAX_TITLE_ROWS = 50
NO_HEADER = 0
FORMULA_STARTS = tuple("=+-@＝＋－＠")  # a spreadsheet takes such a cell for a formula
# When the separator is guessed, the earlier one wins a tie.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "comma": ",",
    "wide-comma": "，",
    "bar": "|",
    "space": " ",
}
DECIMALS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class Reading:
    """How a file is parsed. None means that the option is guessed, or does not apply."""

    sheet: str | None = None
    header: int | None = None  # the row's number in the file, or NO_HEADER
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None

    def changed(self, key: str, text: str) -> "Reading":
        """Sets one option from the user's text. An empty text has it guessed again."""
        value: Any = text or None
        if text and key == "header":
            row = Number("header", 0, 0, 2**20, whole=True)
            value = NO_HEADER if text == "none" else int(row.parse(text))
        elif text and (named := {"separator": SEPARATORS, "decimal": DECIMALS}.get(key)):
            value = named.get(text, "\t" if text == r"\t" else text)
            if value not in named.values() and (
                key == "decimal" or len(value) != 1 or value in '"\r\n'
            ):
                raise Refusal("choice", name=key, given=text, options=", ".join(named))
        return replace(self, **{key: value})


class Row(NamedTuple):
    number: int  # in the file
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    reading: Reading  # the options that were used
    comment: Row | None = None  # the last comment above the rows, which may hold the headings
    headings: list[str] | None = None  # if the format declares them
    label: int | None = None  # the label's column, if the format declares it


def check_size(rows: int, columns: int, cells: int) -> None:
    if rows > MAX_POINTS + MAX_TITLE_ROWS:
        raise Refusal("too_many_rows", limit=MAX_POINTS)
    if columns > MAX_COLUMNS:
        raise Refusal("too_many_columns", limit=MAX_COLUMNS)
    if cells > MAX_CELLS:
        raise Refusal("too_many_cells", limit=MAX_CELLS)


def as_text(cell: object) -> str:
    text = str(cell).strip()
    if text[:1] == "'":
        if len(text) > 1 and text.endswith("'"):  # Weka's quotes
            return text[1:-1]
        if text[1:].lstrip().startswith(FORMULA_STARTS):  # the ' only escapes a formula
            return text[1:]
    # A float 1.125 becomes "1.1250", so that its point cannot be read as a thousands separator.
    return text + "0" if isinstance(cell, float) and text[-4:-3] == "." else text


def collect(records: Iterable[tuple[int, Sequence[Hashable]]]) -> list[Row]:
    """Blank rows, and empty cells that end a row, are dropped."""
    rows, filled = [], 0
    shared_text = lru_cache(maxsize=2**16, typed=True)(as_text)  # equal cells become one object
    for number, record in records:
        cells = list(map(shared_text, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            filled += len(cells) - cells.count("")
            check_size(len(rows), len(cells), filled)
    return rows
