"""Everything that one visitor has made, and what they have open just now."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from pydantic import Field

from core import edits
from core.history import History
from core.params import Value
from core.points import LABELS
from core.refusal import Refusal
from core.scene import Scene
from core.tasks import CLASSIFICATION, TASKS, Task

from ..jobs import Scheduler
from ..views import VIEWS
from ..wire.actions import Side
from ..wire.messages import Flash
from ..words import Words
from .course import Entry, Shot, Step, Unit, all_steps, course
from .teaching.deck import MINE, Deck
from .uploads import Upload

DialogKind = Literal[
    "", "open", "share", "glossary", "contents", "deck", "deck_link", "hand_in", "check", "forget"
]
DECK_UNDO_STEPS = 50
DECK_UNDO_SIZE = 4_000_000  # characters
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

    @classmethod
    def of(cls, shot: Shot, guess: int | None = None) -> Self:
        editor = cls(History(shot.scene), guess=guess)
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


class Student(Entry):
    name: str = ""
    answers: dict[str, str] = Field(default_factory=dict)  # written, by lesson


class Submission(NamedTuple):
    """One of a class's, as it was pasted or dropped."""

    label: str  # the words before its link, or its file's name
    address: str
    problem: str = ""  # the refusal of a file that could not be read
    details: tuple[tuple[str, str], ...] = ()

    @classmethod
    def refused(cls, label: str, why: Refusal) -> "Submission":
        return cls(label, "", why.key, tuple((k, str(v)) for k, v in why.details.items()))


@dataclass
class Session:
    """What outlasts a lost connection, but not a reload."""

    selected: int | None = None
    searching: Side | None = None  # the panel whose worst point is being looked for
    more_data: bool = False
    dialog: DialogKind = ""
    base_url: str = ""
    link_language: str = ""
    editing: str = ""  # the id of a step of the deck


@dataclass
class Workspace:
    editors: dict[str, Editor] = field(default_factory=dict)  # by task, or by a step's key
    task: Task = CLASSIFICATION  # of the playground
    step: Step | None = None  # on the screen
    last_step: Step | None = None  # where Lessons resumes
    undo_leaves_lesson: bool = False  # only until something is done in it
    session: Session = field(default_factory=Session)
    decks: dict[str, Deck] = field(default_factory=dict)  # by their names as lessons
    deck_past: list[str] = field(default_factory=list)  # of one's own, packed
    deck_future: list[str] = field(default_factory=list)
    student: Student = field(default_factory=Student)
    answers: list[Submission] = field(default_factory=list)  # to be checked
    checked_against: Deck | None = None  # if not one's own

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
        return self.scene.task.label_for(LABELS.get(str(added), self.scene.positive))

    def scene_of(self, task: Task) -> Scene:
        """The one that a new scene of that task would replace, and so take its models from."""
        return self.scene if self.step else self.editors[task.name].history.scene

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

    @property
    def marking_deck(self) -> Deck | None:
        """Never one that came in a link, which a student could have sent."""
        return self.checked_against or self.decks.get(MINE)

    def unit(self, name: str) -> Unit:
        """No name means the first lesson."""
        found = course().get(name or all_steps()[0].lesson) or self.decks.get(name)
        if found is None and (mine := self.decks.get(MINE)) and name == mine.public_name:
            found = mine
        if found is None:
            raise Refusal("no_deck" if name.startswith("deck.") else "no_lesson")
        return found

    def step_by_key(self, key: str) -> Step | None:
        name = key.rpartition("/")[0]
        unit = course().get(name) or self.decks.get(name)
        return next((step for step in unit.steps if step.key == key), None) if unit else None

    def step_after(self, step: Step, count: int) -> Step | None:
        """A negative count goes back. One lesson leads to the next, and a deck ends."""
        steps = self.decks[step.lesson].steps if step.lesson in self.decks else all_steps()
        index = [each.key for each in steps].index(step.key) + count
        return steps[index] if 0 <= index < len(steps) else None

    def put_deck(self, deck: Deck) -> None:
        """It takes the place of any earlier version. Work on the steps that are left stays."""
        self.decks[deck.name] = deck
        for key in [key for key in self.editors if key not in OPENING]:
            if self.step_by_key(key) is None:
                del self.editors[key]
        self.last_step = self.last_step and self.step_by_key(self.last_step.key)
        self.step = self.step and self.step_by_key(self.step.key)
        self.undo_leaves_lesson &= self.step is not None

    def edit_deck(self, deck: Deck) -> None:
        """One's own, as a step that can be undone."""
        deck = deck.as_lesson(MINE)
        earlier = self.decks.get(MINE) or deck.changed(title="", steps=[])
        if earlier != deck:
            self.deck_past = [*self.deck_past[1 - DECK_UNDO_STEPS :], earlier.packed]
            self.deck_future = []
            while sum(map(len, self.deck_past[:-1])) > DECK_UNDO_SIZE:
                del self.deck_past[0]
        self.put_deck(deck)

    def leave_lesson(self) -> None:
        self.step, self.undo_leaves_lesson = None, False

    def refuse(self, refusal: Refusal) -> None:
        self.flash["notice"] = self.words.refusal(refusal)
