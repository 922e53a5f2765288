"""A student's side. The phone follows the room, and hands in its work after each change."""

import json
import time

from wxb.core.refusal import Refusal

from ..teaching import progress
from ..teaching.deck import NO_GUESS, Step
from ..teaching.hand_in import gather
from ..workspace import Workspace
from .rooms import Handed, Room, member_id

SEAT = "seat"  # the record whose summary is this browser's token, which only the server sees


def member_of(work: Workspace) -> str:
    return member_id(work.records.summary(SEAT))


def room_of(work: Workspace) -> Room | None:
    """The room of this tab, if this browser has joined it and was not removed."""
    room = work.door.rooms.get(work.room) if work.door.rooms and work.room else None
    member = member_of(work)
    return room if room and member in room.members and member not in room.position.removed else None


def join(work: Workspace, code: str, token: str) -> None:
    room = work.door.way_in().find(code, work.door)
    progress.load(work.records, room.deck.name)
    if not (token := work.records.summary(SEAT) or token):
        raise Refusal("request")
    room.admit(member_id(token))
    work.records.put(SEAT, summary=token)
    progress.put_student(work.records)
    work.room, work.presenting = room.code, False
    progress.open_step(work, room.class_deck, room.class_deck.step(room.position.step))


def vote_in(work: Workspace, step: Step, poll: str) -> str:
    return work.records.summary(f"{progress.VOTE}{step.lesson}/{poll}")


def vote(work: Workspace, room: Room, poll: str, option: int) -> None:
    """It can be changed until the tally is shown. One's first vote is the guess in the marks."""
    records, position = work.records, room.position
    step = room.deck.with_id(poll.rpartition(".")[2])
    is_over = step and step.key in (*position.tallied, *position.revealed)
    if not (step and step.predict) or is_over or poll != position.polls(step)[-1]:
        raise Refusal("vote_closed")
    if not 0 <= option < len(step.predict.options):
        raise Refusal("request")
    chosen, first = step.predict.options[option].id, progress.GUESS + step.key
    name = f"{progress.VOTE}{step.lesson}/{poll}"  # its text says whether it is the first guess
    if is_first := first not in records or bool(records.text(name)):
        records.put(first, summary=json.dumps([step.revision, chosen, time.time()]))
    records.put(name, "first" if is_first else "", chosen)


def follow(work: Workspace, room: Room) -> bool:
    """Opens the teacher's step, or the latest form of one's own. Returns whether it had to."""
    deck, position, own = room.class_deck, room.position, work.step
    if position.roaming and not (own and own.lesson == deck.name):
        return False
    step = deck.with_id(own.id if own and position.roaming else position.step)
    if step is None:
        return False
    # A phone that has lost its session gets an equal deck back from its document.
    if moves := work.deck is not deck or own is not step:
        dialog = work.session.dialog
        progress.open_step(work, deck, step)
        work.session.dialog, work.undo_leaves_lesson = dialog, False
    if step.predict and not step.predict.withheld:
        votes = filter(None, (vote_in(work, step, poll) for poll in position.polls(step)[::-1]))
        guess = next(votes, work.editor.guess or NO_GUESS)
        if work.asking:
            progress.reveal(work, guess)
            moves = True
        work.editor.guess = guess
    elif step.predict:
        work.editor.guess = None
    return moves


def signature(work: Workspace, lesson: str) -> object:
    """Changes when the hand-in would, and not when a step is merely opened."""
    kinds = (progress.WORK, progress.ANSWER, progress.GUESS, progress.VOTE)
    names = work.records.names(*(f"{kind}{lesson}/" for kind in kinds), progress.NOTE + lesson)
    summaries = {name: work.records.summary(name) for name in (*names, progress.STUDENT)}
    opened = (name for name in names if name.startswith(progress.WORK))
    untouched = {name for name in opened if not progress.time_of(work.records, name)}
    return {name: said for name, said in summaries.items() if name not in untouched}


def hand_in(work: Workspace, room: Room, lesson: str) -> None:
    deck, member = room.decks[lesson], member_of(work)
    if room.members[member].is_spent:
        raise Refusal("room_rate")
    whole = gather(work.records, deck)
    worked = [each for each in whole.steps if each.time or each.revealed]
    handed = Handed.of(whole.changed(steps=worked))
    work.door.way_in().check_size(handed)
    room.members[member].note()
    room.note(member, handed)
