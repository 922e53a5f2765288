"""The scheduler of a server: bounded pools of threads, shared by all its visitors."""

import ctypes
import gc
import platform
import sys
import time
from bisect import bisect
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib import import_module
from threading import Condition, get_ident
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from ..jobs import Scheduler

T = TypeVar("T")
LANES = (20, 100)  # the efforts that part light fits from middling and heavy ones
TURN_SECONDS = 0.025  # about twice an ordinary request
SMALL_FILE = 30_000  # bytes
M_ARENA_MAX = -8  # of glibc's malloc.h


class Turns:
    """Requests are answered one at a time, as threads that vie for Python all end later.

    One that overruns its turn goes on, but holds up no other.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._holder, self._until = 0, 0.0
        self._ended = Condition()

    def __enter__(self) -> None:
        with self._ended:
            while (left := self._until - time.monotonic()) > 0:
                self._ended.wait(left)
            self._holder, self._until = get_ident(), time.monotonic() + self._seconds

    def __exit__(self, *_: object) -> None:
        with self._ended:
            if self._holder == get_ident():
                self._until = 0.0
                self._ended.notify()


class RightOfWay:
    """Held while a request is answered. Jobs stand aside for it between their steps.

    Python runs one thread at a time, and a drag that had to take turns with a job after each of
    its hundreds of NumPy calls would be many times slower.
    """

    def __init__(self) -> None:
        self._holders = 0
        self._released = Condition()

    def __enter__(self) -> None:
        with self._released:
            self._holders += 1

    def __exit__(self, *_: object) -> None:
        with self._released:
            self._holders -= 1
            self._released.notify_all()

    def stand_aside(self) -> None:
        """Not for long, or a busy server would finish no job."""
        with self._released:
            self._released.wait_for(lambda: self._holders <= 0, timeout=0.05)


@contextmanager
def lent(held: AbstractContextManager[None]) -> Iterator[None]:
    held.__exit__(None, None, None)
    try:
        yield
    finally:
        held.__enter__()


class ThreadScheduler(Scheduler):
    def __init__(self) -> None:
        self._lanes = [ThreadPoolExecutor(2, "fit") for _ in range(len(LANES) + 1)]
        self._jobs = ThreadPoolExecutor(2, "job")
        self._readers = [ThreadPoolExecutor(1, "file") for _ in ("small", "large")]
        self._turns, self._right_of_way = Turns(TURN_SECONDS), RightOfWay()

    def clock(self) -> float:
        return time.thread_time()

    @contextmanager
    def answering(self) -> Iterator[None]:
        with self._right_of_way, self._turns:
            yield

    @contextmanager
    def waiting(self) -> Iterator[None]:
        with lent(self._turns), lent(self._right_of_way):
            yield

    def wait_for(self, fit: Future[Any], seconds: float) -> None:
        """Other requests go meanwhile, but jobs still stand aside."""
        with lent(self._turns):
            super().wait_for(fit, seconds)

    def between_steps(self) -> None:
        self._right_of_way.stand_aside()

    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        """A light fit never queues behind a heavy one. A panel has one fit under way at most, so
        within a lane the visitors take turns."""
        return self._lanes[bisect(LANES, effort)].submit(work)

    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        def take_turn() -> None:
            if turn(True):
                self._jobs.submit(take_turn)  # behind the other jobs

        self._jobs.submit(take_turn)

    def release_memory(self) -> None:
        """glibc keeps what Python has freed, unless asked. Other systems have no such call."""
        gc.collect()
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)

    def one_at_a_time(self, work: Callable[[], T], size: int = 0) -> T:
        """A small file never queues behind a large one. More threads would each keep their peak."""
        with self.waiting():
            return self._readers[size > SMALL_FILE].submit(work).result()


def share_freed_memory() -> None:
    """glibc gives each new thread an arena of its own, whose free space no other can use."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


@cache
def server_scheduler() -> ThreadScheduler:
    """The first call also tunes the process for many short requests."""
    import_module("scipy.linalg")  # its BLAS must be loaded for the limit to reach it
    threadpool_limits(1)  # on matrices this small, BLAS threads only spin
    sys.setswitchinterval(0.0002)  # how long a drag can wait for a busy worker to yield
    gc.freeze()  # the imported libraries need never be scanned again
    share_freed_memory()
    return ThreadScheduler()
