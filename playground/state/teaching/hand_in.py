"""A student's work on one deck. docs/formats.md describes its file and link."""

import json
from typing import Annotated, Any
from urllib.parse import parse_qsl

from pydantic import Field

from wxb.core.formats import link
from wxb.core.formats.document import VERSION, Listed, check_version
from wxb.core.refusal import Refusal

from ..records import Records
from . import deck_files, progress, upgrades
from .deck import MAX_STEPS, Deck
from .entries import MAX_TEXT, Entry, Name, Shot, view_settings_in

FORMAT = "wx+b hand-in"
MAX_WORKS = 400  # a step has one StepWork for each revision that the student worked on

Written = Annotated[str, Field(max_length=MAX_TEXT)]
Time = Annotated[float, Field(ge=0, le=1e12)]  # in seconds since 1970; 0 is never, or format 2


class StepWork(Entry):
    step: Name
    revision: Name = ""
    revealed: bool = False
    # Kept packed until it is needed, to save memory. None if the student left the scene alone.
    shot: str | dict[str, Any] | None = None
    answer: Written = ""
    time: Time = 0

    def read_shot(self) -> Shot | None:
        if self.shot is None:
            return None
        return Shot.read(link.unpacked(self.shot)[1] if isinstance(self.shot, str) else self.shot)


class Guess(Entry):
    step: Name
    revision: Name = ""
    option: Name
    time: Time = 0


class HandIn(Entry):
    lesson: Name
    student: Name = ""  # the browser's random id
    name: Name = ""
    number: Name = ""
    time: Time = 0  # of the last change, so that the same work gives the same link
    answer: Written = ""
    steps: Annotated[Listed[StepWork], Field(max_length=MAX_WORKS)]
    guesses: Annotated[Listed[Guess], Field(max_length=MAX_WORKS, default_factory=list)]
    # The option that was chosen in each poll of a room. The marks take only `guesses`.
    votes: dict[Name, Name] = Field(max_length=MAX_WORKS, default_factory=dict)
    # The revision of each marked step in the student's deck, by step id. None in format 2.
    asked: Annotated[dict[Name, Name], Field(max_length=MAX_STEPS)] | None = None

    @property
    def private(self) -> bool:
        return any(shot.scene.private for work in self.steps if (shot := work.read_shot()))

    def packed(self) -> str:
        """Packs it for a link. The scenes are unpacked first, to compress better together."""
        steps = [
            work.changed(shot=(shot := work.read_shot()) and shot.fields()) for work in self.steps
        ]
        return link.packed(self.changed(steps=steps).fields())

    def file(self) -> str:
        fields = {"format": FORMAT, "version": VERSION, **self.fields()}
        return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def gather(records: Records, deck: Deck) -> HandIn:
    """The student's work on every revision of the deck, less that on others' samples."""
    progress.load(records, deck.name)
    student, steps, guesses = progress.student_of(records), [], []
    for name in records.names(f"{progress.WORK}{deck.name}/"):
        slot = name.removeprefix(progress.WORK)
        step, revision, sample = progress.parts_of_slot(slot)
        kept = progress.read_progress(records, slot)
        if sample and sample != progress.seed_for(step, student.number):
            continue
        times = [
            progress.time_of(records, kind + slot) for kind in (progress.WORK, progress.ANSWER)
        ]
        work = StepWork(
            step=step,
            revision=revision,
            revealed=kept.guess is not None,
            shot=link.packed(kept.shot.fields()) if kept.shot else None,
            answer=records.text(progress.ANSWER + slot),
            time=round(max(times), 3),
        )
        steps.append(work)
    for name in records.names(f"{progress.GUESS}{deck.name}/"):
        revision, option, time = json.loads(records.summary(name))
        step = name.rpartition("/")[2]
        guesses.append(Guess(step=step, revision=revision, option=option, time=round(time, 3)))
    votes = records.names(f"{progress.VOTE}{deck.name}/")
    times = [student.time, progress.time_of(records, progress.NOTE + deck.name)]
    return HandIn(
        lesson=deck.name,
        student=student.id,
        name=student.name,
        number=student.number,
        time=round(max(1, *times, *(w.time for w in steps), *(g.time for g in guesses)), 3),
        answer=records.text(progress.NOTE + deck.name),
        steps=sorted(steps, key=lambda work: work.time)[-MAX_WORKS:],
        guesses=guesses,
        votes={name.rpartition("/")[2]: records.summary(name) for name in votes[-MAX_WORKS:]},
        asked={step.id: step.revision for step in deck.steps if step.is_marked},
    )


def from_fields(version: int, fields: object) -> HandIn:
    steps = fields.get("steps") if isinstance(fields, dict) else None
    if isinstance(steps, list) and len(steps) > MAX_WORKS:
        raise Refusal("deck_steps", limit=MAX_WORKS)
    return HandIn.read(upgrades.hand_in_fields(fields) if version < 3 else fields)


def from_file(fields: dict[str, Any]) -> HandIn:
    if fields.get("format") != FORMAT:
        raise Refusal("no_answer")
    check_version(fields.get("version"))
    own = {key: value for key, value in fields.items() if key not in ("format", "version")}
    return from_fields(fields["version"], own)


def from_address(address: str) -> HandIn:
    """Reads a hand-in's link, or a step's. A deck in the link is never used for marking."""
    asked = dict(parse_qsl(address.partition("?")[2].replace("&amp;", "&")))
    if "answer" in asked:
        return from_fields(*link.unpacked(asked["answer"]))
    if not asked.keys() & {"lesson", "deck"}:
        raise Refusal("no_answer")
    lesson, step, revision = asked.get("lesson", ""), asked.get("step", "1"), ""
    if "deck" in asked:
        theirs = deck_files.from_link(asked["deck"]).step(step)
        lesson, step, revision = theirs.lesson, theirs.id, theirs.revision
    work: dict[str, object] = {"step": step, "revision": revision, "revealed": "guess" in asked}
    if "s" in asked:
        shot = {"scene": link.decode(asked["s"]), "view": asked.get("view", "")}
        work["shot"] = Shot.read(shot | {"view_settings": view_settings_in(asked)}).fields()
    guesses = [{"step": step, "revision": revision, "option": asked.get("guess")}]
    fields = {"lesson": lesson, "steps": [work], "guesses": guesses * ("guess" in asked)}
    return HandIn.read(fields | {"asked": {}})
