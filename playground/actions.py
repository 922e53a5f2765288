"""What the stage can ask for. Lessons are written in the same words."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from typing import Annotated, Literal, TypeVar
from urllib.parse import parse_qsl

from pydantic import ConfigDict, Field, InstanceOf, ValidationError, validate_call

from core import edits, link
from core.document import is_scene_file, read_json, read_scene
from core.history import History
from core.models import MODELS
from core.params import Number, Value
from core.perturbations import STRENGTH
from core.points import Task
from core.refusal import Refusal
from core.scene import Scene
from core.tables import MAX_BYTES
from core.validation import contest_scene

from . import exports, saving
from .controls import Data
from .course import Step, all_steps, find_step, step_after, step_by_key
from .importing import Upload
from .views import VIEWS
from .workers import one_at_a_time
from .workspace import OPENING, Editor, Workspace

NO_GUESS = -1  # the prediction was revealed without an answer
VIEW_PREFIX = "view."  # of a view's settings, in an address

On = InstanceOf[Workspace]
Side = Literal[0, 1]
Place = tuple[float, float]
Changes = dict[str, Value]
Handler = TypeVar("Handler", bound=Callable[..., None])
ACTIONS: dict[str, Callable[..., None]] = {}


def action(name: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ACTIONS[name] = validate_call(config=ConfigDict(allow_inf_nan=False, defer_build=True))(
            handler
        )
        return handler

    return register


def perform(work: Workspace, request: Data) -> None:
    """A request that is refused leaves the work as it was."""
    arguments = {key: value for key, value in request.items() if key not in ("op", "n", "gesture")}
    work.gesture = request.get("gesture")
    editor, scene, searching = work.editor, work.scene, work.session.searching
    try:
        ACTIONS[request["op"]](work, **arguments)
    except (ValidationError, KeyError) as error:
        raise Refusal("request") from error
    if searching is not None and work.scene != scene:
        work.session.searching = None
    selected = work.session.selected
    if selected is not None and not (
        work.editor is editor and persists(selected, scene, work.scene)
    ):
        work.session.selected = None


def persists(point: int, old: Scene, new: Scene) -> bool:
    """Whether an id still names the same point. Other data uses the same ids."""
    then, now = (scene.points.xy[scene.points.among([point])] for scene in (old, new))
    return len(now) > 0 and (old.before == new.before or then.tolist() == now.tolist())


# ---- Drawing


@action("add")
def add(work: On, xy: list[Place], label: int = 1, id: Annotated[int, Field(lt=2**30)] = 0) -> None:
    """The influence map measures from the fits on the stage, so under it the readouts do too."""
    scene, history = work.scene, work.editor.history
    under_map = work.editor.view == "influence" and not work.step
    pins = under_map and scene.points != scene.before and not history.continues(work.gesture)
    work.record(edits.add(edits.pin(scene) if pins else scene, xy, label, id))
    if pins:
        work.flash["notice"] = work.words("note.pinned_for_map")


@action("move")
def move(work: On, id: int, xy: Place) -> None:
    work.record(edits.move(work.scene, id, xy))


@action("flip")
def flip(work: On, ids: list[int]) -> None:
    work.record(edits.flip(work.scene, ids))


@action("erase")
def erase(work: On, ids: list[int]) -> None:
    work.record(edits.erase(work.scene, ids))


@action("clear")
def clear(work: On) -> None:
    work.record(edits.clear(work.scene))


@action("undo")
def undo(work: On) -> None:
    if work.undo_leaves_lesson:
        playground(work)
    elif not work.asking:
        work.editor.history.undo()


@action("redo")
def redo(work: On) -> None:
    if not work.asking:
        work.editor.history.redo()


@action("retract")
def retract(work: On) -> None:
    """What began as a stroke has turned out to be a pinch."""
    work.editor.history.retract(work.gesture)


@action("pen")
def pen(work: On, value: Literal[1, -1]) -> None:
    """The class that the drawing tools add is the one that the influence map is about."""
    settings = work.editor.view_settings.setdefault("influence", {})
    settings["added"] = "positive" if value > 0 else "negative"


@action("look")
def look(work: On, window: tuple[float, float, float, float]) -> None:
    work.record(edits.look(work.scene, *window))


@action("fit_window")
def fit_window(work: On) -> None:
    work.record(edits.fit_window(work.scene))


@action("select")
def select(work: On, id: int | None) -> None:
    work.session.selected = id


# ---- Data and perturbations


@action("dataset")
def dataset(work: On, value: str, settings: Changes | None = None) -> None:
    work.record(edits.choose_dataset(work.scene, value, settings))


@action("more_data")
def more_data(work: On) -> None:
    work.session.more_data = True


@action("task")
def task(work: On, value: Task) -> None:
    """Each task has its own scene, found as it was left. A lesson has only the one."""
    if work.step is None:
        work.task = value
    elif value != work.scene.task:
        dataset(work, "curve" if value == "regression" else "tug")


@action("data")
def tune_dataset(work: On, key: str, value: Value) -> None:
    work.record(edits.tune_dataset(work.scene, {key: value}))


@action("hold_out")
def hold_out(work: On, value: Value) -> None:
    work.record(edits.hold_out(work.scene, float(edits.HELD_SHARE.parse(value))))


@action("standardize")
def standardize(work: On, value: bool) -> None:
    work.record(edits.standardize(work.scene, value))


@action("sample")
def sample(work: On, value: int) -> None:
    work.record(edits.keep_sample(work.scene, value))


@action("perturb")
def perturb(work: On, value: str, strength: float | None = None) -> None:
    before = work.scene.before
    work.record(edits.perturb(work.scene, value, strength))
    if len(before) and work.scene.before != before:
        work.flash["notice"] = work.words("note.pinned")


@action("strength")
def strength(work: On, value: Value) -> None:
    perturb(work, work.scene.nudge.name, float(STRENGTH.parse(value)))


@action("pin")
def pin(work: On) -> None:
    work.record(edits.pin(work.scene))


# ---- Models


@action("model")
def model(work: On, side: Side, value: str, settings: Changes | None = None) -> None:
    work.record(edits.choose_model(work.scene, side, value, settings))


@action("setting")
def setting(work: On, side: Side, key: str, value: Value) -> None:
    settings(work, side, {key: value})


@action("settings")
def settings(work: On, side: Side, changes: Changes) -> None:
    work.record(edits.tune_model(work.scene, side, changes))


@action("hard")
def hard(work: On, side: Side, value: bool) -> None:
    work.record(edits.set_hard(work.scene, side, value))


@action("steer")
def steer(work: On, side: Side, foot: Place, tip: Place) -> None:
    work.record(edits.steer(work.scene, side, foot, tip))


# ---- Views


@action("view")
def view(work: On, value: str, settings: Changes | None = None) -> None:
    if value and settings:
        parsed = VIEWS[value].parsed(work.scene, settings)
        work.editor.view_settings.setdefault(value, {}).update(parsed)
    work.editor.view = value and VIEWS[value].name


@action("view_setting")
def view_setting(work: On, key: str, value: Value) -> None:
    view(work, work.editor.view, {key: value})
    work.undo_leaves_lesson = False


@action("worst")
def worst(work: On, side: Side) -> None:
    work.session.searching = side


@action("found_worst")
def found_worst(work: On, xy: Place, label: int) -> None:
    """Pinned first, so that the readouts show what this one point does."""
    if work.session.searching is not None:
        work.session.searching = None
        work.record(edits.add(edits.pin(work.scene), xy, label))


@action("found_nothing")
def found_nothing(work: On, why: Literal["no_worst", "too_costly", "failed"]) -> None:
    if work.session.searching is not None:
        work.session.searching = None
        work.flash["notice"] = work.words(f"view.{why}")


@action("contest")
def contest(work: On, dataset: str, model: str, settings: Changes) -> None:
    work.record(contest_scene(dataset, MODELS[model].spec(settings), work.scene))


# ---- Files and links


@action("dialog")
def dialog(work: On, value: Literal["", "open", "glossary"]) -> None:
    work.session.dialog, work.upload, work.incoming = value, None, []


@action("upload")
def upload(work: On, name: str, data: str, part: int = 0, more: bool = False) -> None:
    """A large file comes in parts, because a request is copied several times on its way here."""
    parts = work.incoming if part else []
    dialog(work, "open")
    if sum(map(len, parts)) <= MAX_BYTES:
        parts.append(b64decode(data))
    if more:
        work.incoming = parts
    else:
        one_at_a_time(lambda: receive(work, name, b"".join(parts)))


def receive(work: Workspace, name: str, content: bytes) -> None:
    if len(content) > MAX_BYTES or not is_scene_file(content):
        work.upload = Upload.of(name, content, work.scene.task)
        return
    fields = read_json(content)
    if fields.get("format") == saving.FILE_FORMAT:
        open_work(work, saving.WorkFile.read(fields))
    else:
        work.record(replace(read_scene(content), private=True))
    dialog(work, "")


def open_work(work: Workspace, file: saving.WorkFile) -> None:
    """Each of the file's scenes becomes a step that can be undone."""
    theirs = saving.restore(file.root, file.pieces)
    for request in file.log:
        if request.get("op") not in ("upload", "upload_setting", "export"):
            with suppress(Refusal):
                perform(theirs, request)
    for name, editor in theirs.editors.items():
        scene = editor.history.scene
        if scene != OPENING.get(scene.task) or name == theirs.task:
            ours = work.editors.setdefault(name, Editor(History(scene)))
            ours.history.record(replace(scene, private=name in OPENING))
            ours.view, ours.view_settings, ours.guess = (
                editor.view,
                editor.view_settings,
                editor.guess,
            )
    work.task, work.step = theirs.task, theirs.step


