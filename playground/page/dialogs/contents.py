"""The table of contents, with a picture of each lesson and how far the visitor has come."""

from functools import cache

from core.scene import Scene

from ...state.actions.lessons import first_shot
from ...state.course import Unit, course
from ...state.teaching.deck import REVIEW
from ...state.workspace import Workspace
from ...wire.actions import OpenStep, Resume, ShowDialog
from ...wire.controls import button
from ...wire.parts.dialogs import Chapter, Cover, Dialog
from ...words import Words
from ..tutor import title_of
from .covers import Covers


def cover_scene(unit: Unit) -> Scene:
    return first_shot(unit.steps[min(unit.cover, len(unit.steps)) - 1], revealed=False).scene


def chapter(work: Workspace, unit: Unit, cover: Cover | None) -> Chapter:
    """A lesson that is begun goes on from its farthest step."""
    seen = [step.number for step in unit.steps if step.key in work.editors]
    under_way = 0 < len(seen) < len(unit.steps)
    counts = {"seen": len(seen), "count": len(unit.steps)}
    return {
        "name": unit.name,
        "title": title_of(unit, work.words),
        "progress": work.words("lesson.seen" if seen else "lesson.steps", **counts),
        "share": len(seen) / len(unit.steps),
        "send": OpenStep(unit.name, max(seen) if under_way else 1),
        "cover": cover,
    }


def dialog(work: Workspace, covers: Covers) -> Dialog:
    words, last = work.words, work.last_step
    decks = [deck for name, deck in work.decks.items() if deck.steps and name != REVIEW]
    units = [*decks, *course().values()]
    ready = covers.of([cover_scene(unit) for unit in units])
    label = words("lesson.begin")
    if last:
        label = words(
            "lesson.resume", title=title_of(work.unit(last.lesson), words), number=last.number
        )
    return {
        "kind": "contents",
        "title": words("stage.lessons"),
        "chapters": [chapter(work, unit, ready.get(cover_scene(unit))) for unit in units],
        "buttons": [
            button("resume", label, Resume()),
            button("deck", words("stage.deck"), ShowDialog("deck")),
            button("check", words("check.title"), ShowDialog("check")),
            button("forget", words("stage.forget") + "…", ShowDialog("forget")),
        ],
    }


def forgetting(words: Words) -> Dialog:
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
