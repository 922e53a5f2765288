"""A scene as JSON: the part that files and links share, and the readable scene file."""

import json
import math
import re
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .datasets import DATASETS
from .models import MODELS
from .params import Configurable, Spec
from .perturbations import PERTURBATIONS
from .points import MAX_COORDINATE, MAX_POINTS, Points, Task, checked
from .refusal import Refusal
from .scene import MAX_NAME, Names, Nudge, Scene, Spot
from .window import MIN_REACH, Scaling, Window

VERSION = 1
FORMAT = "wx+b scene"

Id = Annotated[int, Field(ge=0, lt=2**31)]
Label = Literal[-1, 1]
Place = Annotated[float, Field(ge=-100 * MAX_COORDINATE, le=100 * MAX_COORDINATE)]
Length = Annotated[float, Field(ge=MIN_REACH / 100, le=100 * MAX_COORDINATE)]
Name = Annotated[str, Field(max_length=MAX_NAME)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Named(Strict):
    name: Name
    settings: dict[Name, float | int | Name]

    @staticmethod
    def of(spec: Spec) -> dict[str, Any]:
        settings = {key: "inf" if value == math.inf else value for key, value in spec.values}
        return {"name": spec.name, "settings": settings}

    def spec(self, entry: Configurable) -> Spec:
        spec = entry.spec(self.settings)
        if spec.settings.keys() != self.settings.keys():  # a default must never fill a gap
            raise Refusal("scene_field", field=f"{self.name}.settings")
        return spec


class Perturbed(Strict):
    name: Name
    strength: Annotated[float, Field(ge=0, le=1)]
    spot: tuple[Place, Place, Label, Length, Length] | None


class Header(Strict):
    """Everything but the points."""

    task: Task
    panels: tuple[Named, Named]
    dataset: Named | None
    perturbation: Perturbed
    cluster: tuple[Id, Annotated[int, Field(ge=0, le=MAX_POINTS)]]
    edited: bool
    private: bool
    held_share: Annotated[float, Field(ge=0, le=0.5)]
    window: tuple[Place, Place, Length, Length]
    mean: tuple[Place, Place]
    sd: tuple[Length, Length]
    names: tuple[Name, Name, Name, Name]

    @staticmethod
    def of(scene: Scene) -> dict[str, Any]:
        nudge = scene.nudge
        spot = nudge.spot and list(asdict(nudge.spot).values())
        return {
            "task": scene.task,
            "panels": [Named.of(spec) for spec in scene.panels],
            "dataset": scene.source and Named.of(scene.source),
            "perturbation": {"name": nudge.name, "strength": nudge.strength, "spot": spot},
            "cluster": [scene.cluster.start, len(scene.cluster)],
            "edited": scene.edited,
            "private": scene.private,
            "held_share": scene.held_share,
            "window": list(asdict(scene.window).values()),
            "mean": scene.scaling.mean,
            "sd": scene.scaling.sd,
            "names": list(asdict(scene.names).values()),
        }

    @classmethod
    def read(cls, fields: object) -> Self:
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise Refusal("scene_field", field=place[:80]) from error

    @property
    def source(self) -> Spec | None:
        return self.dataset.spec(DATASETS[self.dataset.name]) if self.dataset else None

    def scene(self, before: Points, points: Points) -> Scene:
        left, right = (panel.spec(MODELS[panel.name]) for panel in self.panels)
        nudge, (first, count) = self.perturbation, self.cluster
        tasks = {MODELS[left.name].task, MODELS[right.name].task, PERTURBATIONS[nudge.name].task}
        tasks |= {DATASETS[self.dataset.name].task} if self.dataset else set()
        labelled = any((each.labels < 0).any() for each in (before, points))
        if tasks != {self.task} or (labelled and self.task == "regression"):
            raise Refusal("scene_field", field="task")
        if nudge.spot and not len(before):
            raise Refusal("scene_field", field="perturbation")
        return Scene(
            task=self.task,
            points=points,
            before=before,
            panels=(left, right),
            nudge=Nudge(nudge.name, nudge.strength, Spot(*nudge.spot) if nudge.spot else None),
            source=self.source,
            held_share=self.held_share,
            edited=self.edited,
            cluster=range(first, first + count),
            private=self.private,
            window=Window(*self.window),
            scaling=Scaling(self.mean, self.sd),
            names=Names(*self.names),
        )


Row = tuple[Id, Place, Place, Label, bool]  # id, x, y, label, held out
Rows = Annotated[list[Row], Field(max_length=MAX_POINTS, fail_fast=True)]


class SceneFile(Header):
    format: str
    version: int
    before: Rows
    points: Rows


def to_rows(points: Points) -> list[Row]:
    columns = (points.ids, *points.xy.T, points.labels, points.held)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def from_rows(rows: list[Row]) -> Points:
    table = np.array(sorted(rows), dtype=float).reshape(-1, 5)
    if (np.diff(table[:, 0]) == 0).any():
        raise Refusal("scene_field", field="id")
    ids, labels = table[:, 0].astype(np.int64), table[:, 3].astype(np.int8)
    return Points(ids, checked(table[:, 1:3]), labels, table[:, 4] > 0)


def check_version(version: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise Refusal("newer", version=version)
    if version != VERSION:
        raise Refusal("scene_field", field="version")


def write_scene(scene: Scene) -> str:
    rows = {"before": to_rows(scene.before), "points": to_rows(scene.points)}
    fields = {"format": FORMAT, "version": VERSION, **Header.of(scene), **rows}
    text = json.dumps(fields, indent=2, ensure_ascii=False)
    # A list of plain numbers goes on one line, so that a point reads as a row.
    return re.sub(r"\[\n([-+\w.,\s]+)\]", lambda m: f"[{' '.join(m[1].split())}]", text) + "\n"


def is_scene_file(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"{")


def read_scene(data: bytes) -> Scene:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal("scene_file") from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal("scene_file")
    check_version(fields.get("version"))
    file = SceneFile.read(fields)
    return file.scene(from_rows(file.before), from_rows(file.points))
