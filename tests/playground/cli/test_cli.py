import json
import os
import subprocess
import sys

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tests.samples import DATA, read_scene
from wxb.core import edits
from wxb.core.formats import link
from wxb.playground import ROOT
from wxb.playground.cli.command import run

CASES = [
    case
    for name in ("fits", "family", "tables", "wild", "wild-2")
    for case in json.loads((DATA / f"{name}.json").read_text("utf-8"))
]
EXACT = {"status", "n", "skipped", "classes", "support", "errors"}
OVERLAP = str(DATA / "fits" / "overlap.csv")


@pytest.fixture
def wxb(capsys):
    def command(*arguments, status=0):
        assert run(list(arguments)) == status
        printed = capsys.readouterr()
        if status:
            return printed.err
        return (
            json.loads(printed.out, parse_constant=pytest.fail)
            if "--json" in arguments
            else printed.out
        )

    return command


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases_with_known_answers(case, wxb):
    arguments, expected = ["fit", str(DATA / case["file"]), *case["args"], "--json"], case["expect"]
    if "refused" in expected:
        said = wxb(*arguments, status=2)
        assert said.strip()
        assert all(word in said for word in expected["refused"])
        return
    result = wxb(*arguments)
    assert result["status"] == "ok" or result["message"]
    for key, value in expected.items():
        if key in EXACT or value is None:
            assert result[key] == value
        else:
            size = max(map(abs, value)) if isinstance(value, list) else abs(value)
            assert result[key] == pytest.approx(value, abs=1e-3 * (size or 1))


def test_the_text_names_the_columns_that_it_took(wxb):
    assert "columns    Breite, Hoehe, Klasse" in wxb(
        "fit", str(DATA / "tables" / "semicolons-decimal-commas.csv")
    )


def test_a_link_and_a_scene_file_give_the_fit_of_their_table(wxb, tmp_path):
    options = [OVERLAP, "--model", "logistic", "--set", "C=3", "--standardize"]
    address = wxb("link", *options, "--base", "https://example.org/app/").strip()
    assert address.startswith("https://example.org/app/?s=3.")
    (tmp_path / "scene.json").write_text(wxb("link", *options, "--scene-file"))
    direct = wxb("fit", *options, "--json") | {"columns": None}
    assert (
        wxb("fit", address, "--json")
        == wxb("fit", str(tmp_path / "scene.json"), "--json")
        == direct
    )


def test_either_panel_of_a_link_can_be_fitted(wxb):
    address = f"http://localhost:8501/?s={link.encode(edits.opening())}&lang=zh"
    assert wxb("fit", address, "--json")["errors"] == 0
    assert wxb("fit", address, "--panel", "left", "--json")["errors"] == 1


def test_a_panel_keeps_its_side_when_the_other_is_closed(wxb):
    address = f"http://localhost/?s={link.encode(edits.close_panel(edits.opening(), 0))}"
    models = [wxb("fit", address, "--panel", side, "--json")["model"] for side in ("left", "right")]
    assert models == ["logistic", "svm"]


def test_a_setting_does_not_change_the_task(wxb, tmp_path):
    (file := tmp_path / "line.csv").write_text("x,y\n0,1.5\n1,3.1\n2,4.9\n3,7.2\n4,9.4\n")
    assert wxb("fit", str(file), "--set", "C=1", "--json")["model"] == "linear-regression"


def test_the_influence_map(wxb):
    fit, found = (
        wxb("fit", OVERLAP, "--json"),
        wxb("influence", OVERLAP, "--class", "0", "--grid", "8", "--json"),
    )
    scores = [x * fit["w"][0] + y * fit["w"][1] + fit["b"] for x, y in found["points"]]
    assert len(scores) == len(found["changed"]) == 64
    assert {turn for turn, score in zip(found["turn"], scores, strict=True) if score <= -1} == {0}
    assert max(found["turn"]) > 5
    assert 0 < max(found["changed"]) < 1
    assert wxb("influence", OVERLAP, "--set", "kernel=rbf", "--grid", "2", "--json")["turn"] is None


