"""Text with cells separated by commas, tabs, semicolons, bars or spaces."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import mode
from typing import Any

from ....refusal import Refusal
from ..grid import MAX_COLUMNS, SEPARATORS, Grid, Reading, Row, check_size, collect
from ..numbers import is_value

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
FILLED_LINE = re.compile(r'^(?!(?:[^\S\n]|[,;|]|"")*+$).+', re.MULTILINE)
MAX_LINE = 2**19  # characters
OCTAVE_ARRAY = re.compile(r"^# name: (\w+)\s+# type: ", re.MULTILINE)
CHINESE_WORD = re.compile(
    rb"(?<![A-Za-z\x80-\xff])(?:[\xb0-\xfe][\x80-\xfe])++(?![A-Za-z\x80-\xff])"
)
# One accent or sign by itself, as in Höhe and °C, or two inside a word, as in Größe.
ACCENT = re.compile(rb"(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])|[A-Za-z][\xc0-\xff]{2}[a-z]")
PRINTED_ARRAY = re.compile(r"\s*(array\()?\[\[")
COMMENT_LINE = re.compile(r"\s*#(?![A-Z/0]+[!?]|N/A)")  # but not a spreadsheet's #DIV/0! or #N/A
TRAILING_COMMENT = re.compile(r"(?<=\d)\s+# .*")


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    import chardet

    # chardet confuses GBK and cp1252 when few letters are not ASCII, so a telling word decides.
    if CHINESE_WORD.search(data):
        allowed = [*ENCODINGS, "gb18030"]
    elif ACCENT.search(data):
        allowed = [*ENCODINGS, "cp1252"]
    else:
        allowed = [*ENCODINGS, "gb18030", "cp1252"]
    choices: Any = {"include_encodings": allowed, "no_match_encoding": allowed[-1]}
    name = encoding or chardet.detect(data, max_bytes=len(data) + 1, **choices)["encoding"]
    if name is None:
        raise Refusal("not_a_table")
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise Refusal("encoding", given=name) from error
    if "\0" in text:
        raise Refusal("encoding", given=name)
    return text, name


def filled_lines(text: str) -> dict[int, str]:
    """The non-blank lines by line number. Excel can write a million blank ones."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number, end, lines = 1, 0, dict[int, str]()
    for found in FILLED_LINE.finditer(text):
        number, end = number + text.count("\n", end, found.start()), found.end()
        lines[number] = f"{found[0]}\n"
        # Comments and wrapped cells add lines, so only a gross excess is refused here.
        check_size(len(lines) // 5, MAX_COLUMNS * len(found[0]) // MAX_LINE, 0)
    return lines


def reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def read_text(text: str, reading: Reading) -> Grid:
    if len(arrays := OCTAVE_ARRAY.findall(text[:MAX_LINE])) > 1:
        raise Refusal("octave", options=", ".join(arrays[:12]))
    lines = filled_lines(text)
    if PRINTED_ARRAY.match(text):
        lines = {at: re.sub(r"array|[][()]", " ", line) for at, line in lines.items()}
    comments = {number for number, line in lines.items() if COMMENT_LINE.match(line)}
    if len(lines) - len(comments) < 2:  # with no other data, # belongs to a cell such as a colour
        comments = set()
    start = list(islice((line[:5000] for at, line in lines.items() if at not in comments), 100))
    separator = reading.separator or guess_separator(start)
    if separator == " " and start:
        width = len(TRAILING_COMMENT.sub("", start[-1]).split())
        lines = {at: with_single_spaces(line, width) for at, line in lines.items()}
    rows = collect(records(lines, separator, comments - {reading.header}))
    if separator == "\t" and len({len(cells) for _, cells in rows}) > 1:
        rows = without_doubled_tabs(rows)

    above = max((number for number in comments if rows and number < rows[0].number), default=0)
    cells = next(reader([lines[above][:5000]], separator)) if above else []
    comment = Row(above, [cell.strip() for cell in cells]) if above else None
    return Grid(rows, Reading(separator=separator, encoding=reading.encoding), comment)


def without_doubled_tabs(rows: list[Row]) -> list[Row]:
    """Drops tabs that only align columns: where the row without them has the usual shape."""
    filled = [list(filter(None, cells)) for _, cells in rows]
    usual = mode(tuple(map(is_value, cells)) for cells in filled[-50:])
    whole = [usual, (False,) * len(usual)] * (len(usual) == max(map(len, filled)))
    return [
        Row(row.number, own) if own != row.cells and tuple(map(is_value, own)) in whole else row
        for row, own in zip(rows, filled, strict=True)
    ]


def with_single_spaces(line: str, width: int) -> str:
    """Among aligned columns, a single space lies inside a cell, as in "petal length"."""
    line = TRAILING_COMMENT.sub("", line).strip()
    phrases = re.split(r"\s{2,}", line)
    if len(phrases) == width and '"' not in line:
        return " ".join(f'"{phrase}"' for phrase in phrases) + "\n"
    return re.sub("[\t\u3000]", " ", line) + "\n"


def records(
    lines: dict[int, str], separator: str, skipped: set[int]
) -> Iterator[tuple[int, list[str]]]:
    """Each CSV record with the number of its first line. A quoted cell may span lines."""
    taken: list[int] = []  # the lines of the record at hand

    def feed() -> Iterator[str]:
        for number, line in lines.items():
            if taken or number not in skipped:
                taken.append(number)
                yield line

    try:
        for cells in reader(feed(), separator):
            if len(taken) > 1:  # a stray quotation mark would have swallowed rows
                own = [lines[number] for number in taken]
                next(reader(own, separator, strict=True))
            yield taken[0], cells
            taken.clear()
    except csv.Error as error:
        raise Refusal("open_quote", row=taken[0]) from error


def guess_separator(lines: list[str]) -> str:
    """The first separator that gives most rows two values, or else the one that comes closest."""

    def score(separator: str) -> tuple[bool, int, int]:
        own = [with_single_spaces(line, 0) for line in lines] if separator == " " else lines
        rows = [next(reader([line], separator)) for line in own]
        values = [sum(map(is_value, row)) for row in rows if len(row) > 1]
        pairs = sum(count >= 2 for count in values)
        return (True, 0, 0) if 2 * pairs > len(rows) else (False, pairs, sum(map(bool, values)))

    return max(SEPARATORS.values(), key=score)
