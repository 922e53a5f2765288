"""What is on the screen, as the query of an address. docs/guide.md lists its keys."""

from urllib.parse import urlencode

from core.formats import link
from core.tasks import CLASSIFICATION

from ..views import VIEWS
from .actions.files import VIEW_PREFIX
from .actions.lessons import start
from .workspace import OPENING, Editor, Workspace


def view_query(editor: Editor) -> dict[str, str]:
    if not editor.view:
        return {"view": ""}
    settings = VIEWS[editor.view].still_valid(
        editor.history.scene, editor.view_settings.get(editor.view, {})
    )
    return {"view": editor.view} | {VIEW_PREFIX + k: str(v) for k, v in sorted(settings.items())}


def query_of(work: Workspace) -> str | None:
    """None if the scene is private, or too big for a link."""
    scene, step, editor = work.scene, work.step, work.editor
    asked: dict[str, object] = {}
    if step:
        asked = {"lesson": step.lesson, "step": step.number}
        if editor.guess is not None:
            asked["guess"] = editor.guess
        fresh = start(step, editor.guess)
        if (scene, view_query(editor)) == (fresh.history.scene, view_query(fresh)):
            return urlencode(asked)
    text = "" if scene.private else link.encode(scene)
    if not 0 < len(text) <= link.MAX_LENGTH:
        return None
    return urlencode(asked | {"s": text} | (view_query(editor) if editor.view else {}))


def address_of(work: Workspace) -> str:
    """The opening scene needs no query. A step that is too big for a link still names itself."""
    if work.step:
        return query_of(work) or urlencode({"lesson": work.step.lesson, "step": work.step.number})
    untouched = work.scene == OPENING[CLASSIFICATION.name] and not work.editor.view
    return "" if untouched else query_of(work) or ""
