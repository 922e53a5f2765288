"""Facts are conditions such as `left.turn > 10`. They are parsed, never run as code."""

import operator
import re
from collections.abc import Mapping

MEASURE = r"[a-z]+(\.\w+){1,3}"
FACT = re.compile(
    rf"{MEASURE} (<|<=|==|>=|>) ({MEASURE}|'\w+'|inf|-?\d+(\.\d+)?(e[-+]?\d+)?)", re.ASCII
)
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
Measures = dict[str, float | str]


def holds(fact: str, measures: Mapping[str, float | str]) -> bool:
    """A fact that names an absent measure does not hold."""
    name, comparison, other = fact.split()
    wanted: float | str | None = measures.get(other)
    if other.startswith("'"):
        wanted = other.strip("'")
    elif other == "inf" or not other[0].isalpha():
        wanted = float(other)
    found = measures.get(name)
    if found is None or wanted is None or isinstance(found, str) != isinstance(wanted, str):
        return False
    return bool(COMPARISONS[comparison](found, wanted))
