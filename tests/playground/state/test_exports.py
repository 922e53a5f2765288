import ast
import csv
import io
import re
from contextlib import redirect_stdout
from dataclasses import replace

import numpy as np
import pytest

from tests.samples import CLASSIFIERS, DATA, SPECS, scene_for, scene_of, spec_id
from wxb.core import edits
from wxb.core.formats.tables import Selection, extract, read_table
from wxb.core.learning.answers import ClassScores
from wxb.core.models import MODELS, fit
from wxb.core.points import Points
from wxb.core.refusal import Refusal
from wxb.core.scene import Names
from wxb.core.tasks import CLASSIFICATION, REGRESSION
from wxb.playground.state.exports import points_csv
from wxb.playground.state.scripts import script
from wxb.playground.state.uploads import Upload
from wxb.playground.words import Words

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def run(text):
    found = {}
    exec(text, found)
    return found


def assert_script_reproduces(scene):
    """Returns the script."""
    text, printed = script(scene, 1, Words()), io.StringIO()
    with redirect_stdout(printed):
        found = run(text)
    result = fit(scene.panels[1], scene.training)
    answer = result.answer
    if result.centres is not None:
        assert found["centres"] == pytest.approx(result.centres, abs=1e-6)
    elif not scene.task.is_supervised:
        assert found["coordinates"][:, 0] == pytest.approx(answer.predictions, abs=1e-6)
    elif isinstance(answer, ClassScores):
        assert (found["predictions"] != found["y"]).tolist() == answer.wrong.tolist()
    elif scene.task.has_classes:
        assert np.sign(found["scores"]).tolist() == np.sign(answer.scores).tolist()
        assert found["scores"] == pytest.approx(answer.scores, abs=1e-3 * answer.spread)
    else:
        spread = answer.sample.xy[:, 1].std()
        assert found["predictions"] == pytest.approx(answer.predictions, abs=1e-5 * spread)
    theirs, ours = map(float, re.findall(r": (\S+)", printed.getvalue()))
    assert theirs == pytest.approx(ours, rel=2e-5)
    assert ours == pytest.approx(answer.measures[answer.error_name], rel=1e-5)
    return text


@pytest.mark.parametrize("spec", [s for s in CLASSIFIERS if s.name != "hand"], ids=spec_id)
def test_the_script_reproduces_each_model_with_four_classes(spec):
    if "weight" in spec.settings:
        spec = spec.changed({"weight": 3})
    noise = 0.5 if spec.name == "perceptron" else 2
    assert_script_reproduces(
        edits.with_panel(scene_of("four-blobs", size=40, noise=noise), 1, spec)
    )


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_the_script_reproduces_each_model(spec):
    text = assert_script_reproduces(edits.hold_out(scene_for(spec), 0.2))
    # A forest's random draws are our own, and libsvm keeps too few digits of a cubic kernel.
    assert ("wxb" in text) == (spec_id(spec) in ("forest", "svr-poly"))
    assert ("sklearn" in text) == ("wxb" not in text and spec.name not in ("hand", "perceptron"))


@pytest.mark.parametrize("labels", [(1, 2), (2, 3), (1, 2, 3)], ids=str)
@pytest.mark.parametrize("spec", [s for s in CLASSIFIERS if s.name != "hand"], ids=spec_id)
def test_the_script_reproduces_any_classes_standardized(spec, labels):
    if "weight" in spec.settings:
        spec = spec.changed({"weight": 3})
    given = scene_of("three-blobs", size=30, noise=0.5 if spec.name == "perceptron" else 2).points
    points = Points.of(
        given.xy * [100, 0.1] + 7, np.take(labels, given.labels.clip(0), mode="wrap")
    )
    scene = edits.open_points(edits.blank(), CLASSIFICATION, points, Names(), True)
    assert_script_reproduces(edits.with_panel(edits.add(scene, [0, 7], labels[0]), 1, spec))


def test_the_opening_svm_is_one_call_of_scikit_learn():
    body = assert_script_reproduces(edits.opening()).partition("C = 1.0")[2]
    assert "SVC(kernel=kernel, C=C" in body
    assert len(body.splitlines()) < 12


def test_where_scikit_learn_would_contradict_the_page_the_script_calls_us():
    given = scene_of("three-blobs", noise=1.5).points
    raw = Points.of(given.xy * [1e5, 1] + [1e6, 0], given.labels)
    classes = edits.open_points(edits.blank(), CLASSIFICATION, raw, Names(), False)
    assert "wxb" in assert_script_reproduces(classes)
    stranded = edits.place_start(scene_of("clumps"), 1, 0, [50, 50])
    assert "wxb" in assert_script_reproduces(stranded)
    assert "wxb" in assert_script_reproduces(edits.standardize(stranded, True))


