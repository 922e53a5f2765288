"""The engine's half of the conversation with one stage, beside assets/stage/wire/channel.js.

A request carries numbered actions, and the reply acknowledges them, so none is lost or done twice.
A reply carries only those parts of the page that differ from the last reply that the stage saw.
"""

import json
import logging
import secrets
from contextlib import suppress
from dataclasses import asdict
from threading import Lock
from typing import Any

from pydantic import TypeAdapter

from wxb.core.models import MODELS, Menu
from wxb.core.points import MAX_COORDINATE
from wxb.core.refusal import Refusal

from ..jobs import Scheduler
from ..state import format_2, saving
from ..state.actions import perform
from ..state.address import address_of
from ..state.records import MissingError, Records
from ..state.room.attending import Attendance
from ..state.room.rooms import Door
from ..state.teaching import library
from ..state.workspace import Workspace
from ..wire.actions import Action
from ..wire.messages import Hello, Reply, Saved, StageRequest, StoredRecord
from ..wire.packing import point_blocks
from ..words import LANGUAGES, Words
from .page import Page

log = logging.getLogger(__name__)
REQUEST = TypeAdapter(StageRequest)
ENCODER = json.JSONEncoder(
    separators=(",", ":"),
    ensure_ascii=False,
    allow_nan=False,
    check_circular=False,
    default=Action.as_json,
)


def encoded(reply: Reply) -> bytes:
    return ENCODER.encode(reply).encode(errors="replace")


