"""Everything that one visitor has open."""

import json
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from core import edits, link
from core.history import History
from core.params import Value
from core.refusal import Refusal
from core.scene import Scene

from .controls import Data
from .course import Step, find_step
from .importing import Upload
from .words import Words

SAVED_STEPS = 3
SMALL_SCENE = 3000  # points; larger ones would fill the browser's storage


@dataclass
class Bench:
    """A scene with its history, and the view that is open under it."""

    history: History
    view: str = ""
    view_settings: dict[str, dict[str, Value]] = field(default_factory=dict)
    _texts: dict[Scene, str] = field(default_factory=dict)

    def text_of(self, scene: Scene) -> str:
        return self._texts.get(scene) or link.encode(scene)

    def saved(self) -> Data:
        """With the last few steps, so that a drawing that was just replaced can still be undone."""
        history = self.history
        recent = [step for step in history.past[-SAVED_STEPS:] if len(step.points) <= SMALL_SCENE]
        self._texts = {s: self.text_of(s) for s in (*recent, history.scene)}
        scenes = [self._texts[scene] for scene in (*recent, history.scene)]
        return {"scenes": scenes, "view": self.view, "settings": self.view_settings}

    @classmethod
    def restored(cls, saved: Data) -> "Bench":
        *past, scene = map(link.decode, saved["scenes"][-SAVED_STEPS - 1 :])
        return cls(History(scene, past), saved["view"], saved["settings"])


@dataclass
class Lesson:
    """A lesson has a bench of its own, so the playground's drawing is still there afterwards."""

    step: Step
    bench: Bench
    guess: int | None = None
    from_playground: bool = False

    @property
    def just_opened(self) -> bool:
        """Only then does Undo leave the lesson, and not when it is pressed once too often."""
        history = self.bench.history
        return self.from_playground and not (history.past or history.future)


@dataclass
class Desk:
    playground: Bench = field(default_factory=lambda: Bench(History(edits.opening())))
    lesson: Lesson | None = None
    words: Words = field(default_factory=Words)
    gesture: object = None  # of the action at hand
    selected: int | None = None
    followed: int = 0  # the point last added or moved, which a lesson's formula is about
    worst: tuple[Scene, int] | None = None  # a search for the worst point, and its panel
    more_data: bool = False
    dialog: str = ""
    upload: Upload | None = None
    base_url: str = ""
    flash: Data = field(default_factory=dict)  # for the next reply only: a notice, or a download

    @property
    def bench(self) -> Bench:
        return self.lesson.bench if self.lesson else self.playground

    @property
    def scene(self) -> Scene:
        return self.bench.history.scene

    @property
    def panels(self) -> int:
        """How many are on show."""
        return self.lesson.step.panels if self.lesson else 2

    def record(self, scene: Scene) -> None:
        self.bench.history.record(scene, self.gesture)

    def refuse(self, refusal: Refusal) -> None:
        self.flash["notice"] = self.words.refusal(refusal)

    def query(self) -> str:
        """What the address should hold: nothing private, and nothing too long."""
        if self.lesson:
            return urlencode({"lesson": self.lesson.step.lesson, "step": self.lesson.step.number})
        text = "" if self.scene.private else self.playground.text_of(self.scene)
        return f"s={text}" if 0 < len(text) <= link.MAX_LENGTH else ""

    def saved(self) -> str:
        """For the browser to offer to a server that has forgotten this visitor."""
        lesson = self.lesson
        place = lesson and [
            lesson.step.lesson,
            lesson.step.number,
            lesson.guess,
            lesson.bench.saved(),
        ]
        return json.dumps({"playground": self.playground.saved(), "lesson": place})

    def restore(self, text: str) -> None:
        try:
            saved = json.loads(text)
            self.playground = Bench.restored(saved["playground"])
            if saved["lesson"]:
                name, number, guess, bench = saved["lesson"]
                self.lesson = Lesson(find_step(name, number), Bench.restored(bench), guess)
        except (ValueError, KeyError, TypeError) as error:
            raise Refusal("saved") from error


def action_for(query: str) -> Data | None:
    """What an address asks for."""
    asked = dict(parse_qsl(query))
    if "lesson" in asked:
        return {"op": "lesson", "value": asked["lesson"], "step": asked.get("step", "1")}
    return {"op": "link", "text": asked["s"]} if "s" in asked else None
