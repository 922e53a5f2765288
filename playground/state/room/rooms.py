"""The rooms in a server's memory, and their limits. All visitors' threads share them."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakSet

from pydantic import Field

from wxb.core.formats.document import Listed
from wxb.core.refusal import Refusal

from ..teaching.deck import Deck, Step, digest
from ..teaching.entries import NO_TEXT, Entry, Name

if TYPE_CHECKING:
    from ..teaching.hand_in import HandIn

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # with none that look alike
CODE_LENGTH = 8
MAX_ROOMS = 30
MAX_MEMBERS = 400
MAX_HAND_IN = 100_000  # characters
MAX_STORED = 20_000_000  # characters of hand-ins in all rooms together
IDLE_SECONDS = 2 * 3600
# In a minute. A whole hall has one address, so these count by connection, and over the server.
MOST_HAND_INS, MOST_WRONG_CODES, MOST_WRONG_CODES_IN_ALL = 120, 10, 1000


class Rate:
    """Counts events over the last minute."""

    def __init__(self, most: int) -> None:
        self._times = deque([-float("inf")] * most, most)

    @property
    def is_spent(self) -> bool:
        return time.monotonic() - self._times[0] < 60

    def note(self) -> None:
        self._times.append(time.monotonic())


class Position(Entry):
    """Where the class is. The teacher's browser keeps a copy, to open the room again."""

    id: Name  # outlasts the code
    step: Name = ""  # its id
    rounds: dict[str, int] = Field(default_factory=dict)  # by step key, where it was asked again
    tallied: Listed[str] = Field(default_factory=list)  # the keys of the steps whose vote is over
    revealed: Listed[str] = Field(default_factory=list)
    reached: Listed[str] = Field(default_factory=list)  # the marked steps that the class was given
    roaming: bool = False
    locked: bool = False
    removed: Listed[str] = Field(default_factory=list)  # members' ids

    def polls(self, step: Step) -> list[str]:
        """A name for each time that the step's question was asked."""
        return [f"{self.id}.{n}.{step.id}" for n in range(self.rounds.get(step.key, 1))]

    def marking(self, name: str, step: Step, holds: bool) -> "Position":
        """With the step in the list of that name, or out of it."""
        keys = {*getattr(self, name), step.key} - (set() if holds else {step.key})
        return self.changed(**{name: sorted(keys)})


class Handed(NamedTuple):
    hand_in: "HandIn"
    file: str
    version: str

    @classmethod
    def of(cls, hand_in: "HandIn") -> "Handed":
        return cls(hand_in, file := hand_in.file(), digest(file, 6))


@dataclass(eq=False)
class Door:
    """One visit's way to the rooms. `nudge` asks its stage for a request, if the host can."""

    rooms: "Rooms | None" = None
    nudge: Callable[[], object] | None = None
    wrong_codes: Rate = field(default_factory=lambda: Rate(MOST_WRONG_CODES))

    def way_in(self) -> "Rooms":
        if self.rooms is None:
            raise Refusal("room_needs_server")
        return self.rooms


def member_id(token: str) -> str:
    """What the teacher knows a member by. The token itself stays with its owner."""
    return digest(token, 6)


