"""The decks that a server offers by name: the built-in lessons, and a teacher's folder."""

import os
import tomllib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from wxb.core.refusal import Refusal

from .. import ROOT
from ..assets import files_in
from .teaching import deck_files
from .teaching.deck import PREFIX, Deck

DECKS_VARIABLE = "WXB_DECKS"


@cache
def lesson_files() -> dict[str, bytes]:
    """The lessons in order, by file name without the leading number and the suffix."""
    files = files_in("lessons", ".toml")
    return {file.removesuffix(".toml").partition("-")[2]: text for file, text in files.items()}


@cache
def outline(name: str) -> dict[str, Any]:
    """A lesson's parsed TOML, for listing it without building all of its scenes."""
    return tomllib.loads(lesson_files()[name].decode())


@cache
def lesson(name: str) -> Deck:
    return deck_files.read(lesson_files()[name], name)[0].named(name, name)


def offered_files() -> dict[str, Path]:
    folder = Path(os.environ.get(DECKS_VARIABLE) or ROOT / "decks")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def offered(name: str) -> Deck | None:
    """A deck from the server's folder, without its solutions. A changed file is read again."""
    path = offered_files().get(name)
    return read_offered(path, path.stat().st_mtime_ns) if path else None


@lru_cache(maxsize=64)
def read_offered(path: Path, _changed: int) -> Deck:
    try:
        deck, _ = deck_files.read(path.read_bytes(), path.stem)
    except Refusal as problem:
        raise Refusal("in_file", name=path.name, problem=problem) from problem
    short_name = f"{PREFIX}{deck.id}" if path.stem in lesson_files() else path.stem
    return deck.for_class().changed(earlier=deck.earlier).named(short_name=short_name)


def readable_offers() -> list[Deck]:
    """Skips faulty files. Each shows its error only when it is opened by name."""
    decks: list[Deck] = []
    for name in offered_files():
        with suppress(Refusal):
            decks += filter(None, [offered(name)])
    return decks


def for_marking(name: str) -> Deck | None:
    """The lesson or server deck with the name that a hand-in gives."""
    if name in lesson_files():
        return lesson(name)
    return next((deck for deck in readable_offers() if deck.name == name), None)
