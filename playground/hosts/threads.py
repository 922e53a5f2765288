"""The scheduler of a server: bounded pools of threads, shared by all its visitors."""

import ctypes
import gc
import math
import platform
import sys
import time
from bisect import bisect
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from threading import Condition, Event, Lock, get_ident
from typing import TypeVar

from threadpoolctl import ThreadpoolController, threadpool_limits

from ..jobs import Scheduler

T = TypeVar("T")
LANES = (20, 100)  # a fit's effort, in milliseconds, decides which of three pools runs it
TURN_SECONDS = 0.025  # about twice an ordinary request
SMALL_FILE = 30_000  # bytes
M_ARENA_MAX = -8  # of glibc's malloc.h


class Turns:
    """Gives each request a short turn in which no other request or job starts a step.

    Python runs one thread at a time, so threads that compete all finish later. A request that
    overruns its turn carries on, but the others stop waiting for it.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._holder, self._until = 0, 0.0
        # Only one request can go next, and waking a whole class of them would cost more than it.
        self._next, self._ended = Condition(lock := Lock()), Condition(lock)

    def take(self) -> None:
        with self._ended:
            while (left := self._until - time.monotonic()) > 0:
                self._next.wait(left)
            self._holder, self._until = get_ident(), time.monotonic() + self._seconds

    def end(self) -> None:
        with self._ended:
            if self._holder == get_ident():
                self._until = 0.0
                self._next.notify()
                self._ended.notify_all()

    def wait_for_end(self) -> None:
        """Waits for the current turn only, or a busy server would finish no job."""
        with self._ended:
            if (left := self._until - time.monotonic()) > 0:
                self._ended.wait(left)


class ThreadScheduler(Scheduler):
    def __init__(self) -> None:
        self._lanes = [ThreadPoolExecutor(2, "fit") for _ in range(len(LANES) + 1)]
        self._unknown = ThreadPoolExecutor(8, "fit")  # for the user's own, which may never end
        self._jobs = ThreadPoolExecutor(2, "job")
        self._readers = [ThreadPoolExecutor(1, "file") for _ in ("small", "large")]
        self._turns = Turns(TURN_SECONDS)

    def clock(self) -> float:
        return time.thread_time()

    @contextmanager
    def answering(self) -> Iterator[None]:
        self._turns.take()
        try:
            yield
        finally:
            self._turns.end()

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Gives up the turn while a request waits for other work."""
        self._turns.end()
        yield
        self._turns.take()

    def wait(self, ended: Event, seconds: float) -> None:
        with self.waiting():
            ended.wait(seconds)

    def between_steps(self) -> None:
        self._turns.wait_for_end()

    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        """Pools by effort keep a light fit from queueing behind a heavy one."""
        pool = self._unknown if effort == math.inf else self._lanes[bisect(LANES, effort)]
        return pool.submit(work)

    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        def take_turn() -> None:
            if turn(True):
                self._jobs.submit(take_turn)  # behind the other jobs

        self._jobs.submit(take_turn)

    def release_memory(self) -> None:
        """glibc keeps the memory that Python has freed, unless it is asked to return it."""
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)

    def one_at_a_time(self, work: Callable[[], T], size: int = 0) -> T:
        """Small files have a thread of their own, so that they never queue behind a large one."""
        with self.waiting():
            return self._readers[size > SMALL_FILE].submit(work).result()


class OneBlasThread:
    """Holds BLAS to one thread while any request is being answered, and then restores it."""

    def __init__(self) -> None:
        import_module("scipy.linalg")  # its BLAS must be loaded for the limit to reach it
        self._libraries = ThreadpoolController().select(user_api="blas")
        self._lock, self._holders, self._limit = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            self._holders += 1
            if self._holders == 1:
                self._limit.enter_context(self._libraries.limit(limits=1))

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._holders -= 1
            if self._holders == 0:
                self._limit.close()


one_blas_thread = cache(OneBlasThread)


class GuestScheduler(ThreadScheduler):
    """For a process that is the user's, whose settings must stay as they are.

    On matrices this small, BLAS threads only spin, and they nearly double the time of a drag.
    """

    @contextmanager
    def answering(self) -> Iterator[None]:
        with one_blas_thread(), super().answering():
            yield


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