@action("upload_setting")
def upload_setting(work: On, key: str, value: str | bool) -> None:
    if work.upload:
        work.upload = one_at_a_time(partial(work.upload.changed, key, value))


@action("open_upload")
def open_upload(work: On) -> None:
    if work.upload:
        work.record(work.upload.opened_on(work.scene))
        dialog(work, "")


@action("link")
def open_link(work: On, text: str) -> None:
    scene = link.decode(text)
    playground(work)
    work.record(scene)


@action("address")
def address(work: On, query: str) -> None:
    """Opens what a query names, as playground/address.py writes it. Undo leads back."""
    asked = dict(parse_qsl(query))
    scene = link.decode(asked["s"]) if "s" in asked else None
    if "lesson" in asked:
        step = find_step(asked["lesson"], asked.get("step", "1"))
        answer = None
        if step.predict and "guess" in asked:
            last = len(step.predict.options) - 1
            answer = int(Number("guess", 0, NO_GUESS, last, whole=True).parse(asked["guess"]))
        open_step(work, step)
        if answer is not None:
            guess(work, answer)
    elif scene:
        playground(work)
    if scene:
        work.record(scene)
    if scene or "view" in asked:
        name = asked.get("view", "")
        work.editor.view_settings.pop(name, None)
        settings = {k: v for k, v in asked.items() if k.startswith(VIEW_PREFIX)}
        view(work, name, {k.removeprefix(VIEW_PREFIX): v for k, v in settings.items()})


