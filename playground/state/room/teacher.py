"""The teacher's side. The room follows their slide, and their browser keeps its answers."""

import json
import secrets
import time

from wxb.core.refusal import Refusal

from ..teaching import collecting, library
from ..teaching.deck import REVIEW, Deck
from ..teaching.entries import Entry
from ..workspace import Workspace
from .rooms import Handed, Position, Room

KEPT = "room"  # the record of the room that this browser opened last
ANSWERS = f"{collecting.RECORD}room/"  # the room's id, a member's and a deck's name follow
REOPENS_SECONDS = 6 * 3600  # after this long, it is another lecture


class Kept(Entry):
    code: str
    secret: str
    time: float
    position: Position


def kept_by(work: Workspace) -> Kept | None:
    return Kept.model_validate_json(text) if (text := work.records.summary(KEPT)) else None


def opened_here(work: Workspace) -> Kept | None:
    """The record of the tab's room, live or lost, if it is this browser's own."""
    kept = kept_by(work) if work.room else None
    return kept if kept and kept.code == work.room else None


def room_of(work: Workspace) -> Room | None:
    """That room, if it is live."""
    rooms, kept = work.door.rooms, opened_here(work)
    if not (rooms and kept and (room := rooms.get(kept.code))):
        return None
    return room if secrets.compare_digest(room.secret, kept.secret) else None


def open_room(work: Workspace, secret: str) -> None:
    """Returns to this browser's room. If the server has lost it, a new code gets its answers."""
    rooms, kept, records, deck = work.door.way_in(), kept_by(work), work.records, work.deck
    if not (deck and work.step and work.presenting) or deck.name == REVIEW:
        raise Refusal("room_needs_deck")
    if deck.private:
        raise Refusal("room_private")
    if kept and time.time() - kept.time > REOPENS_SECONDS and not rooms.get(kept.code):
        kept = None
    position = kept.position if kept else Position(id=secrets.token_hex(4), step=work.step.id)
    records.need(names := records.names(f"{ANSWERS}{position.id}/"))
    room = rooms.open(kept.secret if kept else secret, deck, position)
    for name in sorted(names, key=lambda name: json.loads(records.summary(name))):
        member, lesson = name.split("/")[3:]
        if (member, lesson) not in room.handed:
            room.note(member, Handed.of(collecting.load(records, name).read()))
    work.room = room.code
    move(work, room, room.position)


def move(work: Workspace, room: Room, position: Position, deck: Deck | None = None) -> None:
    deck = deck or room.deck
    given = (step for step in deck.steps if position.roaming or step.id == position.step)
    reached = {*position.reached, *(step.key for step in given if step.is_marked)}
    room.move(deck, position.changed(reached=sorted(reached)))
    kept = Kept(code=room.code, secret=room.secret, time=time.time(), position=room.position)
    work.records.put(KEPT, summary=kept.model_dump_json())


def steer(work: Workspace, room: Room) -> None:
    """Takes the room to the teacher's slide, unless its points are private."""
    deck, step = work.deck, work.step
    if not (deck and step and work.presenting) or deck.name == REVIEW or deck.private:
        return
    if library.is_own(work, deck):
        library.note_shared(work.records, deck)
    position = room.position.changed(step=step.id)
    if step.predict:
        position = position.marking("revealed", step, not work.asking)
    same = deck is room.deck or (deck.name, deck.packed) == (room.deck.name, room.deck.packed)
    if not same or step.id != room.position.step:
        work.session.overlay = ""  # or the next challenge would open with its solutions on show
    if not same or position != room.position:
        move(work, room, position, None if same else deck)


def collect(work: Workspace, room: Room) -> None:
    """Stores each member's latest hand-in among those of Check homework.

    A goal that the lecture never came to must not count as missed.
    """
    records, reached = work.records, room.position.reached
    for (member, lesson), handed in room.handed.items():
        name = f"{ANSWERS}{room.position.id}/{member}/{lesson}"
        asked = {
            k: v for k, v in (handed.hand_in.asked or {}).items() if f"{lesson}/{k}" in reached
        }
        version, number = f"{handed.version}.{len(asked)}", room.numbers[member]
        if not records.summary(name).endswith(f'"{version}"]'):
            summary = json.dumps([number, work.words("room.student", number=number), version])
            records.put(name, handed.hand_in.changed(asked=asked).file(), summary)


def close(work: Workspace) -> None:
    if room := room_of(work):
        collect(work, room)
        work.door.way_in().close(room)
    work.records.delete(KEPT)
    work.room = ""
