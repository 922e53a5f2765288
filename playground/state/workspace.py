"""Everything that one visitor has made, and what they have open just now."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from wxb.core import edits
from wxb.core.history import UndoHistory
from wxb.core.models import MODELS, Menu
from wxb.core.params import Value
from wxb.core.points import LABELS
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene
from wxb.core.tasks import CLASSIFICATION, TASKS, Task

from ..jobs import Scheduler
from ..views import VIEWS
from ..wire.actions import Side
from ..wire.messages import Flash
from ..wire.parts.dialogs import DialogKind
from ..words import Words
from .records import Records
from .room.rooms import Door
from .teaching.deck import Deck, Prediction, Step
from .teaching.entries import Shot
from .uploads import Upload

OPENING: dict[str, Scene] = {
    name: edits.choose_dataset(edits.blank(task), task.first_dataset)
    for name, task in TASKS.items()
} | {CLASSIFICATION.name: edits.opening()}


@dataclass
class Editor:
    """A scene with its undo history and its open view. Each task and each lesson step has one."""

    history: UndoHistory
    view: str = ""
    view_settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    guess: str | None = None  # the option that was chosen for a step's prediction
    answer: str = ""  # the student's answer to the step's question
    time: float = 0  # when the student last changed the scene, if ever

    @classmethod
    def of(cls, shot: Shot, guess: str | None = None) -> Self:
        editor = cls(UndoHistory(shot.scene), guess=guess)
        editor.open_view(shot)
        return editor

    def open_view(self, shot: Shot) -> None:
        self.view = shot.view
        if shot.view:
            self.view_settings[shot.view] = dict(shot.view_settings)

    @property
    def shot(self) -> Shot:
        scene, chosen = self.history.scene, self.view_settings.get(self.view, {})
        settings = VIEWS[self.view].still_valid(scene, chosen) if self.view else {}
        return Shot.model_construct(scene=scene, view=self.view, view_settings=settings)


@dataclass
class Session:
    """State that survives a lost connection, but not a reload."""

    selected: int | None = None
    searching: Side | None = None  # the panel whose worst point is being looked for
    more_data: bool = False
    dialog: Literal["", DialogKind] = ""
    base_url: str = ""
    link_language: str = ""
    room_names: bool = False  # whether the projector shows the students' names
    overlay: Literal["", "all", "best"] = ""  # how much of the class's work lies over the plots
    editing: str = ""  # the id of the step selected in the deck editor


@dataclass
class Workspace:
    editors: dict[str, Editor] = field(default_factory=dict)  # by task, or by a step's slot
    task: Task = CLASSIFICATION  # the task outside lessons
    deck: Deck | None = None  # the open deck, or the last one that was open
    last_step: Step | None = None  # the open step, or the last one that was open
    slot: str = ""  # the key of the open step's editor; "" in the playground
    presenting: bool = False
    undo_leaves_lesson: bool = False  # true from opening a lesson until the first edit
    session: Session = field(default_factory=Session)
    own_id: str = ""  # the id of the deck being edited
    deck_past: list[str] = field(default_factory=list)  # the deck editor's undo stack, packed
    deck_future: list[str] = field(default_factory=list)
    room: str = ""  # the code of the room that this tab teaches or attends
    records: Records = field(default_factory=Records)

    # The rest is never saved.
    upload: Upload | None = None
    incoming: list[bytes] = field(default_factory=list)  # the first parts of a file
    # While a prediction's options are typed: the language, and the prediction before and now.
    typing: tuple[str, Prediction, Prediction] | None = None
    words: Words = field(default_factory=Words)
    gesture: object = None  # the gesture that the current action belongs to
    flash: Flash = field(default_factory=lambda: Flash())  # for the next reply only
    scheduler: Scheduler = field(default_factory=Scheduler)
    door: Door = field(default_factory=Door)
    # Where a room's phones share what they work out, while the screen is as the step opens.
    common: dict[object, Any] | None = None
    models: Menu = field(default_factory=lambda: MODELS)  # as the host gives them

    def __post_init__(self) -> None:
        for task, scene in OPENING.items():
            self.editors.setdefault(task, Editor(UndoHistory(scene)))

    @property
    def step(self) -> Step | None:
        """The open step, or None in the playground."""
        return self.last_step if self.slot else None

    @property
    def editor(self) -> Editor:
        return self.editors[self.slot or self.task.name]

    @property
    def scene(self) -> Scene:
        return self.editor.history.scene

    @property
    def menu(self) -> Menu:
        """A step offers only the built-in models, because its work is opened on other machines."""
        return MODELS if self.step else self.models

    @property
    def panels(self) -> int:
        return self.step.panels if self.step else len(self.scene.open_panels)

    @property
    def chosen_side(self) -> int:
        """The panel whose model was chosen last. Choosing one points the Numbers view at it."""
        chosen = self.editor.view_settings.get("numbers", {}).get("panel")
        return 0 if chosen == "left" or self.panels < 2 else 1

    @property
    def asking(self) -> bool:
        """Whether a step waits for its prediction."""
        return bool(self.step and self.step.predict) and self.editor.guess is None

    @property
    def pen(self) -> int:
        """The class that the tools add. It is stored as a setting of the influence map."""
        added = self.editor.view_settings.get("influence", {}).get("added")
        return self.scene.task.label_for(LABELS.get(str(added), self.scene.positive))

    def scene_of(self, task: Task) -> Scene:
        """The scene that a new one of this task would replace, and take its models from."""
        return self.scene if self.step else self.editors[task.name].history.scene

    def record(self, scene: Scene) -> None:
        """Makes an undoable edit. In the playground, it also switches to the scene's task."""
        if self.step is None:
            self.task = scene.task
        self.editor.history.record(scene, self.gesture)
        if self.editor.history.past:
            self.undo_leaves_lesson = False

    def partway(self, share: float) -> "Workspace":
        """A copy to draw during Replay, in which the perturbation has a share of its strength."""
        history, whole = self.editor.history, self.scene.perturbation
        if not whole.strength:
            return self
        scene = edits.perturb(self.scene, whole.name, round(share * whole.strength, 3))
        editor = replace(self.editor, history=UndoHistory(scene, history.past, history.future))
        editors = self.editors | {self.slot or self.task.name: editor}
        return replace(self, editors=editors, common=None)

    def leave_lesson(self) -> None:
        self.slot, self.undo_leaves_lesson = "", False

    def refuse(self, refusal: Refusal) -> None:
        self.flash["notice"] = self.words.refusal(refusal)
