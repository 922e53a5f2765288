"""What the release of format 2 saved, in its own files and in a browser, opens whole."""

import json
from types import SimpleNamespace

import pytest

from tests.driving import Browser
from tests.samples import DATA
from tests.teaching import editing, link_of, open_file, opened, steps_of, table, text_of, verdicts
from wxb.playground.cli.command import run

SAVED = DATA / "saved"
BROWSERS = json.loads((SAVED / "browsers-2.json").read_text("utf-8"))


def returning(who, way):
    kept = BROWSERS[who]
    hello = {"root": kept["root"], "pieces": kept["pieces"]} if way == "reload" else {}
    entries = {} if way == "file" else kept["lasting"]
    records = {f"format-2/{k}": {"stamp": k, "summary": "", "text": v} for k, v in entries.items()}
    browser = Browser(kept=SimpleNamespace(hello=hello, records=records))
    if way == "file":
        fields = {"format": "wx+b work", "root": kept["root"], "pieces": kept["pieces"], "log": []}
        assert "notice" not in open_file(browser, json.dumps(fields))
    browser.settle()
    assert not [name for name in browser.records if name.startswith("format-2")]
    return Browser(closed=browser)


@pytest.mark.parametrize("way", ["reload", "new tab", "file"])
def test_a_teacher_and_a_student_find_their_work_and_it_is_marked_as_before(way):
    teacher, ann = returning("teacher", way), returning("student", way)
    if way != "new tab":  # the table lasted only as long as its tab
        teacher.do("dialog", value="check")
        assert verdicts(teacher.parts["dialog"]) == [("Ann", True), ("Bo", False)]
    assert steps_of(teacher)[1].challenge.solution
    ann.do("resume")
    assert (ann.parts["lesson"]["key"], 5 in ann.scene.points.ids) == ("margin/4", False)
    ann.do("address", query=BROWSERS["link"].partition("?")[2])
    assert ann.parts["lesson"]["predict"]["guess"] == 1
    editing(teacher, "deck_goal", 2, part="bound", value="80")
    [row] = table(teacher, link_of(ann, "hand_in"))["marks"]
    assert (row["name"], row["total"]) == ("Ann", "1 / 1")
    assert [cell["text"] for cell in row["cells"]] == ["The left one", "", "It levers."]


def test_a_saved_caption_looks_as_it_did():
    [block] = opened(BROWSERS["link"]).parts["lesson"]["text"]
    assert text_of([block]) == "1. Two lines, w1 * 2 * 3 cost $5 or $6\n# not a heading <b>"
    styled = [(run["text"], run["styles"]) for run in block["runs"] if run["styles"]]
    assert (styled, block["marker"]) == ([("Two", ["strong"]), ("1", ["sub"])], "")


def test_a_saved_hand_in_still_opens_and_passes(capsys):
    run(["check", str(SAVED / "hand-in-2.json"), "--deck", str(SAVED / "deck-2.json")])
    said = capsys.readouterr().out.splitlines()
    assert said[0] == "Ann | 1 / 1"
    assert "  Step 2: goal | met | the SVM turns by 33.4°; points added: 1" in said


def test_a_saved_goal_on_a_standardized_error_gives_the_marks_that_it_gave(tmp_path, capsys):
    saved = json.loads((SAVED / "standardized-goal-2.json").read_text("utf-8"))
    for name, fields in saved.items():
        (tmp_path / name).write_text(json.dumps(fields))
    missed, met, deck = (str(tmp_path / name) for name in ("missed", "met", "deck"))
    run(["check", missed, met, "--deck", deck, "--json"])
    assert [row["met"] for row in json.loads(capsys.readouterr().out)] == [False, True]
