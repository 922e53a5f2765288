"""Everything that one visitor has made, and what they have open just now."""

from dataclasses import dataclass, field
from typing import Literal

from core import edits
from core.history import History
from core.params import Value
from core.points import Task
from core.refusal import Refusal
from core.scene import Scene

from .controls import Data
from .course import Step
from .importing import Upload
from .words import Words

DialogKind = Literal["", "open", "share", "glossary"]
OPENING: dict[Task, Scene] = {
    "classification": edits.opening(),
    "regression": edits.choose_dataset(edits.blank("regression"), "curve"),
}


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
    searching: Literal[0, 1] | None = None  # the panel whose worst point is being looked for
    more_data: bool = False
    dialog: DialogKind = ""
    base_url: str = ""


@dataclass
class Workspace:
    editors: dict[str, Editor] = field(default_factory=dict)  # by task, or by a step's key
    task: Task = "classification"  # of the playground
    step: Step | None = None  # on the screen
    last_step: Step | None = None  # where Lessons resumes
    undo_leaves_lesson: bool = False  # only until something is done in it
    session: Session = field(default_factory=Session)

    # The rest is never saved.
    upload: Upload | None = None
    incoming: list[bytes] = field(default_factory=list)  # the first parts of a file
    words: Words = field(default_factory=Words)
    gesture: object = None  # of the action at hand
    flash: Data = field(default_factory=dict)  # for the next reply only: a notice, or a download

    def __post_init__(self) -> None:
        for task, scene in OPENING.items():
            self.editors.setdefault(task, Editor(History(scene)))

    @property
    def editor(self) -> Editor:
        return self.editors[self.step.key if self.step else self.task]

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

    def record(self, scene: Scene) -> None:
        """In the playground, a scene of the other task goes to that task, and takes us there."""
        if self.step is None:
            self.task = scene.task
        self.editor.history.record(scene, self.gesture)
        if self.editor.history.past:
            self.undo_leaves_lesson = False

    def refuse(self, refusal: Refusal) -> None:
        self.flash["notice"] = self.words.refusal(refusal)
