"""What a view is given, and what it gives back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from wxb.core.analysis.outcome import SIDES, Outcome
from wxb.core.caching import cached
from wxb.core.learning.capabilities import Capability
from wxb.core.learning.fit import Status
from wxb.core.models.registry import THRESHOLD, WEIGHT
from wxb.core.params import Choice, Param, Registry, Settings, Value
from wxb.core.points import CLASSES
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene
from wxb.core.tasks import Task

from ..wire.actions import BOTH_SIDES
from ..wire.controls import DataTraits, for_setting
from ..wire.parts.common import Control, Pair
from ..wire.parts.panel import Stroke
from ..wire.parts.view import Film, Overlay, ReportItem, Table, ViewReport
from ..words import Words
from .figures import Figure

LIVE_POINTS = 300
GROUPS = ("numbers", "why", "loss", "training", "features", "tuning")
Item: TypeAlias = Figure | str | ReportItem  # a chart, a sentence in its place, or anything else


@dataclass(frozen=True)
class Context:
    scene: Scene
    outcomes: list[Outcome]
    words: Words
    selected: int | None = None
    # The view's settings: as the user left them, perhaps for another scene; and as they apply now.
    chosen: Settings = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)

    @cached
    def labels(self) -> dict[str, str]:
        """The labels of those options that are classes, panels or a model's settings."""
        names = self.words.names(self.scene)
        panels = dict(zip(SIDES, self.words.titles(self.scene, len(self.outcomes)), strict=False))
        settings = {p.name: self.words.param(p) for o in self.outcomes for p in o.spec.params}
        classes = {key: names.of_class(label) for label, key in CLASSES.items()}
        return {**classes, **panels, **settings}

    @property
    def task(self) -> Task:
        return self.scene.task

    @property
    def axis_names(self) -> list[str]:
        names = self.words.names(self.scene)
        x, y = ("x", "y") if self.task.has_target else ("x₁", "x₂")
        return [names.x or x, names.y or y]

    def title(self, side: int) -> str:
        return self.labels[SIDES[side]]

    def in_model_units(self, label: str) -> str:
        return self.words.in_model_units(label, self.scene)

    def loss_label(self, label: str) -> str:
        """Adds "standardized" where it applies. A classifier's loss has no unit."""
        return label if self.task.has_classes else self.in_model_units(label)

    def about(self, side: int, key: str, **values: object) -> str:
        return self.words("view.about", model=self.title(side), what=self.words(key, **values))

    def failure(self, side: int) -> str:
        """Why the panel's fit failed, without the advice that the panel already gives."""
        outcome = self.outcomes[side]
        why = self.words.failure(outcome.fit, outcome.spec, self.scene, advises=False)
        return self.words("view.about", model=self.title(side), what=why)

    def why_empty(self, side: int, key: str) -> str:
        """The text for `key` says what a model lacks, which we know only of our own models."""
        outcome = self.outcomes[side]
        if not outcome.fit.answer:
            return self.failure(side)
        return self.about(side, "view.opaque" if outcome.spec.model.is_external else key)

    def answered(self) -> list[int]:
        return [side for side, outcome in enumerate(self.outcomes) if outcome.fit.answer]

    def failures(self) -> list[str]:
        return [self.failure(side) for side, o in enumerate(self.outcomes) if not o.fit.answer]

    def each(self, draw: Callable[[int, Outcome], list[Item]]) -> list[list[Item]]:
        """A column under each panel, which says why if the panel has no answer."""
        return [
            draw(s, o) if o.fit.answer else [self.failure(s)] for s, o in enumerate(self.outcomes)
        ]

    def class_sliders(self) -> list[Control]:
        """The settings that favour one class over the other."""
        sliders, data = [], DataTraits.of(self.scene, self.words)
        for side, outcome in zip(BOTH_SIDES, self.outcomes, strict=False):
            for param in (THRESHOLD, WEIGHT) if self.scene.is_binary else (WEIGHT,):
                if param in outcome.spec.params:
                    slider = for_setting(
                        param, outcome.spec.settings[param.name], side, self.words, data
                    )
                    model = self.words.model(outcome.spec.model, "short", self.scene.has_many)
                    if len({each.spec.name for each in self.outcomes}) < len(self.outcomes):
                        model = self.words(f"names.{SIDES[side]}", model=model)
                    label = self.words("view.about", model=model, what=slider["label"])
                    sliders.append(slider | {"label": label})
        return sliders

    def panel_choice(self) -> list[Param]:
        return [Choice("panel", SIDES[1], SIDES)] if len(self.outcomes) > 1 else []


@dataclass(frozen=True)
class Report:
    caption: str = ""  # one sentence on how to read it
    columns: Sequence[Sequence[Item]] = ()
    notes: Sequence[str] = ()
    overlays: Sequence[Overlay | None] = ()  # over each panel
    strokes: Sequence[list[Stroke]] = ()  # on each panel
    legend: Sequence[Pair] = ()  # of the strokes
    scale: Sequence[str] = ()  # the legend of the overlays' shades
    film: Film | None = None
    table: Table | None = None
    buttons: Sequence[Control] = ()
    by_panel: bool = True  # each column is about the panel above it
    measures: dict[str, float] = field(default_factory=dict)  # for lessons to check

    @cached
    def part(self) -> ViewReport:
        def item(each: Item) -> ReportItem:
            if isinstance(each, str):
                return {"text": each}
            return {"figure": each.to_json()} if isinstance(each, Figure) else each

        return {
            "caption": self.caption,
            "notes": list(self.notes),
            "columns": [[item(each) for each in column] for column in self.columns],
            "byPanel": self.by_panel,
            "overlays": list(self.overlays),
            "strokes": list(self.strokes),
            "legend": list(self.legend),
            "scale": list(self.scale),
            "film": self.film,
            "table": self.table,
            "buttons": list(self.buttons),
        }


