"""The browser's document holds all the work, so a server can be replaced at any moment."""

import base64
import json
import random

import numpy as np
import pytest

from tests.driving import Browser
from tests.samples import WIDE_TABLE, scene_of
from tests.teaching import STEPS, open_file
from wxb.core import edits
from wxb.core.formats import link
from wxb.core.points import Points
from wxb.core.scene import Names
from wxb.core.tasks import CLASSIFICATION
from wxb.playground.page.visit import Visit
from wxb.playground.state.teaching import collecting, library
from wxb.playground.wire.actions import ACTIONS

TABLE = base64.b64encode(WIDE_TABLE.encode()).decode()
HANDED = link.packed({"lesson": "margin", "steps": [{"step": "4"}]})
QUICK_STEPS = [step for step in STEPS if step.lesson in ("logistic", "margin", "hyperplane")]


def any_action(dice, work):
    """With arguments that are mostly, but not always, allowed."""
    pick, side = dice.choice, dice.randrange(2)
    place, point = [round(dice.uniform(-5, 5), 2) for _ in "xy"], dice.randrange(75)
    step, linked = pick(QUICK_STEPS), link.encode(scene_of(pick(["moons", "line"])))
    mine = next(iter(library.summaries(work.records)), None)
    own = {"step": pick(mine.steps if mine and mine.steps else [""])}
    handed = pick(collecting.names_kept(work.records) or [""])
    choices = {
        "deck_copy": {"value": "margin"},
        "deck_history": {"by": pick([-1, -1, 1])},
        "deck_name": {"value": pick(["Mine", "x" * 200])},
        "deck_pick": own,
        "deck_move": own | {"by": pick([-1, 1])},
        "deck_remove": own,
        "deck_write": own | {"field": pick(["text", "options"]), "value": "a\nb"},
        "deck_ask": own | {"value": pick([True, False])},
        "deck_answer": own | {"value": side},
        "deck_show": own | {"key": "erase", "value": pick([True, False])},
        "deck_panels": own | {"value": pick([True, False])},
        "deck_goal": own | {"part": pick(["add", "add", "remove", "bound"]), "value": "1"},
        "deck_capture": own | {"into": pick(["setup", "reveal", "solution"])},
        "deck_run": own | {"how": pick(["open", "solve", "playground"])},
        "hand_in": {"field": pick(["name", "number", "answer"]), "value": "Li"},
        "answers": {"text": pick([f"Li ?answer={HANDED}", "nonsense"])},
        "open_answer": {"record": handed, "step": "4", "revision": ""},
        "deck_open": {"value": mine.id if mine else ""},
        "deck_question": own | {"part": "kind", "value": pick(["", "number", "written"])},
        "answer": {"value": pick(["1.5", "Because"])},
        "present": {"value": pick([True, False])},
        "demonstrate": {"value": pick([True, False])},
        "add": {"xy": [place], "label": pick([1, -1, 1, -1, 2])},
        "move": {"id": point, "xy": place},
        "flip": {"ids": [point, 3]},
        "type": {"id": pick([None, 3]), "column": 0, "cells": [["1", pick(["2.5", "x"]), "-1"]]},
        "erase": {"ids": [point, 4]},
        "pen": {"value": pick([1, -1, 3])},
        "look": {"window": [*place, 4, 4]},
        "select": {"id": point},
        "dataset": {"value": pick(["tug", "blobs", "curve", "three-blobs", "clumps"])},
        "task": {"value": pick(["classification", "regression", "clustering"])},
        "data": pick([{"key": "size", "value": pick([10, 40, 70])}, {"key": "noise", "value": 2}]),
        "hold_out": {"value": pick([0, 0.3])},
        "standardize": {"value": pick([True, False])},
        "sample": {"value": 20},
        "close_panel": {"side": pick([side, None])},
        "axis": {"axis": side, "value": pick([0, 1, 2, 9])},
        "perturb": {"value": pick(["cluster", "near", "flip", "trim", "jitter", "lever"])},
        "strength": {"value": pick([0, 0.4, 1, "abc"])},
        "model": {"side": side, "value": pick(["svm", "hand", "knn", "polynomial", "tree", "svr"])},
        "setting": {"side": side, "key": "C", "value": pick([0.1, 30, -1])},
        "settings": {"side": side, "changes": {"C": 3}},
        "tune_both": {"changes": {"C": 2}},
        "hard": {"side": 1, "value": pick([True, False])},
        "steer": {"side": side, "foot": [0, 0], "tip": place},
        "start": {"side": side, "index": pick([0, 3]), "xy": place},
        "view": {"value": pick(["", "", "loss", "lift"])},
        "view_setting": {"key": "height", "value": pick([0.5, 7])},
        "worst": {"side": side},
        "found_worst": {"xy": place, "label": 1},
        "found_nothing": {"why": "no_worst"},
        "contest": {"dataset": "xor", "model": "knn", "settings": {}},
        "dialog": {"value": pick(["", "open", "glossary", "contents", "deck", "check"])},
        "upload": {"name": "mine.csv", "data": TABLE},
        "upload_setting": {"key": "standardize", "value": True},
        "address": {"query": pick([f"s={linked}&view=loss", "lesson=margin&step=2&guess=1"])},
        "share": {"base": "http://localhost/"},
        "export": {"kind": "csv"},
        "lesson": {"value": step.lesson, "step": step.number},
        "page": {"by": pick([1, 1, -1])},
        "guess": {"value": 0},
        "playground": {"carry": pick([True, False])},
    }
    bare = "clear undo redo retract fit_window more_data pin open_upload make_public resume restart"
    choices |= {op: {} for op in f"{bare} deck_add deck_new deck_delete clear_answers".split()}
    # A room does not outlast its server, so test_room.py has its own test of a restart.
    outside_a_room = {op for op in ACTIONS if not op.startswith(("room_", "vote"))}
    assert choices.keys() == outside_a_room, "the walk takes every action"
    op = pick(
        [
            *choices,
            *["undo", "undo", "redo", "move", "add", "playground", "open_upload", "deck_add"] * 2,
        ]
    )
    return {"op": op, **choices[op]}


