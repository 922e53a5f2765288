"""A student's work on the steps of decks, as records. Opening a deck never deletes any.

A step's **slot** names its deck, its id, its revision and the seed of any personal sample. So work
on each revision is stored separately, and is judged against that revision.
"""

import json
import secrets
import time
import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from wxb.core import edits
from wxb.core.data.datasets import uniform, varies_with_seed
from wxb.core.formats import link
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..records import Records
from ..workspace import Editor, Workspace
from .deck import NO_GUESS, REVIEW, Deck, Step, digest
from .entries import Entry, Name, Shot
from .fairness import fair

# Prefixes of record names. A slot follows; for GUESS a step's key, and for NOTE a deck's name.
WORK, ANSWER, GUESS, NOTE = "work/", "answer/", "guess/", "note/"
VOTE = "vote/"  # a deck's name and a room's poll follow
STUDENT, PLACE = "student", "place"
SLIDE = "slide:"  # prefixes the slot of a step that is presented or withheld, and not stored


class Student(Entry):
    id: Name = ""  # random, for each browser
    name: Name = ""
    number: Name = ""
    time: float = 0  # when the name or number last changed


class Progress(Entry):
    shot: Shot | None = None  # None if the scene is as the step gives it
    guess: str | None = None  # the option on the screen; the GUESS record has the first guess


def student_of(records: Records) -> Student:
    return read_student(records.summary(STUDENT) or "{}")


@lru_cache(maxsize=256)
def read_student(summary: str) -> Student:
    return Student.model_validate_json(summary)


def put_student(records: Records, **changes: object) -> None:
    student = student_of(records)
    changed = student.changed(id=student.id or secrets.token_hex(6), **changes)
    if changed != student:
        records.put(STUDENT, summary=changed.model_dump_json())


def plain_number(number: str) -> str:
    """A student number without its spaces, capitals and full-width characters."""
    return "".join(unicodedata.normalize("NFKC", number).casefold().split())


def seed_for(step_id: str, number: str) -> str:
    return str(int(digest([step_id, plain_number(number)], 4), 16) % 1_000_000)


def sample_for(step: Step, number: str) -> str:
    """The seed of a student's own sample, if the step gives them one."""
    own = step.question and step.question.own_sample and plain_number(number)
    return seed_for(step.id, number) if own else ""


def slot_of(step: Step, sample: str = "") -> str:
    return f"{step.key}@{step.revision}~{sample}"


def parts_of_slot(slot: str) -> tuple[str, str, str]:
    """The step's id, the revision and the sample."""
    step, _, rest = slot.rpartition("/")[2].partition("@")
    revision, _, sample = rest.partition("~")
    return step, revision, sample


def start_of(step: Step, revealed: bool, sample: str = "") -> Shot:
    shot = step.start(revealed)
    return shot.changed(scene=own_sample(shot.scene, int(sample))) if sample else shot


