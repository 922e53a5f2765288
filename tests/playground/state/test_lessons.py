"""Every claim that a lesson makes is held against the real fit."""

import re

import pytest

from tests.driving import Browser, last_report, outcomes_of, text_of_line, work_after
from tests.teaching import LESSONS, STEPS, as_written
from wxb.playground.page.tutor import PLACEHOLDER
from wxb.playground.state.actions import perform
from wxb.playground.state.teaching.facts import holds
from wxb.playground.state.teaching.judging import measures_of


@pytest.fixture(autouse=True)
def coarser_map(monkeypatch):
    monkeypatch.setattr("wxb.playground.views.influence.FIRST_CELLS", {True: 7, False: 5})


def steps(which=STEPS):
    return pytest.mark.parametrize("step", which, ids=lambda step: f"{step.lesson}-{step.number}")


def opened(step, revealed=False, then=()):
    guess = [{"op": "guess", "value": 0}] * (revealed and step.predict is not None)
    work = work_after({"op": "lesson", "value": step.lesson, "step": step.number}, *guess)
    for action in then:
        perform(work, action)
    return work


def measured(work):
    return measures_of(
        work.editor.shot, outcomes_of(work), last_report(work).measures if work.editor.view else {}
    )


def broken(facts, measures):
    return {fact: measures.get(fact.split()[0]) for fact in facts if not holds(fact, measures)}


@steps()
def test_what_a_step_says_of_its_scene_is_true(step):
    measures = measured(opened(step))
    claims = as_written(step)
    assert broken(claims.get("facts", []) + claims.get("always", []), measures) == {}
    assert set(PLACEHOLDER.findall(step.formula + step.math)) <= measures.keys()


def turns_of_its_controls(step):
    """The action for each option of each menu that the step shows, and across each slider."""
    browser = Browser(f"lesson={step.lesson}&step={step.number}&guess=0")
    browser.settle()
    parts = browser.parts
    rows = {"": parts["data"] + parts["tools"]["controls"], "left.": parts["head0"]}
    rows |= {"right.": parts.get("head1", []), "view.": (parts["view"] or {}).get("controls", [])}
    for prefix, controls in rows.items():
        for control in (each for each in controls if prefix + each["key"] in step.show):
            stops = control.get("stops", [])
            values = [*stops[:: 1 + len(stops) // 5], *stops[-1:]]
            values += [value for value, _ in control.get("options", [])]
            yield from (control["send"] | {"value": value} for value in values)
            if control["kind"] == "button":
                yield control["send"]


@steps([step for step in STEPS if "always" in as_written(step)])
def test_what_it_says_without_a_condition_holds_across_its_controls(step):
    turns = list(turns_of_its_controls(step))
    assert turns
    for action in turns:
        assert broken(as_written(step)["always"], measured(opened(step, True, [action]))) == {}, (
            action
        )


@pytest.mark.parametrize(
    ("key", "action", "expected"),
    [
        ("kernels/1", {"op": "view_setting", "key": "map", "value": "radius"}, "z=x₁²"),
        ("layers/1", {"op": "setting", "side": 0, "key": "layers", "value": "4,4"}, "w·h2"),
        ("layers/3", {"op": "setting", "side": 0, "key": "activation", "value": "relu"}, "ReLU"),
    ],
)
def test_a_formula_follows_the_steps_own_control(key, action, expected):
    browser = Browser("lesson={}&step={}&guess=0".format(*key.split("/")))
    browser.do(**action)
    assert expected in " ".join(map(text_of_line, browser.parts["lesson"]["math"]))


def test_a_sigmoid_network_that_fails_to_bend_is_explained():
    browser = Browser("lesson=layers&step=2&guess=0")
    browser.do("settings", side=0, changes={"layers": "8,8,8,8", "activation": "tanh"})
    assert browser.parts["lesson"]["asides"] == []
    browser.do("setting", side=0, key="activation", value="sigmoid")
    assert "sigmoid layers" in browser.parts["lesson"]["asides"][0]


def test_the_point_that_a_formula_quotes_is_marked():
    browser = Browser("lesson=logistic")
    assert browser.parts["lesson"]["marked"] == 0
    browser.do("move", id=7, xy=[1, 1])
    assert browser.parts["lesson"]["marked"] == 7


@pytest.mark.parametrize(
    ("query", "slip"),
    [
        ("lesson=tug&step=4", {"op": "add", "xy": [[0, -4]]}),
        ("lesson=logistic&step=4", {"op": "move", "id": 3, "xy": [-4, -4]}),
    ],
)
def test_a_right_answer_stays_right_after_undo_a_reload_and_in_a_link(query, slip, monkeypatch):
    monkeypatch.setattr("wxb.playground.views.influence.FIRST_CELLS", {True: 1})
    browser = Browser(query)
    for action in as_written(browser.visit.work.step)["challenge"]["solution"]:
        browser.do(**(action | {"id": 2} if action["op"] == "move" else action))
    browser.do(**slip)
    assert not browser.parts["lesson"]["challenge"]["met"]
    browser.do("undo")
    for each in (browser, Browser(kept=browser), Browser(browser.query)):
        each.settle()
        assert each.parts["lesson"]["challenge"]["met"]


def test_a_rate_that_is_refused_wins_no_challenge():
    browser = Browser("lesson=descent&step=4")
    for typed in ("500", "abc", "0,5"):
        assert typed in browser.do("view_setting", key="left_rate", value=typed)["notice"]
        assert browser.parts["view"]["controls"][1]["value"] == "0.001"
        assert not browser.parts["lesson"]["challenge"]["met"]


@steps([step for step in STEPS if "tried" in as_written(step)])
def test_what_it_says_will_happen_does(step):
    for trial in as_written(step)["tried"]:
        assert broken(trial["facts"], measured(opened(step, True, trial["do"]))) == {}


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("kernels/2", ["left.errors == 0", "right.errors == 0", "left.set.kernel == 'rbf'"]),
        ("units/2", ["left.errors == 0", "right.errors == 0"]),
        ("units/3", ["left.set.weight == 9", "right.set.threshold == 0.1", "left.w1 > right.w1"]),
        ("many-classes/1", ["points.added == 3", "left.errors == 0"]),
    ],
)
def test_page_down_shows_what_the_headline_says_and_page_up_takes_it_back(key, shown):
    work = opened(next(step for step in STEPS if step.key == key), revealed=True)
    start = work.scene
    assert broken(shown, measured(work))
    perform(work, {"op": "demonstrate", "value": True})
    assert broken(shown, measured(work)) == {}
    perform(work, {"op": "demonstrate", "value": False})
    assert work.scene == start


