"""Opening links, and sharing them."""

from dataclasses import replace
from urllib.parse import parse_qsl

from wxb.core.formats import link
from wxb.core.models import MODELS

from ...wire.actions import ChooseView, MakePublic, OpenAddress, Share
from ..performing import handles
from ..room import student, teacher
from ..teaching import deck_files, hand_in, library, progress
from ..teaching.deck import NO_GUESS
from ..teaching.entries import Shot, view_settings_in
from ..workspace import Workspace
from .homework import review
from .views import view


@handles(OpenAddress)
def address(work: Workspace, action: OpenAddress) -> None:
    """Opens the scene, step or hand-in that a query names. state/address.py writes queries."""
    asked = dict(parse_qsl(action.query))
    if "room" in asked:
        return student.join(work, asked["room"], action.token)
    in_step = asked.keys() & {"answer", "lesson", "deck"}
    scene = link.decode(asked["s"], MODELS if in_step else work.models) if "s" in asked else None
    if not teacher.opened_here(work):  # a student who opens another link leaves the room
        work.room = ""
    if "answer" in asked:
        review(work, hand_in.from_address(f"?{action.query}"))
    elif in_step:
        if "deck" in asked:
            deck = library.receive(work, deck_files.from_link(asked["deck"]))
        else:
            deck = library.find(work, asked["lesson"])
        step, guess = deck.step(asked.get("step", "1")), asked.get("guess")
        if step.predict and guess not in (None, NO_GUESS) and step.predict.place_of(guess) < 0:
            guess = NO_GUESS  # the option has gone since the link was made
        progress.open_step(work, deck, step)
        if step.predict and guess:  # a link's guess may be someone else's, so it is not a vote
            progress.reveal(work, guess, counts=False)
    elif scene:
        work.leave_lesson()
    if scene:
        work.record(scene)
    if scene or "view" in asked:
        name = asked.get("view", "")
        work.editor.view_settings.pop(name, None)
        view(work, ChooseView(name, view_settings_in(asked)))
        progress.save_step(work)
    return None


@handles(Share)
def share(work: Workspace, action: Share) -> None:
    shows_own = action.what == "share" and work.step and library.is_own(work, work.deck)
    deck = library.own(work) if action.what == "deck_link" else work.deck if shows_own else None
    if deck and not any(step.problems() for step in deck.steps):
        library.note_shared(work.records, deck)
    work.session.dialog, work.session.base_url = action.what, action.base
    work.session.link_language = action.language


@handles(MakePublic)
def make_public(work: Workspace, action: MakePublic) -> None:
    def public(shot: Shot) -> Shot:
        return shot.changed(scene=replace(shot.scene, private=False))

    if not action.deck:
        work.editor.history.scene = replace(work.scene, private=False)
        return
    deck = library.own(work)
    steps = [
        step.with_shots(public(step.setup), public(step.start(revealed=True))).changed(
            then=step.then and public(step.then)
        )
        for step in deck.steps
    ]
    library.edit(work, deck.changed(steps=steps))
