"""A live room, on the teacher's slide and on a student's phone."""

from typing_extensions import TypedDict

from ..actions import Action, Place, Span
from .common import Control, Region


class Ballot(TypedDict):
    send: Action | None  # None once the vote is over
    chosen: int  # the index of the option, or −1
    note: str


class RoomState(TypedDict):
    teaches: bool
    code: str  # "" once the room has ended
    following: bool  # a phone that cannot turn its own pages
    status: str
    votes: str  # starts with how many have voted
    tallies: list[list[int]]  # for each round that is over, the votes for each option
    ballot: Ballot | None
    controls: list[Control]


class StudentWork(TypedDict):
    points: list[Place]  # those that the student added or moved
    boundaries: list[Region]  # for each panel
    met: bool
    send: Action


class Classwork(TypedDict):
    window: Span
    students: list[StudentWork]
    best: int | None  # the index of the best line by hand, once that is asked for