@steps([step for step in STEPS if step.predict])
def test_the_reveal_bears_out_the_answer(step):
    assert step.predict.answer in range(len(step.predict.options))
    assert (facts := as_written(step)["predict"]["facts"])
    assert broken(facts, measured(opened(step, revealed=True))) == {}


@steps([step for step in STEPS if step.challenge])
def test_a_challenge_is_open_at_first_and_has_a_solution(step):
    challenge = step.challenge
    assert broken(challenge.goal, measured(opened(step)))
    solved = measured(opened(step, then=as_written(step)["challenge"]["solution"]))
    assert broken(challenge.goal, solved) == {}
    assert set(PLACEHOLDER.findall(" ".join(challenge.praise.values()))) <= solved.keys()


@steps([step for step in STEPS if step.challenge])
def test_a_solution_uses_only_the_controls_that_are_shown(step):
    for action in as_written(step)["challenge"]["solution"]:
        if action["op"] in ("setting", "settings"):
            keys = action.get("changes") or [action["key"]]
            needed = {f"{('left', 'right')[action['side']]}.{key}" for key in keys}
        elif action["op"] == "start":
            needed = {f"{('left', 'right')[action['side']]}.start"}
        elif action["op"] == "view_setting":
            needed = {f"view.{action['key']}"}
        else:
            needed = {action["op"].replace("dataset", "gallery")}
        assert needed <= set(step.show)


def test_each_lesson_asks_for_a_prediction_and_ends_with_a_challenge():
    assert len(LESSONS) >= 20
    for unit in LESSONS.values():
        assert any(step.predict for step in unit.steps)
        assert unit.steps[-1].challenge


@steps()
def test_every_text_is_in_both_languages(step):
    texts = [LESSONS[step.lesson].title, step.text, step.task, *(a.text for a in step.asides)]
    if step.headline:
        texts.append(step.headline)
    if step.predict:
        texts += [
            step.predict.question,
            step.predict.explanation,
            *(o.text for o in step.predict.options),
        ]
    if step.challenge:
        texts.append(step.challenge.praise)
    for text in texts:
        assert text.keys() == {"en", "zh"}
        assert re.search("[\u4e00-\u9fff]", text["zh"])
        assert not re.search("[\u4e00-\u9fff]", text["en"])
        assert set(PLACEHOLDER.findall(text["en"])) == set(PLACEHOLDER.findall(text["zh"]))


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("a.x > 1", True),
        ("a.x < a.y", True),
        ("a.x == 3", False),
        ("a.z < 9", False),
        ("a.s == 'ok'", True),
    ],
)
def test_a_fact_can_fail(fact, expected):
    assert holds(fact, {"a.x": 2, "a.y": 3, "a.s": "ok"}) is expected


def test_a_lesson_leaves_the_drawing_alone_and_can_be_undone():
    browser = Browser()
    browser.do("add", xy=[[0, 5]])
    drawing = browser.scene
    browser.do("lesson", value="margin", step=2)
    assert browser.query == "lesson=margin&step=2"
    browser.do("undo")
    assert browser.scene == drawing

    browser.do("lesson", value="margin", step=2)
    taught = browser.scene
    browser.do("playground", carry=True)
    assert (browser.scene, browser.parts["lesson"]) == (taught, None)
    browser.do("undo")
    assert browser.scene == drawing


def test_undo_pressed_once_too_often_stays_in_the_lesson():
    edited, paged = Browser("lesson=margin&step=4"), Browser("lesson=margin&step=3")
    edited.do("erase", ids=[0])
    edited.do("undo")
    paged.do("lesson", value="margin", step=4)
    for browser in (edited, paged):
        assert not browser.parts["tools"]["undo"]
        browser.do("undo")
        assert browser.parts["lesson"]["key"] == "margin/4"


def test_the_verdict_follows_the_real_fit():
    browser = Browser("lesson=soft-margin&step=4")
    browser.do("add", xy=[[0, 5]])
    assert not browser.parts["lesson"]["challenge"]["met"]
    browser.do("undo")
    browser.do("add", xy=[[3, -0.3]])
    assert browser.parts["lesson"]["challenge"]["met"]
