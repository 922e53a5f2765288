"""The scheduler of a server: bounded pools of threads, shared by all its visitors."""

import gc
import sys
import time
from bisect import bisect
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib import import_module
from threading import Condition
from typing import TypeVar

from threadpoolctl import threadpool_limits

from ..jobs import Scheduler

T = TypeVar("T")
LANES = (20, 100)  # the efforts that part light fits from middling and heavy ones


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
    def lent(self) -> Iterator[None]:
        """For a request that is itself waiting for a job."""
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()


class ThreadScheduler(Scheduler):
    def __init__(self) -> None:
        self._lanes = [ThreadPoolExecutor(2, "fit") for _ in range(len(LANES) + 1)]
        self._jobs = ThreadPoolExecutor(2, "job")
        self._reader = ThreadPoolExecutor(1, "file")
        self._right_of_way = RightOfWay()

    def clock(self) -> float:
        return time.thread_time()

    def answering(self) -> AbstractContextManager[None]:
        return self._right_of_way

    def waiting(self) -> AbstractContextManager[None]:
        return self._right_of_way.lent()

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

    def one_at_a_time(self, work: Callable[[], T]) -> T:
        """On one thread, because each thread's allocator would keep its own peak."""
        with self.waiting():
            return self._reader.submit(work).result()


@cache
def server_scheduler() -> ThreadScheduler:
    """The first call also tunes the process for many short requests."""
    import_module("scipy.linalg")  # its BLAS must be loaded for the limit to reach it
    threadpool_limits(1)  # on matrices this small, BLAS threads only spin
    sys.setswitchinterval(0.0002)  # how long a drag can wait for a busy worker to yield
    gc.freeze()  # the imported libraries need never be scanned again
    return ThreadScheduler()
