"""Text with cells parted by commas, tabs, semicolons, bars or spaces."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ....refusal import Refusal
from ..grid import SEPARATORS, Grid, Reading, Row, collect
from ..numbers import is_value

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
PRINTED_ARRAY = re.compile(r"\s*(array\()?\[\[")
COMMENT_LINE = re.compile(r"\s*#(?![A-Z/0]+[!?]|N/A)")  # but not a spreadsheet's #DIV/0! or #N/A
TRAILING_COMMENT = re.compile(r"(?<=\d)\s+# .*")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    name = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    )
    if name is None:
        raise Refusal("not_a_table")
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise Refusal("encoding", given=name) from error
    if "\0" in text:
        raise Refusal("encoding", given=name)
    return text, name


def read_text(text: str, reading: Reading) -> Grid:
    if PRINTED_ARRAY.match(text):
        text = re.sub(r"array|[][()]", " ", text)
    lines = [f"{line}\n" for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n")]
    comments = comment_lines(lines)
    uncommented = (line[:5000] for at, line in enumerate(lines, 1) if at not in comments)
    start = list(islice(filter(str.strip, uncommented), 100))
    separator = reading.separator or guess_separator(start)
    if separator == " " and start:
        width = len(TRAILING_COMMENT.sub("", start[-1]).split())
        lines = [with_single_spaces(line, width) for line in lines]
    rows = collect(records(lines, separator, comments - {reading.header}))

    above = [number for number in comments if rows and number < rows[0].number]
    comment = None
    if above:
        cells = next(csv.reader([lines[max(above) - 1][:5000]], delimiter=separator))
        comment = Row(max(above), [cell.strip() for cell in cells])
    return Grid(rows, Reading(separator=separator, encoding=reading.encoding), comment)


def comment_lines(lines: list[str]) -> set[int]:
    """Their numbers. If there is no other data, the # belongs to a cell, such as a colour."""
    marked = {number for number, line in enumerate(lines, 1) if COMMENT_LINE.match(line)}
    others = (line for number, line in enumerate(lines, 1) if number not in marked)
    return marked if len(list(islice(filter(str.strip, others), 2))) == 2 else set()


def with_single_spaces(line: str, width: int) -> str:
    """Among aligned columns, a single space lies inside a cell, as in "petal length"."""
    line = TRAILING_COMMENT.sub("", line).strip()
    phrases = re.split(r"\s{2,}", line)
    if len(phrases) == width and '"' not in line:
        return " ".join(f'"{phrase}"' for phrase in phrases) + "\n"
    return re.sub("[\t\u3000]", " ", line) + "\n"


def records(lines: list[str], separator: str, skipped: set[int]) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line. A quoted cell may run over several."""
    taken: list[int] = []  # the lines of the record at hand

    def feed() -> Iterator[str]:
        for number, line in enumerate(lines, 1):
            if taken or number not in skipped:
                taken.append(number)
                yield line

    try:
        for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:  # a stray quotation mark would have swallowed rows
                own = lines[taken[0] - 1 : taken[-1]]
                next(csv.reader(own, delimiter=separator, skipinitialspace=True, strict=True))
            yield taken[0], cells
            taken.clear()
    except csv.Error as error:
        raise Refusal("open_quote", row=taken[0]) from error


def guess_separator(lines: list[str]) -> str:
    """The first that gives most rows two values, as points have. Failing that, the nearest miss."""

    def score(separator: str) -> tuple[bool, int, int]:
        own = [with_single_spaces(line, 0) for line in lines] if separator == " " else lines
        rows = []
        with suppress(csv.Error):
            rows = [
                row
                for line in own
                for row in csv.reader([line], delimiter=separator, skipinitialspace=True)
            ]
        values = [sum(map(is_value, row)) for row in rows if len(row) > 1]
        pairs = sum(count >= 2 for count in values)
        return (True, 0, 0) if 2 * pairs > len(rows) else (False, pairs, sum(map(bool, values)))

    return max(SEPARATORS.values(), key=score)
