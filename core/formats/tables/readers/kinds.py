"""Which kind of file this is, and so which reader gets it."""

import json
import os
import re
import sys
from dataclasses import asdict, replace
from pathlib import Path
from subprocess import SubprocessError, run
from typing import Any

from ....refusal import Refusal
from ..grid import MAX_BYTES, MAX_CELLS, Grid, Reading, collect
from .learning import labelled_grid, read_arff, read_libsvm
from .text import decode, read_text

ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
LIBSVM = re.compile(  # a point at the origin has only its label
    r"(?:\s*+#.*+)*+(?:\s*+[-+\d.eE]++[ \t]*+[\r\n])*+"
    r"\s*+[-+\d.eE]++(?:[ \t]++(?:qid|\d+):\S++)++[ \t]*+(?:[\r\n#]|$)"
)
MATLAB = re.compile(rb"MATLAB.{120}(IM|MI)|[\0-\x34]\0{3}.{8}\0{4}.\0{3}[A-Za-z]", re.DOTALL)
# The reading options that apply to each kind of file.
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
    if MATLAB.match(data):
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
        found = read_in_subprocess("workbook", data, wanted=reading.sheet or "")
        return Grid(collect(found["rows"]), Reading(sheet=found["sheet"]))
    if kind == "MATLAB":
        return labelled_grid(**read_in_subprocess("matlab", data))
    text, encoding = decode(data, reading.encoding)
    if kind == "text":
        return read_text(text, replace(reading, encoding=encoding))
    return read_arff(text, encoding) if kind == "ARFF" else read_libsvm(text)


def sheet_names(data: bytes) -> list[str]:
    return list(read_in_subprocess("workbook", data)["sheets"])


def read_in_subprocess(reader: str, data: bytes, **options: str) -> dict[str, Any]:
    """Runs a reader in its own process, because a damaged file can crash compiled code."""
    scripts = (Path(__file__).with_name(f"{name}.py") for name in ("run_reader", reader))
    given = json.dumps({"max_cells": MAX_CELLS, **options})
    command = [sys.executable, "-P", *map(str, scripts), given]
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread would count as memory
    try:
        done = run(command, input=data, capture_output=True, timeout=20, check=True, env=alone)
        found: dict[str, Any] = json.loads(done.stdout)
    except (SubprocessError, ValueError) as error:
        raise Refusal(f"bad_{reader}") from error
    if "refusal" in found:
        raise Refusal(found.pop("refusal"), **found)
    return found
