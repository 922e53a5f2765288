"""The user's own estimator on the page."""

import inspect

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.mixture import GaussianMixture
from sklearn.svm import SVC, SVR

from tests import students
from tests.driving import Browser
from wxb.core.estimators import guessed_task, model_of
from wxb.core.models import menu_with
from wxb.core.window import places
from wxb.playground.views import VIEWS


def menu_of(estimator):
    return menu_with(model_of(estimator, guessed_task(estimator), "Mine"))


def beside_ours(estimator, dataset=None, **options):
    browser = Browser(models=menu_of(estimator), **options)
    if dataset:
        browser.do("dataset", value=dataset)
    browser.do("model", side=1, value="Mine")
    return browser


@pytest.mark.parametrize(
    ("estimator", "dataset"),
    [
        (LogisticRegression(), "blobs"),
        (LogisticRegression(), "three-blobs"),
        (SVC(), "iris"),
        (SVC(), "three-blobs"),
        (students.Centroid(), "moons"),
        (Ridge(), "curve"),
        (SVR(), "curve"),
        (KMeans(3), "clumps"),
        (GaussianMixture(2), "clumps"),
    ],
)
def test_every_view_and_the_inspector_work(estimator, dataset, brief_views):
    browser = beside_ours(estimator, dataset)
    browser.do("move", id=0, xy=browser.scene.window.centre.tolist())
    browser.do("select", id=1)
    assert browser.parts["inspection"]["cards"][1]
    assert browser.parts["ghost1"]
    for view in VIEWS.keys() - {"contest"}:
        browser.do("view", value=view)
        assert (bool(browser.parts["report"]), browser.parts["view"]["trouble"]) == (True, ""), view


@pytest.mark.parametrize(
    ("kind", "method", "said"),
    [
        (students.Raises, "fit", "raised ValueError: matmul"),
        (students.Exits, "fit", "raised SystemExit"),
        (
            students.Misshapen,
            "predict",
            r"returned (119, 1) for 119 points, and the shape should be (119,)",
        ),
        (students.Forgets, "predict", "returned NoneType"),
        (students.NotANumber, "decision_function", "returned NaN"),
        (students.Unnormalized, "predict_proba", "returned numbers that are negative or do not"),
        (students.ZeroOne, "predict", "returned 0, but the labels are -1, 1"),
        (students.FailsOnTheGrid, "predict", "raised AssertionError: too many at once"),
    ],
)
def test_a_bug_is_shown_in_its_panel_with_its_line_and_the_other_goes_on(kind, method, said):
    browser = beside_ours(kind())
    lines, first = inspect.getsourcelines(getattr(kind, method))
    at = said.startswith("raised")
    message = browser.parts["status1"]["message"]
    assert message.startswith(f"Your {method} {said}")
    assert f"(students.py, line {first + at}: {lines[at].strip()})." in message
    assert "region" not in browser.parts["shapes1"]
    browser.do("add", xy=[[0, 0]])
    assert (browser.parts["status0"]["count"], browser.parts["status0"]["message"]) == (71, "")


def test_a_bug_that_only_a_view_meets_is_shown_there(brief_views):
    browser = beside_ours(students.FailsWithMore())
    browser.do("pin")
    browser.do("view", value="influence")
    assert "Your predict raised AssertionError: only in a view" in browser.parts["view"]["trouble"]


def test_a_slow_estimator_does_not_hold_up_the_other_panel():
    browser = beside_ours(students.Sleepy())
    for step in range(3):
        browser.send("add", settled=False, xy=[[step, 0]], gesture="spray")
        assert browser.parts["status1"]["stale"]
        while browser.parts["status0"]["stale"]:
            browser.request(browser.log, settled=False)
        assert (browser.parts["status0"]["count"], browser.parts["status1"]["count"]) == (
            71 + step,
            70,
        )
    browser.settle()
    assert browser.parts["status1"]["count"] == 73


def test_a_fit_that_never_ends_can_be_left(monkeypatch):
    monkeypatch.setattr("wxb.playground.jobs.STUCK_SECONDS", 0)
    browser = beside_ours(students.Endless())
    browser.send("setting", side=1, key="lean", value=1)
    browser.send("add", xy=[[0, 0]])
    browser.send("setting", side=1, key="lean", value=0)
    browser.settle()
    assert (browser.parts["status1"]["count"], students.Endless.released.is_set()) == (71, False)
    students.Endless.released.set()


def test_the_page_says_how_much_it_disagrees_with_ours():
    browser = beside_ours(LogisticRegression(tol=1e-10), "overlap")
    assert browser.parts["story"]["text"].endswith("They agree everywhere in the window.")
    browser.do("setting", side=1, key="C", value=0.001)
    browser.do("add", xy=[[x, y] for x in (-1, 0, 1) for y in (-1, 0, 1)])
    sample, grid = browser.scene.training, places(*browser.scene.window.cells(120))
    pair = [LogisticRegression(C=C, tol=1e-10).fit(sample.x, sample.y) for C in (1, 0.001)]
    share, count = (np.not_equal(*(each.predict(x) for each in pair)) for x in (grid, sample.x))
    assert (
        f"disagree on {share.mean():.1%} of the window, and on " in browser.parts["story"]["text"]
    )
    assert browser.parts["story"]["text"].endswith(
        {1: "one point."}.get(count.sum(), f" {count.sum()} points.")
    )
    assert browser.parts["rivalry"] == {"side": 1, "pairs": [[1, 1]]}
    browser.do("model", side=1, value="svm")
    assert (browser.parts["rivalry"], "agree" in browser.parts["story"]["text"]) == (None, False)


@pytest.mark.parametrize(
    ("estimator", "dataset", "said"),
    [
        (LinearRegression(), "curve", "They predict the same for these points."),
        (students.Mean(), "curve", "differ by up to"),
        (KMeans(3, n_init=5), "clumps", "They agree everywhere"),
        (KMeans(2), "clumps", "They disagree on"),
    ],
)
def test_in_the_other_tasks_too(estimator, dataset, said):
    assert said in beside_ours(estimator, dataset).parts["story"]["text"]


def test_work_outlasts_a_server_that_lacks_the_estimator():
    first = beside_ours(SVC())
    first.do("setting", side=1, key="C", value=7)
    second = Browser(kept=first)
    second.do("add", xy=[[0, 0]])
    assert "Mine is someone’s own estimator" in second.parts["status1"]["message"]
    third = Browser(kept=second, models=first.models)
    assert (len(third.scene.points), third.scene.panels[1].settings) == (71, {"C": 7})


def test_a_new_default_in_its_code_takes_effect():
    again = Browser(kept=beside_ours(SVC(C=1)), models=menu_of(SVC(C=5)))
    assert again.scene.panels[1].settings == {"C": 5}


@pytest.mark.parametrize("view", ["gram", "loss", "tree", "training", "neurons"])
def test_a_view_claims_nothing_about_what_is_inside_it(view):
    browser = beside_ours(SVC())
    browser.do("view", value=view)
    assert "cannot look inside" in str(browser.parts["report"])


def test_a_parameter_may_have_the_name_of_one_of_ours():
    class Layered(students.Centroid):
        def __init__(self, layers=2):
            self.layers = layers

    assert beside_ours(Layered()).scene.panels[1].settings == {"layers": 2}


def test_it_has_no_script():
    browser = beside_ours(SVC())
    browser.do("share", base="http://localhost/")
    keys = [button["key"] for button in browser.parts["dialog"]["buttons"]]
    assert ("script0" in keys, "script1" in keys) == (True, False)
