"""Slow work is handed to a scheduler and polled for, so that it never holds up a drag."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from threading import Event, Lock
from typing import Generic, Literal, TypeVar

from wxb.core.refusal import EstimatorError

T = TypeVar("T")
Trouble = Literal["too_costly", "failed"]
FREE = -1  # the effort of work whose result is known already
QUICK_SECONDS = 0.01
STUCK_SECONDS = 3
SLICE_SECONDS = 0.03  # jobs take turns of about this length
ALLOWANCE_SECONDS = 90  # a job that is on course to need more is given up
UNWATCHED_SECONDS = 3  # a job pauses when nobody has polled it for this long

log = logging.getLogger(__name__)


class Scheduler:
    """Where work runs. This one has no threads; a host may hand the engine one that has."""

    def clock(self) -> float:
        """Seconds that the calling thread has spent."""
        return time.perf_counter()

    def answering(self) -> AbstractContextManager[None]:
        """Held while a request is answered."""
        return nullcontext()

    def wait(self, ended: Event, seconds: float) -> None:
        """Lets other work go on until it has `ended`, but for no longer than this."""

    def between_steps(self) -> None:
        """A job calls this between its steps, so that requests can go first."""

    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        """Starts a fit. `effort` is a guess at its milliseconds."""
        future: Future[T] = Future()
        future.set_result(work())
        return future

    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        """Calls `turn(may_repeat)`, which returns True to be scheduled again."""
        turn(False)

    def release_memory(self) -> None:
        """Called after work that needed much memory."""

    def one_at_a_time(self, work: Callable[[], T], size: int = 0) -> T:
        """Runs work that needs much memory. `size` is the bytes of the file that it reads."""
        return work()


class Latest(Generic[T]):
    """Runs one piece of work at a time. When it ends, only the newest request is started."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.result: T | None = None
        self._scheduler = scheduler
        self._done: object = None
        self._running: tuple[object, Future[tuple[T, float]]] | None = None
        self._started = 0.0
        self._kind: object = None
        self._quick = False
        self.seconds = 0.0  # that the last piece took
        self.clock = scheduler.clock

    def want(
        self, key: object, work: Callable[[], T], deadline: float, kind: object, effort: float = 0
    ) -> bool:
        """Whether `result` is the answer for `key`. Waits for new work, but not past `deadline`.

        Work of one `kind` costs about the same. Running work is never cut short, so that a slow
        model still follows a drag.
        """
        self._collect()
        if self._running and self._running[0] != key and self._running[1].cancel():
            self._running = None
        self._quick, self._kind = self._quick and kind == self._kind, kind
        if self._running is None and self._done != key:
            # Handing it to a worker would take about as long as doing it.
            if self._quick or effort == FREE:
                self._keep(key, *self._timed(work))
            else:
                self._started = time.monotonic()
                self._running = (key, self._scheduler.start(lambda: self._timed(work), effort))
                ended = Event()
                self._running[1].add_done_callback(lambda _: ended.set())
                if (seconds := deadline - time.monotonic()) > 0:
                    self._scheduler.wait(ended, seconds)
                self._collect()
        return self._done == key

    def abandon(self) -> None:
        """Stops waiting for the work under way."""
        if self._running:
            self._running[1].cancel()
        self._running = None

    def abandon_if_stuck(self, key: object) -> None:
        """Stops waiting for long work that is no longer for `key`."""
        is_outdated = self._running and self._running[0] != key
        if is_outdated and time.monotonic() - self._started > STUCK_SECONDS:
            self.abandon()

    def _collect(self) -> None:
        if self._running and self._running[1].done():
            (key, future), self._running = self._running, None
            self._keep(key, *future.result())

    def _keep(self, key: object, result: T, seconds: float) -> None:
        self.result, self._done, self._quick = result, key, seconds < QUICK_SECONDS
        self.seconds = seconds

    def _timed(self, work: Callable[[], T]) -> tuple[T, float]:
        clock = self.clock
        start = clock()
        return work(), clock() - start


class Job(Generic[T]):
    """Steps through a generator, which yields results and, as floats, the share that is done."""

    def __init__(self, key: object, steps: Iterator[T | float], scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self.key = key
        self.result: T | None = None
        self.progress = 0.0
        self.trouble: Trouble | None = None  # why it ended early
        self.fault: EstimatorError | None = None
        self._steps = steps
        self._spent = 0.0
        self._ended = Event()
        self._queued = Lock()
        self._asked = time.monotonic()

    def poll(self, patience: float = 0) -> bool:
        """Keeps the job going, and tells whether it has ended."""
        self._asked = time.monotonic()
        if not self._ended.is_set() and self._queued.acquire(blocking=False):
            self._scheduler.take_turns(self._take_turn)
        if patience:
            self._scheduler.wait(self._ended, patience)
        return self._ended.is_set()

    def cancel(self) -> None:
        self._ended.set()

    def _take_turn(self, may_repeat: bool) -> bool:
        clock = self._scheduler.clock
        started = clock()
        try:
            while not self._ended.is_set() and clock() - started < SLICE_SECONDS:
                self._step()
        except EstimatorError as error:
            self.fault = error
            self._give_up("failed")
        except Exception:
            log.exception("A background job failed")
            self._give_up("failed")
        self._spent += clock() - started
        if self._spent > 3 and self._spent > ALLOWANCE_SECONDS * max(self.progress, 0.05):
            self._give_up("too_costly")
        watched = time.monotonic() - self._asked <= UNWATCHED_SECONDS
        if may_repeat and watched and not self._ended.is_set():
            return True
        self._queued.release()
        return False

    def _step(self) -> None:
        self._scheduler.between_steps()
        step = next(self._steps, None)
        if step is None:
            self._ended.set()
        elif isinstance(step, float):
            self.progress = step
        else:
            self.result = step

    def _give_up(self, trouble: Trouble) -> None:
        if not self._ended.is_set():
            self.trouble = trouble
            self._ended.set()


class Slot(Generic[T]):
    """Holds the job for the key that is wanted now. Any earlier one is dropped."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self.job: Job[T] | None = None

    def want(self, key: object, steps: Callable[[], Iterator[T | float]]) -> Job[T]:
        if self.job is None or self.job.key != key:
            self.drop()
            self.job = Job(key, steps(), self._scheduler)
        return self.job

    def drop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
