"""The actions that the stage sends. Lesson files build their scenes from the same actions.

playground/state/actions/ has a handler for each. A control that sends one fills in its `value`.
"""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, dataclass_transform

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from wxb.core.params import Value
from wxb.core.refusal import Refusal
from wxb.core.tasks import TaskName

Side = Literal[0, 1]
Place = tuple[float, float]
Span = tuple[float, float, float, float]  # a centre, and the reach from it along each axis
NewSettings = dict[str, Value]
Language = Literal["", "en", "zh"]  # "" is the page's language
StepField = Literal["text", "task", "question", "options", "explanation", "asked"]
# Random, from the browser, so that an action that is done twice makes one room or one member.
Token = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
BOTH_SIDES: tuple[Side, Side] = (0, 1)
ACTIONS: dict[str, type["Action"]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)

    op: ClassVar[str]
    merges: ClassVar[bool] = False  # within one gesture, only the newest matters
    drawn_at_once: ClassVar[bool] = False  # the stage draws it without waiting for the reply
    only_looks: ClassVar[bool] = False  # it edits nothing, so a notice stays on the screen
    writes: ClassVar[bool] = False  # it sets a typed text, and another tab may resend it

    def __init_subclass__(cls, op: str, **traits: bool) -> None:
        for name, value in {"op": op, **traits}.items():
            setattr(cls, name, value)
        ACTIONS[op] = dataclass(frozen=True)(cls)

    def as_json(self) -> dict[str, Any]:
        return {"op": self.op, **vars(self)}


@cache
def adapter(op: str) -> TypeAdapter[Action]:
    return TypeAdapter(ACTIONS[op])


def parse(fields: dict[str, Any]) -> Action:
    """Ignores `n` and `gesture`, which channel.js adds to number and group the actions."""
    own = {key: value for key, value in fields.items() if key not in ("op", "n", "gesture")}
    try:
        return adapter(fields["op"]).validate_python(own)
    except (ValidationError, KeyError, TypeError) as error:
        raise Refusal("request") from error


# ---- Drawing


class Add(Action, op="add", drawn_at_once=True):
    xy: list[Place]
    label: int = 1
    id: Annotated[int, Field(lt=2**30)] = 0  # the stage's id for the first new point


class Move(Action, op="move", merges=True, drawn_at_once=True):
    id: int
    xy: Place


class Flip(Action, op="flip", drawn_at_once=True):
    ids: list[int]


class Erase(Action, op="erase", drawn_at_once=True):
    ids: list[int]


class TypeCells(Action, op="type"):
    """Cells for the Numbers table, starting at the row of point `id` and at `column`."""

    id: int | None  # None starts a new row
    column: Literal[0, 1, 2]
    cells: list[list[str]]


class Clear(Action, op="clear"):
    """Leaves an empty plane."""


class Undo(Action, op="undo"):
    """Right after a lesson is opened, it leaves the lesson."""


class Redo(Action, op="redo"):
    """Takes back an Undo."""


class Retract(Action, op="retract"):
    """Takes back the current gesture's edit, when a touch turns out to start a pinch."""


class Pen(Action, op="pen"):
    value: Literal[1, -1, 2, 3]  # the class that the tools add


class Look(Action, op="look", merges=True, drawn_at_once=True, only_looks=True):
    window: Span


class FitWindow(Action, op="fit_window", only_looks=True):
    """Shows all the points."""


class Select(Action, op="select", only_looks=True):
    id: int | None


# ---- Data and perturbations


class ChooseDataset(Action, op="dataset"):
    value: str
    settings: NewSettings | None = None


class MoreData(Action, op="more_data"):
    """Asks for the thumbnails that are slow to make."""


class ChooseTask(Action, op="task"):
    value: TaskName


class TuneDataset(Action, op="data", merges=True):
    key: str
    value: Value


class ChooseAxis(Action, op="axis"):
    axis: Side  # 0 is across, and 1 up
    value: int  # a column of the scene's table, or −1 for its principal components on both axes


class HoldOut(Action, op="hold_out", merges=True):
    value: Value


class Standardize(Action, op="standardize"):
    value: bool


class TakeSample(Action, op="sample"):
    value: int


class Perturb(Action, op="perturb"):
    value: str
    strength: float | None = None


class Strength(Action, op="strength", merges=True):
    value: Value


class Pin(Action, op="pin"):
    """Makes the current points the "before" that changes are measured from."""


# ---- Models


class ChooseModel(Action, op="model"):
    side: Side
    value: str
    settings: NewSettings | None = None


class Setting(Action, op="setting", merges=True):
    side: Side
    key: str
    value: Value


class SeveralSettings(Action, op="settings"):
    side: Side
    changes: NewSettings


class TuneBoth(Action, op="tune_both"):
    changes: NewSettings


class ClosePanel(Action, op="close_panel"):
    side: Side | None  # None opens the closed one again


class Hard(Action, op="hard"):
    side: Side
    value: bool


class Steer(Action, op="steer", merges=True):
    side: Side
    foot: Place
    tip: Place


class PlaceStart(Action, op="start", merges=True):
    side: Side
    index: Annotated[int, Field(ge=0)]
    xy: Place


# ---- Views


class ChooseView(Action, op="view"):
    value: str  # "" closes it
    settings: NewSettings | None = None


class ViewSetting(Action, op="view_setting", merges=True):
    key: str
    value: Value


class SeekWorst(Action, op="worst"):
    side: Side


class FoundWorst(Action, op="found_worst"):
    xy: Place
    label: int


class FoundNothing(Action, op="found_nothing"):
    why: Literal["no_worst", "too_costly", "failed"]