@pytest.mark.parametrize(
    ("dataset", "model", "settings"),
    [
        ("tug", "svm", {"C": "inf"}),
        ("xor", "svm", {"C": "inf", "kernel": "rbf"}),
        ("cancer", "svm", {"C": 10}),
        ("cancer", "svm", {"kernel": "poly", "degree": 4}),
        ("rings", "svm", {"C": "inf", "kernel": "poly", "coef0": 0, "degree": 2}),
        ("overlap", "svm", {"C": 0.001}),
        ("overlap", "logistic", {"C": "inf"}),
        ("overlap", "logistic", {"C": "inf", "kernel": "poly", "degree": 2}),
        ("moons", "least-squares", {"C": 1, "kernel": "rbf"}),
        ("moons", "least-squares", {"kernel": "poly"}),
        ("rings", "mlp", {"activation": "relu", "layers": "5,3", "epochs": 40}),
        ("rings", "mlp", {"activation": "sigmoid", "seed": 3}),
        ("wine", "least-squares", {"kernel": "poly"}),
        ("wine", "least-squares", {"kernel": "poly", "C": 1}),
        ("iris", "knn", {"k": 1}),
        ("iris", "knn", {"k": 3}),  # measured to a millimetre, so distances tie
        ("iris", "knn", {"k": 8}),
        ("imbalanced", "svm", {"weight": 9}),
        ("imbalanced", "svm", {"weight": 0.3, "kernel": "rbf"}),
        ("imbalanced", "logistic", {"weight": 9}),
        ("imbalanced", "logistic", {"weight": 9, "kernel": "poly"}),
        ("clumps", "k-means", {"start": "-3,2;-3,1;0,0"}),
        ("curve", "polynomial", {"degree": 9, "C": 3, "penalty": "l1"}),
        ("overlap", "logistic", {"C": 0.1, "penalty": "l1"}),
        ("three-blobs", "logistic", {"C": 0.1, "penalty": "l1"}),
        ("moons", "polynomial-logistic", {"degree": 4, "penalty": "l1"}),
        ("moons", "tree", {"criterion": "entropy"}),
        ("rings", "adaboost", {"depth": 2}),
        ("stripes", "mixture", {"k": 2, "start": "-3,0;3,0"}),
        ("curve", "polynomial", {"degree": 12}),
        ("curve", "polynomial", {"degree": 12, "C": 10}),
    ],
)
def test_the_script_reproduces_harder_settings(dataset, model, settings):
    assert_script_reproduces(edits.with_panel(scene_of(dataset), 1, MODELS[model].spec(settings)))


@pytest.mark.parametrize(
    ("model", "dataset"), [("mlp", "overlap"), ("mlp", "pinwheel"), ("mlp-regression", "steps")]
)
def test_the_script_reproduces_a_chaotic_training(model, dataset):
    spec = MODELS[model].spec({"layers": ",".join(["16"] * 8), "epochs": 330})
    assert_script_reproduces(edits.with_panel(scene_of(dataset, size=180), 1, spec))


@pytest.mark.parametrize("standardized", [False, True], ids=["raw", "standardized"])
@pytest.mark.parametrize("path", sorted((DATA / "units").glob("*.csv")), ids=lambda path: path.stem)
def test_every_script_predicts_as_the_page_does_in_any_units(path, standardized):
    table, compared = read_table(path.read_bytes()), set()
    for spec in [*SPECS, MODELS["least-squares"].spec({"kernel": "rbf", "C": 1})]:
        task = spec.model.task
        taken = extract(table, Selection(task))
        scene = edits.open_points(edits.blank(task), task, taken.points, taken.names, standardized)
        answer = fit(spec, scene.training).answer
        if answer is None:
            continue
        assert_script_reproduces(edits.with_panel(scene, 1, spec))
        compared.add(spec_id(spec))
    assert compared >= {"svm-linear", "svm-poly", "polynomial"}
    # On that file rounding decides whether the page has a fit to reproduce: see test_units.py.
    assert "logistic-poly" in compared or path.stem == "uneven-columns"


def test_there_is_no_script_for_a_fit_that_failed():
    with pytest.raises(Refusal):
        script(scene_of("xor-bare"), 1, Words())


def test_names_stay_text_in_the_script():
    names = Names('"""\nraise SystemExit', "'); import os #", "\\", "{rows}\u2028", "'", "{")
    tree = ast.parse(script(replace(scene_of("four-blobs"), names=names), 1, Words()))
    assignment = next(node for node in tree.body if isinstance(node, ast.Assign))
    assert Names(*ast.literal_eval(assignment.value)) == names


def test_a_name_cannot_become_a_formula_in_the_csv():
    scene = replace(edits.opening(), names=Names("=1+1", " @SUM(A1)", "-2+3", "+cmd|x"))
    header, *rows = csv.reader(io.StringIO(points_csv(scene, Words()).removeprefix("\ufeff")))
    assert header == ["'=1+1", "' @SUM(A1)", "label", "wx+b"]
    assert {row[2] for row in rows} == {"'-2+3", "'+cmd|x"}


@pytest.mark.parametrize("dataset", ["tug", "iris", "wine", "cancer", "curve"])
@pytest.mark.parametrize(("language", "task"), [("en", CLASSIFICATION), ("zh", REGRESSION)])
def test_the_csv_opens_again_to_the_same_fit_from_either_task(dataset, language, task):
    scene = edits.move(edits.hold_out(scene_of(dataset), 0.2), 0, [3, 1])
    scene = replace(scene, names=Names(negative="+", positive="=a")) if dataset == "tug" else scene
    content = points_csv(scene, Words(language)).encode()
    again = Upload.of("points.csv", content, task).opened_on(edits.blank)
    for part in ("task", "points", "scaling", "held_share"):
        assert getattr(again, part) == getattr(scene, part), part


@pytest.mark.parametrize("names", [("part", "label"), ("wx+b", "part")])
def test_our_csv_reopens_whatever_its_columns_are_called(names):
    scene = replace(edits.hold_out(edits.opening(), 0.3), names=Names(*names))
    taken = extract(read_table(points_csv(scene, Words()).encode()), Selection())
    assert (taken.names.x, taken.names.y, taken.points) == (*names, scene.points)