Steps = Iterator[Report | float]
Compute = Callable[[Context], Steps]


def nothing(_: object) -> list[Any]:
    return []


def with_setting(name: str) -> Callable[[Outcome], bool]:
    return lambda outcome: name in outcome.spec.settings


def whose_fit_has(*kinds: type[Capability]) -> Callable[[Outcome], bool]:
    """Also true of a failed fit, so that the view stays on offer and says why it is empty."""
    return lambda outcome: outcome.fit.answer is None or any(map(outcome.fit.get, kinds))


@dataclass(frozen=True)
class View:
    name: str
    compute: Compute
    group: str
    order: int
    accepts: Callable[[Scene], list[Param]] = nothing  # every setting that it takes
    params: Callable[[Context], list[Param]] | None = None  # the visible ones, if not all
    buttons: Callable[[Context], list[Control]] = nothing
    about: Callable[[Outcome], object] = lambda _: True  # whether it can show this panel
    # Whether its tab opens on it for this panel, if that is not simply whatever it can show.
    made_for: Callable[[Outcome], object] | None = None
    in_force: Callable[[Scene], str] = lambda _: ""  # the key of the table cell on the stage
    opens_with: str = ""  # choosing this model opens the view
    classifiers_only: bool = False  # and only with two classes
    width: Literal["narrow", "usual", "wide"] = "usual"  # of its column beside the plots
    sizes_by_weight: bool = False
    marks_selection: bool = False
    ignores_scene: bool = False
    needs_points: bool = True
    # Whether it is redrawn during a drag: of a slider only ("settings"), or of a point too.
    live: Literal["never", "settings", "always"] = "never"

    def suits(self, outcomes: list[Outcome]) -> bool:
        for each in outcomes:  # asked of every view in every frame, where `any` is slow
            if self.about(each) and (not self.classifiers_only or each.scene.is_binary):
                return True
        return False

    def is_made_for(self, outcome: Outcome) -> bool:
        return self.suits([outcome]) and bool(self.made_for is None or self.made_for(outcome))

    def has_panel_choice(self, scene: Scene) -> bool:
        return any(param.name == "panel" for param in self.accepts(scene))

    def keeps_up(self, old: Scene | None, new: Scene) -> bool:
        same_points = old is not None and (old.points, old.window) == (new.points, new.window)
        follows = self.live == "always" or (self.live == "settings" and same_points)
        return follows and len(new.points) <= LIVE_POINTS

    def parsed(self, scene: Scene, given: Settings) -> dict[str, Value]:
        """A wrong name or value is refused, as a model's is."""
        known = {param.name: param for param in self.accepts(scene)}
        for name in given.keys() - known:
            raise Refusal("setting", name=name, owner=self.name, options=", ".join(known) or "–")
        return {name: known[name].parse(value) for name, value in given.items()}

    def still_valid(self, scene: Scene, chosen: Settings) -> dict[str, Value]:
        """Keeps those settings that are valid for this scene."""
        given = [param for param in self.accepts(scene) if param.name in chosen]
        return {p.name: chosen[p.name] for p in given if p.or_default(chosen) == chosen[p.name]}

    def shown_params(self, context: Context) -> list[Param]:
        if self.objection(context):
            return []
        return self.params(context) if self.params else self.accepts(context.scene)

    def context(self, context: Context, chosen: Settings) -> Context:
        context = replace(context, chosen=chosen)
        settings: dict[str, Value] = {}
        for param in self.shown_params(context):
            if param.applies(settings):
                settings[param.name] = param.or_default(chosen)
        return replace(context, settings=settings)

    def objection(self, context: Context) -> str:
        """Why the view has nothing to show, or "" if it has something."""
        status = context.outcomes[0].fit.status
        if status in (Status.NO_POINTS, Status.ONE_CLASS) and self.needs_points:
            return context.words(f"status.{status.value}")
        if self.classifiers_only and not context.scene.is_binary:
            return context.words("view.classifiers_only")
        if not (self.suits(context.outcomes) or context.words.has(f"view.{self.name}.none")):
            return context.words("view.unsuited")
        return ""

    def run(self, context: Context) -> Steps:
        objection = self.objection(context)
        for step in [Report(notes=[objection])] if objection else self.compute(context):
            if isinstance(step, Report):
                _ = step.part  # serialised here, in the worker
            yield step


VIEWS: dict[str, View] = Registry()


def view(name: str, group: str, order: int, **traits: Any) -> Callable[[Compute], Compute]:
    def register(compute: Compute) -> Compute:
        VIEWS[name] = View(name, compute, group, order, **traits)
        return compute

    return register
