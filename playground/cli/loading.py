"""From the command's file and options to a scene."""

import argparse
import ast
import csv
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

from wxb.core import edits
from wxb.core.estimators import described, model_of, with_parameters
from wxb.core.formats import link
from wxb.core.formats.document import MAX_FILE, is_scene_file, read_scene_file
from wxb.core.formats.tables import Extract, Reading, Selection, extract, read_table
from wxb.core.formats.tables.selection import opened
from wxb.core.models import MODELS
from wxb.core.params import Number, Settings, Value
from wxb.core.points import CLASSES, MAX_POINTS
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene
from wxb.core.tasks import CLASSIFICATION, Task

from ..library import sources
from ..page.dialogs.opening import left_out
from ..state.teaching.entries import Shot, view_settings_in
from . import printouts
from .printouts import WORDS

READING = {
    "sheet": ("NAME", "of a workbook, or its position from 1"),
    "header": ("ROW", "the number of the row of headings, or none"),
    "separator": ("MARK", "comma, semicolon, tab, space, bar, or any one character"),
    "decimal": ("MARK", "point or comma"),
    "encoding": ("NAME", "such as utf-8, gbk or cp1251"),
}


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    table: Extract | None = None
    view: str = ""  # the view that a link or a scene file has open
    view_settings: Settings = field(default_factory=dict)

    def shot_of(self, scene: Scene) -> Shot:
        return Shot.read({"scene": scene, "view": self.view, "view_settings": self.view_settings})


def read(name: str, limit: int) -> bytes:
    """Reads at most one byte past `limit`, enough for the caller to refuse a larger file."""
    try:
        with Path(name).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal("unreadable", name=name, reason=error.strerror) from error


def load(options: argparse.Namespace) -> Loaded:
    source = options.file
    if not os.path.exists(source) and ("://" in source or "?s=" in source):  # noqa: PTH110 - a long link makes Path raise
        query = dict(parse_qsl(source.partition("?")[2].partition("#")[0]))
        if "s" not in query:
            raise Refusal("link_without_scene")
        scene, view = link.decode(query["s"]), query.get("view", "")
        return as_scene(Loaded(scene, None, view, view_settings_in(query)), options)
    data = read(source, MAX_FILE)
    if len(data) <= MAX_FILE and is_scene_file(data):
        file = read_scene_file(data)
        return as_scene(Loaded(file.whole_scene(), None, file.view, file.view_settings), options)
    return as_table(data, options)


def as_table(data: bytes, options: argparse.Namespace) -> Loaded:
    if options.command != "link":
        refuse_unused(options, "panel", "a table")
    reading = Reading()
    for name in READING:
        reading = reading.changed(name, getattr(options, name) or "")
    table = read_table(data, reading)
    x, y, label = (
        table.find(name) if name else None for name in (options.x, options.y, options.label)
    )
    classes = next(csv.reader([options.classes])) if options.classes else None
    if classes and not 2 <= len(classes) <= len(CLASSES):
        raise Refusal("classes_option")
    task: Task | None = CLASSIFICATION if classes or options.label else None
    if sources.is_source(options.model):
        task = sources.load(options.model).task or (CLASSIFICATION if classes else None)
    elif options.model:
        task = MODELS[options.model].task
    if task and not task.is_supervised:
        for name in ("classes", "label"):
            refuse_unused(options, name, "clustering")
    if task and task.has_target:
        refuse_unused(options, "classes", "a regression")
        if options.y:
            refuse_unused(options, "label", "--y in a regression")
        y, label = (y if options.y else label), None  # the target may be called the label
    taken = extract(table, Selection(task, x, y, label, tuple(classes) if classes else None))
    for line in [WORDS("cli.took", columns=uses(taken)), *left_out(taken, WORDS)]:
        print(f"wxb: {printouts.printable(line)}", file=sys.stderr)
    return Loaded(opened(taken, edits.blank(taken.task), taken.was_standardized), taken)


def uses(taken: Extract) -> str:
    roles = [use if len(use) == 1 else f"the {use}" for use in taken.task.columns]
    return ", ".join(f"“{name}” as {role}" for name, role in zip(taken.columns, roles, strict=True))


def refuse_unused(options: argparse.Namespace, name: str, other: str) -> None:
    if getattr(options, name):
        raise Refusal("idle_option", name=f"--{name}", other=other)


def as_scene(loaded: Loaded, options: argparse.Namespace) -> Loaded:
    for name in ("x", "y", "label", "classes", *READING):
        if getattr(options, name):
            raise Refusal("columns_of_scene", name=f"--{name}")
    return loaded


def settings_in(options: argparse.Namespace) -> dict[str, Value]:
    settings: dict[str, Value] = {}
    for pair in options.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal("set_option", given=pair)
        settings[key.strip()] = value.strip()
    return settings


def literal(text: Value) -> object:
    """A Python value such as 3, None or (8, 8). Anything else stays text."""
    try:
        return ast.literal_eval(str(text))
    except (ValueError, SyntaxError):
        return text


def with_estimator(scene: Scene, side: int, options: argparse.Namespace) -> Scene:
    chosen = sources.load(options.model)
    try:
        changes = {key: literal(value) for key, value in settings_in(options).items()}
        changed = with_parameters(chosen.estimator, changes)
        model = model_of(changed, chosen.task or scene.task, chosen.name)
    except (ValueError, RuntimeError, AttributeError) as error:
        raise Refusal("model_source", given=options.model, reason=described(error)) from error
    return edits.with_panel(scene, side, model.spec())


def with_built_in(loaded: Loaded, side: int, options: argparse.Namespace) -> Scene:
    scene, changes, saved = loaded.scene, settings_in(options), loaded.scene.panels[side]
    if saved.model.is_external and not options.model:
        raise Refusal("absent_model", name=saved.name)
    name = options.model or (scene.task.default_model if loaded.table else saved.name)
    if name == saved.name and not loaded.table:
        active = saved.changed(changes).settings
        changes = {key: value for key, value in saved.settings.items() if key in active} | changes
    scene = edits.choose_model(scene, side, name, changes)
    has_threshold = scene.panels[side].settings.get("threshold", 0.5) != 0.5
    if has_threshold and loaded.table and not scene.is_binary:
        raise Refusal("idle_option", name="threshold", other="more than two classes")
    return scene


def configured(loaded: Loaded, side: int, options: argparse.Namespace) -> Scene:
    if sources.is_source(options.model):
        scene = with_estimator(loaded.scene, side, options)
    else:
        scene = with_built_in(loaded, side, options)
    if options.sample:
        count = Number("--sample", 1, 1, MAX_POINTS, whole=True).parse(options.sample)
        scene = edits.keep_sample(scene, int(count))
    return edits.standardize(scene, True) if options.standardize else scene
