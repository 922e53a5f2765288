"""The engine inside the visitor's browser, for assets/stage/hosts/worker.js. It follows gestures.

It raises when a fit is too heavy or needs a missing library, and the server then answers.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from ..jobs import Scheduler
from ..page.visit import Visit

T = TypeVar("T")
MAX_EFFORT = 6  # NumPy is about twice as slow here, and a frame has two fits


class TooHeavyError(Exception):
    """It would take longer than a frame."""


class LightWorkOnly(Scheduler):
    def start(self, work: Callable[[], T], effort: float) -> Future[T]:
        if effort > MAX_EFFORT:
            raise TooHeavyError
        return super().start(work, effort)

    def take_turns(self, turn: Callable[[bool], bool]) -> None:
        """Views and other jobs are left to the server."""


visit = Visit(LightWorkOnly())


def answer(request: str) -> str:
    return visit.answer(request).decode()
