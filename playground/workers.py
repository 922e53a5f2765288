"""Slow work runs in bounded pools and is polled for, so that it never holds up a drag."""

import gc
import logging
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Condition, Event, Lock
from typing import Generic, TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")
QUICK_SECONDS = 0.01
SLICE_SECONDS = 0.03  # jobs take turns of about this length
ALLOWANCE_SECONDS = 90  # a job that is on course to need more is given up
UNWATCHED_SECONDS = 3  # a job rests when nobody has asked after it for this long

log = logging.getLogger(__name__)
_fits = ThreadPoolExecutor(6, "fit")
_jobs = ThreadPoolExecutor(2, "job")
_reader = ThreadPoolExecutor(1, "file")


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


right_of_way = RightOfWay()


def one_at_a_time(work: Callable[[], T]) -> T:
    """For work that needs much memory. Each thread would keep its own peak, so one does it all."""
    with right_of_way.lent():
        return _reader.submit(work).result()


def tune_process() -> None:
    threadpool_limits(1)  # on matrices this small, BLAS threads only spin
    sys.setswitchinterval(0.001)  # how long a drag can wait for a busy worker to yield
    gc.freeze()  # the imported libraries need never be scanned again


class Latest(Generic[T]):
    """Works on one thing at a time, and then on whatever is wanted by then."""

    def __init__(self) -> None:
        self.result: T | None = None
        self._done: object = None
        self._running: tuple[object, Future[tuple[T, float]]] | None = None
        self._kind: object = None
        self._quick = False

    def want(self, key: object, work: Callable[[], T], deadline: float, kind: object) -> bool:
        """Whether `result` is the answer for `key`. Waits for new work, but not past `deadline`.

        Work of one `kind` costs about the same. Work under way is let finish, so that a slow model
        still follows a drag.
        """
        self._collect()
        if self._running and self._running[0] != key and self._running[1].cancel():
            self._running = None
        self._quick, self._kind = self._quick and kind == self._kind, kind
        if self._running is None and self._done != key:
            if self._quick:  # handing it to a worker would take about as long as doing it
                self._keep(key, *timed(work))
            else:
                self._running = (key, _fits.submit(timed, work))
                wait([self._running[1]], max(0, deadline - time.monotonic()))
                self._collect()
        return self._done == key

    def abandon(self) -> None:
        """Stops waiting for the work under way."""
        if self._running:
            self._running[1].cancel()
        self._running = None

    def _collect(self) -> None:
        if self._running and self._running[1].done():
            (key, future), self._running = self._running, None
            self._keep(key, *future.result())

    def _keep(self, key: object, result: T, seconds: float) -> None:
        self.result, self._done, self._quick = result, key, seconds < QUICK_SECONDS


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.thread_time()
    return work(), time.thread_time() - start


class Job(Generic[T]):
    """Steps through a generator, which yields results and, as floats, the share that is done."""

    def __init__(self, key: object, steps: Iterator[T | float]) -> None:
        self.key = key
        self.result: T | None = None
        self.progress = 0.0
        self.trouble = ""  # why it ended early
        self._steps = steps
        self._spent = 0.0
        self._ended = Event()
        self._queued = Lock()
        self._asked = time.monotonic()

    def poll(self, patience: float = 0) -> bool:
        """Keeps the job going, and tells whether it has ended."""
        self._asked = time.monotonic()
        if not self._ended.is_set() and self._queued.acquire(blocking=False):
            _jobs.submit(self._take_turn)
        if patience:
            with right_of_way.lent():
                self._ended.wait(patience)
        return self._ended.is_set()

    def cancel(self) -> None:
        self._ended.set()

    def _take_turn(self) -> None:
        started = time.thread_time()
        try:
            while not self._ended.is_set() and time.thread_time() - started < SLICE_SECONDS:
                self._step()
        except Exception:
            log.exception("A background job failed")
            self._give_up("failed")
        self._spent += time.thread_time() - started
        if self._spent > 3 and self._spent > ALLOWANCE_SECONDS * max(self.progress, 0.05):
            self._give_up("too_costly")
        if self._ended.is_set() or time.monotonic() - self._asked > UNWATCHED_SECONDS:
            self._queued.release()
        else:
            _jobs.submit(self._take_turn)

    def _step(self) -> None:
        right_of_way.stand_aside()
        step = next(self._steps, None)
        if step is None:
            self._ended.set()
        elif isinstance(step, float):
            self.progress = step
        else:
            self.result = step

    def _give_up(self, trouble: str) -> None:
        if not self._ended.is_set():
            self.trouble = trouble
            self._ended.set()


class Slot(Generic[T]):
    """Holds the job for the key that is wanted now. Any earlier one is dropped."""

    def __init__(self) -> None:
        self.job: Job[T] | None = None

    def want(self, key: object, steps: Callable[[], Iterator[T | float]]) -> Job[T]:
        if self.job is None or self.job.key != key:
            self.drop()
            self.job = Job(key, steps())
        return self.job

    def drop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
