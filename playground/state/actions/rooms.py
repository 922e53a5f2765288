"""Opening and steering a live room, and voting in one."""

from wxb.core.refusal import Refusal

from ...wire.actions import (
    AskAgain,
    JoinRoom,
    LeaveRoom,
    OpenRoom,
    RemoveMember,
    SetRoom,
    ShowWork,
    Vote,
)
from .. import course
from ..performing import handles
from ..room import attempts, student, teacher
from ..room.rooms import Room
from ..teaching import library, progress
from ..workspace import Workspace

MAX_ROUNDS = 3


def steered(work: Workspace) -> Room:
    if room := teacher.room_of(work):
        return room
    raise Refusal("room_ended")


@handles(OpenRoom)
def open_room(work: Workspace, action: OpenRoom) -> None:
    if not teacher.room_of(work):
        teacher.open_room(work, action.token)
    session = work.session
    session.dialog, session.base_url, session.link_language = "room", action.base, action.language


@handles(SetRoom)
def set_room(work: Workspace, action: SetRoom) -> None:
    room, session, step = steered(work), work.session, work.step
    match action.key:
        case "roaming" | "locked":
            teacher.move(work, room, room.position.changed(**{action.key: action.value}))
        case "tallied" if step:
            teacher.move(work, room, room.position.marking("tallied", step, action.value))
        case "names":
            session.room_names = action.value
        case "best":
            session.overlay = "best" if action.value else "all"
        case "overlay" if step:
            session.overlay = "all" if action.value else ""
            if action.value:  # the class's work is drawn over the scene that it started from
                work.record(progress.start_on_screen(work).scene)


@handles(AskAgain)
def ask_again(work: Workspace, _: AskAgain) -> None:
    position, step = (room := steered(work)).position, work.step
    if step and work.asking and step.key in position.tallied:
        rounds = {step.key: min(MAX_ROUNDS, len(position.polls(step)) + 1)}
        position = position.changed(rounds=position.rounds | rounds)
        teacher.move(work, room, position.marking("tallied", step, False))


@handles(ShowWork)
def show_work(work: Workspace, action: ShowWork) -> None:
    room = steered(work)
    if work.step and not work.asking:
        work.record(attempts.shot_of(room, work.step, action.member).scene)
        work.session.dialog, work.session.overlay = "", ""


@handles(RemoveMember)
def remove(work: Workspace, action: RemoveMember) -> None:
    position = (room := steered(work)).position
    if action.member in room.numbers and action.member not in position.removed:
        teacher.move(work, room, position.changed(removed=[*position.removed, action.member]))


@handles(LeaveRoom)
def leave(work: Workspace, _: LeaveRoom) -> None:
    if teacher.opened_here(work):
        teacher.close(work)
    elif work.deck and work.last_step and work.deck.name in course.lesson_files():
        library.refresh_step(work, course.lesson(work.deck.name), work.last_step)
    elif work.step and work.step.is_withheld:  # with no room, it could never be answered
        work.leave_lesson()
    work.room, work.session.dialog = "", ""


@handles(JoinRoom)
def join(work: Workspace, action: JoinRoom) -> None:
    student.join(work, action.value, token="")


@handles(Vote)
def vote(work: Workspace, action: Vote) -> None:
    if (room := student.room_of(work)) is None:
        raise Refusal("room_ended")
    student.vote(work, room, action.poll, action.value)
