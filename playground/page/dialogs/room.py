"""The teacher's dialog of a room: its code, who is in it, and what they may do."""

from ...state.room import teacher
from ...state.room.attempts import attempts
from ...state.workspace import Workspace
from ...wire.actions import LeaveRoom, RemoveMember, SetRoom, ShowDialog, ShowWork
from ...wire.controls import button, toggle
from ...wire.parts.dialogs import Dialog
from ..room import name_of
from .sharing import with_link


def dialog(work: Workspace) -> Dialog | None:
    words, step = work.words, work.step
    if (room := teacher.room_of(work)) is None:
        return None
    worked = attempts(room, step) if step and not work.asking else {}
    part: Dialog = {
        "kind": "room",
        "title": words("room.title"),
        "code": room.code,
        "notes": [],
        "summary": words("room.joined", count=len(room.present)),
        "members": [
            {
                "name": name_of(work, room, member),
                "buttons": [
                    button("room-show", words("room.show"), ShowWork(member), member not in worked),
                    button("room-remove", words("room.remove"), RemoveMember(member)),
                ],
            }
            for member in room.present
        ],
        "controls": [
            toggle("room-roaming", words("room.roam"), room.position.roaming, SetRoom("roaming")),
            toggle("room-locked", words("room.lock"), room.position.locked, SetRoom("locked")),
            toggle("room-names", words("room.names"), work.session.room_names, SetRoom("names")),
        ],
        "buttons": [
            button("room-marks", words("room.marks"), ShowDialog("check")),
            button("room-close", words("room.close"), LeaveRoom()),
        ],
    }
    with_link(work, part, f"room={room.code}")
    del part["embed"]
    return part
