"""Rows that have more cells than the header has headings."""

import re
from collections import Counter
from itertools import pairwise

from ...refusal import Refusal
from .grid import Row
from .numbers import looks_numeric

SPLIT_NUMBER = re.compile(r"(^|,)[-+]?\d+,\d+(,|$)")


def aligned(headings: list[str], body: list[Row], separator: str) -> list[str]:
    """The headings as they stand over the columns, or none if they turn out to be a title."""
    if has_row_names(headings, body):
        return ["", *headings]
    widths = Counter(len(cells) for _, cells in body)
    expected = len(headings) or widths.most_common(1)[0][0]
    long = [(number, cells) for number, cells in body if len(cells) > expected]
    for number, cells in long:
        if separator == "," and SPLIT_NUMBER.search(",".join(cells)):
            raise Refusal("split_number", row=number, found=len(cells), expected=expected)
        if separator == " " and has_adjacent_words(cells):
            raise Refusal("split_words", row=number, found=len(cells), expected=expected)
    for number, cells in long:
        if any(map(looks_numeric, cells[expected:])):
            if len(widths) == 1 and not may_have_row_numbers(headings, body):
                return []
            raise Refusal("long_row", row=number, found=len(cells), expected=expected)
    return headings


def has_adjacent_words(cells: list[str]) -> bool:
    return any(not (looks_numeric(a) or looks_numeric(b)) for a, b in pairwise(cells))


def has_one_more(headings: list[str], body: list[Row]) -> bool:
    return bool(headings) and all(len(cells) == len(headings) + 1 for _, cells in body)


def may_have_row_numbers(headings: list[str], body: list[Row]) -> bool:
    firsts = {cells[0] for _, cells in body}
    distinct = len(firsts) == len(body) and all(map(str.isdecimal, firsts))
    return distinct and has_one_more(headings, body)


def has_row_names(headings: list[str], body: list[Row]) -> bool:
    """Whether the first column holds row names, which R and pandas print with no heading."""
    if not has_one_more(headings, body):
        return False
    firsts = [cells[0] for _, cells in body]
    counted = firsts == [str(number + 1) for number in range(len(firsts))]
    # With decimal points in the next column, the extra cell did not come from a decimal comma.
    picked = may_have_row_numbers(headings, body) and any("." in cells[1] for _, cells in body)
    return counted or picked or not any(map(looks_numeric, firsts))
