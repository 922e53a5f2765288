"""Reads X, and y if there is one, from a MATLAB file. run_reader.py runs it in a subprocess."""

import io
import math

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse

NAMES = ("X", "x"), ("y", "Y", "labels", "label", "target")


def read(data: bytes, max_cells: int) -> dict[str, object]:
    listed = whosmat(io.BytesIO(data))
    not_numbers = ("cell", "struct", "char", "object")
    shapes = {name: shape for name, shape, kind in listed if kind not in not_numbers}
    names = [next((name for name in each if name in shapes), "") for each in NAMES]
    if not names[0] or (not names[1] and any(name in NAMES[1] for name, *_ in listed)):
        return {"refusal": "matlab_names", "options": ", ".join(f"{n} ({k})" for n, _, k in listed)}
    if sum(math.prod(shapes.get(name, ())) for name in names) > max_cells:
        return {"refusal": "too_many_cells", "limit": max_cells}
    found = loadmat(io.BytesIO(data), variable_names=names)
    x, y = (a.toarray() if issparse(a := found.get(name, np.empty(0))) else a for name in names)
    if x.ndim != 2 or (count := y.size or max(x.shape)) not in x.shape:
        return {"refusal": "matlab_shapes", "x": x.shape, "y": y.shape}
    return {"x": (1.0 * (x if len(x) == count else x.T)).tolist(), "y": (1.0 * y).ravel().tolist()}
