"""What is on the screen, as the query of an address. docs/guide.md lists its keys."""

from urllib.parse import urlencode

from wxb.core.formats import link

from .room import teacher
from .saving import is_pristine
from .teaching import library, progress
from .teaching.deck import MAX_LINK, NO_GUESS, REVIEW, Deck, Step
from .teaching.entries import VIEW_PREFIX, Shot
from .workspace import Workspace


def shot_query(shot: Shot) -> dict[str, str] | None:
    """None if the scene is private, or too big for a link."""
    text = "" if shot.scene.private else link.encode(shot.scene)
    if not 0 < len(text) <= link.MAX_LENGTH:
        return None
    return {"s": text} | view_query(shot)


def view_query(shot: Shot) -> dict[str, str]:
    settings = {VIEW_PREFIX + key: str(value) for key, value in sorted(shot.view_settings.items())}
    return {"view": shot.view} | settings if shot.view else {}


def step_query(deck: Deck, step: Step, room: int) -> dict[str, object]:
    """Holds the whole deck if it fits in `room`. Otherwise names it, for those who have it."""
    if not deck.short_name and room and 0 < len(deck.link) <= room:
        return {"deck": deck.link, "step": step.id}
    return {"lesson": deck.short_name or deck.name, "step": step.id}


def query_of(work: Workspace, room: int = MAX_LINK) -> str | None:
    """The query of a link to what is on the screen, or None if it is private or too big."""
    deck, step, editor = work.deck, work.step, work.editor
    if deck is None or step is None or step.lesson == REVIEW:
        own = shot_query(editor.shot)
        return None if own is None else urlencode(own)
    if work.presenting:  # the class gets the step, and not what the teacher has done in it
        return urlencode(step_query(deck, step, room))
    untouched = editor.shot == progress.start_on_screen(work)
    if (own := {} if untouched else shot_query(editor.shot)) is None:
        return None
    first = progress.first_guess(work.records, step)
    guess = editor.guess and {"guess": editor.guess if first in (None, NO_GUESS) else first}
    named = step_query(deck, step, max(0, room - len(urlencode(own))))
    return urlencode(named | (guess or {}) | own)


def address_of(work: Workspace) -> str:
    """The query for the address bar. If a step's scene is too big, it names only the step."""
    if work.room and not teacher.opened_here(work):
        return urlencode({"room": work.room})
    if work.deck and (step := work.step) and step.lesson != REVIEW:
        # The user's own deck is named, not embedded, so that a bookmark opens its latest version.
        room = 0 if library.is_own(work, work.deck) else MAX_LINK
        return query_of(work, room) or urlencode(step_query(work.deck, step, room))
    return "" if is_pristine(work) and not work.step else query_of(work) or ""
