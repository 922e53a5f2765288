"""`wxb` serves the page. `wxb fit`, `link` and `influence` use its reader and its fits."""

import argparse
import csv
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import parse_qs

from core import edits, link
from core.document import is_scene_file, read_scene, write_scene
from core.models import MODELS
from core.outcome import SIDES
from core.params import Number, Value
from core.points import Task
from core.refusal import Refusal
from core.scene import Scene
from core.tables import MAX_BYTES, Extract, Reading, Selection, extract, read_table
from core.tables.selection import opened

from . import ROOT, printouts
from .open_dialog import left_out
from .words import Words

WORDS = Words("en")
DEFAULT_MODELS = {"classification": "svm", "regression": "linear-regression"}
READING = {
    "sheet": ("NAME", "of a workbook, or its position from 1"),
    "header": ("ROW", "the number of the row of headings, or none"),
    "separator": ("MARK", "comma, semicolon, tab, space, bar, or any one character"),
    "decimal": ("MARK", "point or comma"),
    "encoding": ("NAME", "such as utf-8, gbk or cp1251"),
}


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    option = common.add_argument
    option("file", metavar="FILE", help="a table, a scene file or a link")
    option(
        "--model", choices=list(MODELS), metavar="NAME", help=f"{', '.join(MODELS)} (default: svm)"
    )
    option("--set", action="append", default=[], metavar="KEY=VALUE", help="once for each setting")
    for name in ("x", "y", "label"):
        option(f"--{name}", metavar="COLUMN", help="a heading, or a position from 1")
    option("--classes", metavar="NEGATIVE,POSITIVE", help="two of the labels, in this order")
    for name, (metavar, meaning) in READING.items():
        option(f"--{name}", metavar=metavar, help=meaning)
    option("--standardize", action="store_true", help="centre each column and divide by its sd")
    option("--panel", choices=SIDES, help="of a scene or link (default: right)")
    option("--sample", metavar="COUNT", help="fit a seeded sample of the points")
    option("--json", action="store_true", help="print one JSON object")

    top = argparse.ArgumentParser(
        prog="wxb",
        description="Alone, or with Streamlit options such as --server.port, serves the page.",
    )
    commands = top.add_subparsers(dest="command", required=True)
    commands.add_parser("fit", parents=[common], help="fit one model and print the result")
    option = commands.add_parser(
        "link", parents=[common], help="print the link to a scene"
    ).add_argument
    option("--base", metavar="URL", help="where the page is served")
    option("--scene-file", action="store_true", help="print a scene file, which has no size limit")
    option = commands.add_parser(
        "influence", parents=[common], help="print the influence map"
    ).add_argument
    option(
        "--class",
        dest="added",
        metavar="LABEL",
        help="of the added point (default: the positive one)",
    )
    option("--grid", default="16", metavar="COUNT", help="cells along each side (default: 16)")
    return top


