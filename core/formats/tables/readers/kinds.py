"""Which kind of file this is, and so which reader gets it."""

import json
import os
import re
import sys
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path
from subprocess import run
from typing import Any

from .... import routines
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
    if kind in ("LIBSVM", "MATLAB") and not routines.current().is_full:
        raise Refusal("format_needs_wxb", format=kind)
    if kind == "workbook":
        found = read_with("workbook", data, wanted=reading.sheet or "")
        return Grid(collect(found["rows"]), Reading(sheet=found["sheet"]))
    if kind == "MATLAB":
        return labelled_grid(**read_with("matlab", data))
    text, encoding = decode(data, reading.encoding)
    if kind == "text":
        return read_text(text, replace(reading, encoding=encoding))
    return read_arff(text, encoding) if kind == "ARFF" else read_libsvm(text)


def sheet_names(data: bytes) -> list[str]:
    return list(read_with("workbook", data)["sheets"])


def read_with(reader: str, data: bytes, **options: str) -> dict[str, Any]:
    run_reader = read_apart if routines.current().is_full else read_here
    try:
        found: dict[str, Any] = json.loads(run_reader(reader, data, max_cells=MAX_CELLS, **options))
    except Exception as error:  # each library has its own for a damaged file
        raise Refusal(f"bad_{reader}") from error
    if "refusal" in found:
        raise Refusal(found.pop("refusal"), **found)
    return found


def read_apart(reader: str, data: bytes, **options: object) -> bytes:
    """Runs a reader in its own process, because a damaged file can crash compiled code."""
    scripts = (Path(__file__).with_name(f"{name}.py") for name in ("run_reader", reader))
    command = [sys.executable, "-P", *map(str, scripts), json.dumps(options)]
    alone = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread would count as memory
    return run(command, input=data, capture_output=True, timeout=20, check=True, env=alone).stdout


def read_here(reader: str, data: bytes, **options: object) -> bytes:
    """In a browser there is no other process, and no other visitor for a crash to harm."""
    found = import_module(f".{reader}", __package__).read(data, **options)
    return json.dumps(found, default=str).encode()
