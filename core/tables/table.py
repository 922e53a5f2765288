"""A file's headings and rows, and the columns that can be chosen from it."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..points import MAX_POINTS
from ..refusal import Refusal
from ..scene import MAX_NAME
from .cells import read_lines
from .header import headings_from, numeric_columns, split_header
from .numbers import is_missing, looks_numeric
from .surroundings import without_rules, without_side_notes, without_summaries
from .widths import aligned

MAX_COLUMNS = 500
INDEX_NAME = re.compile(
    r"(?i:(.*[ _])?id|index|level_0|row(names)?|(s\.)?no\.?|nr\.?|obs)"
    r"|.*[a-z]I[dD]|#|\.\.\.1|[序编学]号"
)


@dataclass(frozen=True)
class Table:
    headings: list[str]  # "" where the file gives none
    rows: list[list[str]]
    row_numbers: list[int]
    delimiter: str
    outside: list[int]  # the rows that hold a number, but were taken for titles or summaries

    def column(self, index: int) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows]

    def name(self, index: int) -> str:
        return self.headings[index] or f"#{index + 1}"

    @cached_property
    def filled(self) -> list[int]:
        return sorted(
            {index for row in self.rows for index, cell in enumerate(row) if not is_missing(cell)}
        )

    @cached_property
    def numeric(self) -> list[int]:
        return numeric_columns(self.rows)

    @cached_property
    def usable(self) -> list[int]:
        """The columns to choose from by default: not empty ones, remarks or an index."""
        usable = self.filled
        while len(usable) > 3 and self._is_remarks(usable[-1]):
            usable = usable[:-1]
        while len(usable) > 2 and self._is_index(usable[0], others=len(usable) - 1):
            usable = usable[1:]
        return usable

    def _is_remarks(self, index: int) -> bool:
        return not self.headings[index] and 2 * sum(map(bool, self.column(index))) < len(self.rows)

    def _is_index(self, index: int, others: int) -> bool:
        heading, cells = self.headings[index], self.column(index)
        if any(self.headings) and (not heading or heading.startswith("Unnamed: ")):
            return True
        if heading:
            named = INDEX_NAME.fullmatch(heading) is not None
            return others >= 3 and named and len(set(cells)) == len(cells)
        return others >= 3 and any(cells == [str(s + i) for i in range(len(cells))] for s in (0, 1))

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
    lines, delimiter = read_lines(data)
    lines = without_rules(lines)
    if not lines:
        raise Refusal("empty_file")
    if max(len(cells) for _, cells in lines) > MAX_COLUMNS:
        raise Refusal("too_many_columns", limit=MAX_COLUMNS)
    lines = without_side_notes(lines)
    header, body = split_header(lines)
    body = without_summaries(body)
    if len(body) > MAX_POINTS:
        raise Refusal("too_many_rows", limit=MAX_POINTS)
    width = max(len(cells) for _, cells in body)
    headings = aligned(headings_from(header, width), body, delimiter)
    used = {number for number, _ in (header + body if headings else body)}
    headings = [" ".join(heading.split())[:MAX_NAME] for heading in headings]
    return Table(
        headings=headings + [""] * (width - len(headings)),
        rows=[cells for _, cells in body],
        row_numbers=[number for number, _ in body],
        delimiter=delimiter,
        outside=[n for n, cells in lines if n not in used and any(map(looks_numeric, cells))],
    )
