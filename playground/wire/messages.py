"""The request that carries actions, and the reply that carries parts."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

Listing = tuple[str, str]  # a record's stamp, which changes with each write, and its summary


class StoredRecord(TypedDict):
    stamp: str
    summary: str
    text: str


class Hello(TypedDict):
    """The browser's saved work, sent to an engine that lacks it. A new visitor's root is ""."""

    root: str
    pieces: dict[str, str]
    session: dict[str, Any]


class StageRequest(TypedDict):
    session: str
    serial: int
    seen: int  # the serial of the last reply that arrived
    language: str
    settled: bool  # false during a gesture
    actions: list[dict[str, Any]]  # parsed one by one, so that a bad one spoils no other
    pointer: NotRequired[tuple[float, float] | None]  # where to read f and p
    replay: NotRequired[Annotated[float, Field(ge=0, le=1)] | None]  # Replay's progress
    watching: NotRequired[bool]  # it only asks whether its room has news
    hello: NotRequired[Hello]
    index: NotRequired[dict[str, Listing]]  # the records; sent with a hello, or if they changed
    records: NotRequired[dict[str, str | None]]  # the texts that the last reply needed


class Saved(TypedDict):
    """What has changed in the document, which now includes every acknowledged action."""

    root: str
    added: dict[str, str]
    dropped: list[str] | None  # None: `added` is all the pieces
    essential: list[str]
    records: dict[str, StoredRecord | None]  # to be stored in IndexedDB; None deletes one
    session: dict[str, Any]
    query: str


class Download(TypedDict):
    name: str
    text: str


class Flash(TypedDict, total=False):
    notice: str
    download: Download


class Reply(TypedDict):
    session: str
    serial: int  # 0 in the greeting that names the session
    ack: int  # the number of the last action that was performed
    busy: bool  # work is still running, so the stage should ask again
    parts: dict[str, Any]  # those of Parts that have changed
    blocks: dict[int, str]  # the blocks of points that have changed
    flash: Flash
    watch: NotRequired[int]  # in a room: the milliseconds after which to ask for news
    saved: NotRequired[Saved]
    needs: NotRequired[list[str]]  # the records that the browser must send first
