"""The engine's copy of what outlasts a tab: decks, progress and collected hand-ins.

The browser keeps these as named records (storage/records.js). It sends their index, with
a short summary of each, and a record's text only when the engine asks for it.
"""

from collections.abc import Callable, Iterable, Mapping
from secrets import token_urlsafe

from ..wire.messages import Listing, StoredRecord


class MissingError(Exception):
    """The browser must first send these records. The action is then run again from the start,
    so a handler must ask for its records before it changes anything.
    """

    def __init__(self, names: list[str]) -> None:
        super().__init__(names)
        self.names = names


class Records:
    def __init__(self, index: Mapping[str, Listing] | None = None) -> None:
        self.index = dict(index or {})
        self._texts: dict[str, str | Callable[[], str]] = {}
        self._changed: set[str] = set()

    @classmethod
    def of(cls, whole: Mapping[str, StoredRecord]) -> "Records":
        records = cls({name: (each["stamp"], each["summary"]) for name, each in whole.items()})
        records.receive({name: each["text"] for name, each in whole.items()})
        return records

    def __contains__(self, name: str) -> bool:
        return name in self.index

    def names(self, *prefixes: str) -> list[str]:
        return sorted(name for name in self.index if name.startswith(prefixes))

    def summary(self, name: str) -> str:
        return self.index[name][1] if name in self.index else ""

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def has_text(self, name: str) -> bool:
        return name in self._texts

    def need(self, names: Iterable[str]) -> None:
        if missing := [name for name in names if name in self.index and name not in self._texts]:
            raise MissingError(missing)

    def text(self, name: str) -> str:
        """ "" if there is no such record. Raises MissingError if the browser must send it."""
        self.need([name])
        if callable(text := self._texts.get(name, "")):
            text = self._texts[name] = text()
        return text

    def put(self, name: str, text: str | Callable[[], str] = "", summary: str = "") -> None:
        """`text` may be a function, which is called only when the text is read or saved."""
        self.index[name], self._texts[name] = (token_urlsafe(6), summary), text
        self._changed.add(name)

    def delete(self, name: str) -> None:
        self.index.pop(name, None)
        self._texts.pop(name, None)
        self._changed.add(name)

    def release(self, name: str) -> None:
        """Frees the memory of a text that the browser has."""
        if name not in self._changed:
            self._texts.pop(name, None)

    def receive(self, texts: Mapping[str, str | None]) -> None:
        """Takes in texts from the browser. None means that the record has been deleted."""
        for name, text in texts.items():
            if text is None and name not in self._changed:
                self.index.pop(name, None)
            elif text is not None and name not in self._changed:
                self._texts[name] = text

    def follow(self, index: Mapping[str, Listing], unconfirmed: Iterable[str]) -> list[str]:
        """Takes in another tab's index, and returns the names that changed.

        Our own changes that have not reached the browser yet are kept.
        """
        names = (index.keys() | self.index.keys()) - self._changed - set(unconfirmed)
        news = [name for name in names if index.get(name) != self.index.get(name)]
        for name in news:
            self._texts.pop(name, None)
            self.index.pop(name, None)
        self.index |= {name: index[name] for name in news if name in index}
        return news

    def take_changes(self) -> dict[str, StoredRecord | None]:
        """The changes since the last call, for the browser to store. None is a deletion."""
        changes: dict[str, StoredRecord | None] = dict.fromkeys(self._changed)
        for name in self._changed & self.index.keys():
            stamp, summary = self.index[name]
            changes[name] = {"stamp": stamp, "summary": summary, "text": self.text(name)}
        self._changed = set()
        return changes