def run(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("--") and "." in arguments[0]):
        return serve(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8, whatever the system's code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    options = parser().parse_args(with_values_attached(arguments))
    try:
        print(output(options), flush=True)
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Refusal as refusal:
        print(f"wxb: {printouts.printable(WORDS.refusal(refusal))}", file=sys.stderr)
        return 2
    return 0


def with_values_attached(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--classes -1,1` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in ("--classes", "--class"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def serve(arguments: list[str]) -> int:
    # -P keeps the current folder off the import path, where a student's random.py may lie.
    # Streamlit reads the .streamlit/config.toml that lies beside the script.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(ROOT / "direct_app.py")]
    command += arguments
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)


@dataclass(frozen=True)
class Loaded:
    scene: Scene
    table: Extract | None = None


def output(options: argparse.Namespace) -> str:
    side, loaded = SIDES.index(options.panel or "right"), load(options)
    scene = configured(loaded, side, options)
    if options.command == "link":
        return link_to(scene, options)
    spec = scene.panels[side]
    if len(scene.training) > (limit := MODELS[spec.name].limit(spec)):
        raise Refusal("model_limit", limit=limit, count=len(scene.training))
    if options.command == "influence":
        if options.added and scene.task == "regression":
            raise Refusal("idle_option", name="--class", other="a regression")
        count = int(Number("--grid", 16, 1, 100, whole=True).parse(options.grid))
        result = printouts.influence(scene, side, options.added, count)
        return (
            json.dumps(result, allow_nan=False)
            if options.json
            else printouts.influence_text(result)
        )
    result = printouts.fit_result(scene, side, loaded.table)
    return json.dumps(result, allow_nan=False) if options.json else printouts.fit_text(result)


def load(options: argparse.Namespace) -> Loaded:
    source = options.file
    if not os.path.exists(source) and ("://" in source or "?s=" in source):  # noqa: PTH110 - a long link makes Path raise
        texts = parse_qs(source.partition("?")[2].partition("#")[0]).get("s")
        if not texts:
            raise Refusal("link_without_scene")
        return as_scene(link.decode(texts[0]), options)
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", name=source, reason=error.strerror) from error
    if len(data) <= MAX_BYTES and is_scene_file(data):
        return as_scene(read_scene(data), options)
    return as_table(data, options)


def as_table(data: bytes, options: argparse.Namespace) -> Loaded:
    if options.command != "link":
        refuse_idle(options, "panel", "a table")
    reading = Reading()
    for name in READING:
        reading = reading.changed(name, getattr(options, name) or "")
    table = read_table(data, reading)
    x, y, label = (
        table.find(name) if name else None for name in (options.x, options.y, options.label)
    )
    classes = next(csv.reader([options.classes])) if options.classes else None
    if classes and len(classes) != 2:
        raise Refusal("classes_option")
    task: Task | None = "classification" if classes or options.label or options.set else None
    if options.model:
        task = MODELS[options.model].task
    if task == "regression":
        refuse_idle(options, "classes", "a regression")
        if options.y:
            refuse_idle(options, "label", "--y in a regression")
        y, label = (y if options.y else label), None  # the target may be called the label
    pair = (classes[0], classes[1]) if classes else None
    taken = extract(table, Selection(task, x, y, label, pair))
    for line in [WORDS("cli.took", columns=uses(taken)), *left_out(taken, WORDS)]:
        print(f"wxb: {printouts.printable(line)}", file=sys.stderr)
    return Loaded(opened(taken, edits.blank(taken.task), taken.was_standardized), taken)


def uses(taken: Extract) -> str:
    roles = ("x", "y", "the label") if taken.task == "classification" else ("x", "the target")
    return ", ".join(f"“{name}” as {role}" for name, role in zip(taken.columns, roles, strict=True))


def refuse_idle(options: argparse.Namespace, name: str, other: str) -> None:
    if getattr(options, name):
        raise Refusal("idle_option", name=f"--{name}", other=other)


def as_scene(scene: Scene, options: argparse.Namespace) -> Loaded:
    for name in ("x", "y", "label", "classes", *READING):
        if getattr(options, name):
            raise Refusal("columns_of_scene", name=f"--{name}")
    return Loaded(scene)


def configured(loaded: Loaded, side: int, options: argparse.Namespace) -> Scene:
    scene = loaded.scene
    changes: dict[str, Value] = {}
    for pair in options.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal("set_option", given=pair)
        changes[key.strip()] = value.strip()
    name = options.model or (
        DEFAULT_MODELS[scene.task] if loaded.table else scene.panels[side].name
    )
    if name == scene.panels[side].name and not loaded.table:
        saved = scene.panels[side]
        active = MODELS[name].changed(saved, changes).settings
        changes = {key: value for key, value in saved.settings.items() if key in active} | changes
    scene = edits.choose_model(scene, side, name, changes)
    if options.sample:
        count = Number("--sample", 1, 1, 20_000, whole=True).parse(options.sample)
        scene = edits.keep_sample(scene, int(count))
    return edits.standardize(scene, True) if options.standardize else scene


def link_to(scene: Scene, options: argparse.Namespace) -> str:
    if options.scene_file:
        refuse_idle(options, "base", "--scene-file")
        return write_scene(scene).rstrip()
    text = link.encode(replace(scene, private=False))
    if len(text) > link.MAX_LENGTH:
        raise Refusal("link_too_long", limit=link.MAX_LENGTH)
    base = options.base or "http://localhost:8501/"
    url = f"{base}{'&' if '?' in base else '?'}s={text}"
    return json.dumps({"link": url}) if options.json else url
