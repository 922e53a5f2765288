"""`--model FILE.py:Name` and `--model MODULE:Name`."""

import json
import sys

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.svm import SVC

from tests import students
from tests.driving import Browser
from tests.samples import sample_of
from wxb.core.estimators import guessed_task, model_of
from wxb.core.models import menu_with
from wxb.playground.cli.command import run

SAMPLE = sample_of("overlap")
LABELS = (SAMPLE.y > 0).astype(int)


@pytest.fixture
def wxb(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    np.savetxt(file := tmp_path / "a.csv", np.column_stack([SAMPLE.xy, LABELS]), "%g", ",")

    def command(name, model, *more, status=0):
        assert run([name, str(file), "--model", model, "--json", *more]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return command


def test_a_library_estimator_is_fitted_with_any_settings(wxb):
    result = wxb("fit", "sklearn.svm:SVC", "--set", "kernel=linear", "--set", "C=3")
    theirs = SVC(kernel="linear", C=3).fit(SAMPLE.xy, LABELS)
    assert (result["w"], result["support"]) == (
        pytest.approx(theirs.coef_[0]),
        sorted(theirs.support_),
    )
    assert result["settings"] == {"kernel": "linear", "C": 3}
    result = wxb("fit", "sklearn.ensemble:AdaBoostClassifier")
    expected = AdaBoostClassifier(random_state=0).fit(SAMPLE.xy, LABELS).predict(SAMPLE.xy)
    assert result["predictions"] == list(map(str, expected))


def test_a_file_gets_the_tables_labels_and_its_prints_stay_out_of_the_json(wxb, tmp_path):
    (tmp_path / "helpers_of_mine.py").write_text("from tests.students import ZeroOne")
    (file := tmp_path / "mine.py").write_text("from helpers_of_mine import *\nprint('hello')")
    result = wxb("fit", f"{file}:ZeroOne")
    assert result["errors"] == np.sum(
        students.ZeroOne().fit(SAMPLE.xy, LABELS).predict(SAMPLE.xy) != LABELS
    )
    assert max(wxb("influence", f"{file}:ZeroOne", "--grid", "2")["turn"]) > 1


def test_a_bug_in_fit_is_a_status(wxb):
    result = wxb("fit", f"{students.__file__}:Raises")
    assert (result["status"], "self.w = X @ y" in result["message"]) == ("error", True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["fit", "nowhere.py:Mine"], "No such file"),
        (["fit", "sklearn.svm:Nothing"], "no attribute 'Nothing'"),
        (["fit", "sklearn.cluster:DBSCAN"], "has no predict"),
        (["fit", "sklearn.svm:SVC", "--set", "c=1"], "c is not a parameter"),
        (["fit", "mine.py"], "FILE.py:Name"),
        (["link", "sklearn.svm:SVC"], "cannot carry the code"),
    ],
)
def test_refusals(wxb, arguments, said):
    assert said in wxb(*arguments, status=2)


def test_a_link_that_names_code_runs_none(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text("raise SystemExit('it was run')")
    name = f"{file}:Mine"
    author = Browser(models=menu_with(model_of(SVC(), guessed_task(SVC()), name)))
    author.do("model", side=1, value=name)
    assert run(["fit", f"http://localhost/?{author.query}"]) == 2
    assert "is not loaded here" in capsys.readouterr().err
    reader = Browser(author.query)
    reader.settle()
    assert "is not loaded here" in reader.parts["status1"]["message"]
