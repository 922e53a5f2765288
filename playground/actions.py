"""What the stage can ask for. Lessons are written in the same words."""

from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Literal, TypeVar

from pydantic import ConfigDict, Field, InstanceOf, ValidationError, validate_call

from core import edits, link
from core.document import is_scene_file, read_scene
from core.history import History
from core.models import MODELS
from core.params import Value
from core.points import Task
from core.refusal import Refusal
from core.tables import MAX_BYTES
from core.validation import contest_scene

from . import exports
from .controls import Data
from .course import Step, find_step
from .desk import Bench, Desk, Lesson
from .importing import Upload
from .views import VIEWS

On = InstanceOf[Desk]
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


def perform(desk: Desk, request: Data) -> None:
    """A request that is refused leaves the desk as it was."""
    arguments = {key: value for key, value in request.items() if key not in ("op", "n", "gesture")}
    desk.gesture = request.get("gesture")
    try:
        ACTIONS[request["op"]](desk, **arguments)
    except ValidationError as error:
        raise Refusal("request") from error


# ---- Drawing


@action("add")
def add(desk: On, xy: list[Place], label: int = 1, id: Annotated[int, Field(lt=2**30)] = 0) -> None:
    desk.record(edits.add(desk.scene, xy, label, id))
    desk.followed = desk.scene.points.next_id - 1


@action("move")
def move(desk: On, id: int, xy: Place) -> None:
    desk.record(edits.move(desk.scene, id, xy))
    desk.followed = id


@action("flip")
def flip(desk: On, ids: list[int]) -> None:
    desk.record(edits.flip(desk.scene, ids))


@action("erase")
def erase(desk: On, ids: list[int]) -> None:
    desk.record(edits.erase(desk.scene, ids))


@action("clear")
def clear(desk: On) -> None:
    desk.record(edits.clear(desk.scene))


@action("undo")
def undo(desk: On) -> None:
    if desk.lesson and desk.lesson.just_opened:
        desk.lesson = None
    else:
        desk.bench.history.undo()


@action("redo")
def redo(desk: On) -> None:
    desk.bench.history.redo()


@action("look")
def look(desk: On, window: tuple[float, float, float, float]) -> None:
    desk.record(edits.look(desk.scene, *window))


@action("fit_window")
def fit_window(desk: On) -> None:
    desk.record(edits.fit_window(desk.scene))


@action("select")
def select(desk: On, id: int | None) -> None:
    desk.selected = id


# ---- Data and perturbations


@action("dataset")
def dataset(desk: On, value: str, settings: Changes | None = None) -> None:
    desk.record(edits.choose_dataset(desk.scene, value, settings))


@action("more_data")
def more_data(desk: On) -> None:
    desk.more_data = True


@action("task")
def task(desk: On, value: Task) -> None:
    """Going back to a task finds its scene as it was left."""
    history = desk.bench.history
    if left := next((s for s in [history.scene, *history.past[::-1]] if s.task == value), None):
        desk.record(left)
    else:
        dataset(desk, "curve" if value == "regression" else "tug")


@action("data")
def tune_dataset(desk: On, key: str, value: Value) -> None:
    desk.record(edits.tune_dataset(desk.scene, {key: value}))


@action("hold_out")
def hold_out(desk: On, value: Value) -> None:
    desk.record(edits.hold_out(desk.scene, float(edits.HELD_SHARE.parse(value))))


@action("standardize")
def standardize(desk: On, value: bool) -> None:
    desk.record(edits.standardize(desk.scene, value))


@action("sample")
def sample(desk: On, value: int) -> None:
    desk.record(edits.keep_sample(desk.scene, value))


@action("perturb")
def perturb(desk: On, value: str, strength: float | None = None) -> None:
    replaces_before = desk.scene.edited and len(desk.scene.before) > 0
    desk.record(edits.perturb(desk.scene, value, strength))
    if replaces_before:
        desk.flash["notice"] = desk.words("note.pinned")


@action("strength")
def strength(desk: On, value: float) -> None:
    perturb(desk, desk.scene.nudge.name, value)


