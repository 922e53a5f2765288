"""An estimator gets the labels that its author would give it, and not our own numbering."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..points import CLASSES


def parsed(name: str) -> Any:
    """A file's label as pandas would read it."""
    for kind in (int, float):
        with suppress(ValueError):
            if math.isfinite(value := kind(name)):
                return value
    return {"True": True, "False": False}.get(name, name)


def label_values(names: Sequence[str], known: Sequence[Any] = ()) -> dict[int, Any]:
    """The user's value for each of our labels, from the names of the classes.

    `known` are the values that they passed in Python. If those are numbers, such as 0 and 1, they
    also serve for classes with no names, since their estimator may count on them.
    """
    if not any(names) and not any(isinstance(value, str) for value in known):
        names = [str(value) for value in known]
    if not any(names):
        return {label: label for label in CLASSES}
    spelled = {str(value): value for value in known}
    named = {label: name for label, name in zip(CLASSES, names, strict=False) if name}
    values = {label: spelled.get(name, parsed(name)) for label, name in named.items()}
    if any(isinstance(value, str) for value in values.values()):
        return CLASSES | named
    for label in CLASSES:  # a class that was added by hand gets the next number
        values.setdefault(label, max(values.values()) + 1)
    return values