@lru_cache(maxsize=8)
def own_sample(scene: Scene, seed: int) -> Scene:
    """Another sample of a generated dataset, or else a seeded four fifths of the points."""
    if scene.source and varies_with_seed(scene.source):
        return edits.tune_dataset(scene, {"seed": seed})
    ids = scene.points.ids
    gone = ids[uniform(len(ids), seed).argsort()[: len(ids) // 5]]
    unedited = None if scene.unedited is None else scene.unedited.without(gone)
    points, before = scene.points.without(gone), scene.before.without(gone)
    return replace(scene, points=points, before=before, unedited=unedited)


def start_on_screen(work: Workspace, revealed: bool | None = None) -> Shot:
    """The open step's starting scene. `revealed` defaults to whether a guess has been made."""
    assert work.step
    revealed = work.editor.guess is not None if revealed is None else revealed
    return start_of(work.step, revealed, parts_of_slot(work.slot)[2])


def is_saved(work: Workspace) -> bool:
    return bool(work.step and work.step.lesson != REVIEW and not work.slot.startswith(SLIDE))


def save_step(work: Workspace, changed: bool = True) -> None:
    """Writes the record of the step on the screen. Its summary is the time of the last change."""
    if not is_saved(work):
        return
    editor, shot = work.editor, work.editor.shot
    own = shot != start_on_screen(work)
    if changed and (own or editor.time):
        editor.time = time.time()
    progress = Progress.model_construct(shot=shot if own else None, guess=editor.guess)
    put_student(work.records)
    work.records.put(WORK + work.slot, lambda: link.packed(progress.fields()), str(editor.time))


def save_guess(work: Workspace, option: str) -> None:
    """Stores only the first guess, since after it the student has seen the answer."""
    if work.step and is_saved(work) and GUESS + work.step.key not in work.records:
        summary = json.dumps([work.step.revision, option, time.time()])
        work.records.put(GUESS + work.step.key, summary=summary)


def first_guess(records: Records, step: Step) -> str | None:
    return str(json.loads(kept)[1]) if (kept := records.summary(GUESS + step.key)) else None


def time_of(records: Records, name: str) -> float:
    return float(records.summary(name) or 0)


def read_progress(records: Records, slot: str) -> Progress:
    return Progress.read(link.unpacked(records.text(WORK + slot))[1])


def records_of(records: Records, lesson: str) -> list[str]:
    return records.names(f"{WORK}{lesson}/", f"{ANSWER}{lesson}/", NOTE + lesson)


def load(records: Records, lesson: str) -> None:
    records.need(records_of(records, lesson))


def open_step(work: Workspace, deck: Deck, step: Step) -> None:
    """Opens a step, with the student's stored work on it if there is any."""
    records, was_in_lesson = work.records, work.step is not None
    is_refresh = work.step is not None and work.step.key == step.key
    load(records, deck.name)
    work.deck, work.last_step = deck, step
    work.slot = slot_of(step, sample_for(step, student_of(records).number))
    if (work.presenting and deck.name != REVIEW) or step.is_withheld:
        work.slot = SLIDE + slot_of(step)
    # Drop other steps' editors that have no undo history: their records hold all the rest.
    for slot, editor in list(work.editors.items()):
        idle = not (editor.history.past or editor.history.future)
        if idle and slot != work.slot and WORK + slot in records:
            del work.editors[slot]
    is_new = work.slot not in work.editors
    if is_new:
        work.editors[work.slot] = Editor.of(start_on_screen(work, revealed=False))
    if is_saved(work):
        load_step(work, is_new)
    if deck.name != REVIEW and not is_refresh:
        records.put(PLACE, summary=place_of(deck, step))
    history = work.editor.history
    work.undo_leaves_lesson = not (was_in_lesson or history.past or history.future)
    if work.session.dialog in ("contents", "check", "hand_in"):
        work.session.dialog = ""


def place_of(deck: Deck, step: Step) -> str:
    """Enough to offer the step in a new tab, without reading its deck."""
    return json.dumps([deck.short_name or deck.name, step.id, step.number, deck.title])


def load_step(work: Workspace, is_new: bool = False) -> None:
    """Loads the open step's work from the records, which another tab may have written."""
    assert work.step
    records, editor, slot = work.records, work.editor, work.slot
    if WORK + slot not in records:
        slot = earlier_slot(work) or slot
    if WORK + slot in records:
        with suppress(Refusal):  # it is damaged, or was made with controls that the step now lacks
            progress = read_progress(records, slot)
            guess = progress.guess if work.step.predict else None
            shot = progress.shot or start_on_screen(work, revealed=guess is not None)
            if slot != work.slot:
                fair(start_on_screen(work, revealed=guess is not None), shot, work.step.show)
            if is_new:
                editor.history.scene = shot.scene
            editor.history.record(shot.scene)
            editor.open_view(shot)
            editor.guess, editor.time = guess, time_of(records, WORK + slot)
    editor.answer = records.text(ANSWER + slot)
    if slot != work.slot and editor.answer:
        records.put(ANSWER + work.slot, editor.answer, records.summary(ANSWER + slot))
    if WORK + work.slot not in records:
        save_step(work, changed=False)


def earlier_slot(work: Workspace) -> str | None:
    """The slot last worked in, among the step's revisions that have the same scenes."""
    scenes, sample = work.slot.partition("~")[0].rpartition("-")[0], work.slot.rpartition("~")[2]
    if not (work.step and work.step.revision):
        return None
    names = (name for name in work.records.names(WORK + scenes) if name.endswith(f"~{sample}"))
    slots = [name.removeprefix(WORK) for name in names]
    times = {s: max(time_of(work.records, kind + s) for kind in (WORK, ANSWER)) for s in slots}
    return max(slots, key=times.__getitem__, default=None)


def reset(work: Workspace, guess: str | None) -> None:
    """Puts the step's starting scene back. Undo restores the student's work."""
    editor, fresh = work.editor, start_on_screen(work, revealed=guess is not None)
    if editor.history.scene == start_on_screen(work).scene:
        editor.history.scene = fresh.scene
    else:
        editor.history.record(fresh.scene)
    editor.view_settings, editor.guess = {}, guess
    editor.open_view(fresh)
    work.undo_leaves_lesson = False
    save_step(work)


def reveal(work: Workspace, option: str = NO_GUESS, counts: bool = True) -> None:
    save_guess(work, option if counts else NO_GUESS)
    reset(work, option)


def steps_seen(records: Records, lesson: str) -> set[str]:
    return {parts_of_slot(name)[0] for name in records.names(f"{WORK}{lesson}/")}
