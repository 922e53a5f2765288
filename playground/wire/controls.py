"""Controls as plain data. The stage draws them, and sends back `send` with the new `value`."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wxb.core.models import Model, ModelSpec
from wxb.core.models.registry import THRESHOLD, WEIGHT
from wxb.core.params import Choice, Number, Param, Places, Value
from wxb.core.scene import Scene

from ..words import Words
from .actions import Action, ChooseModel, Hard, Setting, Side
from .parts.common import Control, Pair


def shown(value: Value) -> str:
    return "∞" if value == math.inf else value if isinstance(value, str) else f"{value:.6g}"


def button(key: str, label: str, send: Action, disabled: bool = False, hint: str = "") -> Control:
    return Control(kind="button", key=key, label=label, send=send, disabled=disabled, hint=hint)


def toggle(key: str, label: str, checked: bool, send: Action) -> Control:
    return Control(kind="toggle", key=key, label=label, send=send, checked=checked)


def prose(key: str, label: str, value: str, send: Action, limit: int, lines: int = 1) -> Control:
    return Control(
        kind="prose", key=key, label=label, send=send, value=value, limit=limit, lines=lines
    )


def select(key: str, label: str, value: str, options: Iterable[Pair], send: Action) -> Control:
    return Control(
        kind="select", key=key, label=label, send=send, value=value, options=list(options)
    )


@lru_cache(maxsize=128)
def slider_stops(param: Number) -> tuple[list[float], list[str]]:
    stops = param.stops()
    return stops, [shown(stop) for stop in stops]


@lru_cache(maxsize=256)
def for_param(
    param: Param, value: Value, send: Action, words: Words, labels: tuple[Pair, ...] = ()
) -> Control:
    """`labels` names options that [choice] lacks. The result is cached: copy it to change it."""
    name = param.name
    control = Control(kind="text", key=name, label=words.param(param), send=send)
    control["value"] = shown(value)
    control["hint"] = words(f"hint.{name}") if words.has(f"hint.{name}") and not param.label else ""
    if isinstance(param, Choice):
        control["kind"] = "select"
        control["options"] = [(o, dict(labels).get(o) or words.choice(o)) for o in param.options]
    elif isinstance(param, Number):
        (stops, texts), at = slider_stops(param), float(value)
        control["kind"], control["stops"] = "slider", texts
        control["index"] = stops.index(at if at in stops else min(stops, key=lambda s: abs(s - at)))
    return control


class DataTraits(NamedTuple):
    """What a model's controls depend on in the data. A cache key that a drag leaves alone."""

    many: bool  # more than two classes, so a threshold has no meaning
    positive: str  # the positive class's name
    standardized: bool

    @classmethod
    def of(cls, scene: Scene, words: Words) -> "DataTraits":
        positive = words.names(scene).of_class(scene.positive)
        return cls(scene.has_many, positive, scene.standardized)


def for_setting(param: Param, value: Value, side: Side, words: Words, data: DataTraits) -> Control:
    control = for_param(param, value, Setting(side, param.name, ""), words).copy()
    if param in (WEIGHT, THRESHOLD):
        control["hint"] = words(f"hint.{param.name}_of", name=data.positive)
    if isinstance(param, Number) and param.in_model_units and data.standardized:
        control["label"] = words("names.standardized", label=control["label"])
    return control


@lru_cache(maxsize=128)
def for_model(
    spec: ModelSpec, side: Side, words: Words, data: DataTraits, models: tuple[Model, ...]
) -> list[Control]:
    """The menu of `models`, and the settings of the one that is chosen."""
    settings, many = spec.settings, data.many
    options = [(m.name, words.model(m, "name", many)) for m in models]
    controls = [select("model", words("param.model"), spec.name, options, ChooseModel(side, ""))]
    if len(options) > 1:
        controls[0]["groups"] = [words(f"family.{m.family}") for m in models]
    for param in sorted(spec.params, key=lambda param: param.prominence):
        if param is THRESHOLD and many:
            continue
        control = for_setting(param, settings[param.name], side, words, data)
        at_default = settings[param.name] == param.default
        if isinstance(param, Places):  # they are dragged on the stage
            label, reset = words(f"param.{param.name}_reset"), Setting(side, param.name, "")
            control = button(param.name, label, reset, disabled=at_default)
        control["changed"] = not at_default
        controls.append(control)
        unbounded = f"model.{spec.name}.unbounded"
        if isinstance(param, Number) and param.infinite and words.has(unbounded):
            is_hard = settings[param.name] == math.inf
            controls.append(toggle("hard", words(unbounded), is_hard, Hard(side, is_hard)))
    return controls