class Contest(Action, op="contest"):
    dataset: str
    model: str
    settings: NewSettings


# ---- Files and links


class ShowDialog(Action, op="dialog"):
    value: Literal["", "open", "glossary", "contents", "deck", "check", "forget"]


class UploadPart(Action, op="upload"):
    name: str
    data: str  # base64
    part: int = 0
    more: bool = False
    use: Literal["open", "answers", "against"] = "open"  # the last two are for Check homework


class UploadSetting(Action, op="upload_setting"):
    key: str
    value: str | bool


class OpenUpload(Action, op="open_upload"):
    """Loads the points of the previewed file."""


class OpenAddress(Action, op="address"):
    query: str
    token: Token | Literal[""] = ""  # for joining a room


class Share(Action, op="share"):
    base: str  # the page's public address
    language: Language = ""  # "" leaves it to each reader's browser
    what: Literal["share", "deck_link", "hand_in"] = "share"


class MakePublic(Action, op="make_public"):
    """Allows points that came from a file to go into the address, or the deck's link."""

    deck: bool = False


class Export(Action, op="export"):
    kind: Literal["csv", "scene", "script", "deck", "own_deck", "hand_in"]
    side: Side = 0


# ---- Lessons


class OpenStep(Action, op="lesson"):
    value: str
    step: int | str = 1


class Resume(Action, op="resume"):
    """Opens the step that was last open."""


class TurnPage(Action, op="page"):
    by: Literal[1, -1]  # relative, so that every press of a clicker counts


class Restart(Action, op="restart"):
    """Puts the step's own scene back."""


class Guess(Action, op="guess"):
    value: int


class Present(Action, op="present"):
    """A presentation starts every step afresh, and leaves one's own progress as it is."""

    value: bool


class Demonstrate(Action, op="demonstrate"):
    """Shows the step's `then` scene, or goes back to the step's start."""

    value: bool


class LeaveLesson(Action, op="playground"):
    carry: bool = False  # copies the step's scene to the playground


# ---- The user's own decks. These act on the deck being edited, and name a step by its id.


class AddStep(Action, op="deck_add"):
    """Adds a step with the scene and the view on the screen."""

    words_only: bool = False


class CopyLesson(Action, op="deck_copy"):
    value: str


class NewDeck(Action, op="deck_new"):
    copy: bool = False  # start from a copy of the deck being edited


class PickDeck(Action, op="deck_open"):
    value: str


class DeleteDeck(Action, op="deck_delete"):
    """Undo brings it back."""


class DeckHistory(Action, op="deck_history"):
    by: Literal[-1, 1]  # undo, or redo


class NameDeck(Action, op="deck_name", writes=True):
    value: str
    deck: str = ""
    language: Language = ""


class PickStep(Action, op="deck_pick"):
    step: str


class MoveStep(Action, op="deck_move"):
    step: str
    by: Literal[-1, 1]


class RemoveStep(Action, op="deck_remove"):
    step: str


class WriteStep(Action, op="deck_write", writes=True):
    step: str
    field: StepField
    value: str = ""
    deck: str = ""
    language: Language = ""


class AskQuestion(Action, op="deck_question"):
    step: str
    part: Literal["kind", "measure", "tolerance", "own_sample"]
    value: str | bool = ""


class AskPrediction(Action, op="deck_ask"):
    step: str
    value: bool = True


class SetRightOption(Action, op="deck_answer"):
    step: str
    value: int = 0


class ShowControl(Action, op="deck_show"):
    step: str
    key: str
    value: bool = True


class ShowPanels(Action, op="deck_panels"):
    step: str
    value: bool = True  # True shows both panels


class EditGoal(Action, op="deck_goal"):
    step: str
    part: Literal["add", "remove", "measure", "sign", "bound"]
    index: Annotated[int, Field(ge=0)] = 0
    value: str = ""


class Capture(Action, op="deck_capture"):
    """Stores the scene on the screen as the step's setup, reveal or solution."""

    step: str
    into: Literal["setup", "reveal", "solution"]


class RunStep(Action, op="deck_run"):
    step: str
    how: Literal["open", "solve", "playground"]


# ---- Homework


class WriteHandIn(Action, op="hand_in", writes=True):
    field: Literal["name", "number", "answer"]
    value: str = ""
    lesson: str = ""  # the deck that the answer is about; "" is the open one


class AnswerQuestion(Action, op="answer", writes=True):
    value: str = ""
    slot: str = ""  # the step's slot (see progress.py); "" is the open step


class AddHandIns(Action, op="answers"):
    text: str
    name: str = ""  # the file's name; "" for pasted text


class ClearHandIns(Action, op="clear_answers"):
    """Removes all collected hand-ins."""


class OpenHandIn(Action, op="open_answer"):
    record: str  # the hand-in's name among the browser's records
    step: str = ""
    revision: str = ""


# ---- A live room


class OpenRoom(Action, op="room_open"):
    """Shows the code of this browser's live room, after opening one if there is none."""

    token: Token
    base: str  # the page's public address
    language: Language = ""


class SetRoom(Action, op="room_set"):
    key: Literal["roaming", "locked", "names", "overlay", "best", "tallied"]
    value: bool = True


class AskAgain(Action, op="room_again"):
    """Starts another vote on the slide's question."""


class ShowWork(Action, op="room_show"):
    member: str


class RemoveMember(Action, op="room_remove"):
    member: str


class JoinRoom(Action, op="room_join"):
    """Joins another room by its code. A browser joins its first room with OpenAddress."""

    value: str = ""


class LeaveRoom(Action, op="room_leave"):
    """A student leaves the room. If the teacher leaves, the room closes."""


class Vote(Action, op="vote"):
    poll: str
    value: int = 0
