"""A file's headings and rows, and the columns that can be chosen from it."""

from dataclasses import dataclass
from functools import cached_property

from ..points import MAX_POINTS
from ..refusal import Refusal
from ..scene import MAX_NAME
from .cells import read_lines
from .header import check_widths, has_row_names, numeric_columns, split_header

MAX_COLUMNS = 500
INDEX_NAMES = {"unnamed: 0", "index", "id", "row", "no", "no.", "#", "序号", "编号"}


@dataclass(frozen=True)
class Table:
    headings: list[str]  # "" where the file gives none
    rows: list[list[str]]
    row_numbers: list[int]

    def column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]

    def name(self, index: int) -> str:
        return self.headings[index] or f"#{index + 1}"

    @cached_property
    def filled(self) -> list[int]:
        return sorted({index for row in self.rows for index, cell in enumerate(row) if cell})

    @cached_property
    def numeric(self) -> list[int]:
        return numeric_columns(self.rows)

    @cached_property
    def usable(self) -> list[int]:
        """The columns to choose from by default: not the empty ones, and not an index."""
        if not self.filled:
            return []
        first, *rest = self.filled
        heading, cells = self.headings[first].lower(), self.column(first)
        if any(self.headings):
            is_index = not heading or (heading in INDEX_NAMES and len(set(cells)) == len(cells))
        else:
            is_index = any(cells == [str(start + i) for i in range(len(cells))] for start in (0, 1))
        unnamed = any(self.headings) and not heading
        return rest if is_index and len(rest) >= (2 if unnamed else 3) else self.filled

    def find(self, wanted: str) -> int:
        """By heading, or by position from 1."""
        for same in (str.strip, lambda text: text.strip().casefold()):
            matches = [
                i
                for i, heading in enumerate(self.headings)
                if heading and same(heading) == same(wanted)
            ]
            if len(matches) > 1:
                raise Refusal("twin_columns", given=wanted)
            if matches:
                return matches[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.headings):
            return int(wanted) - 1
        raise Refusal(
            "no_column", given=wanted, options=", ".join(map(self.name, self.filled[:30]))
        )


def read_table(data: bytes) -> Table:
    lines = read_lines(data)
    if not lines:
        raise Refusal("empty_file")
    if max(len(cells) for _, cells in lines) > MAX_COLUMNS:
        raise Refusal("too_many_columns", limit=MAX_COLUMNS)
    headings, body = split_header(lines)
    if len(body) > MAX_POINTS:
        raise Refusal("too_many_rows", limit=MAX_POINTS)
    width = max(len(cells) for _, cells in body)
    if has_row_names(headings, body):
        headings = ["", *headings]
    check_widths(headings, body)
    headings = [" ".join(heading.split())[:MAX_NAME] for heading in headings]
    headings += [""] * (width - len(headings))
    return Table(headings, [cells for _, cells in body], [number for number, _ in body])
