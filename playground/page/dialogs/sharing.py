"""Links, QR codes and files to take away: of the screen, of a deck, and of work to hand in."""

import ipaddress
import json
from functools import lru_cache
from html import escape
from typing import Literal
from urllib.parse import urlsplit

from wxb.core.formats import link
from wxb.core.refusal import Refusal

from ...state.address import query_of
from ...state.teaching import library
from ...state.teaching.deck import MAX_LINK, Deck
from ...state.teaching.entries import MAX_NAME, MAX_TEXT
from ...state.teaching.hand_in import from_file, gather
from ...state.teaching.marking import kinds_of, number_in
from ...state.workspace import Workspace
from ...wire.actions import BOTH_SIDES, Export, MakePublic, ShowDialog, WriteHandIn
from ...wire.controls import button, prose
from ...wire.parts.dialogs import Dialog
from ...words import Words
from ..tutor import hidden_measures, title_of

FRAME = '<iframe src="{address}" width="100%" height="720" title="wx + b"></iframe>'
FILES: tuple[Literal["scene", "csv"], ...] = ("scene", "csv")
MAX_QR_LENGTH = 500  # a denser code cannot be scanned from the back of a room
MAX_DECK_QR_LENGTH = 1500  # a deck has no shorter link, so the class comes closer


def others_can_reach(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.split(".")[-1] != "localhost"
    return not (address.is_loopback or address.is_unspecified)


@lru_cache(maxsize=8)
def qr_code(url: str) -> str:
    import segno

    return segno.make_qr(url, error="L").svg_data_uri(border=3, light="white", omitsize=True)


def with_link(work: Workspace, part: Dialog, query: str, densest: int = MAX_QR_LENGTH) -> None:
    words, session = work.words, work.session
    language = session.link_language and f"&lang={session.link_language}"
    url = part["link"] = f"{session.base_url}?{query}{language}"
    if not others_can_reach(url):
        part["notes"].append(words("share.local"))
    elif len(url) <= densest:
        part["qr"] = qr_code(url)
    else:
        part["notes"].append(words("share.no_qr"))
    part["embed"] = FRAME.format(address=escape(f"{url}&embed=true"))


def unfinished(deck: Deck, words: Words) -> list[str]:
    return [
        words("deck.unfinished", number=step.number, problem=words(f"deck.problem.{key}"))
        for step in deck.steps
        for key in step.problems()
    ]


def deck_dialog(work: Workspace) -> Dialog | None:
    words, deck = work.words, library.own(work)
    notes = unfinished(deck, words)
    part: Dialog = {"kind": "deck_link", "title": words("deck.share"), "notes": [*notes]}
    if deck.private and not notes:
        part["notes"].append(words("deck.private"))
        part["controls"] = [button("public", words("share.make_public"), MakePublic(deck=True))]
    elif deck.link and not notes:
        part["notes"].append(words("deck.handed_out"))
        with_link(work, part, f"deck={deck.link}", MAX_DECK_QR_LENGTH)
    elif not notes:
        part["notes"].append(words("deck.too_big"))
    part["buttons"] = [
        button("deck-file", words("deck.save"), Export("deck"), disabled=bool(notes)),
        button("own-file", words("deck.save_own"), Export("own_deck")),
        button("deck", words("deck.back"), ShowDialog("deck")),
    ]
    return part


@lru_cache(maxsize=4)
def link_of(file: str) -> tuple[bool, str]:
    """Whether a hand-in is private, and its link. Cached, since both read all of its scenes."""
    hand_in = from_file(json.loads(file))
    try:
        link.unpacked(text := hand_in.packed())
    except Refusal:  # it is more than a link may unpack to
        text = ""
    return hand_in.private, text


def hand_in_dialog(work: Workspace) -> Dialog | None:
    if work.step is None or work.deck is None:
        return None
    words, deck, hand_in = work.words, work.deck, gather(work.records, work.deck)
    done = {
        "guess": {each.step for each in hand_in.guesses},
        "goal": {each.step for each in hand_in.steps if each.shot},
        "number": {each.step for each in hand_in.steps if number_in(each.answer) is not None},
    }
    written = {each.step for each in hand_in.steps if each.answer.strip()}
    left = [
        str(step.number)
        for step in deck.steps
        if any(step.id not in done.get(kind, written) for kind in kinds_of(step))
    ]
    note = WriteHandIn("answer", lesson=deck.name)
    part: Dialog = {
        "kind": "hand_in",
        "title": words("hand_in.title", title=title_of(deck.name, deck.title, words)),
        "notes": [words("hand_in.left", count=len(left), steps=", ".join(left))] if left else [],
        "controls": [
            prose("name", words("hand_in.name"), hand_in.name, WriteHandIn("name"), MAX_NAME),
            prose(
                "number", words("hand_in.number"), hand_in.number, WriteHandIn("number"), MAX_NAME
            ),
            prose("answer", words("hand_in.answer"), hand_in.answer, note, MAX_TEXT, 3),
        ],
        "buttons": [button("hand-in-file", words("hand_in.save"), Export("hand_in"))],
    }
    private, text = link_of(hand_in.file())
    if private or not 0 < len(text) <= MAX_LINK:
        part["notes"].append(words("hand_in.private" if private else "hand_in.too_big"))
        # The browser inside a chat app may be unable to save a file.
        part["text"] = f"?answer={text}" if text else ""
    else:
        part["notes"].append(words("hand_in.send"))
        part["link"] = f"{work.session.base_url}?answer={text}"
    return part


def dialog(work: Workspace) -> Dialog:
    words, query = work.words, query_of(work)
    deck = work.deck if work.step else None
    notes = unfinished(deck, words) if deck and library.is_own(work, deck) else []
    part: Dialog = {"kind": "share", "title": words("share.title"), "notes": [*notes]}
    part["controls"] = []
    if query:
        if not notes:
            with_link(work, part, query, MAX_DECK_QR_LENGTH if "deck=" in query else MAX_QR_LENGTH)
        if query.startswith("lesson=deck."):
            part["notes"].append(words("deck.needs_file"))
    elif work.scene.private:
        part["notes"].append(words("share.private"))
        part["controls"].append(button("public", words("share.make_public"), MakePublic()))
    else:
        part["notes"].append(words("share.too_big"))
    scripts = [
        button(f"script{side}", words("share.script", model=title), Export("script", side))
        for side, title in zip(BOTH_SIDES, words.titles(work.scene, work.panels), strict=False)
        if not (work.scene.panels[side].model.is_external or hidden_measures(work))
    ]
    files = [button(kind, words(f"share.{kind}"), Export(kind)) for kind in FILES]
    return part | {"buttons": files + scripts}
