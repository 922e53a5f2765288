"""Python declares the wire, and the browser's checks follow it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from tests.driving import Browser
from wxb.playground import ROOT
from wxb.playground.state.performing import HANDLERS
from wxb.playground.wire import schema
from wxb.playground.wire.actions import ACTIONS, Action
from wxb.playground.wire.parts.page import Parts

PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def test_every_action_has_a_handler():
    assert HANDLERS.keys() == set(ACTIONS.values())


@pytest.mark.parametrize("query", ["view=training", "lesson=tug&guess=1", "lesson=logistic&step=4"])
def test_the_parts_are_as_they_are_declared(query):
    browser = Browser(query)
    browser.do("share", base="https://example.org/")
    parts = browser.visit.page.parts(browser.visit.work, settled=True)
    declared = TypeAdapter(Parts).validate_python(parts)  # which drops any other key
    assert json.loads(json.dumps(declared, default=Action.as_json)) == browser.parts


@pytest.mark.parametrize("field", ["holdsOut", "foot"])  # of a part, and of an action
def test_renaming_a_field_in_python_fails_the_browsers_checks(field, tmp_path):
    shutil.copytree(ROOT / "assets" / "stage", tmp_path / "assets" / "stage")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    wire = json.dumps({"schema": schema.schema(), "constants": schema.constants()})

    def node(*arguments):
        return subprocess.run(
            [shutil.which("node", path=PATH), *arguments],
            input=wire.replace(f'"{field}"', '"renamed"'),
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )

    assert "is stale" in node(ROOT / "generate-wire.js", "--check").stderr
    assert node(ROOT / "generate-wire.js").returncode == 0
    checked = node(ROOT / "node_modules" / ".bin" / "tsc")
    assert checked.returncode != 0
    assert field in checked.stdout