@action("pin")
def pin(desk: On) -> None:
    desk.record(edits.pin(desk.scene))


# ---- Models


@action("model")
def model(desk: On, side: Side, value: str, settings: Changes | None = None) -> None:
    desk.record(edits.choose_model(desk.scene, side, value, settings))


@action("setting")
def setting(desk: On, side: Side, key: str, value: Value) -> None:
    settings(desk, side, {key: value})


@action("settings")
def settings(desk: On, side: Side, changes: Changes) -> None:
    desk.record(edits.tune_model(desk.scene, side, changes))


@action("steer")
def steer(desk: On, side: Side, foot: Place, tip: Place) -> None:
    desk.record(edits.steer(desk.scene, side, foot, tip))


# ---- Views


@action("view")
def view(desk: On, value: str, settings: Changes | None = None) -> None:
    desk.bench.view = value and VIEWS[value].name
    for key, each in (settings or {}).items():
        view_setting(desk, key, each)


@action("view_setting")
def view_setting(desk: On, key: str, value: Value) -> None:
    desk.bench.view_settings.setdefault(desk.bench.view, {})[key] = value


@action("worst")
def worst(desk: On, side: Side) -> None:
    desk.worst = (desk.scene, side)


@action("contest")
def contest(desk: On, dataset: str, model: str, settings: Changes) -> None:
    desk.record(contest_scene(dataset, MODELS[model].spec(settings), desk.scene))


# ---- Files and links


@action("dialog")
def dialog(desk: On, value: Literal["", "open", "glossary"]) -> None:
    desk.dialog, desk.upload = value, None


@action("upload")
def upload(desk: On, name: str, data: str) -> None:
    desk.dialog, desk.upload = "open", None
    content = b64decode(data)
    if len(content) <= MAX_BYTES and is_scene_file(content):
        desk.record(replace(read_scene(content), private=True))
        desk.dialog = ""
    else:
        desk.upload = Upload.of(name, content, desk.scene.task)


@action("upload_setting")
def upload_setting(desk: On, key: str, value: str | bool) -> None:
    if desk.upload:
        desk.upload = desk.upload.changed(key, value)


@action("open_upload")
def open_upload(desk: On) -> None:
    if desk.upload:
        desk.record(desk.upload.opened_on(desk.scene))
        dialog(desk, "")


@action("link")
def open_link(desk: On, text: str) -> None:
    scene = link.decode(text)
    desk.lesson = None
    desk.record(scene)


@action("share")
def share(desk: On, base: str) -> None:
    desk.dialog, desk.base_url = "share", base


@action("make_public")
def make_public(desk: On) -> None:
    desk.bench.history.scene = replace(desk.scene, private=False)


@action("export")
def export(desk: On, kind: Literal["csv", "scene", "script"], side: Side = 0) -> None:
    desk.flash["download"] = exports.download(kind, desk.scene, side, desk.words)


# ---- Lessons


def start(step: Step) -> Lesson:
    """A step's scene is whatever its setup makes of an empty one."""
    scratch = Desk(Bench(History(edits.blank())))
    for request in step.setup:
        perform(scratch, request)
    return Lesson(step, replace(scratch.bench, history=History(scratch.scene)))


@action("lesson")
def lesson(desk: On, value: str, step: int | str = 1) -> None:
    desk.lesson = replace(start(find_step(value, step)), from_playground=desk.lesson is None)
    desk.selected, desk.followed = None, 0


@action("guess")
def guess(desk: On, value: int) -> None:
    """The reveal starts from the step's own scene, so that what it then says is true."""
    if desk.lesson and (predict := desk.lesson.step.predict):
        desk.lesson = replace(start(desk.lesson.step), guess=value)
        for request in predict.reveal:
            perform(desk, request)
        desk.bench.history = History(desk.scene)


@action("playground")
def playground(desk: On, carry: bool = False) -> None:
    bench, desk.lesson = desk.bench, None
    if carry:
        desk.record(bench.history.scene)
        desk.playground.view, desk.playground.view_settings = bench.view, bench.view_settings
