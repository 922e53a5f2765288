"""Telling titles and the header from the rows of data."""

from ..refusal import Refusal
from .cells import MAX_TITLE_ROWS, Line
from .numbers import is_missing, looks_numeric


def numeric_columns(rows: list[list[str]]) -> list[int]:
    """Those that are mostly numbers, judged by rows spread through the file."""
    spread = rows[:: 1 + len(rows) // 200]
    found = []
    for index in range(max(map(len, spread), default=0)):
        cells = [row[index] for row in spread if index < len(row) and not is_missing(row[index])]
        if cells and 2 * sum(map(looks_numeric, cells)) >= len(cells):
            found.append(index)
    return found


def split_header(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The headings, if there are any, and the rows of data."""
    numeric = numeric_columns([cells for _, cells in lines[len(lines) // 2 :]])
    if len(numeric) < 2:
        raise Refusal(
            "few_numbers", found=len(numeric), row=lines[-1][0], cells=" | ".join(lines[-1][1])
        )
    top = [cells for _, cells in lines[:MAX_TITLE_ROWS]]
    # What each row holds where the data has its numbers.
    found = [[row[i] for i in numeric if i < len(row) and not is_missing(row[i])] for row in top]
    numbers = [sum(map(looks_numeric, cells)) for cells in found]
    words = [len(cells) - count for cells, count in zip(found, numbers, strict=True)]

    first = next((i for i in range(len(top)) if numbers[i] >= 2 and not words[i]), len(top) - 1)
    width = len(top[first])
    headers = [
        i for i in range(first) if words[i] >= 2 or (words[i] > numbers[i] and len(top[i]) >= width)
    ]
    if not headers:
        # A row with a gap or a typo is still data, where a title is short and starts with words.
        rows = (
            i
            for i in range(first)
            if numbers[i] and (len(top[i]) >= width or looks_numeric(top[i][0]))
        )
        return [], lines[next(rows, first) :]

    at = headers[-1]
    headings = top[at]
    if headings[0] == "#" and len(headings) > width:  # NumPy comments its header out
        headings = headings[1:]
    if at - 1 in headers and len(top[at - 1]) == width and are_units(headings, top[at - 1]):
        units = [unit.strip("()[]（）") for unit in headings] + [""] * width
        headings = [f"{n} ({u})" if u else n for n, u in zip(top[at - 1], units, strict=False)]
    return [headings[0].removeprefix("# "), *headings[1:]], lines[at + 1 :]


def are_units(row: list[str], above: list[str]) -> bool:
    """A row under a header, which leaves a column blank or brackets its cells."""
    bracketed = all(cell[0] in "([（" for cell in row if cell)
    return bracketed or sum(map(bool, row)) < sum(map(bool, above))


def check_widths(headings: list[str], body: list[Line]) -> None:
    """A number past the last heading is a sign of a decimal comma taken for a delimiter."""
    widths = [len(cells) for _, cells in body]
    expected = len(headings) or max(set(widths), key=widths.count)
    for number, cells in body:
        if any(map(looks_numeric, cells[expected:])):
            raise Refusal("long_row", row=number, found=len(cells), expected=expected)


def has_row_names(headings: list[str], body: list[Line]) -> bool:
    """R writes them first, and gives them no heading."""
    firsts = [cells[0] for _, cells in body]
    one_more = bool(headings) and all(len(cells) == len(headings) + 1 for _, cells in body)
    counted = firsts == [str(number + 1) for number in range(len(firsts))]
    return one_more and (counted or not any(map(looks_numeric, firsts)))
