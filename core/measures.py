"""Figures that know their unit, so that whoever shows one need not know what it measures."""

from dataclasses import dataclass


class Quantity(float):
    """Shown to about three significant digits. Rounding noise reads as zero."""

    def text(self) -> str:
        size = abs(self)
        if size < 1e-9:
            return "0.00"
        if size >= 1e6 or size < 1e-3:
            return f"{self:.1e}"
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


@dataclass(frozen=True)
class Measure:
    """Its name is its key among an outcome's measures, and in assets/text."""

    name: str
    unit: type[Quantity] = Quantity
    higher_is_better: bool = False

    def text(self, value: float) -> str:
        return self.unit(value).text()


TURN = Measure("turn", Degrees)
CHANGED = Measure("changed", Percent)
ERRORS = Measure("errors", Count)
ACCURACY = Measure("accuracy", Percent, higher_is_better=True)
MSE = Measure("mse")
INERTIA = Measure("inertia")  # the sum of squared distances to the centres
