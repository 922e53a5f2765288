"""Merges a work file's records into the browser's, so that neither side loses work."""

from typing import Any

from pydantic import TypeAdapter

from wxb.core.refusal import Refusal

from ..records import Records
from ..workspace import Workspace
from . import collecting, library, progress
from .deck import Deck
from .entries import Name
from .hand_in import Time

# These records have a time as their summary, and the later record wins.
TIMED = (progress.WORK, progress.ANSWER, progress.NOTE)
# Of these, the browser's own is kept.
FIXED = (progress.GUESS, library.SHARED, collecting.RECORD)
TIME: TypeAdapter[float] = TypeAdapter(Time)
SHAPES: dict[str, TypeAdapter[Any]] = {
    progress.GUESS: TypeAdapter(tuple[Name, Name, Time]),
    library.SHARED: TypeAdapter(tuple[Time, int]),
    collecting.RECORD: TypeAdapter(tuple[int, Name] | tuple[int, Name, Name]),
}


def merge(work: Workspace, theirs: Records) -> None:
    ours = work.records
    checked(theirs)
    decks = theirs.names(library.OWN)
    lessons = [work.deck.name] if work.deck else []
    lessons += {name.split("/")[1] for name in theirs.names(progress.WORK)}
    ours.need([*decks, *(name for each in lessons for name in progress.records_of(ours, each))])
    for name in decks:
        merge_deck(ours, library.read(theirs.text(name)))
    for name in theirs.names(library.GIVEN):
        deck, kept = library.read(theirs.text(name)), ours.summary(name)
        if not kept or library.read_summary(kept).revision < deck.revision:
            library.put(ours, library.GIVEN, deck)
    for name in theirs.names(*TIMED, *FIXED):
        later = name.startswith(TIMED) and progress.time_of(theirs, name) > progress.time_of(
            ours, name
        )
        if later or name not in ours:
            ours.put(name, theirs.text(name), theirs.summary(name))
    student, given = progress.student_of(ours), progress.student_of(theirs)
    if given.name or given.number or not student.id:
        named = {"name": given.name or student.name, "number": given.number or student.number}
        progress.put_student(ours, **named, time=max(student.time, given.time))


def merge_deck(ours: Records, deck: Deck) -> None:
    """Keeps the version with more edits. If the other differs, it is kept as a copy."""
    kept = library.read(text) if (text := ours.text(library.OWN + deck.id)) else deck
    older, newer = sorted([deck, kept], key=lambda each: each.revision)
    if library.differ(older, newer):
        library.put(ours, library.OWN, library.copy_of(older, "deck.older_copy"))
    library.put(ours, library.OWN, newer)


def checked(records: Records) -> None:
    """Validates a file's summaries, since a bad one, once stored, would break every visit."""
    try:
        progress.student_of(records)
        for name in records.names(*TIMED):
            TIME.validate_python(progress.time_of(records, name))
        for prefix, shape in SHAPES.items():
            for name in records.names(prefix):
                shape.validate_json(records.summary(name))
    except ValueError as error:
        raise Refusal("saved") from error