def test_classes_may_start_with_a_minus(wxb, tmp_path):
    (tmp_path / "t.csv").write_text("0,0,-1\n2,0,1\n")
    assert wxb("fit", str(tmp_path / "t.csv"), "--classes", "-1,1", "--json")["w"] == pytest.approx(
        [1, 0]
    )


def test_a_regression_prints_its_slope(wxb, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n0,1\n1,3\n2,5\n")
    result = wxb("fit", str(tmp_path / "t.csv"), "--model", "linear-regression", "--json")
    assert [*result["w"], result["b"], *result["scores"]] == pytest.approx([2, 1, 1, 3, 5])


def test_past_a_models_limit_a_sample_is_offered(wxb, tmp_path):
    (tmp_path / "t.csv").write_text("".join(f"{i % 97}.5,{i % 89},{i % 2}\n" for i in range(2001)))
    assert "--sample 2000" in wxb("fit", str(tmp_path / "t.csv"), "--model", "knn", status=2)
    assert (
        wxb("fit", str(tmp_path / "t.csv"), "--model", "knn", "--sample", "2000", "--json")["n"]
        == 2000
    )


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["nowhere.csv"], "nowhere.csv"),
        ([OVERLAP, "--set", "C"], "KEY=VALUE"),
        ([OVERLAP, "--set", "C=-1"], "-1"),
        ([OVERLAP, "--set", "k=3"], "no setting"),
        ([OVERLAP, "--set", "gamma=5"], "kernel"),
        ([OVERLAP, "--classes", "0,7"], "7"),
        (["http://localhost/?s=1.abc"], "cut off"),
        ([OVERLAP, "--sheet", "Data"], "--sheet has no effect"),
        ([OVERLAP, "--panel", "left"], "--panel has no effect"),
        ([OVERLAP, "--encoding", "klingon"], "klingon"),
        ([OVERLAP, "--decimal", "x"], "point, comma"),
        ([OVERLAP, "--header", "99"], "Row 99"),
        ([str(DATA / "wild" / "second-sheet.xlsx"), "--sheet", "9"], "Data"),
    ],
)
def test_a_refusal_names_its_cause(arguments, word, wxb):
    assert word in wxb("fit", *arguments, status=2)


def test_the_command_does_not_import_streamlit():
    command = [sys.executable, "-X", "importtime", "-m", "playground", "fit", OVERLAP]
    imported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert "streamlit" not in imported


def test_a_point_on_the_boundary_is_a_mistake(wxb, tmp_path):
    (file := tmp_path / "points.csv").write_text("0,3,1\n4,2,0\n3,2,1\n0,2,0\n0,1,0\n")
    result = wxb("fit", str(file), "--json")
    assert [*result["w"], result["b"]] == pytest.approx([-0.25, 1, -2])
    assert (result["scores"][3], result["errors"]) == (0, 2)


def test_settings_mean_the_same_for_a_link_as_for_its_table(wxb):
    address = wxb("link", OVERLAP, "--model", "least-squares").strip()
    changed = wxb("fit", address, "--set", "kernel=poly", "--json")
    direct = wxb("fit", OVERLAP, "--model", "least-squares", "--set", "kernel=poly", "--json")
    assert changed["settings"] == direct["settings"]
    assert "no effect" in wxb("fit", address, "--set", "gamma=2", status=2)


def test_a_reader_that_leaves_early_gets_no_traceback():
    command = [sys.executable, "-m", "playground", "fit", OVERLAP]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        process.stdout.close()
        assert (
            process.stderr.read().decode()
            == "wxb: Took “x” as x, “y” as y, “label” as the label.\n"
        )


