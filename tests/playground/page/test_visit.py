"""The protocol, and the page that it carries."""

import base64
import json
import re
from threading import Event
from types import SimpleNamespace

import pytest

from tests.driving import Browser, browser_after
from tests.samples import DATA
from tests.teaching import file_of, open_file
from wxb.core.formats import link
from wxb.core.models import MODELS


def story(browser):
    return browser.parts["story"]["text"]


def test_the_opening_story():
    browser = Browser()
    browser.do("select", id=None)
    turn = re.fullmatch(
        r"With 20 points added on the correct side, logistic regression turned \*\*(.+)°\*\*"
        r" and gained a mistake; the SVM did not move\.",
        story(browser),
    )
    assert float(turn[1]) > 10


@pytest.mark.parametrize(
    ("actions", "pattern"),
    [
        (
            [("dataset", {"value": "blobs"}), ("perturb", {"value": "near"})],
            r"one point added on the correct side.*SVM turned \*\*2",
        ),
        (
            [("dataset", {"value": "blobs"}), ("perturb", {"value": "outlier"})],
            "one point added on the wrong side",
        ),
        (
            [("pin", {}), ("flip", {"ids": [4, 6]}), ("erase", {"ids": [9]})],
            "2 labels flipped and one point removed",
        ),
        ([("dataset", {"value": "xor-bare"})], "On these 4 points.*has no fit.*has no fit"),
        (
            [("model", {"side": 0, "value": "svm"})],
            "SVM on the left did not move; the SVM on the right",
        ),
        ([("setting", {"side": 0, "key": "kernel", "value": "rbf"})], r"changed class on \*\*\d"),
        ([("clear", {})], "empty"),
        ([("task", {"value": "regression"})], "mean squared error"),
    ],
)
def test_the_sentence_follows_the_fits(actions, pattern):
    assert re.search(pattern, story(browser_after(*actions)))


def test_a_shift_with_no_turn_is_not_called_no_movement():
    browser = Browser()
    browser.do("clear")
    browser.do("add", xy=[[0, 2]], label=1)
    browser.do("add", xy=[[0, -2]], label=-1)
    browser.do("pin")
    browser.do("move", id=0, xy=[0, 4])
    assert "the SVM shifted by **1.00** without turning" in story(browser)


def test_an_action_that_is_sent_again_is_done_once():
    browser, add = Browser(), {"op": "add", "xy": [[0, 0]], "n": 1}
    browser.request([add])
    assert browser.request([add, add | {"n": 2}])["ack"] == 2
    assert len(browser.scene.points) == 72


def test_no_scene_is_saved_during_a_gesture_even_after_a_lost_reply():
    browser = Browser()
    browser.request([{"op": "add", "xy": [[0, 0]], "n": 1}])
    assert "saved" not in browser.request(seen=0, settled=False)
    assert browser.request()["saved"]["dropped"] is None, "the whole document, after a lost reply"


def test_a_drawing_that_was_just_replaced_can_be_undone_after_a_reload():
    old = Browser()
    old.do("add", xy=[[1, 1]])
    drawing = old.scene
    old.do("dataset", value="moons")
    new = Browser(kept=old)
    new.do("undo")
    assert new.scene == drawing


def test_a_request_for_another_session_is_not_acted_on():
    browser = Browser()
    browser.request([{"op": "clear", "n": 1}], session="lost")
    assert len(browser.scene.points) == 70


def test_only_what_changed_is_sent_unless_a_reply_was_missed():
    browser = Browser()
    browser.do("select", id=None)
    assert browser.request()["parts"] == {}
    assert browser.request(seen=0)["parts"].keys() == browser.parts.keys()


def test_a_new_server_takes_back_the_drawing_the_lesson_and_the_log():
    old = Browser()
    old.do("add", xy=[[1, 1]])
    drawing = old.scene
    old.do("lesson", value="tug")
    old.do("guess", value=2)
    new = Browser(kept=old)
    assert (new.scene, new.parts["lesson"]["predict"]["guess"]) == (old.scene, 2)
    new.do("playground")
    assert new.scene == drawing


def test_a_new_link_wins_over_the_kept_scene_which_undo_brings_back():
    mine, theirs = Browser(), Browser()
    mine.do("add", xy=[[1, 1]])
    theirs.do("dataset", value="moons")
    browser = Browser(theirs.query, mine)
    assert browser.scene == theirs.scene
    browser.do("undo")
    assert browser.scene == mine.scene


