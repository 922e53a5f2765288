"""Judging a column by its values as well as its heading."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from .numbers import FORMULA, MISSING, is_date, is_missing, looks_numeric, with_either_mark

MAX_CODES, MAX_CLASS_NAMES = 10, 50  # the most different numbers, or words, in a column of labels
RECORD_HEADING = re.compile(
    r"(?i:(.*[ _.])?id|id(_.+| ?number)|index|level_0|row[._ ]?(names?)?|obs|unnamed: \d+)"
    r"|.*[a-z]I[dD]|#|\.\.\.1|[序编学]号"
)
NUMBER_HEADING = re.compile(r"(.*[\W_]|.*(?=[NCK]))?(?i:no|nr|num|number|code|key)\.?|.*(号|id|ID)")
LABEL_HEADING = re.compile(r"(?i)(class[ _]?)?labels?|class(es)?|类别|类|标签|标记|分类")
OUTCOME_HEADING = re.compile(r"(?i)y|target|outcome")
REMARKS_HEADING = re.compile(r"(?i)(note|remark|comment)s?|备注|说明")
GROUPING_HEADING = re.compile(r"(?i)batch|stroke|fold|split|part")


class Kind(StrEnum):
    """In the order in which columns are taken for x and y. Those from DATES on never are."""

    MEASUREMENT = "measurement"
    BINARY = "binary"
    RECORD_NUMBER = "record_number"
    CONSTANT = "constant"
    DATES = "dates"
    WORDS = "words"
    REMARKS = "remarks"
    EMPTY = "empty"


NUMERIC = (Kind.MEASUREMENT, Kind.BINARY, Kind.RECORD_NUMBER, Kind.CONSTANT)


@dataclass(frozen=True)
class Column:
    index: int
    heading: str  # "" where the file gives none
    kind: Kind
    distinct: int
    has_classes: bool  # a few values, which repeat
    joined: str  # the cells as one text, which takes a tenth of the memory of a list

    @classmethod
    def of(cls, index: int, heading: str, cells: list[str], headed: bool) -> "Column":
        """`headed` tells whether any column has a heading."""
        present = set(map(str.casefold, cells)) - MISSING
        if len(present) <= MAX_CLASS_NAMES:  # 1, +1 and 1.0 are one value
            present = {str(with_either_mark(c)) if looks_numeric(c) else c for c in present}
        kind = kind_of(heading, cells, len(present), headed)
        few = MAX_CLASS_NAMES if kind is Kind.WORDS else MAX_CODES
        has_classes = 2 <= len(present) <= min(few, len(cells) / 2)
        if kind is Kind.MEASUREMENT and has_classes:
            has_classes = all((with_either_mark(cell) or 0) % 1 == 0 for cell in present)
        has_classes &= kind in (Kind.WORDS, Kind.BINARY, Kind.MEASUREMENT)
        has_classes &= not GROUPING_HEADING.fullmatch(heading)
        return cls(index, heading, kind, len(present), has_classes, "\0".join(cells))

    @property
    def cells(self) -> list[str]:
        return self.joined.split("\0")

    def first(self, count: int) -> list[str]:
        return self.joined.split("\0", count)[:count]

    @property
    def name(self) -> str:
        return self.heading or f"#{self.index + 1}"

    @property
    def numeric(self) -> bool:
        return self.kind in NUMERIC

    @property
    def is_target(self) -> bool:
        """Whether it looks like a regression target: too many different numbers for a label."""
        return self.numeric and self.distinct > 4 and not self.has_classes


def kind_of(heading: str, cells: list[str], distinct: int, headed: bool) -> Kind:
    if distinct == 0:
        return Kind.EMPTY
    filled = list(filter(None, cells))
    spread = [cell for cell in filled[:: 1 + len(filled) // 200] if not is_missing(cell)]
    if 2 * sum(map(is_date, spread)) > len(spread):
        return Kind.DATES
    sparse = 2 * len(filled) < len(cells)
    if 2 * sum(looks_numeric(cell) or cell == FORMULA for cell in spread) < len(spread):
        return Kind.REMARKS if sparse or REMARKS_HEADING.fullmatch(heading) else Kind.WORDS
    if heading.casefold() in ("x", "x1") or FORMULA in spread:
        return Kind.MEASUREMENT
    if sparse and not heading:
        return Kind.REMARKS
    if distinct == 1:
        return Kind.CONSTANT
    if is_record_number(heading, cells, distinct, headed):
        return Kind.RECORD_NUMBER
    return Kind.BINARY if distinct == 2 and len(cells) >= 4 else Kind.MEASUREMENT


def is_record_number(heading: str, cells: list[str], distinct: int, headed: bool) -> bool:
    """Judges by the numbers alone, since a note beneath a table falls in its first column."""
    cells = [cell.removesuffix(".0") for cell in cells]  # as pandas writes a column with a gap
    if any(looks_numeric(cell) for cell in cells if not cell.isdecimal()):
        return False
    if not (cells := [cell for cell in cells if cell.isdecimal() and len(cell) < 20]):
        return False
    numbers = [int(cell) for cell in cells]
    if len(numbers) >= 3 and numbers[0] <= 1 and all(b == a + 1 for a, b in pairwise(numbers)):
        return True
    if RECORD_HEADING.fullmatch(heading):
        return True
    if NUMBER_HEADING.fullmatch(heading):  # unlike a Reynolds number, an id is sorted or code-like
        coded = len(set(map(len, cells))) == 1 or min(numbers) >= 10_000
        coded &= min(numbers) >= 100 and any(number % 10 for number in numbers)
        return distinct >= 0.9 * len(cells) and (coded or numbers == sorted(numbers))
    # pandas and R write row names with no heading. With no header at all, only long numbers count.
    long = sorted(numbers)[len(cells) // 2] >= 100_000
    return not heading and distinct >= 0.9 * len(cells) and (headed or long)
