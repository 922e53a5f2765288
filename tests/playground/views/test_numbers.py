"""The Numbers view. Its sums are read back from the MathML that the page draws."""

import math
import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.driving import Browser, last_report, outcomes_of, text_of_line, work_after
from wxb.core.analysis.hulls import convex_hull
from wxb.core.learning.capabilities import PointWeights

NUMBERS = {"op": "view", "value": "numbers"}
THREE_POINTS = {"op": "dataset", "value": "three-points"}
HARD = {"op": "hard", "side": 1, "value": True}
REGRESSION = {"op": "task", "value": "regression"}
NAMES = {"V": lambda *each: np.array(each).squeeze(), "g": np.tanh}
NAMES["σ"] = lambda each: 1 / (1 + math.exp(-each))


def dataset(name):
    return {"op": "dataset", "value": name}


def model(name, **settings):
    return {"op": "model", "side": 1, "value": name, "settings": settings}


def python_of(element):
    tag, inner = element.tag.partition("}")[2], [python_of(child) for child in element]
    if tag in ("mfrac", "msup"):
        return f"V({inner[0]}){'/' if tag == 'mfrac' else '**'}V({inner[1]})"
    if tag in ("mtable", "mtr"):
        return f"[{','.join(inner)}]"
    return "".join(inner) + (element.text or "")


def sides_of(line):
    terms = [ElementTree.fromstring(term["mathml"]) for term in line["terms"] if "mathml" in term]
    return re.split("[=≈]", "".join(map(python_of, terms)))


def value_of(text):
    text = text.translate(str.maketrans("−·⋅×", "-***"))
    return eval(re.sub(r"(?<![Vgσ])\(", "V(", text), dict(NAMES))


def worked_lines(work):
    items = [item for column in last_report(work).columns for item in column]
    boxes = [item for item in items if isinstance(item, dict)]
    worked = [box["worked"] for box in boxes if "worked" in box]
    worked += [each for box in boxes for each in box.get("workings", [])[::10]]
    return [line for each in worked for line in each["lines"]]


def table_of(parts):
    table = parts["report"]["columns"][0][0]["points"]
    return {
        (column["side"], column["heading"]): np.frombuffer(b64decode(column["values"]), "<f8")
        for column in table["figures"]
    }


SCENES = {
    "hard margin": (6, THREE_POINTS, HARD),
    "soft margin": (6, dataset("overlap")),
    "kernel": (4, dataset("moons"), model("svm", kernel="rbf")),
    "polynomial kernel": (4, dataset("rings"), model("svm", kernel="poly")),
    "held out": (6, dataset("overlap"), {"op": "hold_out", "value": 0.3}),
    "real data": (6, dataset("iris")),
    "logistic": (4, dataset("overlap"), model("logistic")),
    "no penalty": (4, dataset("overlap"), model("logistic", C="inf")),
    "kernel logistic": (3, dataset("moons"), model("logistic", kernel="rbf")),
    "threshold": (4, dataset("overlap"), model("logistic", threshold=0.8)),
    "perceptron": (8, THREE_POINTS, model("perceptron", order="given")),
    "network": (7, dataset("moons"), model("mlp", layers="3,3", epochs=30)),
    "network's curve": (4, REGRESSION, model("mlp-regression", layers="4", epochs=30)),
}


@pytest.mark.parametrize("name", SCENES)
def test_every_sum_adds_up_as_it_is_shown(name):
    least, *actions = SCENES[name]
    view = {"op": "view", "value": "neurons" if "network" in name else "numbers"}
    lines = worked_lines(work_after(*actions, view, {"op": "select", "id": 2}))
    sums = [sides[-2:] for sides in map(sides_of, lines) if len(sides) > 1]
    assert len(sums) >= least
    for numbers, result in sums:
        assert value_of(numbers) == pytest.approx(value_of(result), rel=6e-3, abs=5e-3), numbers


@pytest.mark.parametrize(
    "actions",
    [
        [THREE_POINTS, model("least-squares")],
        [REGRESSION, model("linear-regression")],
        [REGRESSION, model("polynomial", degree=3, C=2)],
    ],
)
def test_the_normal_equations_as_shown_give_the_solution_as_shown(actions):
    work = work_after(*actions, NUMBERS)
    design, products, solution = worked_lines(work)[:3]
    left, right = (value_of(sides_of({"terms": [term]})[1]) for term in products["terms"])
    theta = value_of(sides_of(solution)[-1])
    assert np.linalg.solve(left, right).ravel() == pytest.approx(theta, rel=6e-3, abs=5e-3)
    X = sides_of({"terms": design["terms"][:1]})[1]
    first = value_of(X[1 : X.index("]") + 1])
    fitted = outcomes_of(work)[1].fit.f
    ŷ = (
        fitted.scores[0]
        if work.scene.task.has_classes
        else fitted.sample.x[0, 1] - fitted.scores[0]
    )
    assert first[-1] == 1
    assert first @ theta == pytest.approx(ŷ, abs=0.03)


