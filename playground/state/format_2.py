"""Converts what a browser saved in format 2 into records, never overwriting an existing one."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from wxb.core.formats import link
from wxb.core.refusal import Refusal

from . import course
from .records import Records
from .teaching import collecting, deck_files, library, progress, upgrades
from .teaching.deck import REVIEW, Deck, Step
from .teaching.entries import Shot

ENTRY = "format-2/"  # the prefix of the records in which the browser sends its old entries


class Upgrade:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.decks: dict[str, Deck] = {}  # by their old names

    def add(self, name: str, text: str = "", summary: str = "") -> None:
        if name not in self.records:
            self.records.put(name, text, summary)

    def deck(self, name: str, text: str, own: bool = False) -> None:
        deck = self.decks[name] = deck_files.from_link(text)
        kind = library.OWN if own or name == library.MINE else library.GIVEN
        if name == "deck.review":
            self.decks[name] = deck.named(REVIEW)
        elif kind + deck.id not in self.records:
            library.put(self.records, kind, deck)
        if kind == library.OWN:  # any of its steps may have been handed out
            library.note_shared(self.records, deck)

    def step(self, key: str) -> tuple[Deck, Step] | None:
        name, _, wanted = key.rpartition("/")
        deck = course.lesson(name) if name in course.lesson_files() else self.decks.get(name)
        step = deck.with_id(wanted) if deck else None
        return (deck, step) if deck and step else None

    def work(self, step: Step, shot: Shot, guess: object) -> None:
        option = upgrades.option_id(guess)
        own = shot != step.start(revealed=option is not None)
        kept = progress.Progress(shot=shot if own else None, guess=option)
        self.add(progress.WORK + progress.slot_of(step), link.packed(kept.fields()), str(int(own)))
        if option is not None:
            self.add(progress.GUESS + step.key, summary=json.dumps([step.revision, option, 0]))

    def student(self, text: str) -> None:
        fields: dict[str, Any] = link.unpacked(text)[1]
        progress.put_student(
            self.records, name=progress.student_of(self.records).name or fields["name"]
        )
        for name, answer in fields["answers"].items():
            lesson = self.decks[name].name if name in self.decks else name
            self.add(progress.NOTE + lesson, answer, "1")

    def hand_ins(self, texts: list[str]) -> None:
        for order, (label, address, *_) in enumerate(map(json.loads, texts)):
            raw = collecting.RawHandIn(label, address)
            self.add(collecting.RECORD + raw.key, address, json.dumps([order, label]))

    def entries(self, kept: Mapping[str, str]) -> None:
        """Converts decks first, since work refers to them. A damaged entry is skipped."""
        for name in sorted(kept, key=lambda name: ("/" in name, not name.startswith("deck."))):
            with suppress(Refusal, KeyError, TypeError):
                self.entry(name, kept[name])

    def entry(self, name: str, text: str) -> None:
        if name == "student":
            self.student(text)
        elif "/" not in name and name != "place":
            self.deck(name, text)
        elif found := self.step(text if name == "place" else name):
            deck, step = found
            if name == "place":
                self.add(progress.PLACE, summary=progress.place_of(deck, step))
            else:
                fields = link.unpacked(text)[1]
                self.work(step, Shot.read(fields["shot"]), fields["guess"])


def adopt_entries(records: Records) -> None:
    names = records.names(ENTRY)
    records.need(names)
    Upgrade(records).entries({name.removeprefix(ENTRY): records.text(name) for name in names})
    for name in names:
        records.delete(name)
