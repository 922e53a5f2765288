"""The table of contents, with a picture of each lesson and how far the visitor has come."""

import json
from copy import deepcopy
from functools import cache, lru_cache
from typing import NamedTuple

from wxb.core.formats import link
from wxb.core.scene import Scene

from ...state import course
from ...state.teaching import deck_files, library, progress
from ...state.teaching.deck import PREFIX
from ...state.teaching.entries import NO_TEXT, Translations
from ...state.workspace import Workspace
from ...wire.actions import OpenStep, Resume, ShowDialog
from ...wire.controls import button
from ...wire.parts.dialogs import Chapter, Cover, Dialog
from ...words import Words
from ..tutor import title_of
from .covers import Covers

cover_in = lru_cache(maxsize=128)(link.decode)


class ListedDeck(NamedTuple):
    address: str  # the name that opens it
    name: str  # the name that work on it is stored under
    title: Translations
    steps: list[str]
    cover: Scene | None
    topic: Translations = NO_TEXT
    part: Translations = NO_TEXT


@cache
def listed_lesson(name: str) -> ListedDeck:
    fields = course.outline(name)
    ids = [step.get("id", str(number)) for number, step in enumerate(fields["steps"], 1)]
    cover = min(fields.get("cover", 1), len(ids))
    scene = deck_files.read_step(deepcopy(fields["steps"][cover - 1]), cover).setup.scene
    title, topic, part = (
        Translations.of(fields.get(key, "")) for key in ("title", "topic", "part")
    )
    return ListedDeck(name, name, title, ids, scene, topic, part)


def listed(work: Workspace) -> list[ListedDeck]:
    """The server's own decks, those that the browser keeps, and then the course."""
    found: dict[str, ListedDeck] = {}
    for deck in (each for each in course.readable_offers() if each.steps):
        cover = next((s.setup.scene for s in deck.steps[deck.cover - 1 :] if s.panels), None)
        ids = [step.id for step in deck.steps]
        found[deck.name] = ListedDeck(
            deck.short_name, deck.name, deck.title, ids, cover, deck.topic
        )
    for kind in (library.OWN, library.GIVEN):
        for each in (each for each in library.summaries(work.records, kind) if each.steps):
            name, cover = PREFIX + each.id, cover_in(each.cover) if each.cover else None
            found.setdefault(name, ListedDeck(name, name, each.title, each.steps, cover))
    return [*found.values(), *map(listed_lesson, course.lesson_files())]


def chapter(work: Workspace, deck: ListedDeck, cover: Cover | None) -> Chapter:
    """A lesson that is partly done opens at the farthest step seen."""
    opened = progress.steps_seen(work.records, deck.name)
    seen = [step for step in deck.steps if step in opened]
    counts = {"seen": len(seen), "count": len(deck.steps)}
    return {
        "name": deck.address,
        "title": title_of(deck.name, deck.title, work.words),
        "topic": deck.topic[work.words.language],
        "part": deck.part[work.words.language],
        "progress": work.words("lesson.seen" if seen else "lesson.steps", **counts),
        "share": len(seen) / len(deck.steps),
        "send": OpenStep(
            deck.address, seen[-1] if 0 < len(seen) < len(deck.steps) else deck.steps[0]
        ),
        "cover": cover,
    }


def resume_label(work: Workspace) -> str:
    place = work.records.summary(progress.PLACE)
    if work.deck and work.last_step:
        place = progress.place_of(work.deck, work.last_step)
    if not place:
        return work.words("lesson.begin")
    name, _, number, title = json.loads(place)
    return work.words(
        "lesson.resume", title=title_of(name, Translations(title), work.words), number=number
    )


def dialog(work: Workspace, covers: Covers) -> Dialog:
    words, decks = work.words, listed(work)
    ready = covers.of([deck.cover for deck in decks if deck.cover])
    return {
        "kind": "contents",
        "title": words("stage.lessons"),
        "chapters": [
            chapter(work, deck, ready.get(deck.cover) if deck.cover else None) for deck in decks
        ],
        "buttons": [
            button("resume", resume_label(work), Resume()),
            button("deck", words("stage.deck"), ShowDialog("deck")),
            button("check", words("check.title"), ShowDialog("check")),
            button("forget", words("stage.forget") + "…", ShowDialog("forget")),
        ],
    }


def forget_dialog(words: Words) -> Dialog:
    return {"kind": "forget", "title": words("stage.forget"), "notes": [words("lesson.forgetting")]}


@cache
def glossary(words: Words) -> Dialog:
    entries = words.section("glossary")
    names = dict.fromkeys(key.partition(".")[0] for key in entries)
    terms = [(entries[f"{name}.term"], entries[f"{name}.meaning"]) for name in names]
    return {
        "kind": "glossary",
        "title": words("stage.glossary"),
        "terms": terms,
        "notes": [words("lesson.credit")],
    }
