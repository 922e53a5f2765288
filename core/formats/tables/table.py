"""A file's columns, with its titles, header and summaries set apart."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from ...points import MAX_POINTS
from ...refusal import Refusal
from ...scene import MAX_NAME
from .columns import Column, Kind
from .grid import NO_HEADER, Reading, Row
from .header import Header, find_header
from .numbers import looks_numeric
from .readers.kinds import read_grid
from .surroundings import without_rules, without_side_notes, without_summaries
from .widths import aligned

GUESS = Reading()


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    row_numbers: list[int]
    reading: Reading  # the options that were used; the decimal mark only if it was given
    outside: list[int]  # the rows that hold a number, but were taken for titles or summaries
    label: int | None = None  # the label's column, if the file declares it

    @property
    def filled(self) -> list[Column]:
        return [column for column in self.columns if column.kind is not Kind.EMPTY]

    @property
    def names(self) -> str:
        return ", ".join(column.name for column in self.filled[:30])

    def find(self, wanted: str) -> int:
        """The index of the column with this heading, or at this position from 1."""
        headed = [column for column in self.columns if column.heading]
        for same in (str.strip, lambda text: text.strip().casefold()):
            matches = [c.index for c in headed if same(c.heading) == same(wanted)]
            if len(matches) > 1:
                raise Refusal("twin_columns", given=wanted)
            if matches:
                return matches[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        raise Refusal("no_column", given=wanted, options=self.names)


def read_table(data: bytes, reading: Reading = GUESS) -> Table:
    grid = read_grid(data, reading)
    rows = without_rules(grid.rows)
    if not rows:
        raise Refusal("empty_file")
    if grid.headings is not None:
        numbers = [row.number for row in rows]
        return Table(columns_of(grid.headings, rows), numbers, grid.reading, [], grid.label)

    rows = without_side_notes(rows)
    header = find_header(rows, grid.comment, reading.header)
    body = without_summaries([row for row in rows if row.number > header.end])
    if not body:
        raise Refusal("empty_file")
    headings = aligned(header.headings, body, grid.reading.separator or "")
    if not headings:
        header = Header(NO_HEADER, [], 0)
    of_header = range(header.number or header.end + 1, header.end + 1)
    used = {*of_header, *(row.number for row in body)}
    outside = [n for n, cells in rows if n not in used and any(map(looks_numeric, cells))]
    columns = columns_of(headings, body)
    label = None
    for index, role in enumerate(header.roles[: len(columns)]):
        if role in ("class", "c"):
            label = index
        elif role:
            columns[index] = replace(columns[index], kind=Kind.REMARKS, has_classes=False)
    reading = replace(grid.reading, header=header.number, decimal=reading.decimal)
    return Table(columns, [row.number for row in body], reading, outside, label)


def columns_of(headings: list[str], body: list[Row]) -> list[Column]:
    if len(body) > MAX_POINTS:
        raise Refusal("too_many_rows", limit=MAX_POINTS)
    across = zip_longest(headings, *(row.cells for row in body), fillvalue="")
    return [
        Column.of(index, " ".join(heading.split())[:MAX_NAME], cells, any(headings))
        for index, (heading, *cells) in enumerate(across)
    ]
