"""The decks stored in the browser: the user's own, their shared steps, and those received."""

import json
import secrets
import time
from functools import lru_cache
from typing import NamedTuple

from wxb.core.formats import link
from wxb.core.refusal import Refusal

from ...words import LANGUAGES, Words
from .. import course
from ..records import Records
from ..workspace import Workspace
from . import deck_files, progress
from .deck import PREFIX, REVIEW, Deck, Step, checked
from .entries import MAX_NAME, Translations

# Prefixes of record names. A deck's id follows, and for SHARED a step's id and revision too.
OWN, GIVEN, SHARED = "deck/", "given/", "shared/"
FILED = "filed/"  # its summary is the revision that was last saved to a file, or opened from one
MINE = f"{PREFIX}mine"  # in an address: the deck that is being edited
UNDO_STEPS = 50
UNDO_SIZE = 4_000_000  # characters
MAX_COVER = 600  # characters of a scene's link, in a summary

read = lru_cache(maxsize=8)(deck_files.from_link)


class Summary(NamedTuple):
    """Enough to list a deck without reading it."""

    id: str
    title: Translations
    revision: int
    steps: list[str]  # their ids
    cover: str  # a scene's link, unless that is long
    time: float


def summaries(records: Records, kind: str = OWN) -> list[Summary]:
    """The most recently changed deck comes first."""
    found = (read_summary(records.summary(name)) for name in records.names(kind))
    return sorted(found, key=lambda each: -each.time)


@lru_cache(maxsize=512)
def read_summary(text: str) -> Summary:
    given = Summary(*json.loads(text))
    return given._replace(title=Translations(given.title))


def put(records: Records, kind: str, deck: Deck) -> None:
    shown = [step for step in deck.steps[deck.cover - 1 :] if step.panels]
    cover = link.encode(shown[0].setup.scene) if shown else ""
    ids, cover = [step.id for step in deck.steps], cover * (len(cover) <= MAX_COVER)
    summary = Summary(deck.id, deck.title, deck.revision, ids, cover, time.time())
    records.put(kind + deck.id, deck.packed, json.dumps(summary))


def get(work: Workspace, kind: str, deck_id: str) -> Deck | None:
    text = work.records.text(kind + deck_id)
    return read(text) if text else None


def new_id(size: int = 6) -> str:
    return secrets.token_hex(size)


def own_id(work: Workspace) -> str:
    """The id of the deck last picked in this tab, or else of the one last changed."""
    if OWN + work.own_id in work.records:
        return work.own_id
    return next((each.id for each in summaries(work.records)), "")


def own(work: Workspace, deck_id: str = "") -> Deck:
    """The deck being edited, or a new one. Also asks for the records that an edit will need."""
    wanted = deck_id or own_id(work)
    work.records.need([OWN + wanted, *progress.records_of(work.records, PREFIX + wanted)])
    if deck := get(work, OWN, wanted):
        return deck
    if deck_id:
        raise Refusal("no_deck")
    return Deck(id=new_id(), steps=[]).named()


def push_undo(work: Workspace, deck: Deck) -> None:
    work.deck_past, work.deck_future = [*work.deck_past[1 - UNDO_STEPS :], deck.packed], []
    while sum(map(len, work.deck_past[:-1])) > UNDO_SIZE:
        del work.deck_past[0]


def edit(work: Workspace, deck: Deck, undoable: bool = True) -> None:
    """Stores the deck as the user's own, replacing any with the same id."""
    work.records.need([OWN + deck.id, *progress.records_of(work.records, PREFIX + deck.id)])
    earlier = get(work, OWN, deck.id)
    work.own_id = deck.id
    if earlier and earlier.fields() == deck.fields():
        return
    revision = max(deck.revision, earlier.revision + 1 if earlier else 0)
    deck = checked(deck.changed(revision=revision, earlier=[])).named()
    if undoable and (earlier or deck.steps):
        push_undo(work, earlier or deck.changed(steps=[]))
    put(work.records, OWN, deck)
    if work.deck and work.last_step and work.deck.id == deck.id:
        refresh_step(work, deck, work.last_step)


def import_own(work: Workspace, deck: Deck) -> None:
    """Stores a deck from a file. If that overwrites unsaved edits, they are kept as a copy."""
    records, kept = work.records, get(work, OWN, deck.id)
    edit(work, deck)
    unfiled = kept and records.summary(FILED + deck.id) != str(kept.revision)
    if kept and unfiled and differ(kept, deck):
        put(records, OWN, copy_of(kept, "deck.replaced_copy"))
    note_filed(records, deck)


