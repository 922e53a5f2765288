"""A chart as the plain data that plotly.js draws, so that the engine needs no Plotly of its own.

The tests hold every view's figures to Plotly's schema.
"""

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..wire.packing import packed

Trace = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    data: list[Trace]
    layout: dict[str, Any]

    def to_json(self) -> str:
        fields = plain_data({"data": self.data, "layout": self.layout})
        return json.dumps(fields, separators=(",", ":"), allow_nan=False)


def plain_data(value: Any) -> Any:
    """Arrays of floats are packed, a number that is not finite is a gap, and None is left out."""
    if isinstance(value, dict):
        return {key: plain_data(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple | range):
        return [plain_data(each) for each in value]
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size > 4:
        kind = f"f{value.itemsize}"
        shape = {"shape": ", ".join(map(str, value.shape))} if value.ndim > 1 else {}
        return {"dtype": kind, "bdata": packed(value, f"<{kind}"), **shape}
    if isinstance(value, np.ndarray | np.generic):
        return plain_data(value.tolist())
    return None if isinstance(value, float) and not math.isfinite(value) else value
