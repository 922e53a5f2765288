"""Every claim that a lesson makes is held against the real fit."""

import re

import pytest

from playground.actions import perform
from playground.course import all_steps, course, holds
from playground.tutor import PLACEHOLDER, measures_of
from tests.driving import Browser, desk_after, last_report, outcomes_of

STEPS = all_steps()


def steps(which=STEPS):
    return pytest.mark.parametrize("step", which, ids=lambda step: f"{step.lesson}-{step.number}")


def opened(step, revealed=False, then=()):
    guess = [{"op": "guess", "value": 0}] * (revealed and step.predict is not None)
    desk = desk_after({"op": "lesson", "value": step.lesson, "step": step.number}, *guess)
    for action in then:
        perform(desk, action)
    return desk


def measured(desk):
    return measures_of(
        desk, outcomes_of(desk), last_report(desk).measures if desk.bench.view else {}
    )


def broken(facts, measures):
    return {fact: measures.get(fact.split()[0]) for fact in facts if not holds(fact, measures)}


@steps()
def test_what_a_step_says_of_its_scene_is_true(step):
    measures = measured(opened(step))
    assert broken(step.facts, measures) == {}
    assert set(PLACEHOLDER.findall(step.formula)) <= measures.keys()


@steps([step for step in STEPS if step.tried])
def test_what_it_says_will_happen_does(step):
    for trial in step.tried:
        assert broken(trial.facts, measured(opened(step, True, trial.do))) == {}


@steps([step for step in STEPS if step.predict])
def test_the_reveal_bears_out_the_answer(step):
    assert step.predict.answer in range(len(step.predict.options))
    assert step.predict.facts
    assert broken(step.predict.facts, measured(opened(step, revealed=True))) == {}


@steps([step for step in STEPS if step.challenge])
def test_a_challenge_is_open_at_first_and_has_a_solution(step):
    challenge = step.challenge
    assert broken(challenge.goal, measured(opened(step)))
    solved = measured(opened(step, then=challenge.solution))
    assert broken(challenge.goal, solved) == {}
    assert set(PLACEHOLDER.findall(" ".join(challenge.praise.values()))) <= solved.keys()


@steps([step for step in STEPS if step.challenge])
def test_a_solution_uses_only_the_controls_that_are_shown(step):
    for action in step.challenge.solution:
        if action["op"] in ("setting", "settings"):
            keys = action.get("changes") or [action["key"]]
            needed = {f"{('left', 'right')[action['side']]}.{key}" for key in keys}
        elif action["op"] == "view_setting":
            needed = {f"view.{action['key']}"}
        else:
            needed = {action["op"].replace("dataset", "gallery")}
        assert needed <= set(step.show)


def test_each_lesson_asks_for_a_prediction_and_ends_with_a_challenge():
    assert len(course()) >= 11
    for unit in course().values():
        assert any(step.predict for step in unit.steps)
        assert unit.steps[-1].challenge


@steps()
def test_every_text_is_in_both_languages(step):
    texts = [course()[step.lesson].title, step.text, step.task]
    if step.predict:
        texts += [step.predict.question, step.predict.explanation, *step.predict.options]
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
    assert browser.parts["saved"]["query"] == "lesson=margin&step=2"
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
