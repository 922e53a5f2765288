"""Running the page's Python without a browser."""

import json
import secrets
import time
from xml.etree import ElementTree

from wxb.core.analysis.outcome import Outcome
from wxb.core.models import MODELS
from wxb.playground.hosts.threads import ThreadScheduler
from wxb.playground.page.visit import Visit
from wxb.playground.state.actions import perform
from wxb.playground.state.room.rooms import Door
from wxb.playground.state.workspace import Workspace
from wxb.playground.views import VIEWS, Context, Report

SCHEDULER = ThreadScheduler()


def work_after(*actions):
    work = Workspace()
    for action in actions:
        perform(work, action)
    return work


def outcomes_of(work):
    return [Outcome.of(work.scene, side) for side in range(work.panels)]


def reports_of(work):
    """Those of the open view, as they come."""
    view = VIEWS[work.editor.view]
    context = Context(work.scene, outcomes_of(work), work.words, work.session.selected)
    context = view.context(context, work.editor.view_settings.get(view.name, {}))
    return (step for step in view.run(context) if isinstance(step, Report))


def last_report(work):
    return list(reports_of(work))[-1]


def text_of_line(line):
    """The characters of a line of mathematics, without its layout or its remarks."""
    terms = [ElementTree.fromstring(term["mathml"]) for term in line["terms"] if "mathml" in term]
    return "".join(text for term in terms for text in term.itertext())


class Browser:
    """The least that a Visit needs of a browser. tests/stage/ tests the real channel."""

    def __init__(self, query="", kept=None, language="en", closed=None, models=MODELS, rooms=None):
        """`kept` is another browser, whose storage this one starts with, as after a reload.

        With one that was `closed`, it shares only the records, as a second tab does.
        """
        self.parts, self.language, self.query, self.models = {}, language, query, models
        self.hello = {"root": "", "pieces": {}, **(kept.hello if kept else {}), "session": {}}
        self.records = closed.records if closed else dict(kept.records) if kept else {}
        self.log = [{"op": "address", "query": query, "n": 1}] if query else []
        self.rooms, self.received = rooms, []
        for action in self.log:
            action["token"] = secrets.token_hex(16)
        self.serial, self.count = 0, len(self.log)
        self.reply = self.reconnect()

    def reconnect(self, settled=True):
        """To a server that has never heard of this visitor."""
        self.visit, self.told = Visit(SCHEDULER, self.models, door=Door(self.rooms)), None
        return self.request(self.log, hello=self.hello, settled=settled)

    @property
    def index(self):
        return {name: [each["stamp"], each["summary"]] for name, each in self.records.items()}

    def request(self, actions=(), **more):
        """Asks again for as long as the engine needs records."""
        fields = {"session": self.visit.id, "serial": self.serial + 1, "seen": self.serial}
        fields |= {"language": self.language, "settled": True, "actions": list(actions), **more}
        if "hello" in more or self.index != self.told:
            fields["index"] = self.index
        self.serial += 1
        reply = json.loads(self.visit.answer(json.dumps(fields)))
        self.parts |= reply["parts"]
        if self.rooms:
            self.received.append(reply)
        if saved := reply.get("saved"):
            self.keep(saved, reply["ack"])
        self.told = self.index
        if needs := reply.get("needs"):
            texts = {name: self.records.get(name, {}).get("text") for name in needs}
            return reply["flash"] | self.request(actions, settled=fields["settled"], records=texts)
        return reply | reply["flash"]

    def keep(self, saved, acknowledged):
        old = {} if saved["dropped"] is None else self.hello["pieces"]
        pieces = {key: old[key] for key in old.keys() - (saved["dropped"] or ())}
        self.hello = {key: saved[key] for key in ("root", "session")}
        self.hello["pieces"] = pieces | saved["added"]
        self.records |= saved["records"]
        for name in [name for name, record in saved["records"].items() if record is None]:
            del self.records[name]
        self.query, self.essential = saved["query"], saved["essential"]
        self.log = [action for action in self.log if action["n"] > acknowledged]

    def note(self, op, **arguments):
        """Logs an action without sending it, as when there is no connection."""
        self.count += 1
        self.log.append({"op": op, "n": self.count, **arguments})

    def send(self, op, settled=True, **arguments):
        self.note(op, **arguments)
        return self.request(self.log, settled=settled)

    def do(self, op, **arguments):
        """Acts, waits for any background work, and returns the first reply."""
        first = self.send(op, **arguments)
        self.settle()
        return first

    def settle(self):
        give_up, pause = time.monotonic() + 120, 0.003
        while self.request(self.log)["busy"]:
            assert time.monotonic() < give_up
            if (search := self.parts["search"]) and search["send"]:
                self.note(**search["send"])
            time.sleep(pause := min(1.5 * pause, 0.05))

    def show(self, scene):
        """Puts a scene on the page as it is, and returns the parts."""
        self.visit.work.record(scene)
        self.settle()
        return self.parts

    @property
    def scene(self):
        return self.visit.work.scene


def browser_after(*actions, **options):
    browser = Browser(**options)
    for op, arguments in actions:
        browser.do(op, **arguments)
    browser.settle()
    return browser
