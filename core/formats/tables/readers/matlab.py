"""A program that reads X and y from the MATLAB file on its input, and prints them as JSON."""

import io
import json
import math
import struct
import sys
import zlib


def unpacked_size(data: bytes, limit: int) -> int:
    """A header may understate it, so compressed variables are measured, up to the limit."""
    tag, at, total = ("<II" if data[126:128] == b"IM" else ">II"), 128, 0
    while at + 8 <= len(data) and total <= limit:
        kind, size = struct.unpack_from(tag, data, at)
        element = data[at + 8 : at + 8 + size]
        if len(element) < size:
            raise ValueError("the file is cut off")
        compressed = kind == 15
        total += len(zlib.decompressobj().decompress(element, limit + 1)) if compressed else size
        at += 8 + size
    return total


def read(data: bytes, max_cells: int, max_bytes: int) -> dict[str, object]:
    from scipy.io import loadmat, whosmat

    if unpacked_size(data, max_bytes) > max_bytes:
        return {"refusal": "unpacks", "limit": max_bytes // 2**20}
    listed = whosmat(io.BytesIO(data))
    not_numbers = ("cell", "struct", "char", "object", "sparse")
    arrays = {
        name.lower(): (name, shape) for name, shape, kind in listed if kind not in not_numbers
    }
    if not {"x", "y"} <= arrays.keys():
        return {"refusal": "matlab_names", "options": ", ".join(name for name, *_ in listed)}
    names, shapes = zip(arrays["x"], arrays["y"], strict=True)
    if sum(map(math.prod, shapes)) > max_cells:
        return {"refusal": "too_many_cells", "limit": max_cells}
    variables = loadmat(io.BytesIO(data), variable_names=names)
    x, y = variables[names[0]], variables[names[1]].ravel()
    if x.ndim != 2 or len(y) not in x.shape:
        return {"refusal": "matlab_shapes", "x": shapes[0], "y": shapes[1]}
    return {"x": (x if len(x) == len(y) else x.T).tolist(), "y": y.tolist()}


if __name__ == "__main__":
    json.dump(read(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), sys.stdout)
