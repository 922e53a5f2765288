"""Which kind of file this is, and the formats of machine-learning tools."""

import io
import json
import re
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from ....arrays import Array
from ....refusal import Refusal
from ..grid import MAX_BYTES, MAX_CELLS, MAX_UNPACKED_BYTES, Grid, Reading, check_size, collect
from .text import decode, read_text
from .workbook import read_workbook

ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
LIBSVM = re.compile(
    r"(?:\s*+#.*+)*+\s*+[-+]?[\d.]++(?:[ \t]++(?:qid|\d+):\S++)++[ \t]*+(?:[\r\n#]|$)"
)
MATLAB_SECONDS = 20
# What can be said about each kind of file.
OPTIONS = {
    "workbook": ("sheet", "header", "decimal"),
    "text": ("header", "separator", "decimal", "encoding"),
    "ARFF": ("encoding",),
    "LIBSVM": (),
    "MATLAB": (),
}


def kind_of(data: bytes) -> str:
    if data.startswith(b"PK\x03\x04"):
        return "workbook"
    if data.startswith(b"MATLAB") and data[126:128] in (b"IM", b"MI"):
        return "MATLAB"
    start = data[:200_000].decode("latin-1").removeprefix("ï»¿")  # the marks sought are ASCII
    return "ARFF" if ARFF.match(start) else "LIBSVM" if LIBSVM.match(start) else "text"


def read_grid(data: bytes, reading: Reading) -> Grid:
    if len(data) > MAX_BYTES:
        raise Refusal("file_size", limit=MAX_BYTES // 2**20)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("old_workbook")
    kind = kind_of(data)
    for option, value in asdict(reading).items():
        if value is not None and option not in OPTIONS[kind]:
            raise Refusal("idle_reading", name=f"--{option}")
    if kind == "workbook":
        return read_workbook(data, reading.sheet)
    if kind == "MATLAB":
        return read_matlab(data)
    text, encoding = decode(data, reading.encoding)
    if kind == "text":
        return read_text(text, replace(reading, encoding=encoding))
    try:
        return read_arff(text, encoding) if kind == "ARFF" else read_libsvm(text)
    except Refusal:
        raise
    except Exception as error:  # each library has errors of its own for a damaged file
        raise Refusal("damaged", format=kind, reason=str(error)[:200]) from error


def read_arff(text: str, encoding: str) -> Grid:
    import arff

    lines = [line.strip().lower()[:10] for line in text.splitlines()]
    numbers = [at for at, line in enumerate(lines, 1) if line and line[0] not in "%@"]
    width = lines.count("@attribute")
    check_size(len(numbers), width, len(numbers) * width)  # a sparse file unpacks to every cell
    content = arff.loads(text)
    headings = [name for name, _ in content["attributes"]]
    rows = collect(zip(numbers, content["data"], strict=False))
    # Weka takes the last attribute for the class.
    label = width - 1 if isinstance(content["attributes"][-1][1], list) else None
    return Grid(rows, Reading(decimal=".", encoding=encoding), headings=headings, label=label)


def read_libsvm(text: str) -> Grid:
    from sklearn.datasets import load_svmlight_file

    x, y = load_svmlight_file(io.BytesIO(text.encode()))
    rows, columns = x.shape
    check_size(rows, columns, rows * columns)
    return labelled_grid(x.toarray(), y)


def read_matlab(data: bytes) -> Grid:
    """In a process of its own, because a damaged file can crash SciPy's reader."""
    script = Path(__file__).with_name("matlab.py")
    command = [sys.executable, "-P", str(script), str(MAX_CELLS), str(MAX_UNPACKED_BYTES)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=MATLAB_SECONDS, check=True
        )
        found = json.loads(done.stdout)
    except (subprocess.SubprocessError, ValueError) as error:
        raise Refusal("bad_matlab") from error
    if "refusal" in found:
        raise Refusal(found.pop("refusal"), **found)
    x, y = np.array(found["x"], dtype=float), np.array(found["y"], dtype=float)
    check_size(len(x), x.shape[1], x.size)
    return labelled_grid(x, y)


def labelled_grid(x: Array, y: Array) -> Grid:
    """y is declared as the label only if it can be one. Otherwise it is a regression's target."""
    labels = [f"{value:.17g}" if value % 1 == 0 else value for value in y.tolist()]
    rows = collect(
        enumerate(([*row, label] for row, label in zip(x.tolist(), labels, strict=True)), 1)
    )
    headings = [*(f"x{column + 1}" for column in range(x.shape[1])), "y"]
    has_classes = len(set(labels)) <= max(2, min(10, len(y) / 2))
    return Grid(
        rows, Reading(decimal="."), headings=headings, label=x.shape[1] if has_classes else None
    )
