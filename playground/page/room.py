"""What the page says of its room: to the teacher, and to a student."""

from collections import Counter

from wxb.core.measures import text_of

from ..state.actions.rooms import MAX_ROUNDS
from ..state.room import student, teacher
from ..state.room.rooms import Room
from ..state.teaching import progress
from ..state.teaching.deck import Step
from ..state.teaching.entries import MAX_NAME
from ..state.workspace import Workspace
from ..wire.actions import AskAgain, JoinRoom, LeaveRoom, SetRoom, Vote, WriteHandIn
from ..wire.controls import button, prose, toggle
from ..wire.packing import span
from ..wire.parts.common import Control
from ..wire.parts.room import Ballot, Classwork, RoomState
from .classwork import Judge, Judged

NOTHING = RoomState(
    teaches=False,
    code="",
    following=False,
    status="",
    votes="",
    tallies=[],
    ballot=None,
    controls=[],
)


def name_of(work: Workspace, room: Room, member: str) -> str:
    """A number, unless the teacher has asked for names."""
    handed = room.handed.get((member, room.deck.name)) if work.session.room_names else None
    typed = f"{handed.hand_in.name} {handed.hand_in.number}".strip() if handed else ""
    return typed or work.words("room.student", number=room.numbers[member])


def with_votes(state: RoomState, work: Workspace, room: Room, step: Step) -> RoomState:
    assert step.predict
    words, position, hand_ins = work.words, room.position, room.hand_ins().values()
    counts = [Counter(each.votes.get(poll) for each in hand_ins) for poll in position.polls(step)]
    tallies = [[count[option.id] for option in step.predict.options] for count in counts]
    is_over = step.key in position.tallied or not work.asking
    voted = sum(tallies[-1])
    state = state | {"tallies": tallies if is_over else []}
    if work.asking:
        state["votes"] = words("room.voted", count=voted, total=max(voted, len(room.present)))
        if not is_over:
            state["controls"] = [button("room-tally", words("room.tally"), SetRoom("tallied"))]
        elif len(tallies) < MAX_ROUNDS:
            state["controls"] = [button("room-again", words("room.again"), AskAgain())]
    return state


def ballot(work: Workspace, room: Room, step: Step) -> Ballot:
    assert step.predict
    polls, is_over = room.position.polls(step), step.key in room.position.tallied
    chosen = step.predict.place_of(student.vote_in(work, step, polls[-1]))
    said = "over" if is_over else "in" if chosen >= 0 else "again" if polls[1:] else "open"
    send = None if is_over else Vote(polls[-1])
    return {"send": send, "chosen": chosen, "note": work.words(f"room.vote_{said}")}


def for_student(work: Workspace) -> RoomState:
    words, room, step = work.words, student.room_of(work), work.step
    leave = button("room-leave", words("room.leave"), LeaveRoom())
    if room is None:
        over: Ballot | None = {"send": None, "chosen": -1, "note": words("refusal.withheld")}
        over = over if step and step.is_withheld else None
        code = Control(kind="text", key="room-join", label=words("room.code"), send=JoinRoom())
        return NOTHING | {"status": words("room.out"), "controls": [code, leave], "ballot": over}
    own, following = progress.student_of(work.records), not room.position.roaming
    name = prose("room-name", words("room.name"), own.name, WriteHandIn("name"), MAX_NAME)
    number = prose(
        "room-number", words("hand_in.number"), own.number, WriteHandIn("number"), MAX_NAME
    )
    return NOTHING | {
        "code": room.code,
        "following": following,
        "status": " · ".join(
            [
                words("room.following" if following else "room.roaming"),
                own.name.strip() or words("room.add_name"),
            ]
        ),
        "ballot": ballot(work, room, step) if step and step.is_withheld else None,
        "controls": [name, number, leave],
    }


class RoomParts:
    def __init__(self) -> None:
        self._judge = Judge()
        self._last: tuple[RoomState | None, Classwork | None] = None, None
        self.busy = False

    def parts(self, work: Workspace, settled: bool) -> tuple[RoomState | None, Classwork | None]:
        """They stay as they are during a gesture, which must not wait for the class."""
        self.busy = False
        if not work.room:
            self._last = None, None
        elif settled:
            self._last = (
                self._taught(work) if teacher.opened_here(work) else (for_student(work), None)
            )
        return self._last

    def _taught(self, work: Workspace) -> tuple[RoomState, Classwork | None]:
        words, room, step = work.words, teacher.room_of(work), work.step
        if room is None:
            return NOTHING | {"teaches": True, "status": words("room.lost")}, None
        state = NOTHING | {"teaches": True, "code": room.code}
        if step is None or step.lesson != room.deck.name:
            return state, None
        if step.predict:
            state = with_votes(state, work, room, step)
        results = self._judge.results(room, step if step.panels and not work.asking else None)
        self.busy = self._judge.busy
        shown = [each for each in results.values() if each.drawn]
        if step.challenge and not work.asking:
            met = sum(bool(each.drawn and each.drawn["met"]) for each in shown)
            state["status"] = words("room.met", count=met, total=max(met, len(room.present)))
        start = progress.start_on_screen(work).scene
        if work.scene != start and (own := [m for m in results if results[m].scene == work.scene]):
            back = button("room-back", words("room.back"), SetRoom("overlay"))
            said = words("room.shown", name=name_of(work, room, own[0]))
            return state | {"status": said, "controls": [back]}, None
        return self._overlaid(state, work, step, shown) if shown else (state, None)

    def _overlaid(
        self, state: RoomState, work: Workspace, step: Step, shown: list[Judged]
    ) -> tuple[RoomState, Classwork | None]:
        words, overlay = work.words, work.session.overlay
        label = words("room.overlay", count=len(shown))
        state["controls"] = [toggle("room-overlay", label, bool(overlay), SetRoom("overlay"))]
        if not overlay:
            return state, None
        losses = [(each.loss, at) for at, each in enumerate(shown) if each.loss is not None]
        best = min(losses) if losses and overlay == "best" else None
        if losses:
            state["controls"].append(
                toggle("room-best", words("room.best"), bool(best), SetRoom("best"))
            )
        if best:
            said = [state["status"], words("room.best_loss", loss=text_of(best[0]))]
            state["status"] = " · ".join(filter(None, said))
        return state, {
            "window": span(step.start(True).scene.window),
            "students": [each.drawn for each in shown if each.drawn],
            "best": best[1] if best else None,
        }
