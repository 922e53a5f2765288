"""The server's half of the conversation with one stage. The other half is assets/stage/channel.js.

A request carries numbered actions, and the reply acknowledges them, so none is lost or done twice.
A reply carries only those parts of the page that differ from the last reply that the stage saw.
"""

import json
import logging
import secrets
from threading import Lock

from core.refusal import Refusal

from .actions import perform
from .controls import Data
from .desk import Desk, action_for
from .page import Page
from .words import LANGUAGES, Words
from .workers import right_of_way, tune_process

log = logging.getLogger(__name__)
tune_process()


class Visit:
    def __init__(self) -> None:
        self.id = secrets.token_hex(6)
        self.desk, self.page = Desk(), Page()
        self._acknowledged = 0
        self._serial = 0  # of the last request that was answered
        self._sent: Data = {}
        self._reply = json.dumps({"session": self.id}).encode()
        self._lock = Lock()

    def answer(self, text: str | None) -> bytes:
        request = json.loads(text) if text else {}
        with self._lock, right_of_way:
            # Streamlit can rerun by itself, or hand over a request meant for a lost session.
            if request.get("session") == self.id and request["serial"] > self._serial:
                self._reply = json.dumps(
                    self._handle(request),
                    separators=(",", ":"),
                    ensure_ascii=False,
                    allow_nan=False,
                ).encode(errors="replace")
            return self._reply

    def _handle(self, request: Data) -> Data:
        if "hello" in request:  # the browser knows best, even if it has been here before
            self.desk, self._acknowledged, self._sent = Desk(), 0, {}
        desk, actions = self.desk, request["actions"]
        desk.words = Words(request["language"] if request["language"] in LANGUAGES else "en")
        if "hello" in request:
            actions = self._greet(request["hello"], actions)
        for action in actions:
            if action.get("n", self._acknowledged + 1) > self._acknowledged:
                self._acknowledged = action.get("n", self._acknowledged)
                self._perform(action)

        parts = self.page.parts(desk, request["settled"])
        if request["seen"] != self._serial:
            self._sent = {}
        changed = {
            key: part
            for key, part in parts.items()
            if key not in self._sent or self._sent[key] != part
        }
        self._serial, self._sent = request["serial"], parts
        flash, desk.flash = desk.flash, {}
        return {
            "session": self.id,
            "serial": self._serial,
            "ack": self._acknowledged,
            "settled": request["settled"],
            "busy": self.page.busy,
            "parts": changed,
            **flash,
        }

    def _greet(self, hello: Data, actions: list[Data]) -> list[Data]:
        """Takes back what the browser kept. A new link comes after it, so that Undo leads back."""
        try:
            if hello["saved"]:
                self.desk.restore(hello["saved"])
        except Refusal as refusal:
            self.desk.refuse(refusal)
        asked = action_for(hello["query"])
        return [*actions, asked] if asked else actions

    def _perform(self, action: Data) -> None:
        try:
            perform(self.desk, action)
        except Refusal as refusal:
            self.desk.refuse(refusal)
        except Exception:  # one bad action must not take the drawing with it
            log.exception("An action failed")
            self.desk.refuse(Refusal("request"))