def all_that_is_kept(browser):
    work = browser.visit.work
    editors = {
        name: (vars(each) | vars(each.history) | {"history": None, "_gesture": None})
        for name, each in work.editors.items()
    }
    records = {name: (each["summary"], each["text"]) for name, each in browser.records.items()}
    teaching = (work.deck_past, work.deck_future, work.slot, work.presenting, records)
    return editors, work.task, work.step and work.step.key, work.session, teaching


def all_that_is_said(browser):
    browser.do("found_nothing", why="no_worst")  # ends any search
    said = {key: browser.parts[key] for key in ("story", "lesson", "tools", "data", "dialog")}
    return said, [browser.parts[f"status{side}"] for side in range(browser.visit.work.panels)]


@pytest.mark.parametrize("seed", range(8))
def test_a_walk_ends_the_same_whether_or_not_the_server_is_replaced(seed, monkeypatch):
    # Both browsers get the same ids and times, whenever their server comes to an action.
    perform = Visit._perform

    def repeatable(visit, action):
        ids = random.Random(action["n"])
        with monkeypatch.context() as patch:
            patch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
            patch.setattr("time.time", lambda: float(action["n"]))
            perform(visit, action)

    monkeypatch.setattr(Visit, "_perform", repeatable)
    dice, steady, unlucky = random.Random(seed), Browser(), Browser()
    for number in range(90):
        action = any_action(dice, steady.visit.work) | {
            "gesture": f"g{number // 3}" if number % 9 < 3 else None
        }
        settled = action["gesture"] is None
        steady.send(settled=settled, **action)
        unlucky.note(**action)
        if not settled or dice.random() < 0.8:  # otherwise there is no connection just now
            if dice.random() < 0.3:
                unlucky.reconnect(settled=settled)
            unlucky.request(unlucky.log, settled=settled)
    unlucky.reconnect()
    assert unlucky.visit.work.upload == steady.visit.work.upload
    if steady.visit.work.upload:  # while a file is in preview, actions are logged and not yet saved
        for browser in (steady, unlucky):
            browser.send("dialog", value="")
    assert all_that_is_kept(unlucky) == all_that_is_kept(steady)
    assert all_that_is_said(unlucky) == all_that_is_said(steady)
    for browser in (steady, unlucky):  # the address waits while a file is in preview
        browser.send("dialog", value="")
    assert unlucky.query == steady.query


