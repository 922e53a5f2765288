"""The engine inside the visitor's browser, for assets/stage/hosts/worker.js.

Beside a server it only follows gestures. On the static site it is alone, and does everything.
"""

import math
import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event
from typing import TypeVar

from wxb.core import routines
from wxb.core.plain import PlainRoutines

from .. import ROOT
from ..jobs import Scheduler
from ..page.visit import Visit
from ..state.course import DECKS_VARIABLE

T = TypeVar("T")
TABLES = "real-data.json"  # beside the libraries
DECKS = "decks"
GRAM_LIMIT = 1000  # NumPy has no BLAS here, and a fit cannot be interrupted
LIGHT_EFFORT = 15  # a heavier fit starts after the reply, so that its panel can say so
MAX_FOLLOWED_EFFORT = 100


class TooHeavyError(Exception):
    """The server is sure to be quicker."""


class QueueScheduler(Scheduler):
    """There are no threads, so work waits here until the worker has no request to answer."""

    def __init__(self) -> None:
        self._fits, self._turns = deque[Callable[[], None]](), deque[Callable[[bool], bool]]()

    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        if effort <= LIGHT_EFFORT:
            return super().start(work, effort)
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)

        self._fits.append(run)
        return future

    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        self._turns.append(turn)

    def wait(self, ended: Event, seconds: float) -> None:
        until = time.monotonic() + seconds
        while self._turns and not ended.is_set() and time.monotonic() < until:
            self._take_turn()

    def work(self) -> bool:
        """Does the fits, or else one turn of a job. Returns whether there is more."""
        if self._turns and not self._fits:
            self._take_turn()
        while self._fits:
            self._fits.popleft()()
        return bool(self._turns)

    def _take_turn(self) -> None:
        if (turn := self._turns.popleft())(True):
            self._turns.append(turn)


class FollowingScheduler(QueueScheduler):
    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        if effort > MAX_FOLLOWED_EFFORT:
            raise TooHeavyError
        return super().start(work, 0)


class Engine:
    def __init__(self, alone: bool) -> None:
        routines.use(PlainRoutines(ROOT.parent / TABLES, GRAM_LIMIT if alone else math.inf))
        os.environ[DECKS_VARIABLE] = str(ROOT.parent / DECKS)
        scheduler = QueueScheduler() if alone else FollowingScheduler()
        self._visit, self.work = Visit(scheduler), scheduler.work

    def answer(self, request: str) -> str:
        """With no request, it introduces itself."""
        return self._visit.answer(request).decode()
