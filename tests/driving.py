"""Running the page's Python without a browser."""

import json
import time

from core.outcome import Outcome
from playground.actions import perform
from playground.desk import Desk
from playground.views import VIEWS, Context, Report
from playground.visit import Visit


def desk_after(*actions):
    desk = Desk()
    for action in actions:
        perform(desk, action)
    return desk


def outcomes_of(desk):
    return [Outcome.of(desk.scene, side) for side in range(desk.panels)]


def reports_of(desk):
    """Those of the open view, as they come."""
    view = VIEWS[desk.bench.view]
    context = Context(desk.scene, outcomes_of(desk), desk.words, desk.selected)
    context = view.context(context, desk.bench.view_settings.get(view.name, {}))
    return (step for step in view.run(context) if isinstance(step, Report))


def last_report(desk):
    return list(reports_of(desk))[-1]


class Browser:
    """Speaks the stage's half of the protocol to a Visit."""

    def __init__(self, query="", saved="", language="en"):
        self.visit, self.parts, self.language = Visit(), {}, language
        self.serial = self.count = 0
        self.reply = self.request(hello={"saved": saved, "query": query})

    def request(self, actions=(), **more):
        fields = {"session": self.visit.id, "serial": self.serial + 1, "seen": self.serial}
        fields |= {"language": self.language, "settled": True, "actions": list(actions), **more}
        self.serial += 1
        reply = json.loads(self.visit.answer(json.dumps(fields)))
        self.parts |= reply["parts"]
        return reply

    def do(self, op, **arguments):
        """Acts, waits for any background work, and returns the first reply."""
        self.count += 1
        first = reply = self.request([{"op": op, "n": self.count, **arguments}])
        give_up = time.monotonic() + 120
        while reply["busy"]:
            assert time.monotonic() < give_up
            time.sleep(0.01)
            reply = self.request()
        return first

    @property
    def scene(self):
        return self.visit.desk.scene