class Visit:
    def __init__(
        self,
        scheduler: Scheduler,
        models: Menu = MODELS,
        keeps_work: bool = False,
        door: Door | None = None,
    ) -> None:
        """With `keeps_work`, a stage that brings no work gets what the host has put in `work`."""
        self._keeps_work = keeps_work
        self.id = secrets.token_hex(6)
        self.work, self.page = Workspace(models=models), Page(scheduler)
        self._scheduler, self._door, self._attendance = scheduler, door or Door(), Attendance()
        self._acknowledged = 0
        self._serial = 0  # of the last request that was answered
        self._sent: dict[str | int, object] = {}  # parts by name, and blocks of points by number
        self._document: saving.Document | None = None
        self._saved_through: int | None = None  # the last action in the browser's document
        self._their_pieces: set[str] | None = None  # unknown after a lost reply
        self._unconfirmed: dict[str, StoredRecord | None] = {}  # in a reply that may be lost
        self._changed_elsewhere: list[str] = []  # the records that another tab has changed
        self._reply = encoded(self._bare_reply())
        self._is_new = False
        self._lock = Lock()

    def answer(self, text: str | None) -> bytes:
        """Raises ValidationError for a text that is no request."""
        request = REQUEST.validate_json(text) if text else None
        with self._lock:
            # Streamlit can rerun by itself, or hand over a request meant for a lost session.
            if request and request["session"] == self.id and request["serial"] > self._serial:
                with self._scheduler.answering():
                    self._reply = encoded(self._handle(request))
            return self._reply

    def _handle(self, request: StageRequest) -> Reply:
        if request["seen"] != self._serial:
            self._sent, self._saved_through, self._their_pieces = {}, None, None
        else:
            self._unconfirmed = {}
            if self._has_nothing_to_say(request):
                self._serial = request["serial"]
                return self._bare_reply()
        words = Words(request["language"] if request["language"] in LANGUAGES else "en")
        if "hello" in request:
            self._greet(request["hello"], Records(request.get("index")), words)
        elif "index" in request:
            self._changed_elsewhere += self.work.records.follow(request["index"], self._unconfirmed)
        work = self.work
        work.words, work.scheduler, work.door = words, self._scheduler, self._door
        work.common = None
        work.records.receive(request.get("records", {}))
        try:
            self._catch_up()
            for action in request["actions"]:
                if isinstance(number := action.get("n"), int) and number > self._acknowledged:
                    self._perform(action)
                    self._acknowledged = number
            if request["settled"] and self._attendance.sync(work, bool(request["actions"])):
                self._saved_through = None
        except MissingError as missing:  # the page stays as it is until the records have come
            self._serial = request["serial"]
            return self._bare_reply() | {"needs": missing.names}

        pointer = request.get("pointer")
        if pointer and not all(abs(each) <= MAX_COORDINATE for each in pointer):
            pointer = None
        shown = work
        if (share := request.get("replay")) is not None:
            with suppress(Refusal):
                shown = work.partway(share)
        parts = self.page.parts(shown, request["settled"], pointer)
        blocks = point_blocks(shown.scene)
        sent, self._serial = self._sent, request["serial"]
        self._sent = dict([*parts.items(), *enumerate(blocks)])
        reply: Reply = self._bare_reply() | {
            "busy": self.page.busy,
            "flash": work.flash,
            "parts": {key: part for key, part in parts.items() if sent.get(key, ...) != part},
            "blocks": {at: block for at, block in enumerate(blocks) if sent.get(at) != block},
        }
        work.flash = {}
        if self.page.needs:
            reply["needs"] = self.page.needs
        # A previewed file is not saved, so the browser must keep its actions in the log.
        has_file = work.upload or work.incoming
        if request["settled"] and not has_file and self._saved_through != self._acknowledged:
            reply["saved"] = self._save()
        return reply

    def _bare_reply(self) -> Reply:
        serial, ack = self._serial, self._acknowledged
        reply = Reply(
            session=self.id, serial=serial, ack=ack, busy=False, parts={}, blocks={}, flash={}
        )
        return reply | {"watch": ms} if (ms := self._attendance.watch_ms) else reply

    def _has_nothing_to_say(self, request: StageRequest) -> bool:
        """Most requests from a room's phones only ask for news, and must cost next to nothing."""
        is_bare = not (request["actions"] or request.keys() & {"hello", "index", "records"})
        return is_bare and "watching" in request and not self._attendance.has_news(self.work)

    def _catch_up(self) -> None:
        """Converts what format 2 left in the browser, and shows what other tabs wrote."""
        work, records = self.work, self.work.records
        if self._is_new:
            format_2.adopt_entries(records)
            self._is_new = False
        if self._changed_elsewhere:
            with suppress(Refusal):
                library.catch_up(work, self._changed_elsewhere)
            self._changed_elsewhere, self._saved_through = [], None

    def _greet(self, hello: Hello, records: Records, words: Words) -> None:
        """Replaces our copy of the work with the browser's, even in a session that we know."""
        models, self._acknowledged = self.work.models, 0
        self.work = self.work if self._keeps_work else Workspace(models=models)
        self.work.words, self.work.records = words, records
        self._unconfirmed, self._changed_elsewhere, self._is_new = {}, [], True
        self._sent, self._saved_through = {}, None
        # The reply to an earlier hello may have changed the browser's pieces since.
        self._their_pieces = None if self._serial else set(hello["pieces"])
        try:
            if hello["root"]:
                self.work = saving.restore(
                    hello["root"], hello["pieces"], hello["session"], records, models
                )
        except Refusal as refusal:
            self.work.refuse(refusal)

    def _save(self) -> Saved:
        document = self._document = saving.save(self.work, self._document)
        theirs, self._their_pieces = self._their_pieces, set(document.pieces)
        self._saved_through = self._acknowledged
        self._unconfirmed = self._unconfirmed | self.work.records.take_changes()
        return {
            "root": document.root,
            "added": {k: text for k, text in document.pieces.items() if k not in (theirs or ())},
            "dropped": None if theirs is None else sorted(theirs - self._their_pieces),
            "essential": document.essential,
            "records": self._unconfirmed,
            "session": asdict(self.work.session),
            "query": address_of(self.work),
        }

    def _perform(self, action: dict[str, Any]) -> None:
        try:
            perform(self.work, action)
        except Refusal as refusal:
            self.work.refuse(refusal)
        except MissingError:
            raise
        except Exception:  # a bug in one action must not lose the visitor's work
            log.exception("An action failed")
            self.work.refuse(Refusal("request"))