def test_li_hangs_three_points_under_a_hard_margin():
    browser = Browser()
    for action in (THREE_POINTS, HARD, NUMBERS | {"settings": {"drawn": "hulls"}}):
        browser.do(**action)
    parts = browser.parts
    equation = "".join(token["text"] for token in parts["status1"]["equation"])
    assert equation.split() == ["f(x)", "=", "0.50", "x₁", "+", "0.50", "x₂", "−", "2.00"]
    assert table_of(parts)[1, "α"] == pytest.approx([0.25, 0, 0.25], abs=1e-6)
    w, b, *_ = map(text_of_line, parts["report"]["columns"][1][0]["worked"]["lines"])
    assert w.endswith("=0.25·(3,3)−0.25·(1,1)=(0.5,0.5)")
    assert b.endswith("=−2")
    *_, segment, normal = (np.array(each["points"]) for each in parts["report"]["strokes"][1])
    assert np.sort(segment, axis=0) == pytest.approx(np.array([[1, 1], [3, 3]]), abs=1e-5)
    assert normal[1] - normal[0] == pytest.approx([0.5, 0.5], abs=1e-5)


def test_the_perceptron_in_the_given_order_makes_li_hangs_seven_updates():
    work = work_after(THREE_POINTS, model("perceptron", order="given"), NUMBERS)
    rows = [line for line in worked_lines(work) if "frame" in line]
    assert [row["frame"] for row in rows] == list(range(7))
    assert [row["terms"][0]["text"][-2] for row in rows] == list("1333133")
    assert text_of_line(rows[-1]).endswith("=(1,1,−3)")
    assert len(last_report(work).film["reels"][1]["frames"]) == 7


@pytest.mark.parametrize("seed", range(3))
def test_the_shortest_segment_between_the_hulls_is_as_long_as_the_margin(seed):
    view = NUMBERS | {"settings": {"drawn": "hulls"}}
    work = work_after(dataset("blobs"), {"op": "data", "key": "seed", "value": seed}, HARD, view)
    *hulls, segment, _ = (np.array(each["points"]) for each in last_report(work).strokes[1])
    assert math.dist(*segment) == pytest.approx(outcomes_of(work)[1].fit.margin.width, rel=1e-4)
    for hull in hulls:  # one of its ends adds no area to the hull
        areas = [area(convex_hull(np.vstack([hull, end]))) for end in segment]
        assert min(areas) == pytest.approx(area(hull), rel=1e-4)


def area(ring):
    x, y = ring.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def test_a_selected_support_vector_shows_its_own_bump():
    work = work_after(dataset("moons"), model("svm", kernel="rbf", gamma=0.5), NUMBERS)
    weights = outcomes_of(work)[1].fit.get(PointWeights).weights
    work.session.selected = row = int(weights.argmax())
    half = last_report(work).strokes[1][1]
    radii = np.hypot(*(np.array(half["points"]) - work.scene.points.xy[row]).T)
    assert np.exp(-0.5 * radii**2) == pytest.approx(0.5, abs=0.01)
    work.session.selected = int(weights.argmin())
    assert last_report(work).strokes[1] == []


def test_with_no_points_the_table_is_there_to_type_in():
    (table,), (beside,) = last_report(work_after({"op": "clear"}, NUMBERS)).columns
    assert table["points"]["headings"] == ["x₁", "x₂", "y"]
    assert "no points" in beside["worked"]["lines"][0]["terms"][0]["text"]


def test_typed_cells_change_rows_add_rows_and_are_one_undo():
    browser = Browser()
    browser.do(**THREE_POINTS)
    before = browser.scene
    cells = [["x", "y", "class"], ["1,5", "−2", "+1"], ["0,25", "7", "0"]]
    browser.do("type", id=2, column=0, cells=cells)
    assert browser.scene.points.xy.tolist() == [[3, 3], [4, 3], [1.5, -2], [0.25, 7]]
    assert browser.scene.points.labels.tolist() == [1, 1, 1, -1]
    assert Browser(kept=browser).scene == browser.scene
    browser.do("undo")
    assert browser.scene.points == before.points


@pytest.mark.parametrize(
    ("id_", "column", "cells", "named"),
    [
        (0, 0, [["abc"]], "abc"),
        (0, 1, [["nan"]], "nan"),
        (1, 2, [["7"]], "7"),
        (0, 0, [["1,234"]], "1,234"),
        (None, 0, [["1"]], "4"),
        (0, 0, [["1", "1"], ["2", "oops"]], "oops"),
    ],
)
def test_a_wrong_cell_is_named_and_changes_nothing(id_, column, cells, named):
    browser = Browser()
    browser.do(**THREE_POINTS)
    before = browser.scene
    assert named in browser.do("type", id=id_, column=column, cells=cells)["notice"]
    assert browser.scene == before