class Room:
    def __init__(self, code: str, secret: str, deck: Deck, position: Position) -> None:
        self.code, self.secret, self.used = code, secret, time.monotonic()
        self.members: dict[str, Rate] = {}  # by id, in the order of joining
        self.handed: dict[tuple[str, str], Handed] = {}  # by member and deck
        self.numbers: dict[str, int] = {}  # which stand in for the members' names
        self.teachers, self.phones = WeakSet[Door](), WeakSet[Door]()
        self.answers = self.moves = 0  # these rise with each change, to tell who is behind
        self.lock = Lock()
        self.deck, self.position = deck, position
        self.decks = {deck.name: deck}  # all that it has shown
        self.class_deck = withholding(deck, position)
        self.common: dict[object, Any] = {}  # what was worked out for a step as it opens

    def move(self, deck: Deck, position: Position) -> None:
        if deck is self.deck and position == self.position:
            return
        if deck is not self.deck or position.revealed != self.position.revealed:
            self.class_deck = withholding(deck, position)
        if deck is not self.deck or position.step != self.position.step:
            self.common = {}
        self.decks = self.decks | {deck.name: deck}
        self.deck, self.position, self.moves = deck, position, self.moves + 1
        self.tell(self.phones)

    def touch(self) -> None:
        """A room is idle while no page of its teacher's is open."""
        self.used = time.monotonic()

    def admit(self, member: str) -> None:
        with self.lock:
            if member in self.position.removed:
                raise Refusal("room_removed")
            if member not in self.numbers and self.position.locked:
                raise Refusal("room_locked")
            if member not in self.members and len(self.present) >= MAX_MEMBERS:
                raise Refusal("room_full", limit=MAX_MEMBERS)
            self.members.setdefault(member, Rate(MOST_HAND_INS))
        self.note(member)

    def note(self, member: str, handed: Handed | None = None) -> None:
        with self.lock:
            self.numbers.setdefault(member, len(self.numbers) + 1)
            if handed:
                self.handed = self.handed | {(member, handed.hand_in.lesson): handed}
            self.answers += 1
        self.tell(self.teachers)

    @property
    def present(self) -> list[str]:
        return [each for each in list(self.members) if each not in self.position.removed]

    def hand_ins(self) -> dict[str, "HandIn"]:
        """Those for the deck on show, by member."""
        return {
            member: each.hand_in
            for (member, lesson), each in self.handed.items()
            if lesson == self.deck.name and member not in self.position.removed
        }

    def listen(self, doors: WeakSet[Door], door: Door) -> None:
        with self.lock:
            doors.add(door)

    def tell(self, doors: WeakSet[Door]) -> None:
        with self.lock:
            nudges = [door.nudge for door in doors if door.nudge]
        for nudge in nudges:
            nudge()


def withholding(deck: Deck, position: Position) -> Deck:
    """The deck for the phones: with no solution, and no answer that has not been revealed."""

    def withheld(step: Step) -> Step:
        if step.predict is None or step.key in position.revealed:
            return step
        hidden = {"answer": None, "explanation": NO_TEXT, "reveal": step.setup, "withheld": True}
        return step.changed(predict=step.predict.changed(**hidden), then=None, challenge=None)

    deck = deck.for_class()
    return deck.changed(steps=list(map(withheld, deck.steps)))


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[str, Room] = {}
        self._wrong_codes, self._lock = Rate(MOST_WRONG_CODES_IN_ALL), Lock()

    def get(self, code: str) -> Room | None:
        room = self._rooms.get(code)
        if room and time.monotonic() - room.used > IDLE_SECONDS:
            self.close(room)
            return None
        return room

    def close(self, room: Room) -> None:
        self._rooms.pop(room.code, None)
        room.moves += 1
        room.tell(room.phones)

    def live(self) -> list[Room]:
        return list(filter(None, map(self.get, list(self._rooms))))

    def open(self, secret: str, deck: Deck, position: Position) -> Room:
        """A request that is repeated with the same secret gets the same room."""
        with self._lock:
            rooms = self.live()
            if known := [room for room in rooms if secrets.compare_digest(room.secret, secret)]:
                return known[0]
            if len(rooms) >= MAX_ROOMS:
                raise Refusal("rooms_full", limit=MAX_ROOMS)
            code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
            return self._rooms.setdefault(code, Room(code, secret, deck, position))

    def find(self, typed: str, door: Door) -> Room:
        """For joining. While too many codes are wrong, a right one is refused as well."""
        if door.wrong_codes.is_spent or self._wrong_codes.is_spent:
            raise Refusal("room_guesses")
        if room := self.get("".join(filter(str.isalnum, typed)).upper()):
            return room
        door.wrong_codes.note()
        self._wrong_codes.note()
        raise Refusal("no_room")

    def check_size(self, handed: Handed) -> None:
        if len(handed.file) > MAX_HAND_IN:
            raise Refusal("room_hand_in", limit=MAX_HAND_IN // 1000)
        stored = sum(len(each.file) for other in self.live() for each in other.handed.values())
        if stored + len(handed.file) > MAX_STORED:
            raise Refusal("rooms_stored")


ROOMS = Rooms()  # a server's hosts hand these to their visits
