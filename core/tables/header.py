"""Telling titles and the header from the rows of data."""

from ..refusal import Refusal
from .cells import MAX_TITLE_ROWS, Line
from .numbers import is_missing, looks_numeric, with_either_mark

YEARS = range(1800, 2101)


def numeric_columns(rows: list[list[str]]) -> list[int]:
    """Those that are mostly numbers, judged by rows spread through the file."""
    spread = rows[:: 1 + len(rows) // 200]
    found = []
    for index in range(max(map(len, spread), default=0)):
        cells = [row[index] for row in spread if index < len(row) and not is_missing(row[index])]
        if cells and 2 * sum(map(looks_numeric, cells)) >= len(cells):
            found.append(index)
    return found


def split_header(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The rows of the header, which may be none, one or two, and the rows of data."""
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

    candidates = [i for i, row in enumerate(top) if not is_count_line(row, widest)]
    first = next((i for i in candidates if numbers[i] >= 2 and not words[i]), len(top) - 1)
    width, body = len(top[first]), rows[first:]
    above = [i for i in candidates if i < first]
    wordy = [i for i in above if words[i] >= 2 or (words[i] > numbers[i] and len(top[i]) >= width)]
    # A label column may be named after one of its classes, as "spam" is.
    headers = [i for i in wordy if not ends_in_a_label(top[i], body)] or [
        i for i in wordy[:1] if are_names(found[i])
    ]
    if headers:
        at = headers[-1]
        is_double = at - 1 in headers and len(top[at - 1]) == width
        return lines[at - is_double : at + 1], lines[at + 1 :]

    at = next((i for i in above if is_damaged_data(top[i], numbers[i], body)), first)
    if has_numbers_for_names(top[at], rows[at + 1 :]):
        return [lines[at]], lines[at + 1 :]
    return [], lines[at:]


def headings_from(header: list[Line], width: int) -> list[str]:
    if not header:
        return []
    upper, headings = header[0][1], header[-1][1]
    if headings[0] == "#" and len(headings) > width:  # NumPy comments its header out
        headings = headings[1:]
    if len(header) == 2 and are_units(headings, upper):
        units = [unit.strip("()[]（）-") for unit in headings] + [""] * len(upper)
        headings = [f"{n} ({u})" if u else n for n, u in zip(upper, units, strict=False)]
    elif len(header) == 2:  # a cell that is merged over both rows has its text in the upper one
        headings = headings + upper[len(headings) :]
    return [headings[0].removeprefix("# "), *headings[1:]]


def ends_in_a_label(row: list[str], body: list[list[str]]) -> bool:
    return len(row) > 2 and any(other[len(row) - 1 :] == row[-1:] for other in body[:200])


def are_names(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(cell[0].isalpha() for cell in cells)


def is_damaged_data(row: list[str], numbers: int, body: list[list[str]]) -> bool:
    """A row with a gap or a typo is still data, where a title is short and has words."""
    width = len(body[0])
    shaped = len(row) == width or (len(row) < width and looks_numeric(row[0]))
    wordless = len(row) > 1 and not any(map(str.isalpha, "".join(row)))
    return (numbers > 0 and (shaped or wordless)) or ends_in_a_label(row, body)


def is_count_line(row: list[str], widest: int) -> bool:
    """scikit-learn's files start with their size, and then the names of the classes."""
    return (
        len(row) > widest
        and row[0].isdecimal()
        and row[1].isdecimal()
        and not any(map(looks_numeric, row[2:]))
    )


def has_numbers_for_names(row: list[str], body: list[list[str]]) -> bool:
    """Such as pandas' 0, 1, or years, in a row that is unlike those beneath it."""
    whole = {i: int(cell) for i, cell in enumerate(row) if cell.isdecimal() and len(cell) < 5}
    run = list(whole.values())
    if len(run) < 2 or len(body) < 4:
        return False
    years = run == sorted(set(run)) and all(number in YEARS for number in run)
    if not years and run != list(range(len(run))):
        return False
    ends = {other[-1].casefold() for other in body}
    if len(ends) <= len(body) / 2:  # a column of labels, so a point would have one of them
        return len(ends) > 1 and row[-1].casefold() not in ends
    if years:
        return all(is_far_from(year, column, body) for column, year in whole.items())
    return all("." in cell for other in body for cell in other[-2:])


def is_far_from(year: int, column: int, body: list[list[str]]) -> bool:
    cells = [row[column] for row in body if column < len(row)]
    values = [with_either_mark(cell) or 0 for cell in cells]
    return max(values, default=0) < year / 2 or min(values) > 2 * year


def are_units(row: list[str], above: list[str]) -> bool:
    """A row under a header, which leaves a column blank or brackets its cells."""
    bracketed = all(cell[0] in "([（" for cell in row if cell)
    return bracketed or sum(cell not in ("", "-") for cell in row) < sum(map(bool, above))
