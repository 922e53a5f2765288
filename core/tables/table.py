"""Finding the header and the data among a file's rows."""

from dataclasses import dataclass
from functools import cached_property

from ..points import MAX_POINTS
from ..refusal import Refusal
from ..scene import MAX_NAME
from .cells import MAX_TITLE_ROWS, Line, read_lines
from .numbers import is_missing, looks_numeric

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


def numeric_columns(rows: list[list[str]]) -> list[int]:
    """Those that are mostly numbers, judged by rows spread through the file."""
    spread = rows[:: 1 + len(rows) // 200]
    found = []
    for index in range(max(map(len, spread), default=0)):
        cells = [row[index] for row in spread if index < len(row) and not is_missing(row[index])]
        if cells and 2 * sum(map(looks_numeric, cells)) >= len(cells):
            found.append(index)
    return found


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
    if headings and all(len(cells) == len(headings) + 1 for _, cells in body):
        firsts = [cells[0] for _, cells in body]
        if (
            len(set(firsts)) == len(firsts)
            and not any("." in cell for cell in firsts)
            and headings[0]
        ):
            headings = ["", *headings]  # R leaves its row names without a heading
    widths = [len(cells) for _, cells in body]
    expected = len(headings) or max(set(widths), key=widths.count)
    for number, cells in body:
        # A number past the last heading is a sign of a decimal comma taken for a delimiter.
        if any(map(looks_numeric, cells[expected:])):
            raise Refusal("long_row", row=number, found=len(cells), expected=expected)
    headings = [" ".join(heading.split())[:MAX_NAME] for heading in headings]
    headings += [""] * (width - len(headings))
    return Table(headings, [cells for _, cells in body], [number for number, _ in body])


def split_header(lines: list[Line]) -> tuple[list[str], list[Line]]:
    numeric = numeric_columns([cells for _, cells in lines[len(lines) // 2 :]])
    if len(numeric) < 2:
        raise Refusal("few_numbers", found=len(numeric))

    def in_numeric(cells: list[str]) -> list[str]:
        return [
            cells[index] for index in numeric if index < len(cells) and not is_missing(cells[index])
        ]

    def is_heading(cells: list[str]) -> bool:
        words = sum(not looks_numeric(cell) for cell in in_numeric(cells))
        return words >= 2 or (
            words == 1 and len(in_numeric(cells)) == 1 and len(cells) > numeric[-1]
        )

    def is_point(cells: list[str]) -> bool:
        return sum(map(looks_numeric, in_numeric(cells))) >= 2 and not is_heading(cells)

    top = [cells for _, cells in lines[:MAX_TITLE_ROWS]]
    # A title can hold numbers too, so the data starts at the first full row of them.
    full = [
        i
        for i, cells in enumerate(top)
        if is_point(cells) and all(map(looks_numeric, in_numeric(cells)))
    ]
    first = full[0] if full else len(top) - 1
    above = [i for i in range(first) if is_heading(top[i])]
    if not above:
        start = next(
            i
            for i in range(first + 1)
            if i == first or any(map(looks_numeric, top[i][:1])) or is_point(top[i])
        )
        return [], lines[start:]
    at = above[-1]
    headings = top[at]
    if headings[0] == "#" and len(headings) > len(top[first]):  # NumPy comments its header out
        headings = headings[1:]
    if at - 1 in above and are_units(headings, top[at - 1], len(top[first])):
        units = [unit.strip("()[]（）") for unit in headings] + [""] * len(top[at - 1])
        headings = [
            f"{name} ({unit})" if unit else name
            for name, unit in zip(top[at - 1], units, strict=False)
        ]
    return [headings[0].removeprefix("# "), *headings[1:]], lines[at + 1 :]


def are_units(row: list[str], above: list[str], width: int) -> bool:
    """A row under a whole header, which leaves a column blank or brackets its cells."""
    bracketed = all(cell[0] in "([（" for cell in row if cell)
    return len(above) == width and (bracketed or sum(map(bool, row)) < sum(map(bool, above)))
