"""What the page says is true of the fit on the page."""

from base64 import b64decode

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tests.driving import Browser, browser_after


def readout(browser, side, key):
    found = (each for each in browser.parts[f"status{side}"]["readouts"] if each["key"] == key)
    return next(found, {}).get("value")


def test_mistakes_are_compared_on_the_same_points():
    browser = browser_after(
        ("dataset", {"value": "rings"}),
        ("setting", {"side": 1, "key": "kernel", "value": "rbf"}),
        ("perturb", {"value": "trim"}),
    )
    whole, left = browser.scene.training_before, browser.scene.training
    old, new = (
        (LogisticRegression(tol=1e-10).fit(each.x, each.y).predict(whole.x) != whole.y).sum()
        for each in (whole, left)
    )
    assert new > old + 1
    assert (
        f"gained {new - old} mistakes (removed points included)" in browser.parts["story"]["text"]
    )
    assert "→" not in readout(browser, 0, "errors")


def test_a_wrong_point_is_a_mistake_of_the_old_line_too():
    browser = browser_after(("dataset", {"value": "blobs"}), ("perturb", {"value": "outlier"}))
    assert readout(browser, 1, "errors") == "1 → 1"
    assert "gained" not in browser.parts["story"]["text"]


def test_the_readout_gives_what_the_influence_map_promised(monkeypatch):
    monkeypatch.setattr("wxb.playground.views.influence.FIRST_CELLS", {True: 2})
    browser = browser_after(("pen", {"value": -1}), ("view", {"value": "influence"}))
    maps = [
        np.frombuffer(b64decode(o["effects"]), "<f4") for o in browser.parts["report"]["overlays"]
    ]
    browser.do("add", xy=[[-3, 3]], label=-1)  # the centre of row 4, column 1 of 6 × 6
    for side, effects in enumerate(maps):
        assert effects[25] > 1
        assert readout(browser, side, "turn") == f"{effects[25]:.1f}°"


def test_a_drawing_holds_out_the_share_that_its_slider_shows():
    browser = browser_after(("clear", {}), ("hold_out", {"value": 0.3}))
    for index in range(20):
        browser.do("add", xy=[[index / 4, index % 2]], label=(-1) ** index)
    assert (browser.scene.points.held.sum(), browser.parts["data"][0]["remark"]) == (6, "6 of 20")


def test_a_line_set_by_hand_is_never_said_to_stand_still():
    browser = browser_after(
        ("model", {"side": 0, "value": "hand"}),
        ("setting", {"side": 0, "key": "angle", "value": 70}),
    )
    assert "your line makes" in browser.parts["story"]["text"]
    assert readout(browser, 0, "turn") is None


@pytest.mark.parametrize("window", [[0, 0, 900, 900], [50, 50, 1, 1]])
def test_looking_elsewhere_does_not_make_a_curve_stand_still(window):
    browser = browser_after(
        ("dataset", {"value": "moons"}),
        ("model", {"side": 0, "value": "logistic", "settings": {"kernel": "rbf", "C": 10}}),
        ("move", {"id": 0, "xy": [1.5, -2.2]}),
        ("look", {"window": window}),
    )
    assert "logistic regression moved near the points" in browser.parts["story"]["text"]


def test_the_note_places_the_cluster_truly():
    browser = browser_after()
    assert "was chosen" in browser.parts["story"]["note"]
    browser.do("move", id=55, xy=[0, 4])
    assert browser.parts["story"]["note"].startswith("The whole cluster lies outside")
    browser.do("move", id=55, xy=[3, 0.5])
    assert "inside the margin" in browser.parts["story"]["note"]
    browser.do("dataset", value="rings")
    browser.do("perturb", value="cluster")
    browser.do("setting", side=1, key="C", value=0.001)
    assert "outside" not in browser.parts["story"]["note"]


@pytest.mark.parametrize(("k", "ties"), [(2, True), (3, False)])
def test_only_an_even_vote_has_ties(k, ties):
    browser = browser_after(("model", {"side": 0, "value": "knn", "settings": {"k": k}}))
    assert bool(browser.parts["shapes0"].get("tie")) == ties


def test_a_selection_lasts_as_long_as_its_point():
    browser = browser_after(("select", {"id": 3}), ("move", {"id": 3, "xy": [0, 0]}), ("pin", {}))
    assert browser.parts["selected"] == 3
    browser.do("dataset", value="moons")
    assert (browser.parts["selected"], browser.parts["inspection"]) == (None, None)


def test_unticking_hard_brings_back_c_even_after_a_reload():
    browser = browser_after(
        ("setting", {"side": 1, "key": "C", "value": 30}), ("hard", {"side": 1, "value": True})
    )
    reloaded = Browser(kept=browser)
    reloaded.do("hard", side=1, value=False)
    assert reloaded.scene.panels[1].settings["C"] == 30
