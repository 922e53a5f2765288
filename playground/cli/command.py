"""`wxb` serves the page. `wxb fit`, `link`, `influence`, `check` and `site` work without it."""

import argparse
import io
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from wxb.core.analysis.outcome import SIDES
from wxb.core.formats import link
from wxb.core.formats.document import write_scene
from wxb.core.models import MODELS
from wxb.core.params import Number
from wxb.core.refusal import Refusal

from .. import APP
from ..library import sources
from ..runtime import FOLDER
from ..site import fetching, writing
from ..state import course
from ..state.address import view_query
from ..state.teaching.entries import Shot
from . import checking, printouts
from .loading import READING, configured, load, refuse_unused, settings_in
from .printouts import WORDS


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    option = common.add_argument
    option("file", metavar="FILE", help="a table, a scene file or a link")
    models = f"{', '.join(MODELS)} (default: svm); or your own, as FILE.py:Name or MODULE:Name"
    option("--model", metavar="NAME", help=models)
    option("--set", action="append", default=[], metavar="KEY=VALUE", help="once for each setting")
    for name in ("x", "y", "label"):
        option(f"--{name}", metavar="COLUMN", help="a heading, or a position from 1")
    option(
        "--classes", metavar="NEGATIVE,POSITIVE", help="two to four of the labels, in this order"
    )
    for name, (metavar, meaning) in READING.items():
        option(f"--{name}", metavar=metavar, help=meaning)
    option("--standardize", action="store_true", help="centre each column and divide by its sd")
    option("--panel", choices=SIDES, help="of a scene or link (default: the last open one)")
    option("--sample", metavar="COUNT", help="fit a seeded sample of the points")
    option("--json", action="store_true", help="print one JSON object")

    top = argparse.ArgumentParser(
        prog="wxb",
        description="Serves the page: alone, or with --decks FOLDER, --model FILE.py:Name or "
        "Streamlit's options.",
    )
    commands = top.add_subparsers(dest="command", required=True)
    fit = commands.add_parser("fit", parents=[common], help="fit one model and print the result")
    fit.add_argument("--at", metavar="X,Y", help="also give the score and probability there")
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
    check = commands.add_parser("check", help="say which hand-ins meet their goals")
    option = check.add_argument
    option(
        "hand_ins", nargs="+", metavar="HAND-IN", help="a link, a file, a ZIP, or a folder of them"
    )
    option(
        "--deck",
        action="append",
        default=[],
        metavar="FILE",
        help="your copy of each deck; a lesson needs none",
    )
    option = check.add_mutually_exclusive_group().add_argument
    option("--json", action="store_true", help="print a JSON list")
    option("--csv", action="store_true", help="print the table for a grade book")
    commands.add_parser("runtime", help="fetch the Python that lets a browser answer its own drags")
    option = commands.add_parser(
        "site", help="write a static site, which needs no server"
    ).add_argument
    option("folder", metavar="FOLDER", type=Path, help="where to write it")
    option("--decks", metavar="FOLDER", type=Path, help="your own deck files, to include")
    return top


def run(arguments: list[str]) -> int:
    if not arguments or re.match(r"--(decks\b|model\b|\w+\.)", arguments[0]):
        return serve(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets UTF-8, whatever the system's code page.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    options = parser().parse_args(with_values_attached(arguments))
    try:
        others = {"check": checking.output, "runtime": fetched, "site": site}
        with redirect_stdout(sys.stderr):  # the user's own estimator may print
            said = others.get(options.command, output)(options)
        print(said, flush=True)
    except BrokenPipeError:  # as after `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Refusal as refusal:
        print(
            f"wxb: {printouts.printable(WORDS.refusal(refusal, labelled=False))}", file=sys.stderr
        )
        return 2
    return 0


def with_values_attached(arguments: list[str]) -> list[str]:
    """argparse would take the value in `--classes -1,1` for an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in ("--classes", "--class", "--at"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def serve(arguments: list[str]) -> int:
    own = argparse.ArgumentParser(prog="wxb", add_help=False, allow_abbrev=False)
    own.add_argument("--decks", metavar="FOLDER", type=Path)
    own.add_argument("--model", metavar="FILE.py:Name", action="append")
    options, arguments = own.parse_known_args(arguments)
    try:
        if options.model:
            os.environ[sources.VARIABLE] = json.dumps(options.model)
            sources.served_menu()
        if options.decks:
            offer_decks(options.decks)
    except Refusal as refusal:
        own.error(printouts.printable(WORDS.refusal(refusal)))
    # -P keeps the current folder off the import path, where a student's random.py may lie.
    # Streamlit reads the .streamlit/config.toml that lies beside the script.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP / "direct_app.py")]
    command += arguments
    if os.name == "posix":
        os.execv(sys.executable, command)
    return subprocess.call(command)


def offer_decks(folder: Path) -> None:
    if not folder.is_dir():
        raise Refusal("no_folder", name=str(folder))
    os.environ[course.DECKS_VARIABLE] = str(folder.resolve())


def fetched(_: argparse.Namespace) -> str:
    return WORDS("cli.fetched", size=f"{fetching.fetch() / 1e6:.1f}", folder=FOLDER)


def site(options: argparse.Namespace) -> str:
    if options.decks:
        offer_decks(options.decks)
    size = writing.write(options.folder)
    return WORDS("cli.site", size=f"{size / 1e6:.1f}", folder=options.folder)


def output(options: argparse.Namespace) -> str:
    if options.command == "link" and sources.is_source(options.model):
        raise Refusal("model_in_link", given=options.model)
    loaded = load(options)
    sides = SIDES[::-1] if loaded.scene.closed == 0 else SIDES  # the open panel is stored first
    side = sides.index(options.panel) if options.panel else len(loaded.scene.open_panels) - 1
    scene = configured(loaded, side, options)
    if options.command == "link":
        return link_to(loaded.shot_of(scene), options)
    spec = scene.panels[side]
    if len(scene.training) > (limit := spec.limit):
        raise Refusal("model_limit", limit=limit, count=len(scene.training))
    if options.command == "influence":
        if options.added and not scene.task.has_classes:
            raise Refusal("idle_option", name="--class", other="a task with no classes")
        count = int(Number("--grid", 16, 1, 100, whole=True).parse(options.grid))
        result = printouts.influence(scene, side, options.added, count)
        return (
            json.dumps(result, allow_nan=False)
            if options.json
            else printouts.influence_text(result)
        )
    result = printouts.fit_result(scene, side, loaded.table, options.at)
    if sources.is_source(options.model):  # --set can give it more than numbers
        result["settings"] = settings_in(options) | result["settings"]
    return json.dumps(result, allow_nan=False) if options.json else printouts.fit_text(result)


def link_to(shot: Shot, options: argparse.Namespace) -> str:
    if options.scene_file:
        refuse_unused(options, "base", "--scene-file")
        return write_scene(shot.scene, shot.view, shot.view_settings).rstrip()
    text = link.encode(replace(shot.scene, private=False))
    if len(text) > link.MAX_LENGTH:
        raise Refusal("link_too_long", limit=link.MAX_LENGTH)
    base = options.base or "http://localhost:8501/"
    url = f"{base}{'&' if '?' in base else '?'}{urlencode({'s': text} | view_query(shot))}"
    return json.dumps({"link": url}) if options.json else url
