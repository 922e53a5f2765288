"""The equation, the shading and the threshold, against scikit-learn."""

import re
from base64 import b64decode

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from tests.driving import Browser
from tests.teaching import open_file
from wxb.core.window import places


def reference(scene):
    return LogisticRegression(tol=1e-10).fit(scene.points.xy, scene.points.labels)


def equation(browser, side=0):
    return "".join(token["text"] for token in browser.parts[f"status{side}"]["equation"])


def coefficients(text):
    found = re.findall(r"([−+]? ?\d[\d.]*(?:e.\d+)?)", text)
    return np.array([float(each.replace("−", "-").replace(" ", "")) for each in found])


def with_file(names, rows):
    browser = Browser()
    text = "\n".join(",".join(map(str, row)) for row in [names, *rows])
    open_file(browser, text, "a.csv")
    browser.do("open_upload")
    return browser


def test_the_shading_and_the_reading_are_the_probabilities():
    browser = Browser()
    browser.settle()
    model, shading = reference(browser.scene), browser.parts["shapes0"]["shading"]
    grid = places(*browser.scene.window.axes(shading["count"]))
    shades = np.frombuffer(b64decode(shading["probabilities"]), "u1") / 255
    assert shades == pytest.approx(model.predict_proba(grid)[:, 1], abs=0.003)
    assert [contour["label"] for contour in shading["contours"]] == ["p = 0.1", "p = 0.9"]
    assert "shading" not in browser.parts["shapes1"]

    left, right = browser.request(pointer=[1, -0.5])["parts"]["readings"]
    expected = model.decision_function([[1, -0.5]])[0], model.predict_proba([[1, -0.5]])[0, 1]
    assert coefficients(left) == pytest.approx(expected, abs=0.006)
    assert "p" not in right


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.85])
def test_the_threshold_moves_the_boundary_and_the_mistakes_but_not_f(threshold):
    browser = Browser()
    browser.do("dataset", value="overlap")
    before = equation(browser)
    browser.do("setting", side=0, key="threshold", value=threshold)
    points = browser.scene.points
    positive = reference(browser.scene).predict_proba(points.xy)[:, 1] > threshold
    assert browser.parts["shapes0"]["wrong"] == points.ids[positive != (points.labels > 0)].tolist()
    assert equation(browser) == before


def test_the_equation_is_in_the_files_own_units_and_names():
    rng = np.random.default_rng(0)
    xy = rng.normal([40, 52_000], [8, 9_000], (80, 2)).round(1)
    labels = xy @ [1 / 8, 1 / 9_000] + rng.normal(size=80) > 10.8
    browser = with_file(["age", "income", "label"], np.c_[xy, labels].tolist())
    browser.do("standardize", value=True)
    assert re.fullmatch(r"f\(x\) = \S+·age \+ \S+·income − \S+", equation(browser))
    standard = (xy - xy.mean(axis=0)) / xy.std(axis=0)
    expected = LogisticRegression(tol=1e-10).fit(standard, labels).decision_function(standard)
    *w, b = coefficients(equation(browser))
    assert xy @ w + b == pytest.approx(expected, abs=0.01 * np.ptp(expected))


def test_a_regression_line_far_from_the_origin_has_the_digits_that_it_needs():
    years = np.arange(1990, 2020)
    prices = (3.14159 * (years - 1990) + 5 * np.sin(years)).round(3)
    browser = with_file(["year", "price"], np.c_[years, prices].tolist())
    slope, intercept = coefficients(equation(browser))
    expected = LinearRegression().fit(years[:, None], prices).predict(years[:, None])
    assert equation(browser).startswith("ŷ = ")
    assert slope * years + intercept == pytest.approx(expected, abs=0.01 * np.ptp(prices))


def test_a_kernel_has_the_short_form_and_a_failed_fit_no_equation():
    browser = Browser()
    browser.do("dataset", value="xor")
    browser.do("hard", side=1, value=True)
    assert equation(browser, 1) == ""
    browser.do("setting", side=1, key="kernel", value="rbf")
    assert equation(browser, 1).endswith(f"({len(browser.parts['shapes1']['on'])} terms)")
