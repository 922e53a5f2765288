"""Undo and redo: a bounded stack of scenes."""

from collections.abc import Iterable
from dataclasses import replace

from .scene import Scene

MAX_STEPS = 200
MAX_STORED_POINTS = 400_000


class UndoHistory:
    def __init__(
        self, scene: Scene, past: Iterable[Scene] = (), future: Iterable[Scene] = ()
    ) -> None:
        self.scene = scene
        self.past = list(past)
        self.future = list(future)
        self._gesture: object = None

    def record(self, scene: Scene, gesture: object = None) -> None:
        """All the scenes of one gesture make one undo step. Zooming and panning make no step."""
        if replace(scene, window=self.scene.window) != self.scene:
            if not self.continues(gesture):
                self._remember(self.scene)
            self._gesture = gesture
            self.future.clear()
        self.scene = scene

    def continues(self, gesture: object) -> bool:
        return gesture is not None and gesture == self._gesture

    def retract(self, gesture: object) -> None:
        """Takes back what the gesture has done so far, leaving nothing to redo."""
        if self.continues(gesture) and self.past:
            self.scene, self._gesture = self.past.pop(), None

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _remember(self, scene: Scene) -> None:
        # Store a copy, which drops the scene's cached arrays.
        self.past = [*self.past[1 - MAX_STEPS :], replace(scene)]
        # Steps that differ only in a setting share their points.
        while sum(map(len, {step.points for step in self.past})) > MAX_STORED_POINTS:
            del self.past[0]

    def _travel(self, source: list[Scene], other: list[Scene]) -> None:
        if not source:
            return
        now, then = self.scene, source.pop()
        other.append(replace(now))
        same_data = (then.before, then.standardized) == (now.before, now.standardized)
        self.scene = replace(then, window=now.window) if same_data else then
        self._gesture = None
