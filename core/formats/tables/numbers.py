"""Numbers as people write them: 1.5, 1,5, 1,234.5, 1.234,5 and 1 234,5."""

import re
import unicodedata
from collections.abc import Iterable

MISSING = {"", "na", "n/a", "#n/a", "nan", "<na>", "<null>", "?"}
FORMULA = "=…"  # stands for a formula that has no saved value
DATE = re.compile(
    r"(\d{4}[-/.年]\d\d?([-/.月]\d\d?日?|月)?|\d\d?[-/.]\d\d?[-/.]\d{2,4})([ T]\d\d?:[\d:.]+\S*)?"
)
GAPS = " '’"


def pattern(mark: str, groups: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{groups}{GAPS}]\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


WRITTEN_WITH = {".": pattern(".", ","), ",": pattern(",", ".")}


def normalized(cell: str) -> str:
    """Full-width digits, odd spaces and the true minus sign become ASCII."""
    return cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-").strip()


def without_symbols(cell: str) -> str:
    """Drops any currency or percent sign, so 10% reads as 10."""
    text = normalized(cell.strip())
    if text[:1] in ("-", "+") and text[1:2] in ("$", "€", "£", "¥"):
        return text[0] + text[2:].lstrip()
    return text.strip("$€£¥% ")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def marks(cell: str) -> set[str]:
    """The decimal marks with which `cell` reads as a number."""
    text = without_symbols(cell)
    return {mark for mark, written in WRITTEN_WITH.items() if written.fullmatch(text)}


def looks_numeric(cell: str) -> bool:
    return bool(marks(cell))


def is_date(cell: str) -> bool:
    return DATE.fullmatch(cell) is not None and not looks_numeric(cell)


def is_value(cell: str) -> bool:
    """Whether the cell is a number, formula or date, which marks its row as data."""
    return looks_numeric(cell) or cell == FORMULA or is_date(cell)


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The commoner mark among the cells that can be read only one way."""
    shown = [next(iter(found)) for cell in cells if len(found := marks(cell)) == 1]
    return max(".,", key=shown.count) if shown else None


def to_number(cell: str, mark: str) -> float | None:
    text = without_symbols(cell)
    if not WRITTEN_WITH[mark].fullmatch(text):
        return None
    grouping = GAPS + ("," if mark == "." else ".")
    return float(text.translate(str.maketrans(mark, ".", grouping)))


def with_either_mark(cell: str) -> float | None:
    """Tries a decimal point, then a comma. For uses in which misreading 1,234 does no harm."""
    value = to_number(cell, ".")
    return to_number(cell, ",") if value is None else value
