"""Keeps one visit and its room in step, at the end of each request that is not part of a gesture.

Besides actions, this is the one thing that changes a workspace.
"""

from wxb.core.refusal import Refusal

from ..workspace import Workspace
from . import student, teacher
from .rooms import Room

NUDGED_MS, POLLED_MS = 5000, 1400  # how often a stage asks for news, if its host nudges it or not
TEACHER_POLLED_MS = 500


class Attendance:
    def __init__(self) -> None:
        self.watch_ms = 0
        self._room: Room | None = None
        self._teaches = False
        self._seen: object = None
        self._handed: dict[tuple[Room, str], object] = {}  # the signatures of what it has

    def _news(self, room: Room) -> object:
        return room.moves, room.answers if self._teaches else None

    def has_news(self, work: Workspace) -> bool:
        room, rooms = self._room, work.door.rooms
        if not (room and rooms and rooms.get(room.code)):
            return True
        if self._teaches:
            room.touch()
        return self._seen != self._news(room)

    def sync(self, work: Workspace, acted: bool) -> bool:
        """Returns whether the work has changed. Only a tab whose user `acted` steers the room."""
        own = teacher.room_of(work)
        room = self._room = own or student.room_of(work)
        self._teaches, self.watch_ms, work.common = own is not None, 0, None
        if room is None:
            return False
        if own and acted:
            teacher.steer(work, own)
        room.listen(room.teachers if own else room.phones, work.door)
        self._seen, moved = self._news(room), False
        if own:
            own.touch()
            teacher.collect(work, own)
        else:
            moved = student.follow(work, room)
            self._hand_in(work, room)
        polled = TEACHER_POLLED_MS if own else POLLED_MS
        self.watch_ms = NUDGED_MS if work.door.nudge else polled
        step = work.step
        if (
            step
            and step.lesson == room.deck.name
            and work.editor.shot == step.start(not work.asking)
        ):
            work.common = room.common.setdefault((step.key, step.revision, work.asking), {})
        return moved or work.records.has_changes

    def _hand_in(self, work: Workspace, room: Room) -> None:
        for lesson in room.decks:
            if self._handed.get((room, lesson)) != (now := student.signature(work, lesson)):
                try:
                    student.hand_in(work, room, lesson)
                except Refusal as refusal:
                    work.refuse(refusal)
                    if refusal.key == "room_rate":  # the next poll tries again
                        self._seen = None
                        return
                self._handed[room, lesson] = now
