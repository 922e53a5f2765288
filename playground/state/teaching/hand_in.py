"""A student's work on one lesson or deck. docs/formats.md describes its file and link."""

import json
import re
from typing import Annotated, Any
from urllib.parse import parse_qsl

from pydantic import Field

from core.formats import link
from core.formats.document import VERSION, check_version
from core.refusal import Refusal

from ..course import Entry, Shot, view_settings_in
from . import deck

FORMAT = "wx+b hand-in"
# Up to the first character that an address cannot hold, and without a sentence's full stop.
ADDRESS = re.compile(r"(?:https?://[^\s?]*)?\?[\w%&;=.+~-]*[\w-]", re.ASCII)


class Work(Entry):
    step: int | Annotated[str, Field(max_length=40)]  # its number, or its id in a deck
    guess: int | None = None
    shot: Shot | None = None  # None if the scene is as the step gives it


class HandIn(Entry):
    lesson: Annotated[str, Field(max_length=deck.MAX_NAME)]
    name: Annotated[str, Field(max_length=deck.MAX_NAME)] = ""
    answer: Annotated[str, Field(max_length=deck.MAX_TEXT)] = ""
    steps: Annotated[list[Work], Field(max_length=deck.MAX_STEPS)]
    whole: bool = True  # false for the link that Share gives, which is about one step

    @property
    def private(self) -> bool:
        return any(work.shot and work.shot.scene.private for work in self.steps)

    def packed(self) -> str:
        return link.packed(self.model_dump(exclude_defaults=True))

    def file(self) -> str:
        fields = {"format": FORMAT, "version": VERSION, **self.model_dump(exclude_defaults=True)}
        return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def from_fields(fields: object) -> HandIn:
    steps = fields.get("steps") if isinstance(fields, dict) else None
    if isinstance(steps, list) and len(steps) > deck.MAX_STEPS:
        raise Refusal("deck_steps", limit=deck.MAX_STEPS)
    return HandIn.read(fields)


def from_file(fields: dict[str, Any]) -> HandIn:
    if fields.get("format") != FORMAT:
        raise Refusal("no_answer")
    check_version(fields.get("version"))
    return from_fields({k: v for k, v in fields.items() if k not in ("format", "version")})


def from_address(address: str) -> HandIn:
    """A deck inside the link only tells which step is meant. It is never the one that judges."""
    asked = dict(parse_qsl(address.partition("?")[2].replace("&amp;", "&")))
    if "answer" in asked:
        return from_fields(link.unpacked(asked["answer"])[1])
    if not asked.keys() & {"lesson", "deck"}:
        raise Refusal("no_answer")
    try:
        number = int(asked.get("step", 1))
        guess = int(asked["guess"]) if "guess" in asked else None
    except ValueError as error:
        raise Refusal("link") from error
    lesson, work = asked.get("lesson", ""), Work(step=number, guess=guess)
    if "deck" in asked:
        theirs = deck.from_link(asked["deck"])
        lesson, work = theirs.public_name, work.changed(step=theirs.step(number).id)
    if "s" in asked:
        shot = {"scene": link.decode(asked["s"]), "view": asked.get("view", "")}
        work = work.changed(shot=Shot.read(shot | {"view_settings": view_settings_in(asked)}))
    return HandIn.read({"lesson": lesson, "steps": [work], "whole": False})


def pasted(text: str) -> list[tuple[str, str]]:
    """Each link, with the words before it, which in a class's chat are the student's name.

    Words that no link follows are kept with an empty one, so that the table reports them.
    """
    found, label = [], ""
    for line in text.splitlines():
        *before, after = ADDRESS.split(line)
        for words, address in zip(before, ADDRESS.findall(line), strict=True):
            if label and words.strip():
                found.append((label, ""))
            found.append((tidy(words) or label, address))
            label = ""
        if not before and after.strip():
            found += [(label, "")] if label else []
            label = tidy(after)
    return found + ([(label, "")] if label else [])


def tidy(label: str) -> str:
    return label.strip(" \t:：,，;；\"'<")[: deck.MAX_NAME]
