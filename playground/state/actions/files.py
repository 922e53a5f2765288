"""Opening files, and saving them."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from functools import partial

from core.formats.document import SceneFile, is_scene_file, read_json, read_scene_file
from core.formats.tables import MAX_BYTES
from core.history import History
from core.refusal import Refusal

from ...wire.actions import (
    Export,
    OpenUpload,
    ShowDialog,
    UploadPart,
    UploadSetting,
)
from .. import exports, saving
from ..course import Shot
from ..teaching import deck as decks
from ..teaching import hand_in
from ..teaching.deck import MINE, Deck
from ..uploads import Upload
from ..workspace import OPENING, Editor, Student, Workspace
from .homework import deck_in, hand_in_of, review
from .lessons import open_step
from .registry import handles, perform


@handles(ShowDialog)
def dialog(work: Workspace, action: ShowDialog) -> None:
    work.session.dialog, work.upload, work.incoming = action.value, None, []


@handles(UploadPart)
def upload(work: Workspace, action: UploadPart) -> None:
    """A large file comes in parts, because a request is copied several times on its way here."""
    parts = work.incoming if action.part else []
    dialog(work, ShowDialog("open"))
    if sum(map(len, parts)) <= MAX_BYTES:
        parts.append(b64decode(action.data))
    if action.more:
        work.incoming = parts
    else:
        work.scheduler.one_at_a_time(lambda: receive(work, action.name, b"".join(parts)))


def receive(work: Workspace, name: str, content: bytes) -> None:
    if len(content) > MAX_BYTES or not is_scene_file(content):
        work.upload = Upload.of(name, content, work.scene.task)
        return
    fields = read_json(content)
    kind = fields.get("format")
    if kind == saving.FILE_FORMAT:
        open_work(work, saving.WorkFile.read(fields))
    elif kind == hand_in.FORMAT:
        review(work, hand_in.from_file(fields))
    elif kind == decks.FORMAT and fields.get("own") is True:
        work.edit_deck(deck_in(content))
    elif kind == decks.FORMAT:
        open_step(work, received(work, deck_in(content)).step(1))
    else:
        open_scene(work, read_scene_file(content))
    dialog(work, ShowDialog("deck" if fields.get("own") is True else ""))


def open_scene(work: Workspace, file: SceneFile) -> None:
    scene = replace(file.whole_scene(), private=True)
    shot = Shot(scene=scene, view=file.view, view_settings=file.view_settings)
    work.record(scene)
    work.editor.open_view(shot)


def received(work: Workspace, deck: Deck) -> Deck:
    if not deck.steps:
        raise Refusal("no_lesson")
    work.put_deck(deck)
    return deck


def open_work(work: Workspace, file: saving.WorkFile) -> None:
    """Each of the file's scenes becomes a step that can be undone."""
    theirs = saving.restore(file.root, file.pieces)
    for request in file.log:
        if request.get("op") not in ("upload", "upload_setting", "export"):
            with suppress(Refusal):
                perform(theirs, request)
    for deck in theirs.decks.values():
        (work.edit_deck if deck.name == MINE else work.put_deck)(deck)
    answers = work.student.answers | theirs.student.answers
    work.student = Student(name=theirs.student.name or work.student.name, answers=answers)
    for name, editor in theirs.editors.items():
        scene = editor.history.scene
        if scene != OPENING[scene.task.name] or name == theirs.task.name:
            ours = work.editors.setdefault(name, Editor(History(scene)))
            ours.history.record(replace(scene, private=name in OPENING))
            ours.view, ours.view_settings, ours.guess = (
                editor.view,
                editor.view_settings,
                editor.guess,
            )
    work.task, work.step = theirs.task, theirs.step


@handles(UploadSetting)
def upload_setting(work: Workspace, action: UploadSetting) -> None:
    if work.upload:
        work.upload = work.scheduler.one_at_a_time(
            partial(work.upload.changed, action.key, action.value)
        )


@handles(OpenUpload)
def open_upload(work: Workspace, _: OpenUpload) -> None:
    if work.upload:
        work.record(work.upload.opened_on(work.scene_of))
        dialog(work, ShowDialog(""))


@handles(Export)
def export(work: Workspace, action: Export) -> None:
    mine, words = work.decks.get(MINE), work.words
    if action.kind in ("csv", "scene", "script"):
        work.flash["download"] = exports.download(action.kind, work.editor.shot, action.side, words)
    elif action.kind == "hand_in" and work.step:
        handed = hand_in_of(work, work.unit(work.step.lesson))
        name = file_name(handed.name, words("hand_in.file"))
        work.flash["download"] = {"name": name, "text": handed.file()}
    elif action.kind != "hand_in" and mine:
        own = action.kind == "own_deck"
        name = file_name(mine.title[words.language], words("deck.own_file" if own else "deck.file"))
        work.flash["download"] = {"name": name, "text": mine.file(own)}


def file_name(title: str, kind: str) -> str:
    return " - ".join(filter(None, [re.sub(r"\W+", " ", title).strip()[:60], kind])) + ".json"
