"""A file for each dialog."""

from collections.abc import Callable

from ...jobs import Scheduler
from ...state.records import MissingError
from ...state.teaching import library
from ...state.workspace import Workspace
from ...wire.parts.dialogs import Dialog
from . import contents, deck_editor, opening, room, sharing
from .checking import Checking
from .covers import Covers


class Dialogs:
    def __init__(self, scheduler: Scheduler) -> None:
        self._covers, self._checking = Covers(scheduler), Checking(scheduler)
        self.needs: list[str] = []  # the records that the open dialog is waiting for
        self._last: Dialog | None = None
        self._fresh_id = library.new_id()

    @property
    def busy(self) -> bool:
        return self._covers.busy or self._checking.busy

    def part(self, work: Workspace) -> Dialog | None:
        self._covers.busy = self._checking.busy = False
        makers: dict[str, Callable[[], Dialog | None]] = {
            "": lambda: None,
            "open": lambda: opening.dialog(work.upload, work.words),
            "share": lambda: sharing.dialog(work),
            "deck_link": lambda: sharing.deck_dialog(work),
            "hand_in": lambda: sharing.hand_in_dialog(work),
            "glossary": lambda: contents.glossary(work.words),
            "forget": lambda: contents.forget_dialog(work.words),
            "contents": lambda: contents.dialog(work, self._covers),
            "deck": lambda: deck_editor.dialog(work, self._covers, self._fresh_id),
            "room": lambda: room.dialog(work),
            "check": lambda: self._checking.dialog(work),
        }
        try:
            self._last, self.needs = makers[work.session.dialog](), []
        except MissingError as missing:
            self.needs = missing.names
        if work.session.dialog == "check":
            self.needs = self.needs or self._checking.needs
        return self._last