@pytest.mark.parametrize("code_page", ["cp1252", "gbk"])
def test_redirected_output_is_utf_8_under_any_code_page(code_page, tmp_path):
    (table := tmp_path / "t.csv").write_text("长,é,类别\n0,0,甲\n2,0,乙\n", "utf-8")

    def printed(*arguments):
        command = [sys.executable, "-m", "playground", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": code_page}
        return subprocess.check_output(command, cwd=ROOT, env=environment)

    assert "长, é, 类别" in printed("fit", table).decode()
    assert read_scene(printed("link", table, "--scene-file")).names.x == "长"


def test_the_command_says_which_columns_it_passed_over(capsys):
    run(["fit", str(DATA / "wild" / "page-outcome-as-x.csv")])
    assert "Passed over: TravellerId (a record number), Port." in capsys.readouterr().err


def test_the_advice_is_an_option_that_works(wxb):
    arguments = ["fit", str(DATA / "units" / "exam.csv"), "--set", "kernel=sigmoid", "--json"]
    assert wxb(*arguments)["message"].endswith("It works with --standardize.")
    assert wxb(*arguments, "--standardize")["errors"] < 15


def test_the_board_examples_from_the_command(wxb, tmp_path):
    (path := tmp_path / "three.csv").write_text("3,3,1\n4,3,1\n1,1,-1\n")
    hard = wxb("fit", str(path), "--model", "svm", "--set", "C=inf", "--json")
    assert [*hard["w"], hard["b"]] == pytest.approx([0.5, 0.5, -2], abs=1e-6)
    assert hard["alpha"] == pytest.approx([0.25, 0, 0.25], abs=1e-6)
    assert hard["probabilities"] is None
    found = wxb("fit", str(path), "--model", "perceptron", "--set", "order=given", "--json")
    assert (found["w"], found["b"], found["updates"]) == ([1, 1], -3, 7)


def test_the_score_and_the_probability_at_a_place_are_scikit_learns(wxb):
    found = wxb("fit", OVERLAP, "--model", "logistic", "--at", "-1,0.5", "--json")
    table = np.genfromtxt(OVERLAP, delimiter=",", skip_header=1)
    x, y = table[:, :2], table[:, 2]
    model = LogisticRegression(tol=1e-10).fit(x, y)
    assert found["probabilities"] == pytest.approx(model.predict_proba(x)[:, 1], abs=1e-5)
    at = [[-1, 0.5]]
    expected = {
        "score": model.decision_function(at)[0],
        "probability": model.predict_proba(at)[0, 1],
    }
    assert found["at"] == pytest.approx(expected, abs=1e-5)
    assert (found["alpha"] * np.where(y > 0, 1, -1)) @ x == pytest.approx(found["w"], abs=1e-5)
    assert "--at" in wxb("fit", OVERLAP, "--at", "1", status=2)


def table(path, labels):
    rows = [f"{3 * (row % 5) + row / 50},{row % 7 / 2},{labels[row % 5]}" for row in range(30)]
    path.write_text("\n".join(["a,b,kind", *rows]))
    return str(path)


def test_three_labels_give_a_prediction_and_three_probabilities_for_each_row(wxb, tmp_path):
    result = wxb("fit", table(tmp_path / "t.csv", "xxyzz"), "--model", "logistic", "--json")
    assert (result["classes"], result["predictions"]) == (list("xyz"), list("xxyzz") * 6)
    assert [result["classes"][row.index(max(row))] for row in result["probabilities"]] == result[
        "predictions"
    ]
    assert [sum(row) for row in result["probabilities"]] == pytest.approx([1] * 30)


def test_two_labels_give_predictions_too_and_five_are_refused(wxb, tmp_path):
    assert wxb("fit", table(tmp_path / "t.csv", "nnyyy"), "--json")["predictions"] == [*"nnyyy"] * 6
    assert "v, w, x, y, z" in wxb("fit", table(tmp_path / "t.csv", "vwxyz"), status=2)


def test_k_means_needs_no_label_and_gives_its_centres(wxb, tmp_path):
    (path := tmp_path / "t.csv").write_text("a,b\n0,0.5\n0,2.5\n10,0.5\n10,4.5\n")
    result = wxb("fit", str(path), "--model", "k-means", "--set", "k=2", "--json")
    assert (sorted(result["centres"]), result["objective"]) == ([[0, 1.5], [10, 2.5]], 10)
