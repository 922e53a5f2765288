"""Finding the hand-ins in what a class sends: a chat, a mail, a file, or a course site's ZIP."""

import html
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from wxb.core.formats.document import MAX_FILE, is_scene_file, read_json
from wxb.core.formats.tables.readers.text import decode
from wxb.core.refusal import Refusal

from ..records import Records
from . import hand_in
from .deck import digest
from .entries import MAX_NAME
from .hand_in import HandIn

MAX_UNZIPPED = 5 * MAX_FILE
MAX_HAND_INS = 1000
# The record names' prefix. A summary is [order of arrival, label], and a room's adds a version.
RECORD = "hand-in/"

LINK = re.compile(
    r"(?:https?:[^\s\"<>]*?)?[?&]answer=(\d+\.[\w-]*)\S*?(?=[\s\"<>]|https?:|$)", re.ASCII
)
TIME = re.compile(
    r"[\[(]?(?:(?:\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?|\d\d?[-/]\d\d?|today at|yesterday at),? *)?"
    r"(?:[上下]午 *)?\d\d?:\d\d(?::\d\d)?(?: *[AP]\.?M\b\.?)?[\])]?",
    re.IGNORECASE,
)


class RawHandIn(NamedTuple):
    """A hand-in as it arrived, not yet parsed. It may turn out not to be one."""

    label: str  # the sender as the chat names them, or its file's name
    text: str  # a link's query, or a hand-in's file; empty if it holds neither

    @property
    def key(self) -> str:
        return digest(self, 8)

    def read(self) -> HandIn:
        if self.text.startswith("{"):
            return hand_in.from_file(read_json(self.text.encode(errors="replace")))
        return hand_in.from_address(self.text)


def names_kept(records: Records) -> list[str]:
    """The names of the collected hand-ins' records, in order of arrival."""
    return sorted(records.names(RECORD), key=lambda name: json.loads(records.summary(name)))


def load(records: Records, name: str) -> RawHandIn:
    return RawHandIn(json.loads(records.summary(name) or '[0, ""]')[1], records.text(name))


def as_name(words: str) -> str:
    """The words as a sender's name, or "" if they look like a sentence."""
    name = " ".join(TIME.sub(" ", words).split()).strip(" :：,，;；\"'<-–—")
    return (
        name
        if len(name) <= 40 and len(name.split()) <= 4 and not re.search("[?!？！。]", name)
        else ""
    )


def in_text(text: str) -> Iterator[RawHandIn]:
    """Each hand-in link, with its sender: the name by a chat's timestamp, or before a colon."""
    heading = previous = ""
    for line in text.splitlines():
        if "answer" in line:  # a mail filter wraps a link in its own, perhaps more than once
            line = html.unescape(unquote(unquote(unquote(line))))
        before, *found = LINK.split(line)
        before = re.sub(r"<[^>]*>?", " ", before)
        speaker, *said = re.split("[:：]", TIME.sub(" ", before), maxsplit=1)
        if TIME.search(before):
            heading = as_name(speaker) or (as_name(previous) if not speaker.strip() else "")
        name = (said and as_name(speaker)) or heading or as_name(before)
        name = name or ("" if before.strip() else as_name(previous))
        for data, after in zip(found[::2], found[1::2], strict=True):
            yield RawHandIn(name, f"?answer={data}")
            name = as_name(after)
        previous = "" if found else line if line.strip() else previous


def in_file(name: str, content: bytes) -> list[RawHandIn]:
    """A file with no hand-in is listed too, since a student may have sent the wrong one."""
    if len(content) > MAX_FILE:
        raise Refusal("answer_size", name=name, limit=MAX_FILE // 2**20)
    if content.startswith(b"PK\3\4") and not name.lower().endswith((".docx", ".xlsx")):
        return list(in_zip(name, content))
    return in_plain_file(name, content)


def in_plain_file(name: str, content: bytes) -> list[RawHandIn]:
    label, found = name[-MAX_NAME:], []
    with suppress(Refusal):  # the file is not text
        if is_scene_file(content):
            return [RawHandIn(label, json_text(content))]
        found = list(dict.fromkeys(in_text(decode(content, None)[0])))
    if len({each.text for each in found}) == 1:
        return [RawHandIn(found[0].label or label, found[0].text)]
    return found or [RawHandIn(label, "")]


def json_text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), "replace").lstrip("\ufeff \t\r\n")


def is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in path.parts)


def in_zip(name: str, content: bytes) -> Iterator[RawHandIn]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            files = [each for each in archive.infolist() if not each.is_dir()]
            files = [each for each in files if not is_hidden(PurePosixPath(each.filename))]
            if len(files) > MAX_HAND_INS:
                raise Refusal("answers", limit=MAX_HAND_INS)
            if sum(each.file_size for each in files) > MAX_UNZIPPED:
                raise Refusal("answers_unzipped", name=name, limit=MAX_UNZIPPED // 2**20)
            for file in files:
                small = file.file_size <= MAX_FILE
                yield from in_plain_file(file.filename, archive.read(file) if small else b"")
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
        raise Refusal("bad_zip", name=name) from error
