"""Removes what surrounds a table: ruled lines, notes beside it, and summary rows beneath."""

import re
from collections import Counter
from statistics import median_high

from .grid import Row

RULE = re.compile(r"[-_=:+]{3,}|```\w*|(<[a-z]{3,4}>)+")  # or the types under a tibble's header
SUMMARY = re.compile(
    r"((grand )?totals?|sum|mean|average|avg|median|std|sd|count|(max|min)(imum)?"
    r"|summe|gesamt|mittelwert|moyenne|[合总]计|平均[值分]?|均值|标准差|最[大小]值)[:：.]?"
)


def without_rules(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not RULE.fullmatch("".join(row.cells))]


def without_side_notes(rows: list[Row]) -> list[Row]:
    """Drops notes that stand to the right of the table, past an empty column."""
    width = median_high(len(cells) for _, cells in rows[len(rows) // 2 :])
    if width < 2 or any(len(cells) > width and cells[width] for _, cells in rows):
        return rows
    return [Row(number, cells[:width]) for number, cells in rows if any(cells[:width])]


def without_summaries(body: list[Row]) -> list[Row]:
    """Drops final rows that start with a word such as "Total", if no other row does."""
    starts = [next(filter(None, cells)).casefold() for _, cells in body]
    counts, end = Counter(starts), len(body)
    while end > 1 and SUMMARY.fullmatch(starts[end - 1]) and counts[starts[end - 1]] == 1:
        end -= 1
    is_a_person = starts[end:] in (["max"], ["min"])
    return body if is_a_person else body[:end]
