"""What is shown or kept together belongs together."""

import base64
import json
import re

import numpy as np
import pytest

from tests.driving import Browser, outcomes_of, text_of_line
from tests.samples import DATA
from tests.teaching import STEPS, file_of, open_file
from wxb.core.learning.training import History
from wxb.core.models.logistic import sigmoid


def test_each_frame_of_a_networks_film_has_its_own_sums_and_plane():
    browser = Browser()
    browser.do("dataset", value="rings")
    browser.do("model", side=1, value="mlp", settings={"layers": "2", "epochs": 30})
    browser.do("select", id=0)
    browser.do("view", value="neurons")
    _, worked, bent, _ = browser.parts["report"]["columns"][1]
    steps = outcomes_of(browser.visit.work)[1].fit.get(History).run().steps
    x = browser.scene.training.x[:1]
    for step, sums, figure in zip(steps, worked["workings"], bent["figures"], strict=True):
        p = float(text_of_line(sums["lines"][-2]).rpartition("=")[2])
        assert p == pytest.approx(sigmoid(step.decision(x))[0], rel=6e-3)
        blue = json.loads(figure)["data"][1]
        place = [np.frombuffer(base64.b64decode(blue[key]["bdata"]), "<f4")[0] for key in "xy"]
        assert place == pytest.approx(step.network.forward(x)[1][0], abs=1e-6)


@pytest.mark.parametrize("step", [s for s in STEPS if s.predict], ids=lambda s: s.key)
def test_no_prediction_has_its_answer_under_the_plot(step):
    browser = Browser(f"lesson={step.lesson}&step={step.number}")
    browser.settle()
    said = "".join(t["text"] for side in "01" for t in browser.parts[f"status{side}"]["equation"])
    answer = step.predict.options[step.predict.answer].text["en"]
    assert not re.search(rf"(?<![\w.]){re.escape(answer)}(?![\w.])", said)


def test_a_lesson_with_no_fit_quotes_no_figure_and_advises_no_hidden_control():
    browser = Browser("lesson=margin&step=1")
    browser.settle()
    whole = len(browser.parts["lesson"]["math"])
    browser.do("move", id=0, xy=[0, -3])
    assert browser.parts["status0"]["message"].endswith("cannot separate the classes.")
    lines = browser.parts["lesson"]["math"]
    assert len(lines) == whole - 1
    assert "–" not in "".join(map(text_of_line, lines))
    browser.do("playground", carry=True)
    assert "Try a finite C" in browser.parts["status0"]["message"]


@pytest.mark.parametrize(("language", "label"), [("en", "Rate must"), ("zh", "学习率")])
def test_a_refusal_calls_a_control_by_its_label(language, label):
    browser = Browser(language=language)
    browser.do("view", value="training")
    assert browser.do("view_setting", key="left_rate", value="fast")["notice"].startswith(label)


def test_a_scene_file_keeps_the_open_view():
    ours, theirs = Browser(), Browser()
    ours.do("view", value="lift", settings={"map": "radius"})
    open_file(theirs, file_of(ours, "scene"), name="")
    assert theirs.visit.work.editor.view == "lift"
    assert theirs.parts["report"] == ours.parts["report"]


def test_pasted_rows_stay_out_of_the_address_and_a_typed_one_does_not():
    browser = Browser()
    browser.do("type", id=None, column=0, cells=[["1", "2"]])
    assert browser.query.startswith("s=")
    browser.do("type", id=None, column=0, cells=[["3", "4"], ["5", "6"]])
    assert browser.query == ""


def test_a_table_for_another_task_keeps_that_tasks_models():
    browser = Browser()
    browser.do("task", value="regression")
    browser.do("model", side=0, value="svr", settings={"C": 5})
    panels = browser.scene.panels
    browser.do("task", value="classification")
    open_file(browser, (DATA / "tables" / "clean.csv").read_bytes(), name="")
    browser.do("upload_setting", key="task", value="regression")
    browser.do("open_upload")
    assert browser.scene.panels == panels
