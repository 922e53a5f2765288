"""The button that mends a panel's useless fit. The search for it runs as a job."""

from collections.abc import Iterator
from functools import partial

from core import remedies
from core.outcome import Outcome
from core.remedies import Remedy
from core.scene import Scene

from .controls import Data, button, shown
from .words import Words
from .workers import Slot


def steps(scene: Scene, side: int, outcome: Outcome) -> Iterator[Remedy | float]:
    for remedy in remedies.search(scene, side, outcome.fit):
        yield remedy or 0.5


class Advice:
    def __init__(self, side: int) -> None:
        self.busy = False
        self._side = side
        self._slot: Slot[Remedy] = Slot()

    def offers(self, scene: Scene, outcome: Outcome | None, words: Words) -> list[Data]:
        self.busy, side = False, self._side
        if not (outcome and remedies.needs_remedy(scene, side, outcome.fit)):
            self._slot.drop()
            return []
        job = self._slot.want((outcome.spec, scene.training), partial(steps, scene, side, outcome))
        self.busy = not job.poll()
        if (remedy := job.result) is None:
            return []
        if not remedy.setting:
            return [
                button("remedy", words("advice.standardize"), {"op": "standardize", "value": True})
            ]
        key = f"choice.{remedy.value}"
        value = words(key) if words.has(key) else shown(remedy.value)
        label = words("advice.set", name=words(f"param.{remedy.setting}"), value=value)
        send = {"op": "setting", "side": side, "key": remedy.setting, "value": remedy.value}
        return [button("remedy", label, send)]
