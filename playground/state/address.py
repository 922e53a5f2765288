"""What is on the screen, as the query of an address. docs/guide.md lists its keys."""

from urllib.parse import urlencode

from core.formats import link
from core.tasks import CLASSIFICATION

from .actions.lessons import first_shot
from .course import VIEW_PREFIX, Shot, Step
from .teaching.deck import MAX_LINK, MINE, REVIEW
from .workspace import OPENING, Workspace


def shot_query(shot: Shot) -> dict[str, str] | None:
    """None if the scene is private, or too big for a link."""
    text = "" if shot.scene.private else link.encode(shot.scene)
    if not 0 < len(text) <= link.MAX_LENGTH:
        return None
    return {"s": text} | view_query(shot)


def view_query(shot: Shot) -> dict[str, str]:
    settings = {VIEW_PREFIX + key: str(value) for key, value in sorted(shot.view_settings.items())}
    return {"view": shot.view} | settings if shot.view else {}


def step_query(work: Workspace, step: Step, room: int) -> dict[str, object]:
    """A deck that does not fit is only named. It opens for those who have its file."""
    deck = work.decks.get(step.lesson)
    if deck and 0 < len(deck.link) <= room:
        return {"deck": deck.link, "step": step.number}
    return {"lesson": deck.public_name if deck else step.lesson, "step": step.number}


def query_of(work: Workspace, room: int = MAX_LINK) -> str | None:
    """None if there can be no link to it."""
    step, editor = work.step, work.editor
    if step is None or step.lesson == REVIEW:
        own = shot_query(editor.shot)
        return None if own is None else urlencode(own)
    untouched = editor.shot == first_shot(step, revealed=editor.guess is not None)
    if (own := {} if untouched else shot_query(editor.shot)) is None:
        return None
    guess = {} if editor.guess is None else {"guess": editor.guess}
    return urlencode(step_query(work, step, room - len(urlencode(own))) | guess | own)


def address_of(work: Workspace) -> str:
    """The opening scene needs no query. A step that is too big for a link still names itself."""
    if (step := work.step) and step.lesson != REVIEW:
        # A bookmark of one's own deck should open it as it is by then, and not a copy.
        room = 0 if step.lesson == MINE else MAX_LINK
        return query_of(work, room) or urlencode(step_query(work, step, room))
    untouched = work.scene == OPENING[CLASSIFICATION.name] and not work.editor.view
    return "" if untouched else query_of(work) or ""
