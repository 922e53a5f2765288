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
    rows = [cells for _, cells in lines]
    lower_half = rows[len(rows) // 2 :]  # clear of any titles
    numeric, widest = numeric_columns(lower_half), max(map(len, lower_half))
    if len(numeric) < 2:
        raise Refusal(
            "few_numbers", found=len(numeric), row=lines[-1][0], cells=" | ".join(rows[-1])
        )
    top = rows[:MAX_TITLE_ROWS]
    # What each row holds where the data has its numbers.
    found = [[row[i] for i in numeric if i < len(row) and not is_missing(row[i])] for row in top]
    numbers = [sum(map(looks_numeric, cells)) for cells in found]
    words = [len(cells) - count for cells, count in zip(found, numbers, strict=True)]

    full = (
        i for i in range(len(top)) if numbers[i] >= 2 and not words[i] and len(top[i]) <= widest + 1
    )
    first = next((i for i in full if not is_count_line(rows[i], widest)), len(top) - 1)
    if has_numbers_for_names(top[first], rows[first + 1 :]):
        return top[first], lines[first + 1 :]
    width = len(top[first])
    headers = [
        i
        for i in range(first)
        if (words[i] >= 2 or (words[i] > numbers[i] and len(top[i]) >= width))
        and not recurs(top[i], rows[first:])
        and not is_count_line(top[i], widest)
    ]
    if not headers:
        # A row with a gap or a typo is still data, where a title is short and starts with words.
        data = (i for i in range(first) if is_data(top[i], numbers[i], width, rows[first:]))
        return [], lines[next(data, first) :]

    at = headers[-1]
    headings = top[at]
    if headings[0] == "#" and len(headings) > width:  # NumPy comments its header out
        headings = headings[1:]
    if at - 1 in headers and len(top[at - 1]) == width and are_units(headings, top[at - 1]):
        units = [unit.strip("()[]（）-") for unit in headings] + [""] * width
        headings = [f"{n} ({u})" if u else n for n, u in zip(top[at - 1], units, strict=False)]
    return [headings[0].removeprefix("# "), *headings[1:]], lines[at + 1 :]


def recurs(row: list[str], body: list[list[str]]) -> bool:
    """Whether it ends as some row of data does, with a label, which no heading would."""
    return any(other[len(row) - 1 :] == row[-1:] for other in body[:200]) and len(row) > 2


def is_data(row: list[str], numbers: int, width: int, body: list[list[str]]) -> bool:
    shaped = len(row) == width or (len(row) < width and looks_numeric(row[0]))
    return (shaped and numbers > 0) or recurs(row, body)


def is_count_line(row: list[str], widest: int) -> bool:
    """scikit-learn's files start with their size, and then the names of the classes."""
    return (
        len(row) > widest
        and row[0].isdecimal()
        and row[1].isdecimal()
        and not looks_numeric(row[-1])
    )


def has_numbers_for_names(row: list[str], body: list[list[str]]) -> bool:
    """Such as pandas' 0, 1, or years: whole numbers in a run, unlike the rows beneath."""
    run = [int(cell) for cell in row if cell.isdecimal() and len(cell) < 5]
    if len(run) < 2 or run != list(range(run[0], run[0] + len(run))) or len(body) < 4:
        return False
    ends = {other[-1] for other in body}
    if len(ends) <= len(body) / 2:  # a column of labels, so a point would have one of them
        return len(ends) > 1 and row[-1] not in ends
    return run[0] == 0 and all("." in cell for other in body for cell in other[-2:])


def are_units(row: list[str], above: list[str]) -> bool:
    """A row under a header, which leaves a column blank or brackets its cells."""
    bracketed = all(cell[0] in "([（" for cell in row if cell)
    return bracketed or sum(cell not in ("", "-") for cell in row) < sum(map(bool, above))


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
    # With decimal points in the next column, the extra cell did not come from a decimal comma.
    counted = counted or (
        one_more
        and len(set(firsts)) == len(firsts)
        and all(map(str.isdecimal, firsts))
        and any("." in cells[1] for _, cells in body)
    )
    return one_more and (counted or not any(map(looks_numeric, firsts)))
