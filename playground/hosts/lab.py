"""What `explore` returns: one workspace, which Python can read while stages edit it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.arrays import Array
from wxb.core.estimators import label_values
from wxb.core.history import UndoHistory
from wxb.core.models import ModelSpec, menu_with
from wxb.core.scene import Scene

from ..library.fitted import fitted_estimator, in_own_labels
from ..library.frames import Data
from ..page.visit import Visit
from ..state import saving
from ..state.workspace import Editor, Workspace
from .threads import GuestScheduler

if TYPE_CHECKING:
    from .notebook import Widget

MOST_STAGES = 8  # a notebook makes a new one each time that the cell is moved or shown again


def with_models(scene: Scene, specs: Sequence[ModelSpec]) -> Scene:
    """The first two fill the panels. One alone has the stage to itself."""
    scene = edits.close_panel(scene, None)
    for side, spec in enumerate(specs[:2]):
        scene = edits.with_panel(scene, side, spec)
    return edits.close_panel(scene, 1) if len(specs) == 1 else scene


class Lab:
    """The points and the fitted models, as they are on the stage now. See docs/python.md."""

    def __init__(self, data: Data, specs: Sequence[ModelSpec], search: str, height: int) -> None:
        scene = with_models(data.scene, specs)
        menu = menu_with(*(spec.model for spec in specs))
        self._work = Workspace(
            {scene.task.name: Editor(UndoHistory(scene))}, scene.task, models=menu
        )
        self._classes, self._specs, self._standardized = data.classes, specs, scene.standardized
        self._scheduler = GuestScheduler()
        self._visits: dict[str, Visit] = {}
        self._drawn: list[Outcome] = []  # on the stage, at the end of the last gesture
        self._announced = scene
        self._observers: list[Callable[[Lab], object]] = []
        self._widget: Widget | None = None
        self.search, self.height = search, height  # of each stage

    # ---- For the user

    @property
    def X(self) -> Array:
        """A row for each point. In regression it has one column."""
        scene = self._work.scene
        return scene.points.xy[:, : 1 if scene.task.has_target else 2].copy()

    @property
    def y(self) -> Array | None:
        """The labels or the targets; None in clustering."""
        scene = self._work.scene
        if scene.task.has_classes:
            return in_own_labels(scene.points.labels, self._label_values)
        return scene.points.xy[:, 1].copy() if scene.task.has_target else None

    @property
    def held_out(self) -> Array:
        """A mask of the rows of `X` that the models are not fitted to."""
        return self._work.scene.points.held.copy()

    @property
    def columns(self) -> tuple[str, str]:
        """The names of the two axes."""
        names = self._work.words.names(self._work.scene)
        return names.x or "x₁", names.y or "x₂"

    @property
    def missing(self) -> int:
        """How many rows are left out for a missing value."""
        table = self._work.scene.table
        return table.missing if table else 0

    @property
    def fitted(self) -> list[Any]:
        """A fitted estimator for each open panel, or None where the panel says why not."""
        return [fitted_estimator(outcome, self._label_values) for outcome in self.outcomes()]

    def observe(self, callback: Callable[["Lab"], object]) -> Callable[["Lab"], object]:
        """Calls `callback(lab)` after each change, once the gesture and the fits have ended."""
        self._observers.append(callback)
        return callback

    @property
    def widget(self) -> "Widget":
        from .notebook import Widget

        self._widget = self._widget or Widget(self)
        return self._widget

    def _ipython_display_(self) -> None:
        self.widget.display()

    def _display_(self) -> "Widget":
        """marimo's way to show an object."""
        return self.widget

    def __repr__(self) -> str:
        scene = self._work.scene
        models = ", ".join(spec.name for spec in scene.open_panels)
        missing = f", {self.missing} rows left out for missing values" * bool(self.missing)
        return f"Lab({scene.task}, {len(scene.points)} points{missing}, models=[{models}])"

    # ---- For the hosts

    @property
    def _label_values(self) -> dict[int, Any]:
        return label_values(self._work.scene.names.classes, self._classes)

    def outcomes(self) -> list[Outcome]:
        """The stage's own fits if they are up to date, so that nothing is fitted twice."""
        scene = self._work.scene
        drawn = [*self._drawn, None, None]
        return [Outcome.of(scene, side, drawn[side]) for side in range(len(scene.open_panels))]

    def answer(self, stage: str, request: str | None) -> bytes:
        visit = self._visits.pop(stage, None) or Visit(self._scheduler, keeps_work=True)
        self._visits = dict([*self._visits.items(), (stage, visit)][-MOST_STAGES:])
        visit.work = self._work
        reply = visit.answer(request)
        self._work = visit.work  # a stage that has outlived its server brings its own
        if visit.page.at_rest:
            self._drawn = visit.page.at_rest
        return reply

    def has_changed(self, stage: str) -> bool:
        """True once for each finished change. Zooming is none."""
        scene = self._work.scene
        is_new = scene != replace(self._announced, window=scene.window)
        if changed := is_new and bool(self._visits[stage].page.at_rest):
            self._announced = scene
        return changed

    def tell_observers(self) -> None:
        for callback in self._observers:
            callback(self)

    def forget_observers(self) -> None:
        self._observers = []

    def follow(self, again: "Lab") -> None:
        """Takes the arguments of a script that has run again, and keeps the points.

        Its estimators are new objects. What the script has changed is changed in every step of the
        history, or an undo would contradict the script's own widgets.
        """
        document, work, specs = saving.save(self._work), self._work, again._specs
        self._work = work = saving.restore(
            document.root, document.pieces, vars(work.session), work.records, again._work.models
        )
        old, new = ([(spec.name, spec.values) for spec in each] for each in (self._specs, specs))

        def changed(scene: Scene) -> Scene:
            scene = scene if old == new else with_models(scene, specs)
            wanted = again._standardized
            return scene if wanted == self._standardized else edits.standardize(scene, wanted)

        editor = work.editors[again._work.task.name]
        scene, past, future = editor.history.scene, editor.history.past, editor.history.future
        editor.history = UndoHistory(changed(scene), map(changed, past), map(changed, future))
        self._specs, self._standardized, self._announced = specs, again._standardized, work.scene
        self.search, self.height = again.search, again.height
