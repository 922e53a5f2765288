"""A setting is described once. Controls, validation, `--set` and links all derive from that."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from .arrays import Array
from .refusal import Refusal

Value = float | str
Settings = Mapping[str, Any]


@dataclass(frozen=True)
class Param:
    name: str
    default: Value
    label: str = field(default="", kw_only=True)  # if empty, the page looks its name up
    # It applies only while the named, earlier setting has one of these values.
    when: tuple[str, tuple[str, ...]] | None = field(default=None, kw_only=True)

    # Its first value, in place of the default, when a change of that setting makes it apply.
    fresh: Value | None = field(default=None, kw_only=True)

    # It goes back to its default when one of these is changed.
    reset_by: tuple[str, ...] = field(default=(), kw_only=True)

    # Ranks, lowest first. The most prominent setting after the kernel stands above the plot.
    prominence: int = field(default=2, kw_only=True)
    tuning: int | None = field(default=9, kw_only=True)  # for grid search; None is left out
    flexibility: int | None = field(default=None, kw_only=True)  # as the axis of model complexity

    def parse(self, given: object) -> Value:
        raise NotImplementedError

    def sweep(self) -> list[Value]:
        """A few values that span the control, for a grid search."""
        raise NotImplementedError

    def or_default(self, settings: Settings) -> Value:
        """Its value in `settings`, or the default if that is missing or not allowed."""
        try:
            return self.parse(settings.get(self.name, self.default))
        except Refusal:
            return self.default

    def applies(self, settings: Settings) -> bool:
        return self.when is None or settings.get(self.when[0]) in self.when[1]


@dataclass(frozen=True)
class Number(Param):
    """`low` and `high` are the slider's ends. A typed value may go as far as `typed`."""

    low: float
    high: float
    step: float = 0.01
    log: bool = False
    whole: bool = False
    infinite: bool = False
    typed: tuple[float, float] | None = None
    in_model_units: bool = False  # it is in standardized units when the points are standardized

    def parse(self, given: object) -> Value:
        low, high = self.typed or (self.low, self.high)
        try:
            value = float(str(given).replace("∞", "inf"))
        except ValueError:
            value = math.nan
        if self.infinite and value == math.inf:
            return value
        if not low <= value <= high or (self.whole and not value.is_integer()):
            key = "whole_number" if self.whole else "number"
            raise Refusal(key, name=self.name, given=given, low=f"{low:.10g}", high=f"{high:.10g}")
        return int(value) if self.whole else value

    def stops(self) -> list[float]:
        """The values that the slider snaps to."""
        if self.log:
            decades = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            ladder = [float(f"{m}e{d}") for d in decades for m in (1, 1.5, 2, 3, 4, 5, 7)]
            values = [v for v in ladder if self.low <= v < self.high] + [float(self.high)]
            values = [v for v in values if v.is_integer() or not self.whole]
        else:
            step = max(self.step, 1) if self.whole else self.step
            count = round((self.high - self.low) / step)
            values = [round(self.low + index * step, 6) for index in range(count + 1)]
        return [*values, math.inf] if self.infinite else values

    def sweep(self) -> list[Value]:
        stops = [stop for stop in self.stops() if math.isfinite(stop)]
        return [self.parse(stop) for stop in stops[:: math.ceil(len(stops) / 8)]]


@dataclass(frozen=True)
class Choice(Param):
    options: tuple[str, ...]

    def parse(self, given: object) -> Value:
        if given not in self.options:
            raise Refusal("choice", name=self.name, given=given, options=", ".join(self.options))
        return str(given)

    def sweep(self) -> list[Value]:
        return list(self.options)


@dataclass(frozen=True)
class Widths(Param):
    """The widths of a network's hidden layers, as in "8,8"."""

    deepest: int
    widest: int

    def parse(self, given: object) -> Value:
        widths = str(given).replace("，", " ").replace(",", " ").split()
        allowed = {str(width) for width in range(1, self.widest + 1)}
        if not 1 <= len(widths) <= self.deepest or not allowed.issuperset(widths):
            raise Refusal("widths", given=given, deepest=self.deepest, widest=self.widest)
        return ",".join(widths)

    def sweep(self) -> list[Value]:
        return ["1", "2", "4", "8", "4,4", "8,8", "8,8,8"]


