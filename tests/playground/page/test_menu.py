"""A host can give a workspace models of its own, for which assets/text has no words."""

import pytest

from tests.driving import Browser
from wxb.core import edits
from wxb.core.learning.decisions import Line
from wxb.core.learning.fit import Answer, Fit
from wxb.core.models import MODELS, Model, menu_with
from wxb.core.params import Choice, Number
from wxb.core.tasks import TASKS
from wxb.playground.views import VIEWS


def between_the_means(sample, lean, middle):
    positive, negative = (sample.x[sample.y == label].mean(axis=0) for label in (1, -1))
    w = positive - negative
    return Fit.of(Answer.of(sample, Line(w, lean - w @ (positive + negative) / 2)))


PARAMS = [Number("lean", 0, -1, 1, label="Lean", flexibility=1), Choice("middle", "a", ("a", "b"))]
OWN = menu_with(Model("means", PARAMS, between_the_means, family="external", title="Two means"))


def with_own_model(**options):
    browser = Browser(models=OWN, **options)
    browser.do("model", side=1, value="means")
    return browser


def menu_of(browser):
    return dict(browser.parts["head1"][0]["options"])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_has_its_own_name_and_labels_in_every_view(language, brief_views):
    browser = with_own_model(language=language)
    assert "Two means" in browser.parts["story"]["text"]
    _, lean, middle = browser.parts["head1"]
    assert (lean["label"], middle["label"]) == ("Lean", "middle")
    for view in VIEWS.keys() - {"contest"}:
        browser.do("view", value=view)
        assert browser.parts["report"], view
        assert not browser.parts["view"]["trouble"], view


def test_other_visitors_do_not_get_it():
    own, other = with_own_model(), Browser()
    assert menu_of(own).keys() - menu_of(other).keys() == {"means"}
    assert "means" not in MODELS
    other.do("address", query=own.query)
    assert "means is someone’s own" in other.parts["status1"]["message"]


def test_it_outlasts_a_reload_a_link_and_an_undo():
    browser = with_own_model()
    browser.do("setting", side=1, key="lean", value=0.5)
    assert Browser(browser.query, models=OWN).scene == browser.scene
    reloaded = Browser(kept=browser, models=OWN)
    reloaded.do("undo")
    assert reloaded.scene.panels[1] == OWN["means"].spec()


def test_it_stays_out_of_lessons_and_decks():
    browser = with_own_model()
    assert "Two means" in browser.do("deck_add")["notice"]
    assert not browser.parts["hasDeck"]
    browser.do("address", query="lesson=tug&step=1")
    assert "means" not in menu_of(browser)


@pytest.mark.parametrize("task", TASKS.values())
def test_a_model_at_the_top_of_the_menu_leaves_the_default_pair_alone(task, monkeypatch):
    monkeypatch.setitem(MODELS, "first", Model("first", [], between_the_means, 0, task))
    assert [spec.name for spec in edits.blank(task).panels] == [n for n, _ in task.default_pair]
