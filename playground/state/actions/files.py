"""Opening files, and saving them."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from wxb.core.formats.document import MAX_FILE, SceneFile, is_scene_file, read_json, read_scene_file
from wxb.core.formats.shape import check_toml
from wxb.core.refusal import Refusal

from ...wire.actions import Export, OpenUpload, ShowDialog, UploadPart, UploadSetting
from ...wire.messages import Download
from .. import exports, saving
from ..performing import handles, perform
from ..records import Records
from ..teaching import collecting, deck_files, hand_in, library, merging, progress
from ..teaching.entries import Shot
from ..teaching.judging import verified_step
from ..uploads import Upload
from ..workspace import OPENING, Workspace
from .homework import collect, review


@handles(ShowDialog)
def dialog(work: Workspace, action: ShowDialog) -> None:
    work.session.dialog, work.upload, work.incoming = action.value, None, []


@handles(UploadPart)
def upload(work: Workspace, action: UploadPart) -> None:
    """A large file comes in parts, because a request is copied several times on its way here."""
    parts = work.incoming if action.part else []
    if sum(map(len, parts)) <= MAX_FILE:
        parts = [*parts, b64decode(action.data)]
    if not action.more:
        use = {"open": open_file, "answers": collect_file, "against": check_against}[action.use]
        try:
            content = b"".join(parts)
            work.scheduler.one_at_a_time(partial(use, work, action.name, content), len(content))
        except Refusal:
            work.upload, work.incoming = None, []
            raise
    work.incoming = parts if action.more else []


def open_file(work: Workspace, name: str, content: bytes) -> None:
    is_json = is_scene_file(content)
    if not (is_json or deck_files.is_toml_deck(content)):
        dialog(work, ShowDialog("open"))
        work.upload = Upload.of(name, content, work.scene.task)
        return
    if len(content) > MAX_FILE:
        raise Refusal("own_file_size", limit=MAX_FILE // 2**20)
    fields = read_json(content) if is_json else {"format": deck_files.FORMAT}
    kind, to_editor = fields.get("format"), work.session.dialog == "deck"
    if kind == saving.FILE_FORMAT:
        open_work(work, saving.WorkFile.read(fields))
    elif kind == hand_in.FORMAT:
        review(work, hand_in.from_file(fields))
    elif kind == deck_files.FORMAT:
        deck, to_editor = deck_files.read(content, PurePath(name).stem)
        if to_editor:
            library.import_own(work, deck.changed(steps=list(map(verified_step, deck.steps))))
        else:
            progress.open_step(work, library.receive(work, deck), deck.step(1))
    else:
        open_scene(work, read_scene_file(content))
    dialog(work, ShowDialog("deck" if to_editor else ""))


def collect_file(work: Workspace, name: str, content: bytes) -> None:
    collect(work, collecting.in_file(name, content))


def check_against(work: Workspace, name: str, content: bytes) -> None:
    """Adds the file's deck to the user's own, or only its steps if the deck is there already."""
    deck, _ = deck_files.read(content, PurePath(name).stem)
    if library.OWN + deck.id not in work.records:
        library.edit(work, deck)
    library.note_shared(work.records, deck)


def open_scene(work: Workspace, file: SceneFile) -> None:
    scene = replace(file.whole_scene(work.menu), private=True)
    shot = Shot(scene=scene, view=file.view, view_settings=file.view_settings)
    work.record(scene)
    work.editor.open_view(shot)


def open_work(work: Workspace, file: saving.WorkFile) -> None:
    """Merges in a work file's records, and loads each of its scenes as an undoable edit."""
    theirs = Workspace(records=Records.of(file.records), models=work.models)
    if file.root:
        theirs = saving.restore(file.root, file.pieces, records=theirs.records, models=work.models)
    for request in file.log:
        if request.get("op") not in ("upload", "upload_setting", "export"):
            with suppress(Refusal):
                perform(theirs, request)
    merging.merge(work, theirs.records)
    for name, opening in OPENING.items():
        editor, ours = theirs.editors[name], work.editors[name]
        if editor.history.scene != opening:
            ours.history.record(replace(editor.history.scene, private=True))
            ours.view, ours.view_settings = editor.view, editor.view_settings
    work.task = theirs.task
    work.leave_lesson()
    if theirs.deck and theirs.step:
        progress.open_step(work, theirs.deck, theirs.step)


@handles(UploadSetting)
def upload_setting(work: Workspace, action: UploadSetting) -> None:
    if work.upload:
        work.upload = work.scheduler.one_at_a_time(
            partial(work.upload.changed, action.key, action.value), len(work.upload.packed)
        )


@handles(OpenUpload)
def open_upload(work: Workspace, _: OpenUpload) -> None:
    if work.upload:
        opening = partial(work.upload.opened_on, work.scene_of)
        work.record(work.scheduler.one_at_a_time(opening, len(work.upload.packed)))
        dialog(work, ShowDialog(""))


@handles(Export)
def export(work: Workspace, action: Export) -> None:
    words = work.words
    if action.kind in ("csv", "scene", "script"):
        offer(work, exports.download(action.kind, work.editor.shot, action.side, words))
    elif action.kind == "hand_in":
        if not (work.deck and work.step):
            return
        gathered = hand_in.gather(work.records, work.deck)
        name = file_name(f"{gathered.number} {gathered.name}", words("hand_in.file"), "json")
        offer(work, {"name": name, "text": gathered.file()})
    else:
        own, deck = action.kind == "own_deck", library.with_earlier(work, library.own_id(work))
        if deck is None:
            return
        kind = words("deck.own_file" if own else "deck.file")
        name = file_name(deck.title[words.language], kind, "toml")
        check_toml(text := deck_files.write(deck, own))  # or it could not be opened again
        offer(work, {"name": name, "text": text})
        (library.note_filed if own else library.note_shared)(work.records, deck)


def offer(work: Workspace, file: Download) -> None:
    if len(file["text"].encode(errors="replace")) > MAX_FILE:  # or it could not be opened again
        raise Refusal("too_big_to_save", limit=MAX_FILE // 2**20)
    work.flash["download"] = file


def file_name(title: str, kind: str, ending: str) -> str:
    return " - ".join(filter(None, [re.sub(r"\W+", " ", title).strip()[:60], kind])) + f".{ending}"
