"""Opening links, and sharing them."""

from dataclasses import replace
from urllib.parse import parse_qsl

from core.formats import link
from core.params import Number

from ...wire.actions import (
    ChooseView,
    MakePublic,
    OpenAddress,
    OpenLink,
    Share,
)
from ..course import Shot, view_settings_in
from ..teaching import deck as decks
from ..teaching import hand_in
from ..teaching.deck import MINE
from ..workspace import Workspace
from .files import received
from .homework import review
from .lessons import NO_GUESS, open_step, reset
from .registry import handles
from .views import view


@handles(OpenLink)
def open_link(work: Workspace, action: OpenLink) -> None:
    scene = link.decode(action.text)
    work.leave_lesson()
    work.record(scene)


@handles(OpenAddress)
def address(work: Workspace, action: OpenAddress) -> None:
    """Opens what a query names, as playground/state/address.py writes it. Undo leads back."""
    asked = dict(parse_qsl(action.query))
    scene = link.decode(asked["s"]) if "s" in asked else None
    if "answer" in asked:
        review(work, hand_in.from_address(f"?{action.query}"))
    elif asked.keys() & {"lesson", "deck"}:
        linked = decks.from_link(asked["deck"]) if "deck" in asked else None
        unit = received(work, linked) if linked else work.unit(asked["lesson"])
        step = unit.step(asked.get("step", "1"))
        answer = None
        if step.predict and "guess" in asked:
            last = len(step.predict.options) - 1
            answer = int(Number("guess", 0, NO_GUESS, last, whole=True).parse(asked["guess"]))
        open_step(work, step)
        if answer is not None:
            reset(work, answer)
    elif scene:
        work.leave_lesson()
    if scene:
        work.record(scene)
    if scene or "view" in asked:
        name = asked.get("view", "")
        work.editor.view_settings.pop(name, None)
        view(work, ChooseView(name, view_settings_in(asked)))


@handles(Share)
def share(work: Workspace, action: Share) -> None:
    work.session.dialog, work.session.base_url = action.what, action.base
    work.session.link_language = action.language


@handles(MakePublic)
def make_public(work: Workspace, action: MakePublic) -> None:
    def public(shot: Shot) -> Shot:
        return shot.changed(scene=replace(shot.scene, private=False))

    if not action.deck:
        work.editor.history.scene = replace(work.scene, private=False)
    elif mine := work.decks.get(MINE):
        steps = []
        for step in mine.steps:
            shots, solution = step.given_shots, step.challenge.solution if step.challenge else None
            assert not isinstance(solution, list)
            steps.append(decks.with_shots(step, public(shots[0]), public(shots[-1]), solution))
        work.edit_deck(mine.changed(steps=steps))
