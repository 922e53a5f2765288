"""Calls to the user's code. Whatever goes wrong is reported as theirs, with its line."""

import inspect
import linecache
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array
from ..refusal import EstimatorError

PACKAGE = Path(__file__).parents[2]
NOT_THEIRS = (
    *(str(PACKAGE / name) for name in ("core", "playground")),
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


def place(filename: str, line: int) -> dict[str, object]:
    """A notebook runs each cell from a temporary file, whose name would tell the user nothing."""
    path = Path(filename)
    named = path.stem.isidentifier() and not path.stem.startswith("__marimo__")
    code = linecache.getline(filename, line).strip()
    return {"file": f"{path.name}, " * named, "line": line, "code": f": {code}" * bool(code)}


def summary(error: BaseException) -> tuple[str, traceback.FrameSummary | None]:
    """The error in a line, and the deepest frame of code that is neither ours nor a library's."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(NOT_THEIRS)]
    said = " ".join("".join(traceback.format_exception_only(error)).split()).rstrip(".")
    return said, theirs[-1] if theirs else None


def described(error: BaseException) -> str:
    said, frame = summary(error)
    return f"{said} (line {frame.lineno}: {frame.line})." if frame else f"{said}."


def returned(key: str, estimator: Any, method: str, **details: object) -> EstimatorError:
    """For a bad result, the line is the one on which the method is defined."""
    code = getattr(inspect.unwrap(getattr(estimator, method)), "__code__", None)
    where = place(code.co_filename, code.co_firstlineno) if code else place("", 0)
    return EstimatorError(key, method=method, **details, **where)


class Stopped(BaseException):
    """Raised inside the user's code. It is no Exception, so that their handlers let it pass."""


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Raises Stopped in this thread when the time is up. Compiled code first runs to its end."""
    if seconds is None:
        yield
        return
    import ctypes

    thread, ended = ctypes.c_ulong(threading.get_ident()), threading.Lock()
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc

    def stop() -> None:
        if ended.acquire(blocking=False):
            interrupt(thread, ctypes.py_object(Stopped))

    (timer := threading.Timer(seconds, stop)).daemon = True
    timer.start()
    try:
        yield
    finally:
        if not ended.acquire(blocking=False):
            interrupt(thread, None)  # in case that it has not arrived yet
        timer.cancel()


def call(estimator: Any, method: str, *arrays: Array, seconds: float | None = None) -> Any:
    """The arrays are copied, since the method may write to them."""
    try:
        with np.errstate(all="ignore"), time_limit(seconds):
            return getattr(estimator, method)(*(each.copy() for each in arrays))
    except (Exception, SystemExit, Stopped) as error:
        said, frame = summary(error)
        frame = frame or traceback.extract_tb(error.__traceback__)[-1]
        key = "estimator_stopped" if isinstance(error, Stopped) else "estimator_raised"
        where = place(frame.filename, frame.lineno or 0)
        raise EstimatorError(key, method=method, error=said, seconds=seconds, **where) from error


def result(estimator: Any, method: str, x: Array, *shapes: tuple[int, ...]) -> Array:
    """What the method returns for `x`, which must have one of these shapes, and no NaN."""
    if len(x) == 0:  # which scikit-learn would refuse
        return np.empty(shapes[0])
    given = call(estimator, method, x)
    try:
        values = np.asarray(given)
    except (ValueError, TypeError, RuntimeError):  # such as rows of unequal length
        values = np.empty((), dtype=object)
    if values.shape not in shapes:
        got = values.shape or type(given).__name__
        raise returned(
            "estimator_shape", estimator, method, given=got, wanted=shapes[0], rows=len(x)
        )
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        got = "NaN" if np.isnan(values).any() else "inf"
        raise returned("estimator_overflow", estimator, method, given=got)
    return values


def numbers(estimator: Any, method: str, x: Array, *shapes: tuple[int, ...]) -> Array:
    values = result(estimator, method, x, *shapes)
    if values.dtype.kind not in "biuf":
        raise returned("estimator_value", estimator, method, given=repr(values.flat[0]))
    return values.astype(float)
