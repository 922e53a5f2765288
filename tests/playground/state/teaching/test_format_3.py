"""What this format saves, in its files and in a browser, opens whole. Never regenerate these."""

import json
from types import SimpleNamespace

import pytest

from tests.driving import Browser
from tests.samples import DATA
from tests.teaching import link_of, open_file, steps_of, table, verdicts
from wxb.playground.cli.command import run

SAVED = DATA / "saved"
BROWSERS = json.loads((SAVED / "browsers-3.json").read_text("utf-8"))


def returning(who, way):
    kept = BROWSERS[who]
    if way == "file":
        browser = Browser()
        assert "notice" not in open_file(browser, json.dumps(kept))
        return browser
    hello = {key: kept[key] for key in ("root", "pieces") if way == "reload"}
    return Browser(kept=SimpleNamespace(hello=hello, records=kept["records"]))


@pytest.mark.parametrize("way", ["reload", "new tab", "file"])
def test_a_teacher_and_a_student_find_their_work_and_it_is_marked_as_before(way):
    teacher, ann = returning("teacher", way), returning("student", way)
    teacher.do("dialog", value="check")
    assert sorted(verdicts(teacher.parts["dialog"])) == [("Ann", True), ("In the room", False)]
    assert steps_of(teacher)[1].challenge.solution
    ann.do("address", query=BROWSERS["link"].partition("?")[2])
    assert ann.parts["lesson"]["predict"]["guess"] == 1
    assert verdicts(table(teacher, link_of(ann, "hand_in"))) == [("Ann", True)]


def test_a_saved_hand_in_still_opens_and_passes(capsys):
    run(["check", str(SAVED / "hand-in-3.json"), "--deck", str(SAVED / "deck-3.toml")])
    assert capsys.readouterr().out.startswith("Ann | 1 / 1")
