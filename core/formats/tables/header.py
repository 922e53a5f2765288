"""Telling titles and the header from the rows of data.

Data has values in the columns where most rows have them, and a header has words there. What the
file leaves open is refused with a question, which `Reading.header` answers.
"""

from dataclasses import dataclass

from ...refusal import Refusal
from .grid import MAX_TITLE_ROWS, NO_HEADER, Row
from .numbers import is_missing, is_value, with_either_mark

YEARS = range(1800, 2101)
ORANGE_TYPES = {"c", "d", "t", "continuous", "discrete", "time", "numeric", "categorical"}
ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


@dataclass(frozen=True)
class Header:
    number: int  # of its row, or NO_HEADER
    headings: list[str]
    end: int  # the data lies below the row with this number
    roles: tuple[str, ...] = ()  # of each column, in an Orange file


class Body:
    """What the data is like, judged by rows from the lower half, which is clear of titles."""

    def __init__(self, rows: list[Row]) -> None:
        lower = [row.cells for row in rows[len(rows) // 2 :]]
        self.width = max(map(len, lower))
        self.value_columns = value_columns(lower)

    def values_in(self, row: Row) -> list[str]:
        cells = (row.cells[at] for at in self.value_columns if at < len(row.cells))
        return [cell for cell in cells if not is_missing(cell)]

    def words_in(self, row: Row) -> list[str]:
        return [cell for cell in self.values_in(row) if not is_value(cell)]

    def is_point(self, row: Row) -> bool:
        """Whether the row is data. scikit-learn's first row (two counts, class names) is not."""
        is_counts = len(row.cells) > self.width and not any(map(is_value, row.cells[2:]))
        is_counts = is_counts and row.cells[0].isdecimal() and row.cells[1].isdecimal()
        return len(self.values_in(row)) >= 2 and not self.words_in(row) and not is_counts

    def could_be_header(self, row: Row) -> bool:
        words, values = self.words_in(row), self.values_in(row)
        if len(words) >= 2:
            return True
        return 2 * len(words) > len(values) and len(row.cells) >= self.width


def value_columns(rows: list[list[str]]) -> list[int]:
    """The columns that hold mostly numbers or dates, judged by a sample of the rows."""
    spread = rows[:: 1 + len(rows) // 200]
    found = []
    for index in range(max(map(len, spread), default=0)):
        cells = [row[index] for row in spread if index < len(row) and not is_missing(row[index])]
        if cells and 2 * sum(map(is_value, cells)) >= len(cells):
            found.append(index)
    return found


def find_header(rows: list[Row], comment: Row | None, wanted: int | None) -> Header:
    body = Body(rows)
    if wanted == NO_HEADER:
        return Header(NO_HEADER, [], first_of_data(rows, body) - 1)
    if wanted is not None:
        at = next((at for at, row in enumerate(rows[:-1]) if row.number == wanted), None)
        if at is None:
            raise Refusal("no_header_row", row=wanted)
        return header_from(rows[at:], body)
    if len(body.value_columns) < 2:
        found, last = len(body.value_columns), rows[-1]
        raise Refusal("few_numbers", found=found, row=last.number, cells=" | ".join(last.cells))
    return worded_header(rows, body) or other_header(rows, body, comment)


def worded_header(rows: list[Row], body: Body) -> Header | None:
    """The last row of words above the first point, or the row that it continues."""
    top = rows[:MAX_TITLE_ROWS]
    first = next((at for at, row in enumerate(top) if body.is_point(row)), len(top) - 1)
    wordy = [at for at in range(first) if body.could_be_header(top[at])]
    # A label column may be named after one of its classes, as "spam" is.
    named = [at for at in wordy if not ends_in_a_label(top[at], rows[first:])]
    named = named or [at for at in wordy[:1] if are_names(body.words_in(top[at]))]
    if not named:
        return None
    at = named[-1]
    upper, lower = top[at - 1], top[at]
    if at - 1 not in named or len(upper.cells) < body.width:
        return header_from(rows[at:], body)
    header = header_from(rows[at - 1 :], body)
    if header.end >= lower.number or not are_names(body.words_in(lower)):
        return header
    if not all(upper.cells[column] for column in body.value_columns):  # merged header cells
        return Header(lower.number, lower.cells + upper.cells[len(lower.cells) :], lower.number)
    cells = " | ".join(lower.cells)
    raise Refusal("which_header", upper=upper.number, row=lower.number, cells=cells)


def header_from(rows: list[Row], body: Body) -> Header:
    """The first row, with any rows of units or of Orange's types and roles under it."""
    first, second, third = (*rows, rows[-1])[:3]
    names = without_comment_mark(first.cells, body)
    types = body.values_in(second)
    if len(types) >= 2 and ORANGE_TYPES.issuperset(types[:2]):
        if ORANGE_ROLES.issuperset(third.cells):
            return Header(first.number, names, third.number, tuple(third.cells))
        return Header(first.number, names, second.number)
    if are_units(second, first, body):
        units = [unit.strip("()[]（）-") for unit in second.cells] + [""] * len(names)
        names = [f"{a} ({unit})" if unit else a for a, unit in zip(names, units, strict=False)]
        return Header(first.number, names, second.number)
    return Header(first.number, names, first.number)


def other_header(rows: list[Row], body: Body, comment: Row | None) -> Header:
    """With no row of words: a row of numbers that are names, a comment as NumPy writes, or none."""
    start = first_of_data(rows, body)
    first, *rest = (row for row in rows if row.number >= start)
    if has_numbers_for_names(first.cells, [row.cells for row in rest]):
        return Header(first.number, first.cells, first.number)
    names = without_comment_mark(comment.cells, body) if comment else []
    if comment and len(names) == body.width and not any(map(is_value, names)):
        return Header(comment.number, names, start - 1)
    return Header(NO_HEADER, [], start - 1)


def first_of_data(rows: list[Row], body: Body) -> int:
    """The number of the first data row. A gap or a typo does not make a row a title."""
    lower = rows[len(rows) // 2 :]
    for row in rows[:MAX_TITLE_ROWS]:
        cells = row.cells
        has_value = len(body.words_in(row)) < len(body.values_in(row))
        shaped = len(cells) == body.width or (len(cells) < body.width and is_value(cells[0]))
        wordless = len(cells) > 1 and not any(map(str.isalpha, "".join(cells)))
        damaged = (has_value and (shaped or wordless)) or ends_in_a_label(row, lower)
        if body.is_point(row) or (damaged and len(cells) <= body.width):
            return row.number
    return rows[0].number


def without_comment_mark(cells: list[str], body: Body) -> list[str]:
    """Drops a leading #, unless the data is wide enough for it to be a heading of its own."""
    if cells[0] == "#":
        return cells[1:] if len(cells) > body.width else cells
    return [cells[0].lstrip("# "), *cells[1:]]


def ends_in_a_label(row: Row, data: list[Row]) -> bool:
    last = len(row.cells) - 1
    others = (other for other in data[:200] if other is not row)
    return last >= 2 and any(other.cells[last:] == row.cells[last:] for other in others)


def are_names(words: list[str]) -> bool:
    return len(set(words)) == len(words) and all(word[0].isalpha() for word in words)


def are_units(row: Row, above: Row, body: Body) -> bool:
    """Whether a row holds units: words that are in brackets, or that leave a column blank."""
    words = body.words_in(row)
    if not words or words != body.values_in(row):
        return False
    if all(cell[0] in "([（" for cell in row.cells if cell):
        return True
    filled = [cell for cell in row.cells if cell not in ("", "-")]
    return all(above.cells) and len(filled) < len(above.cells)


def has_numbers_for_names(row: list[str], data: list[list[str]]) -> bool:
    """Whether a row of numbers is a header, such as pandas' 0, 1 or years, unlike the data."""
    whole = {at: int(cell) for at, cell in enumerate(row) if cell.isdecimal() and len(cell) < 5}
    run = list(whole.values())
    years = run == sorted(set(run)) and all(number in YEARS for number in run)
    if len(run) < 2 or len(data) < 4 or not (years or run == list(range(len(run)))):
        return False
    ends = {other[-1].casefold() for other in data}
    if len(ends) <= len(data) / 2:  # a column of labels, so a point would have one of them
        return len(ends) > 1 and row[-1].casefold() not in ends
    if years:
        return all(is_far_from(year, at, data) for at, year in whole.items())
    return all("." in cell for other in data for cell in other[-2:])


def is_far_from(year: int, column: int, data: list[list[str]]) -> bool:
    values = [with_either_mark(row[column]) or 0 for row in data if column < len(row)]
    return max(values, default=0) < year / 2 or min(values) > 2 * year
