"""A scene as JSON: the part that files and links share, and the readable scene file."""

import json
import math
import re
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..data.datasets import DATASETS
from ..data.perturbations import PERTURBATIONS
from ..models import MODELS, Menu, ModelSpec
from ..models.registry import absent
from ..params import AnySpec, Places, Settings, Spec
from ..points import MAX_COORDINATE, MAX_POINTS, Points, checked
from ..refusal import Refusal
from ..scaling import Scaling
from ..scene import MAX_NAME, HiddenEdits, Names, Perturbation, PointEdit, Scene, Spot
from ..tasks import TASKS, Task, TaskName
from ..window import MIN_REACH, Window
from .shape import parsed_json

VERSION = 3
FORMAT = "wx+b scene"
MAX_FILE = 20 * 2**20  # bytes, of any file that we write
# Settings new in version 2, with the values that keep version 1's behaviour.
ADDED_IN_VERSION_2: dict[str, dict[str, float | str]] = {
    "logistic": {"weight": 1, "threshold": 0.5},
    "svm": {"weight": 1},
    "mlp": {"threshold": 0.5},
    "perceptron": {"order": "shuffled"},
}
ADDED_IN_VERSION_3 = {"penalty": "l2", "criterion": "gini"}  # to any model that they apply to

Id = Annotated[int, Field(ge=0, lt=2**31)]
Label = Literal[-1, 1, 2, 3]
Coordinate = Annotated[float, Field(ge=-100 * MAX_COORDINATE, le=100 * MAX_COORDINATE)]
Length = Annotated[float, Field(ge=MIN_REACH / 100, le=100 * MAX_COORDINATE)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
T = TypeVar("T")
# Stop at the first error, or a million bad values would make a million error objects.
Listed = Annotated[list[T], Field(fail_fast=True)]
PerPoint = Annotated[list[T], Field(max_length=MAX_POINTS, fail_fast=True)]
MAX_KEYS = 100

ViewSettings = dict[Name, int | float | Name]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)
    refusal: ClassVar[str] = "scene_field"

    @model_validator(mode="before")
    @classmethod
    def with_few_keys(cls, fields: Any) -> Any:
        """Refuses a huge object early, since pydantic would make an error for each bad key."""
        own = fields if isinstance(fields, dict) else {}
        settings = (own.get(key) for key in ("settings", "view_settings"))
        if any(isinstance(each, dict) and len(each) > MAX_KEYS for each in (own, *settings)):
            raise ValueError("too many keys")
        return fields

    @classmethod
    def read(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise Refusal(cls.refusal, field=place[:80]) from error


class Named(Strict):
    name: Name
    settings: dict[Name, float | int | Annotated[str, Field(max_length=1000)]]

    @staticmethod
    def of(spec: Spec) -> dict[str, Any]:
        settings = {key: "inf" if value == math.inf else value for key, value in spec.values}
        return {"name": spec.name, "settings": settings}

    def spec(self, make: Callable[[Settings], AnySpec]) -> AnySpec:
        spec = make(self.settings)
        if spec.settings.keys() != self.settings.keys():  # saved settings must be complete
            raise Refusal("scene_field", field=f"{self.name}.settings")
        return spec


class NamedModel(Named):
    external: bool = False  # the user's own estimator, which is only ever named

    @staticmethod
    def of_model(spec: ModelSpec) -> dict[str, Any]:
        """Only an estimator's changed settings are saved, so that new defaults in its code hold."""
        if not spec.model.is_external:
            return Named.of(spec)
        defaults = spec.model.spec().values
        changed = tuple(setting for setting in spec.values if setting not in defaults)
        return Named.of(Spec(spec.name, changed)) | {"external": True}

    def from_version_2(self) -> Self:
        added = MODELS[self.name].applicable(self.settings | ADDED_IN_VERSION_3)
        return self.model_copy(update={"settings": added | self.settings})

    def model(self, menu: Menu, task: Task) -> ModelSpec:
        if not self.external:
            return self.spec(MODELS[self.name].spec)
        found = menu.get(self.name)
        if found and found.is_external and found.task == task:
            return found.spec({each.name: each.or_default(self.settings) for each in found.params})
        return ModelSpec(self.name, tuple(self.settings.items()), absent(self.name, task))


class Perturbed(Strict):
    name: Name
    strength: Annotated[float, Field(ge=0, le=1)]
    spot: tuple[Coordinate, Coordinate, Label, Length, Length] | None
    chosen: bool


EditRow = tuple[
    Annotated[int, Field(gt=-(2**31), lt=2**31)], Coordinate, Coordinate, Label | Literal[0], bool
]
Penalty = Annotated[float, Field(gt=0)] | None


class SceneHeader(Strict):
    """Everything but the points."""

    version: int = 2  # before 3, only the file or link around a scene had one
    task: TaskName
    panels: tuple[NamedModel, NamedModel]
    dataset: Named | None
    perturbation: Perturbed
    cluster: tuple[Id, Annotated[int, Field(ge=0, le=MAX_POINTS)]]
    hidden: tuple[PerPoint[EditRow], PerPoint[EditRow]]
    followed: Id | None
    finite_C: tuple[Penalty, Penalty]
    private: bool
    held_share: Annotated[float, Field(ge=0, le=0.5)]
    window: tuple[Coordinate, Coordinate, Length, Length]
    mean: tuple[Coordinate, Coordinate]
    sd: tuple[Length, Length]
    names: Annotated[list[Name], Field(min_length=4, max_length=6)]
    closed: Literal[0, 1] | None = None

    @staticmethod
    def of(scene: Scene) -> dict[str, Any]:
        perturbation, names = scene.perturbation, list(asdict(scene.names).values())
        spot = perturbation.spot and list(asdict(perturbation.spot).values())
        return {
            "version": VERSION,
            "task": scene.task.name,
            "panels": [NamedModel.of_model(spec) for spec in scene.panels],
            "dataset": scene.source and Named.of(scene.source),
            "perturbation": {
                "name": perturbation.name,
                "strength": perturbation.strength,
                "spot": spot,
                "chosen": perturbation.chosen,
            },
            "cluster": [scene.cluster.start, len(scene.cluster)],
            "hidden": [scene.hidden.pinned, scene.hidden.since],
            "followed": scene.followed,
            "finite_C": scene.finite_C,
            "private": scene.private,
            "held_share": scene.held_share,
            "window": list(asdict(scene.window).values()),
            "mean": scene.scaling.mean,
            "sd": scene.scaling.sd,
            "names": names if any(names[4:]) else names[:4],
        } | ({} if scene.closed is None else {"closed": scene.closed})

    @property
    def source(self) -> Spec | None:
        return self.dataset.spec(DATASETS[self.dataset.name].spec) if self.dataset else None

    def scene(self, before: Points, unedited: Points | None, points: Points, menu: Menu) -> Scene:
        panels = (panel.from_version_2() if self.version < 3 else panel for panel in self.panels)
        left, right = (panel.model(menu, TASKS[self.task]) for panel in panels)
        scaling = Scaling(self.mean, self.sd)
        if self.version < 3:
            left, right = (with_start_in_user_units(spec, scaling) for spec in (left, right))
        perturbation, (first, count) = self.perturbation, self.cluster
        tasks = {left.model.task, right.model.task, PERTURBATIONS[perturbation.name].task}
        tasks |= {DATASETS[self.dataset.name].task} if self.dataset else set()
        task, layers = TASKS[self.task], (before, unedited or before, points)
        if tasks != {task} or not all(np.isin(each.labels, task.labels).all() for each in layers):
            raise Refusal("scene_field", field="task")
        if perturbation.spot and not len(before):
            raise Refusal("scene_field", field="perturbation")
        spot = Spot(*perturbation.spot) if perturbation.spot else None
        pinned, since = (tuple(PointEdit(*edit) for edit in edits) for edits in self.hidden)
        return Scene(
            task=task,
            points=points,
            before=before,
            panels=(left, right),
            perturbation=Perturbation(
                perturbation.name, perturbation.strength, spot, perturbation.chosen
            ),
            source=self.source,
            held_share=self.held_share,
            unedited=unedited,
            hidden=HiddenEdits(pinned, since),
            followed=self.followed,
            finite_C=self.finite_C,
            cluster=range(first, first + count),
            private=self.private,
            window=Window(*self.window),
            scaling=scaling,
            names=Names(*self.names),
            closed=self.closed,
        )


def with_start_in_user_units(spec: ModelSpec, scaling: Scaling) -> ModelSpec:
    """Before version 3, the starting centres of k-means were in standardized units."""
    if not spec.settings.get("start"):
        return spec
    start = scaling.to_data(Places.of(spec.settings["start"]))
    return spec.changed({"start": start.clip(-MAX_COORDINATE, MAX_COORDINATE)})


PointRow = tuple[Id, Coordinate, Coordinate, Label, bool]  # id, x, y, label, held out


class SceneFile(SceneHeader):
    format: str
    view: Name = ""  # the view that was open
    view_settings: ViewSettings = Field(default_factory=dict)
    before: PerPoint[PointRow]
    unedited: PerPoint[PointRow] | None
    points: PerPoint[PointRow]

    def whole_scene(self, menu: Menu = MODELS) -> Scene:
        unedited = None if self.unedited is None else from_rows(self.unedited)
        return self.scene(from_rows(self.before), unedited, from_rows(self.points), menu)


def to_rows(points: Points) -> list[PointRow]:
    columns = (points.ids, *points.xy.T, points.labels, points.held)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def from_rows(rows: list[PointRow]) -> Points:
    table = np.array(sorted(rows), dtype=float).reshape(-1, 5)
    if (np.diff(table[:, 0]) == 0).any():
        raise Refusal("scene_field", field="id")
    ids, labels = table[:, 0].astype(np.int64), table[:, 3].astype(np.int8)
    return Points(ids, checked(table[:, 1:3]), labels, table[:, 4] > 0)


def check_version(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise Refusal("newer", version=version)
    if version not in range(1, VERSION + 1):
        raise Refusal("scene_field", field="version")


def from_version_1(fields: object, unchanged: object) -> dict[str, Any]:
    """`unchanged` is how the format writes "the same points as before"."""
    old = dict(fields) if isinstance(fields, dict) else {}
    edited, perturbation = old.pop("edited", None), old.get("perturbation")
    if not (isinstance(edited, bool) and isinstance(perturbation, dict)):
        raise Refusal("scene_field", field="edited, perturbation")
    for panel in old["panels"] if isinstance(old.get("panels"), list) else ():
        if isinstance(panel, dict) and isinstance(panel.get("settings"), dict):
            panel["settings"] |= ADDED_IN_VERSION_2.get(str(panel.get("name")), {})
    return old | {
        "perturbation": perturbation | {"chosen": False},
        # An edit by hand ended the perturbation, so all that differs counts as an edit.
        "unedited": unchanged if edited else None,
        "hidden": [[], []],
        "followed": None,
        "finite_C": [None, None],
    }


def write_scene(scene: Scene, view: str = "", view_settings: Settings | None = None) -> str:
    unedited = None if scene.unedited is None else to_rows(scene.unedited)
    rows = {"before": to_rows(scene.before), "unedited": unedited, "points": to_rows(scene.points)}
    opened = {"view": view, "view_settings": view_settings or {}}
    fields = {"format": FORMAT, **SceneHeader.of(scene), **opened, **rows}
    text = json.dumps(fields, indent=2)  # ASCII, so that no shell or code page can garble a name
    # A list of plain numbers goes on one line, so that a point reads as a row.
    return re.sub(r"\[\n([-+\w.,\s]+)\]", lambda m: f"[{' '.join(m[1].split())}]", text) + "\n"


def is_scene_file(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def read_json(data: bytes) -> dict[str, Any]:
    try:
        fields = parsed_json(data)
    except (ValueError, RecursionError) as error:
        raise Refusal("scene_file") from error
    if not isinstance(fields, dict):
        raise Refusal("scene_file")
    return fields


def read_scene_file(data: bytes) -> SceneFile:
    fields = read_json(data)
    if fields.get("format") != FORMAT:
        raise Refusal("scene_file")
    check_version(fields.get("version"))
    if fields["version"] == 1:
        fields = from_version_1(fields, unchanged=fields.get("before"))
    return SceneFile.read(fields)