@dataclass(frozen=True)
class Places(Param):
    """Places in the user's units, as in "1,2;3,4" or [[1, 2], [3, 4]]. There may be none."""

    @staticmethod
    def of(text: str) -> Array:
        numbers = [[float(each) for each in place.split(",")] for place in text.split(";") if place]
        return np.array(numbers, dtype=float).reshape(len(numbers), 2)

    @staticmethod
    def text(places: Array) -> str:
        return ";".join(",".join(repr(v).removesuffix(".0") for v in xy) for xy in places.tolist())

    def parse(self, given: object) -> Value:
        with suppress(ValueError, TypeError):
            listed = isinstance(given, list | np.ndarray)
            places = np.array(given, dtype=float).reshape(-1, 2) if listed else self.of(str(given))
            if len(places) <= 20 and (np.abs(places) <= 1e15).all():
                return self.text(places)
        raise Refusal("places", name=self.name, given=given)


@dataclass(frozen=True)
class Numbers(Param):
    """A list of numbers, as in "1,-0.5,0". There may be none."""

    @staticmethod
    def of(text: str) -> Array:
        return np.array(text.replace("，", " ").replace(",", " ").replace("−", "-").split(), float)

    def parse(self, given: object) -> Value:
        with suppress(ValueError):
            numbers = self.of(str(given).strip("()[] "))
            if len(numbers) <= 30 and (np.abs(numbers) <= 1e15).all():
                return ", ".join(repr(each).removesuffix(".0") for each in numbers.tolist())
        raise Refusal("numbers", name=self.name, given=given)


SEED = Number("seed", 0, 0, 99, whole=True, typed=(0, 999_999), tuning=None)


@dataclass(frozen=True)
class Spec:
    """A dataset, model or view by name, with a value for each setting that applies."""

    name: str
    values: tuple[tuple[str, Value], ...]

    @property
    def settings(self) -> dict[str, Any]:
        return dict(self.values)

    @property
    def choices(self) -> tuple[str, ...]:
        """The name and the non-numeric settings, which stay the same while a slider moves."""
        return self.name, *(value for _, value in self.values if isinstance(value, str))


AnySpec = TypeVar("AnySpec", bound=Spec)


@dataclass(frozen=True, eq=False)
class Configurable:
    """Anything that has a name and settings."""

    name: str
    params: Sequence[Param]

    def spec(self, given: Settings | None = None) -> Spec:
        """The defaults, overridden by `given`. A wrong name or value is refused."""
        given = given or {}
        known = {param.name: param.when and param.when[0] for param in self.params}
        for name in given.keys() - known:
            raise Refusal("setting", name=name, owner=self.name, options=", ".join(known))
        settings: dict[str, Value] = {}
        for param in self.params:
            if param.applies(settings):
                settings[param.name] = param.parse(given.get(param.name, param.default))
        for name in sorted(given.keys() - settings.keys()):
            raise Refusal("idle_setting", name=name, other=known[name])
        return Spec(self.name, tuple(settings.items()))

    def changed(self, spec: AnySpec, changes: Settings) -> AnySpec:
        """`spec` with `changes`, dropping any that do not apply, such as a degree with RBF.

        An earlier value is kept if it was not the default, and is still allowed.
        """
        own = {
            p.name: value
            for p in self.active(spec)
            if (value := spec.settings[p.name]) != p.default
            and changes.keys().isdisjoint(p.reset_by)
        }
        settings: dict[str, Value] = {}
        for param in self.params:
            if param.applies(settings):
                fresh = (
                    {}
                    if param.fresh is None or param.applies(spec.settings)
                    else {param.name: param.fresh}
                )
                settings[param.name] = param.parse(
                    changes.get(param.name, param.or_default(fresh | own))
                )
        unknown = {key: changes[key] for key in changes.keys() - {p.name for p in self.params}}
        return replace(spec, values=self.spec(settings | unknown).values)

    def applicable(self, given: Settings) -> dict[str, Any]:
        """Without the settings that have no effect, such as a degree with RBF."""
        known = {param.name: param.default for param in self.params} | dict(given)
        names = {param.name for param in self.params if param.applies(known)}
        return {name: value for name, value in given.items() if name in names}

    def active(self, spec: Spec) -> Iterator[Param]:
        settings = spec.settings
        return (param for param in self.params if param.applies(settings))


class Registry(dict[str, Any]):
    """Entries by name. An unknown name raises a Refusal that lists the known ones."""

    def __missing__(self, name: str) -> Any:
        raise Refusal("unknown", given=name, options=", ".join(self))
