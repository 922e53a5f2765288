"""The classes in a column of labels, and which of two is the positive one."""

import math

from ...points import CLASSES
from ...refusal import Refusal
from ...scene import MAX_NAME
from .columns import Column
from .numbers import is_missing, normalized, with_either_mark

SIGNS = dict.fromkeys(["-", "负", "负类", "负例", "反例"], -1)
SIGNS |= dict.fromkeys(["+", "正", "正类", "正例"], 1)


def class_key(cell: str) -> tuple[int, float, str]:
    """A sort key that puts the positive label last, ignoring case and how a number is written."""
    value, text = with_either_mark(cell), normalized(cell).strip().casefold()[:MAX_NAME]
    return (SIGNS.get(text, 0), math.inf, text) if value is None else (0, value, "")


def classes_in(column: Column) -> list[str]:
    """The column's classes in sorted order, each as it is first spelled."""
    first: dict[tuple[int, float, str], str] = {}
    for cell in dict.fromkeys(column.cells):
        if not is_missing(cell):
            first.setdefault(class_key(cell), cell[:MAX_NAME])
    return [first[key] for key in sorted(first)]


def chosen_classes(column: Column, wanted: tuple[str, ...] | None) -> tuple[str, ...]:
    """Two to four class names, the negative one first. A lone class is paired with a blank."""
    found = classes_in(column)
    shown = [name[:40] for name in found[:12]] + (["…"] if len(found) > 12 else [])
    listed = {"column": column.name, "options": ", ".join(shown)}
    if wanted:
        spelled = {class_key(name): name for name in found}
        for name in wanted:
            if class_key(name.strip()) not in spelled:
                raise Refusal("no_class", given=name, **listed)
        classes = tuple(spelled[class_key(name.strip())] for name in wanted)
        if len(set(classes)) < len(classes):
            raise Refusal("same_class")
        return classes
    if len(found) > len(CLASSES):
        fault = "many_values" if column.is_target else "many_classes"
        raise Refusal(fault, count=len(found), **listed)
    if len(found) >= 2:
        return tuple(found)
    only = found[0] if found else ""
    return (only, "") if class_key(only)[:2] <= (0, 0) else ("", only)
