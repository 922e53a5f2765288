"""Everything that one visitor has made, and what they have open just now."""

from dataclasses import dataclass, field, replace
from typing import Literal

from core import edits
from core.history import History
from core.params import Value
from core.refusal import Refusal
from core.scene import Scene
from core.tasks import CLASSIFICATION, TASKS, Task

from ..jobs import Scheduler
from ..wire.actions import Side
from ..wire.messages import Flash
from ..words import Words
from .course import Step
from .uploads import Upload

DialogKind = Literal["", "open", "share", "glossary", "contents"]
OPENING: dict[str, Scene] = {
    name: edits.choose_dataset(edits.blank(task), task.first_dataset)
    for name, task in TASKS.items()
} | {CLASSIFICATION.name: edits.opening()}


@dataclass
class Editor:
    """A scene with its undo history and its open view. Each task and each lesson step has one."""

    history: History
    view: str = ""
    view_settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    guess: int | None = None  # the answer to a step's prediction


@dataclass
class Session:
    """What outlasts a lost connection, but not a reload."""

    selected: int | None = None
    searching: Side | None = None  # the panel whose worst point is being looked for
    more_data: bool = False
    dialog: DialogKind = ""
    base_url: str = ""
    link_language: str = ""


@dataclass
class Workspace:
    editors: dict[str, Editor] = field(default_factory=dict)  # by task, or by a step's key
    task: Task = CLASSIFICATION  # of the playground
    step: Step | None = None  # on the screen
    last_step: Step | None = None  # where Lessons resumes
    undo_leaves_lesson: bool = False  # only until something is done in it
    session: Session = field(default_factory=Session)

    # The rest is never saved.
    upload: Upload | None = None
    incoming: list[bytes] = field(default_factory=list)  # the first parts of a file
    words: Words = field(default_factory=Words)
    gesture: object = None  # of the action at hand
    flash: Flash = field(default_factory=lambda: Flash())  # for the next reply only
    scheduler: Scheduler = field(default_factory=Scheduler)

    def __post_init__(self) -> None:
        for task, scene in OPENING.items():
            self.editors.setdefault(task, Editor(History(scene)))

    @property
    def key(self) -> str:
        """Of the editor on the screen."""
        return self.step.key if self.step else self.task.name

    @property
    def editor(self) -> Editor:
        return self.editors[self.key]

    @property
    def scene(self) -> Scene:
        return self.editor.history.scene

    @property
    def panels(self) -> int:
        """How many are on show."""
        return self.step.panels if self.step else 2

    @property
    def asking(self) -> bool:
        """Whether a step waits for its prediction."""
        return bool(self.step and self.step.predict) and self.editor.guess is None

    @property
    def pen(self) -> int:
        """The class that is added. It is the one that the influence map is about."""
        added = self.editor.view_settings.get("influence", {}).get("added")
        return self.scene.task.label_for(-1 if added == "negative" else 1)

    def record(self, scene: Scene) -> None:
        """In the playground, a scene of the other task goes to that task, and takes us there."""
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
        editor = replace(self.editor, history=History(scene, history.past, history.future))
        return replace(self, editors=self.editors | {self.key: editor})

    def leave_lesson(self) -> None:
        self.step, self.undo_leaves_lesson = None, False

    def refuse(self, refusal: Refusal) -> None:
        self.flash["notice"] = self.words.refusal(refusal)