@pytest.mark.parametrize(
    "hello",
    [
        {"query": "s=1.abc"},
        {"query": "s=9.abc"},
        {"query": "lesson=x&step=y"},
        {"query": "lesson=deck.0123456789ab"},
        {"query": "view=nothing"},
        {"kept": SimpleNamespace(hello={"root": "[]"}, records={})},
    ],
)
def test_a_bad_link_gets_a_message_and_a_working_page(hello):
    browser = Browser(**hello)
    assert browser.reply["notice"]
    assert len(browser.scene.points) == 70


@pytest.mark.parametrize(
    ("op", "arguments"),
    [
        ("setting", {"side": 0, "key": "C", "value": "abc"}),
        ("move", {"id": 0, "xy": [1e300, 0]}),
        ("look", {"window": [0, 0, 1e-300, 1e300]}),
        ("model", {"side": 0, "value": "polynomial"}),
        ("add", {"xy": [[0, 0]] * 20_000}),
        ("add", {"xy": [[0, 0]], "id": 2**40}),
        ("upload", {"name": "x", "data": base64.b64encode(b"{}").decode()}),
    ],
)
def test_a_refused_action_leaves_the_scene(op, arguments):
    browser = Browser()
    scene = browser.scene
    assert browser.do(op, **arguments)["notice"]
    assert browser.scene == scene


def test_an_opened_file_stays_out_of_the_address_until_it_is_shared():
    browser = Browser()
    open_file(browser, (DATA / "fits" / "age-income.csv").read_bytes(), "mine.csv")
    assert browser.parts["dialog"]["controls"][-1]["checked"], (
        "spreads this uneven are standardized at first"
    )
    browser.do("open_upload")
    browser.do("add", xy=[[40, 50_000]])
    browser.do("share", base="http://192.0.2.1/")
    assert (browser.query, browser.parts["dialog"].get("link")) == ("", None)
    browser.do("make_public")
    assert link.decode(browser.parts["dialog"]["link"].partition("?s=")[2]) == browser.scene
    browser.do("standardize", value=False)
    assert "not drawn to scale" in browser.parts["status1"]["note"]


def test_the_preview_offers_columns_and_two_of_several_classes():
    browser = Browser()
    open_file(browser, "kind,a,b,c\nx,1,2,3\ny,2,3,4\nz,3,,5\nz,4,5,6\n", "mine.csv")
    for key, value in [
        ("task", "classification"),
        ("label", "0"),
        ("x", "3"),
        ("y", "2"),
        ("third", ""),
        ("positive", "z"),
    ]:
        browser.do("upload_setting", key=key, value=value)
    assert browser.parts["dialog"]["notes"] == [
        "2 points will be opened.",
        "Passed over: a (a record number).",
        "Row 4 is left out because “b” is empty.",
        "One row belongs to another class and is left out.",
    ]
    browser.do("open_upload")
    assert browser.scene.points.xy.tolist() == [[3, 2], [6, 5]]
    browser.do("undo")
    assert len(browser.scene.points) == 70


def test_a_scene_too_big_for_a_link_is_offered_as_a_file_that_opens_whole():
    browser, other = Browser(), Browser()
    browser.do("data", key="size", value=2000)
    browser.do("perturb", value="jitter")
    browser.do("share", base="http://192.0.2.1/")
    assert "too big" in browser.parts["dialog"]["notes"][0]
    open_file(other, file_of(browser, "scene"))
    other.do("make_public")
    assert other.scene == browser.scene


@pytest.mark.parametrize(
    ("base", "has_code"),
    [
        ("http://localhost:8501/", False),
        ("http://127.0.0.1/", False),
        ("http://[::1]/", False),
        ("https://example.org/", True),
    ],
)
def test_a_qr_code_is_offered_only_for_a_host_that_others_can_reach(base, has_code):
    browser = Browser()
    browser.do("share", base=base)
    assert ("qr" in browser.parts["dialog"]) == has_code


