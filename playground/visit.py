"""The server's half of the conversation with one stage. The other half is assets/stage/channel.js.

A request carries numbered actions, and the reply acknowledges them, so none is lost or done twice.
A reply carries only those parts of the page that differ from the last reply that the stage saw.
"""

import json
import logging
import secrets
from dataclasses import asdict
from threading import Lock
from typing import Any

from pydantic import BaseModel

from core.refusal import Refusal

from . import saving
from .actions import perform
from .address import address_of
from .controls import Data
from .page import Page
from .words import LANGUAGES, Words
from .workers import right_of_way, tune_process
from .workspace import Workspace

log = logging.getLogger(__name__)
tune_process()


class Hello(BaseModel):
    """The browser's document, for a server that does not know it. A new visitor has no root."""

    root: str = ""
    pieces: dict[str, str] = {}
    session: dict[str, Any] = {}


class Request(BaseModel):
    session: str
    serial: int
    seen: int  # the serial of the last reply that arrived
    language: str
    settled: bool  # false during a gesture
    actions: list[dict[str, Any]]
    hello: Hello | None = None


class Visit:
    def __init__(self) -> None:
        self.id = secrets.token_hex(6)
        self.work, self.page = Workspace(), Page()
        self._acknowledged = 0
        self._serial = 0  # of the last request that was answered
        self._sent: Data = {}
        self._document: saving.Document | None = None
        self._saved_through: int | None = None  # the last action in the browser's document
        self._their_pieces: set[str] | None = None  # unknown after a lost reply
        self._reply = json.dumps({"session": self.id}).encode()
        self._lock = Lock()

    def answer(self, text: str | None) -> bytes:
        """Raises ValidationError for a text that is no request."""
        request = Request.model_validate_json(text) if text else None
        with self._lock, right_of_way:
            # Streamlit can rerun by itself, or hand over a request meant for a lost session.
            if request and request.session == self.id and request.serial > self._serial:
                self._reply = json.dumps(
                    self._handle(request),
                    separators=(",", ":"),
                    ensure_ascii=False,
                    allow_nan=False,
                ).encode(errors="replace")
            return self._reply

    def _handle(self, request: Request) -> Data:
        if request.seen != self._serial:
            self._sent, self._saved_through, self._their_pieces = {}, None, None
        words = Words(request.language if request.language in LANGUAGES else "en")
        if request.hello:
            self._greet(request.hello, words)
        work = self.work
        work.words = words
        for action in request.actions:
            if isinstance(number := action.get("n"), int) and number > self._acknowledged:
                self._acknowledged = number
                self._perform(action)

        parts = self.page.parts(work, request.settled)
        changed = {
            key: part
            for key, part in parts.items()
            if key not in self._sent or self._sent[key] != part
        }
        self._serial, self._sent = request.serial, parts
        flash, work.flash = work.flash, {}
        # A file in preview is in no document, so its actions stay in the browser's log.
        has_file = work.upload or work.incoming
        saves = request.settled and not has_file and self._saved_through != self._acknowledged
        return {
            "session": self.id,
            "serial": self._serial,
            "ack": self._acknowledged,
            "busy": self.page.busy,
            "parts": changed,
            **({"saved": self._save()} if saves else {}),
            **flash,
        }

    def _greet(self, hello: Hello, words: Words) -> None:
        """The browser knows best, even if it has been here before."""
        self.work, self._acknowledged = Workspace(words=words), 0
        self._sent, self._saved_through = {}, None
        # The reply to an earlier hello may have changed the browser's pieces since.
        self._their_pieces = None if self._serial else set(hello.pieces)
        try:
            if hello.root:
                self.work = saving.restore(hello.root, hello.pieces, hello.session)
        except Refusal as refusal:
            self.work.refuse(refusal)

    def _save(self) -> Data:
        document = self._document = saving.save(self.work, self._document)
        theirs, self._their_pieces = self._their_pieces, set(document.pieces)
        self._saved_through = self._acknowledged
        return {
            "root": document.root,
            "added": {k: text for k, text in document.pieces.items() if k not in (theirs or ())},
            "dropped": None if theirs is None else sorted(theirs - self._their_pieces),
            "essential": document.essential,
            "session": asdict(self.work.session),
            "query": address_of(self.work),
        }

    def _perform(self, action: Data) -> None:
        try:
            perform(self.work, action)
        except Refusal as refusal:
            self.work.refuse(refusal)
        except Exception:  # one bad action must not take the drawing with it
            log.exception("An action failed")
            self.work.refuse(Refusal("request"))