@action("share")
def share(work: On, base: str) -> None:
    work.session.dialog, work.session.base_url = "share", base


@action("make_public")
def make_public(work: On) -> None:
    work.editor.history.scene = replace(work.scene, private=False)


@action("export")
def export(work: On, kind: Literal["csv", "scene", "script"], side: Side = 0) -> None:
    work.flash["download"] = exports.download(kind, work.scene, side, work.words)


# ---- Lessons


def start(step: Step, answer: int | None = None) -> Editor:
    """A step as it opens or, with an answer, as its prediction's reveal leaves it."""
    made = built(step.key, revealed=answer is not None)
    return Editor(History(made.history.scene), made.view, deepcopy(made.view_settings), answer)


@cache
def built(key: str, revealed: bool) -> Editor:
    """A step's scene is whatever its actions make of an empty one."""
    step = step_by_key(key)
    assert step
    scratch = Workspace({key: Editor(History(edits.blank()))}, step=step)
    for request in [*step.setup, *(step.predict.reveal if revealed and step.predict else [])]:
        perform(scratch, request)
    return scratch.editor


def open_step(work: Workspace, step: Step) -> None:
    if step.key not in work.editors:
        work.editors[step.key] = start(step)
    history = work.editors[step.key].history
    work.undo_leaves_lesson = work.step is None and not (history.past or history.future)
    work.step = work.last_step = step


def reset(work: Workspace, answer: int | None) -> None:
    """Puts the step's own scene on the stage. Whatever was made there is one Undo away."""
    assert work.step
    history, fresh = work.editor.history, start(work.step, answer)
    if history.scene == start(work.step, work.editor.guess).history.scene:
        history.scene = fresh.history.scene
    else:
        history.record(fresh.history.scene)
    work.editors[work.step.key] = replace(fresh, history=history)
    work.undo_leaves_lesson = False


@action("lesson")
def lesson(work: On, value: str, step: int | str = 1) -> None:
    open_step(work, find_step(value, step))


@action("resume")
def resume(work: On) -> None:
    open_step(work, work.last_step or all_steps()[0])


@action("page")
def page(work: On, by: Literal[1, -1]) -> None:
    """Relative, so that every press of a clicker counts, however late its answer comes."""
    if by > 0 and work.asking:
        guess(work, NO_GUESS)
    elif work.step and (step := step_after(work.step, by)):
        open_step(work, step)


@action("restart")
def restart(work: On) -> None:
    if work.step:
        reset(work, None)


@action("guess")
def guess(work: On, value: int) -> None:
    """The reveal starts from the step's own scene, so that what it then says is true."""
    if work.step and work.step.predict:
        reset(work, value)


@action("playground")
def playground(work: On, carry: bool = False) -> None:
    taught = work.editor
    work.step, work.undo_leaves_lesson = None, False
    if carry:
        work.record(taught.history.scene)
        work.editor.view, work.editor.view_settings = taught.view, deepcopy(taught.view_settings)