def test_past_its_limit_a_model_offers_a_sample():
    browser = Browser()
    browser.do("data", key="size", value=2000)
    browser.do("model", side=1, value="knn")
    assert "2,000" in browser.parts["status1"]["message"]
    browser.do(**browser.parts["status1"]["offers"][0]["send"])
    assert (browser.parts["status1"]["count"], browser.parts["status1"]["message"]) == (
        2000,
        "",
    )


def test_a_slow_fit_holds_up_neither_the_reply_nor_the_other_panel(monkeypatch):
    browser, may_finish, knn = Browser(), Event(), MODELS["knn"]
    slow = knn.__class__(
        **{**vars(knn), "run": lambda *a, **k: may_finish.wait(60) and knn.run(*a, **k)}
    )
    monkeypatch.setitem(MODELS, "knn", slow)
    reply = browser.request(
        [
            {"op": "model", "side": 0, "value": "knn", "settings": {"k": 37}, "n": 1},
            {"op": "add", "xy": [[0, 1]], "n": 2},
        ]
    )
    assert (reply["busy"], browser.parts["status0"]["stale"]) == (True, True)
    while browser.parts["status1"]["stale"]:
        browser.request()
    assert (browser.parts["status1"]["count"], browser.parts["status0"]["stale"]) == (71, True)
    may_finish.set()
    browser.do("select", id=None)
    assert (browser.parts["status0"]["count"], browser.parts["status0"]["stale"]) == (71, False)


def test_a_view_waits_during_a_drag_and_its_earlier_work_is_dropped():
    browser = Browser()
    browser.do("view", value="loss")
    report = browser.parts["report"]
    reply = browser.send("move", id=0, xy=[0, 0], settled=False)
    assert "report" not in reply["parts"]
    assert browser.parts["view"]["stale"]
    browser.do("select", id=None)
    assert (browser.parts["view"]["stale"], browser.parts["report"] == report) == (False, False)


def test_the_worst_point_is_added_as_one_step():
    browser = Browser()
    browser.do("worst", side=1)
    assert browser.scene.changes.counts["added"] == 1
    assert float(browser.parts["status1"]["readouts"][0]["value"].rstrip("°")) > 20
    browser.do("undo")
    assert browser.scene.changes.counts["added"] == 20


def test_the_inspector_says_what_would_happen_without_a_point():
    browser = Browser()
    browser.do("select", id=55)
    logistic, svm = (dict(card) for card in browser.parts["inspection"]["cards"])
    assert list(svm) == ["score f(x)", "loss", "weight", "slack", "distance", "without it"]
    assert (svm["weight"], svm["without it"]) == ("0.00", "turns 0.0°, shifts 0.00")
    assert float(logistic["weight"]) > 0


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_drag_at_200_points_sends_under_15_kb(kernel):
    browser = Browser()
    browser.do("dataset", value="spirals")
    browser.do("setting", side=0, key="kernel", value=kernel)
    browser.do("setting", side=1, key="kernel", value="rbf")
    browser.do("move", id=0, xy=[0, 0])
    reply = browser.send("move", id=0, xy=[1, 1], settled=False)
    parts, blocks = reply["parts"], reply["blocks"]
    while reply["busy"]:
        reply = browser.request(settled=False)
        parts |= reply["parts"]
    assert {"shapes0", "shapes1"} <= parts.keys()
    assert (
        len(json.dumps(reply | {"parts": parts, "blocks": blocks}, separators=(",", ":"))) < 15_000
    )


@pytest.mark.parametrize(
    ("dataset", "offered"),
    [("xor", True), ("rings", True), ("spirals", True), ("overlap", False), ("blobs", False)],
)
def test_a_kernel_is_offered_where_it_helps_and_lines_fail(dataset, offered):
    browser = Browser()
    browser.do("dataset", value=dataset)
    assert bool(browser.parts["story"]["offers"]) == offered


def test_replay_draws_a_weaker_perturbation_and_leaves_the_work_alone():
    browser = Browser()
    browser.do("move", id=3, xy=[0, 5])
    scene, kept = browser.scene, browser.hello
    browser.request(replay=0.5, settled=False)
    assert browser.parts["status0"]["count"] == 60
    assert "one point moved" in browser.parts["story"]["text"]
    assert browser.parts["tools"]["controls"][1]["reading"] == "10 points"
    browser.settle()
    assert (browser.scene, browser.hello, browser.parts["status0"]["count"]) == (scene, kept, 70)
