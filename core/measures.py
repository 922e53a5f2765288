"""Figures that know their unit, so that whoever shows one need not know what it measures."""

import math
from dataclasses import dataclass
from typing import Self


class Quantity(float):
    """Shown to about three significant digits."""

    noise = 1e-9  # anything smaller is rounding, and reads as zero

    @classmethod
    def beside(cls, value: float, usual: float) -> Self:
        """A quantity whose threshold for reading as zero is relative to `usual`."""
        quantity = cls(value)
        quantity.noise *= usual or 1.0
        return quantity

    def text(self) -> str:
        size = abs(self)
        if size < self.noise:
            return "0.00"
        if size >= 1e6 or size < 1e-3:
            return f"{self:.{2 if size > 1 else 1}e}"
        return f"{self:.{0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 3}f}"


class Degrees(Quantity):
    def text(self) -> str:
        return f"{self:.1f}°"


class Percent(Quantity):
    def text(self) -> str:
        return "100%" if float(self) == 100 else f"{self:.1f}%"


class Count(Quantity):
    def text(self) -> str:
        return f"{self:.0f}"


def text_of(value: float) -> str:
    return (value if isinstance(value, Quantity) else Quantity(value)).text()


def decimals_for(reach: float) -> int:
    """The decimals needed to tell apart values that differ by a thousandth of `reach`."""
    return max(0, math.ceil(3 - math.log10(reach)))


def coordinate_text(value: float, reach: float) -> str:
    """A value on an axis that shows `reach` to each side. A large one keeps its whole digits."""
    decimals = max(0, decimals_for(reach) - 1)
    if decimals <= 6:
        return f"{round(value, decimals) + 0.0:.{decimals}f}"
    return f"{round(value, decimals) + 0.0:.12g}"


@dataclass(frozen=True)
class Measure:
    """Its name is its key among an outcome's measures, and in assets/text."""

    name: str
    unit: type[Quantity] = Quantity
    higher_is_better: bool = False

    def text(self, value: float) -> str:
        return (value if isinstance(value, self.unit) else self.unit(value)).text()


# Measures that stay in standardized units, and are labelled so. The rest are in the user's units.
IN_MODEL_UNITS = frozenset(
    {"turn", "shift", "margin", "inertia", "objective", "structural", "empirical", "best"}
    | {"w1", "w2", "b", "norm", "slope", "intercept", "nll", "distances", "explained"}
)


def is_in_model_units(name: str) -> bool:
    return name.removeprefix("held_").removesuffix("_before") in IN_MODEL_UNITS


TURN = Measure("turn", Degrees)
CHANGED = Measure("changed", Percent)
ERRORS = Measure("errors", Count)
ACCURACY = Measure("accuracy", Percent, higher_is_better=True)
MSE = Measure("mse")
INERTIA = Measure("inertia")  # the sum of squared distances to the centres
