"""The rows of a text file or workbook, as text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from charset_normalizer import from_bytes
from openpyxl import load_workbook

from ..points import MAX_POINTS
from ..refusal import Refusal
from .numbers import looks_numeric

MAX_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 40 * 2**20
MAX_CELLS = 2_000_000
MAX_TITLE_ROWS = 50
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp1252"]
DELIMITERS = "\t;,，| "  # of those that do equally well, the first wins
PRINTED_ARRAY = re.compile(r"\s*(array\()?\[\[")
COMMENT = re.compile(r"(?<=\d)\s+# .*")

Rows = Iterator[tuple[int, Sequence[object]]]
Line = tuple[int, list[str]]  # the row's number in the file, and its cells


def as_text(cell: object) -> str:
    text = "" if cell is None else str(cell).strip()
    # A workbook's 1.125 is certainly no thousand, and a fourth decimal says so.
    return text + "0" if isinstance(cell, float) and text[-4:-3] == "." else text


def read_lines(data: bytes) -> tuple[list[Line], str]:
    """The rows and their delimiter. Blank rows, and empty cells that end a row, are dropped."""
    if len(data) > MAX_BYTES:
        raise Refusal("file_size", limit=MAX_BYTES // 2**20)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("old_workbook")
    lines: list[Line] = []
    cell_count = 0
    rows, delimiter = (
        (workbook_rows(data), "") if data.startswith(b"PK\x03\x04") else text_rows(data)
    )
    for number, row in rows:
        cell_count += len(row)
        if cell_count > MAX_CELLS:
            raise Refusal("too_many_cells", limit=MAX_CELLS)
        cells = [as_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append((number, cells))
        if len(lines) > MAX_POINTS + MAX_TITLE_ROWS:
            raise Refusal("too_many_rows", limit=MAX_POINTS)
    return lines, delimiter


def text_rows(data: bytes) -> tuple[Rows, str]:
    # The library scores prose, to which a label repeated down a column looks like garbage. So we
    # allow more than it does, and valid UTF-8, which hardly happens by chance, comes first.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    match = max(
        matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage > 0, default=None
    )
    if match is None:
        raise Refusal("not_a_table")
    text = str(match).removeprefix("\ufeff")
    if PRINTED_ARRAY.match(text):
        text = re.sub(r"array|[][()]", " ", text)
    start = list(
        islice((line[:5000] for line in io.StringIO(text, newline=None) if line.strip()), 100)
    )
    delimiter = max(DELIMITERS, key=lambda delimiter: fitness(start, delimiter))
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if delimiter == " ":
        width = len(COMMENT.sub("", start[-1]).split())
        lines = (with_phrases_quoted(COMMENT.sub("", line), width) for line in lines)
    return split(lines, delimiter), delimiter


def with_phrases_quoted(line: str, width: int) -> str:
    """Among aligned columns, a single space lies inside a cell, as in "petal length"."""
    phrases = re.split(r"\s{2,}", line.strip())
    return (
        " ".join(f'"{phrase}"' for phrase in phrases)
        if len(phrases) == width and '"' not in line
        else line
    )


def split(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == " ":
        lines = (re.sub("[\t\u3000]", " ", line).strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for row in reader:
            # A quote that is never closed swallows the rows after it.
            if any(cell.endswith("\n") and delimiter in cell for cell in row[-1:]):
                raise Refusal("open_quote", row=number)
            yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise Refusal("open_quote", row=number) from error


def fitness(lines: list[str], delimiter: str) -> tuple[bool, bool, int]:
    """Whether this delimiter gives rows with two numbers, as points have, or at least two cells."""
    rows = [row for line in lines for _, row in split([line.rstrip("\n")], delimiter)]
    numbers = [sum(map(looks_numeric, row)) for row in rows]
    pairs = sum(count >= 2 for count in numbers)
    return (
        2 * pairs > len(rows),
        pairs > 0,
        sum(len(row) > 1 for row in rows if any(map(looks_numeric, row))),
    )


def workbook_rows(data: bytes) -> Rows:
    """Of the first visible sheet that has more than a note on it."""
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > MAX_UNPACKED_BYTES
        ):
            raise Refusal("workbook_unpacks", limit=MAX_UNPACKED_BYTES // 2**20)
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs state them wrongly
            start = islice(sheet.iter_rows(values_only=True), 2 * MAX_TITLE_ROWS)
            if any(
                sum(looks_numeric(str(cell)) for cell in row if cell is not None) > 1
                for row in start
            ):
                yield from enumerate(islice(sheet.iter_rows(values_only=True), 2**20), start=1)
                return
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything inside openpyxl
        raise Refusal("bad_workbook") from error
