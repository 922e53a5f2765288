"""Controls as plain data. The stage draws them, and sends back `send` with the new `value`."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from core.models import MODELS, models_for
from core.params import Choice, Number, Param, Spec, Value

from .words import Words

Data = dict[str, Any]


def shown(value: Value) -> str:
    return "∞" if value == math.inf else value if isinstance(value, str) else f"{value:.6g}"


def button(key: str, label: str, send: Data, **more: object) -> Data:
    return {"kind": "button", "key": key, "label": label, "send": send, **more}


def toggle(key: str, label: str, value: bool, send: Data) -> Data:
    return {"kind": "toggle", "key": key, "label": label, "value": value, "send": send}


def select(
    key: str, label: str, value: str, options: Iterable[tuple[str, str]], send: Data, **more: object
) -> Data:
    return {
        "kind": "select",
        "key": key,
        "label": label,
        "value": value,
        "options": list(options),
        "send": send,
        **more,
    }


@lru_cache(maxsize=128)
def slider_stops(param: Number) -> tuple[list[float], list[str]]:
    stops = param.stops()
    return stops, [shown(stop) for stop in stops]


def for_param(
    param: Param, value: Value, send: Data, words: Words, labels: Mapping[str, str] | None = None
) -> Data:
    """`labels` names options that have no entry under [choice]."""
    label = words(f"param.{param.name}")
    hint = words(f"hint.{param.name}") if words.has(f"hint.{param.name}") else ""
    if isinstance(param, Choice):
        options = [(o, (labels or {}).get(o) or words(f"choice.{o}")) for o in param.options]
        return select(param.name, label, str(value), options, send, hint=hint)
    control = {
        "kind": "text",
        "key": param.name,
        "label": label,
        "value": shown(value),
        "send": send,
        "hint": hint,
    }
    if isinstance(param, Number):
        (stops, texts), at = slider_stops(param), float(value)
        index = stops.index(at if at in stops else min(stops, key=lambda stop: abs(stop - at)))
        return control | {"kind": "slider", "stops": texts, "index": index}
    return control


@lru_cache(maxsize=128)
def for_model(spec: Spec, side: int, words: Words) -> list[Data]:
    entry, settings = MODELS[spec.name], spec.settings
    options = [(m.name, words(f"model.{m.name}.name")) for m in models_for(entry.task)]
    controls = [
        select("model", words("param.model"), spec.name, options, {"op": "model", "side": side})
    ]
    for param in sorted(entry.active(spec), key=lambda p: {"kernel": 0, "C": 1}.get(p.name, 2)):
        send = {"op": "setting", "side": side, "key": param.name}
        controls.append(for_param(param, settings[param.name], send, words))
        unbounded = f"model.{spec.name}.unbounded"
        if isinstance(param, Number) and param.infinite and words.has(unbounded):
            is_infinite = settings[param.name] == math.inf
            harden = {"op": "hard", "side": side}
            controls.append(toggle("hard", words(unbounded), is_infinite, harden))
    return controls