def large_file():
    xy = np.random.RandomState(0).normal(size=(20_000, 2))
    points = Points.of(xy, np.where(xy[:, 0] > 0, 1, -1))
    return edits.open_points(edits.blank(), CLASSIFICATION, points, Names(), False)


def test_each_task_outlasts_any_number_of_edits_in_the_other_and_a_reload():
    browser = Browser()
    browser.do("add", xy=[[1, 1]])
    drawing = browser.scene
    browser.do("task", value="regression")
    for x in range(210):
        browser.note("add", xy=[[x / 50, 0]])
    browser.settle()
    reloaded = Browser(kept=browser)
    assert len(reloaded.scene.points) == 240
    reloaded.do("task", value="classification")
    assert reloaded.scene == drawing


def test_a_large_files_points_are_kept_once_through_thirty_changes_of_c():
    browser = Browser(f"s={link.encode(large_file())}")
    size = len(json.dumps(browser.hello))
    for C in range(2, 32):
        browser.note("setting", side=0, key="C", value=C)
    assert len(json.dumps(browser.request(browser.log)["saved"])) < 15_000
    assert len(json.dumps(browser.hello)) < 1.05 * size
    for _ in range(30):
        browser.note("undo")
    browser.reconnect()
    assert browser.scene == large_file()


def test_without_the_pieces_that_only_undo_needs_the_scenes_are_whole():
    browser = Browser()
    browser.do("dataset", value="moons")
    browser.do("add", xy=[[1, 1]])
    browser.hello["pieces"] = {key: browser.hello["pieces"][key] for key in browser.essential}
    reloaded = Browser(kept=browser)
    assert (reloaded.scene, reloaded.parts["tools"]["undo"]) == (browser.scene, False)


def test_work_in_a_step_is_found_again_and_starting_over_can_be_undone():
    browser = Browser("lesson=margin&step=4")
    fresh = browser.scene
    browser.do("erase", ids=[5])
    worked = browser.scene
    for there, back in [
        ({"op": "page", "by": 1}, {"op": "page", "by": -1}),
        ({"op": "playground"}, {"op": "resume"}),
    ]:
        browser.do(**there)
        browser.do(**back)
        assert browser.scene == worked
    browser.do("restart")
    assert (browser.scene, browser.query) == (fresh, "lesson=margin&step=4")
    browser.do("undo")
    assert browser.scene == worked


@pytest.mark.parametrize("start", ["", "lesson=soft-margin&step=1&guess=0"])
def test_a_link_shows_what_was_on_the_screen(start):
    browser = Browser(start)
    browser.do("move", id=3, xy=[1, 1])
    browser.do("view", value="training", settings={"left_rate": "0.3"})
    browser.do("share", base="http://localhost/")
    friend = Browser(browser.parts["dialog"]["link"].partition("?")[2])
    friend.settle()
    assert friend.scene == browser.scene
    assert all(friend.parts[key] == browser.parts[key] for key in ("lesson", "report", "story"))


def test_a_file_in_preview_outlasts_the_server():
    browser = Browser()
    browser.do("upload", name="mine.csv", data=TABLE)
    browser.do("upload_setting", key="standardize", value=True)
    preview = browser.parts["dialog"]
    browser.reconnect()
    assert browser.parts["dialog"] == preview
    browser.note("open_upload")
    browser.reconnect()
    assert (len(browser.scene.points), browser.scene.standardized, browser.log) == (5, True, [])


def test_a_work_file_holds_both_tasks_and_the_edits_made_offline():
    away, other = Browser(), Browser()
    away.do("add", xy=[[1, 1]])
    away.do("task", value="regression")
    away.note("add", xy=[[2, 2]])
    file = {"format": "wx+b work", "log": away.log} | away.hello
    del file["session"]
    other.do("dataset", value="moons")
    open_file(other, json.dumps(file), "work.json")
    assert (len(other.scene.points), other.scene.private) == (31, True)
    other.do("task", value="classification")
    assert len(other.scene.points) == 71
    other.do("undo")
    assert other.scene.source.name == "moons"