def differ(one: Deck, other: Deck) -> bool:
    return (
        one.changed(revision=0, earlier=[]).fields()
        != other.changed(revision=0, earlier=[]).fields()
    )


def note_filed(records: Records, deck: Deck) -> None:
    revision = read_summary(records.summary(OWN + deck.id)).revision
    records.put(FILED + deck.id, summary=str(revision))
    note_shared(records, deck)


def copy_of(deck: Deck, key: str) -> Deck:
    """A copy with a new id. `key` names the text that marks its title as a copy."""
    titles = deck.title or {language: Words(language)("deck.untitled") for language in LANGUAGES}
    title = {k: Words(k)(key, title=text[: MAX_NAME - 20]) for k, text in titles.items()}
    return deck.changed(id=new_id(), revision=0, title=title, earlier=[])


def refresh_step(work: Workspace, deck: Deck, step: Step) -> None:
    """Reopens the step from the edited deck, or leaves the lesson if the step has gone."""
    now = deck.with_id(step.id)
    if now and work.step:
        dialog, leaves = work.session.dialog, work.undo_leaves_lesson
        progress.open_step(work, deck, now)
        work.session.dialog, work.undo_leaves_lesson = dialog, leaves
    else:
        work.leave_lesson()
        work.deck, work.last_step = (deck, now) if now else (None, None)


def catch_up(work: Workspace, changed: list[str]) -> None:
    """Shows another tab's changes, and clears the decks' undo so that it cannot revert them."""
    decks = {name.removeprefix(OWN) for name in changed if name.startswith(OWN)}
    if work.deck and work.last_step and work.deck.name != REVIEW:
        was_own = work.deck.id in decks and not work.deck.short_name
        deck = (get(work, OWN, work.deck.id) if was_own else None) or work.deck
        touched = (progress.WORK + work.slot, progress.ANSWER + work.slot, progress.STUDENT)
        if was_own or set(touched) & set(changed):
            refresh_step(work, deck, work.last_step)
    if decks:
        work.deck_past, work.deck_future = [], []


def note_shared(records: Records, deck: Deck) -> None:
    """Stores each step as it was shared, so that hand-ins can be marked after it changes."""
    for order, step in enumerate([*deck.earlier, *deck.steps]):
        if (name := f"{SHARED}{deck.id}/{step.id}@{step.revision}") not in records:
            text = link.packed(step.with_solution(None).fields())
            records.put(name, text, json.dumps([time.time(), order]))


def with_earlier(work: Workspace, deck_id: str) -> Deck | None:
    """The user's own deck, with the steps that were shared and have changed since."""
    records = work.records
    names = records.names(f"{SHARED}{deck_id}/")
    if OWN + deck_id not in records:
        return None
    records.need([OWN + deck_id, *names])
    deck = read(records.text(OWN + deck_id))
    current = {f"{SHARED}{deck_id}/{step.id}@{step.revision}" for step in deck.steps}
    names = sorted(set(names) - current, key=lambda name: json.loads(records.summary(name)))
    earlier = [Step.read(link.unpacked(records.text(name))[1]) for name in names]
    return deck.changed(earlier=earlier).named()


def receive(work: Workspace, deck: Deck) -> Deck:
    """Stores someone else's deck, unless a newer revision of it is stored already."""
    if not deck.steps:
        raise Refusal("no_lesson")
    progress.load(work.records, deck.name)
    kept = work.records.summary(GIVEN + deck.id)
    if not kept or read_summary(kept).revision <= deck.revision:
        put(work.records, GIVEN, deck.for_class().named())
    return deck


def find(work: Workspace, name: str) -> Deck:
    """The deck with the name that an address gives. "" means the first lesson."""
    name = name or next(iter(course.lesson_files()))
    if name in course.lesson_files():
        return course.lesson(name)
    deck_id = own_id(work) if name == MINE else name.removeprefix(PREFIX)
    found = course.offered(name) or get(work, OWN, deck_id) or get(work, GIVEN, deck_id)
    if found is None and name.startswith(PREFIX):
        found = next((deck for deck in course.readable_offers() if deck.id == deck_id), None)
    if found is None:
        raise Refusal("no_deck" if name.startswith(PREFIX) else "no_lesson")
    return found


def for_marking(work: Workspace, name: str) -> Deck | None:
    """The teacher's or the server's copy. Never a received deck, which a student could forge."""
    return with_earlier(work, name.removeprefix(PREFIX)) or course.for_marking(name)


def is_own(work: Workspace, deck: Deck | None) -> bool:
    """Whether this is the latest revision of one of the user's own decks."""
    kept = work.records.summary(OWN + deck.id) if deck and not deck.short_name else ""
    return bool(deck and kept and read_summary(kept).revision == deck.revision)
