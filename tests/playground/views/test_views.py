import json

import numpy as np
import plotly.graph_objects as go
import pytest

from tests.driving import Browser, last_report, reports_of, work_after
from tests.samples import SPECS, scene_for, scene_of, spec_id
from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.history import UndoHistory
from wxb.playground.state.workspace import Editor, Workspace
from wxb.playground.views import VIEWS, charts
from wxb.playground.views.figures import Figure
from wxb.playground.wire.actions import Action
from wxb.playground.words import Words

ABOUT_THE_SCENE = [name for name, view in VIEWS.items() if not view.ignores_scene]


def report_on(scene, view, language="en"):
    return last_report(
        Workspace(
            {scene.task.name: Editor(UndoHistory(scene), view)}, scene.task, words=Words(language)
        )
    )


def sentences(report):
    return [
        *report.notes,
        *(item for column in report.columns for item in column if isinstance(item, str)),
    ]


def figures(report):
    return [item for column in report.columns for item in column if not isinstance(item, str)]


def is_empty(value):
    return isinstance(value, list) and not value


def outline(value):
    """Its keys at every depth, with the kind of each value."""
    if isinstance(value, dict) and "bdata" not in value:
        return {
            key: outline(each)
            for key, each in value.items()
            if key != "template" and not is_empty(each)
        }
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return list(map(outline, value))
    return type(value) is str


CHECKED = set()


def check_with_plotly(figure):
    """Plotly raises for unknown keys, and rewrites shorthand that plotly.js would ignore."""
    fields = json.loads(figure.to_json())
    if (kind := repr(outline(fields))) not in CHECKED:
        CHECKED.add(kind)
        assert outline(go.Figure(fields).to_plotly_json()) == outline(fields)


def test_the_check_with_plotly_finds_shorthand_and_unknown_keys():
    with pytest.raises(AssertionError):
        check_with_plotly(Figure([charts.bar(marker_color="red")], {}))
    with pytest.raises(ValueError, match="colour"):
        check_with_plotly(Figure([charts.bar(marker={"colour": "red"})], {}))


def excuse(view, spec):
    """The one reason that a view may give for drawing nothing of this model, if it has one."""
    if VIEWS[view].classifiers_only and not spec.model.task.has_classes:
        return "view.classifiers_only"
    name, settings, task = spec.name, spec.settings, spec.model.task
    gaussians, lines = ("naive-bayes", "lda", "qda"), ("pca", "pca-regression")
    closed = ("knn", "knn-regression", "tree", "forest", *gaussians, *lines)
    smooth = ("logistic", "polynomial-logistic", "least-squares", "linear-regression", "polynomial")
    sparse = settings.get("penalty") == "l1"
    left_out = {
        "loss": name in (*closed, "k-means", "mixture"),
        "training": name in (*closed, "svm", "svr", "hand") or sparse,
        "pulls": name in (*closed, "mlp", "hand", "least-squares", "adaboost") or sparse,
        "sigmoid": name not in ("logistic", "polynomial-logistic", "mlp", *gaussians),
        "gram": "kernel" not in settings and name != "polynomial-logistic",
        "neurons": not name.startswith("mlp"),
        "complexity": not settings.keys() & {"C", "k", "gamma", "depth"},
        "scores": not task.has_classes,
        "grid": not settings,
        "pairs": True,  # there are only two classes
        "tree": name != "tree",
        "splits": name != "tree",
        "elbow": name not in ("k-means", "mixture"),
        "weights": name not in smooth or settings.get("kernel") == "rbf",
        "directions": task.is_supervised and name not in lines,
    }
    needs_labels = view in ("complexity", "contest", "grid", "variance", "learning")
    if not (left_out.get(view) or (needs_labels and not task.is_supervised)):
        return None
    return f"view.{view}.none" if Words().has(f"view.{view}.none") else "view.unsuited"


@pytest.mark.usefixtures("brief_views")
@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_every_view_draws_for_every_model_that_it_is_about(spec):
    scene = scene_for(spec)
    if "epochs" in spec.settings:
        scene = edits.tune_model(edits.tune_model(scene, 0, {"epochs": 20}), 1, {"epochs": 20})
    scene = edits.perturb(edits.hold_out(scene, 0.2), scene.perturbation.name)
    for view in ABOUT_THE_SCENE:
        report = report_on(scene, view, "zh")
        if key := excuse(view, spec):
            assert not figures(report), view
            assert Words("zh")(key) in sentences(report)[0], view
        else:
            assert report.caption or view == "numbers", view
            assert figures(report) or any(report.overlays), view
        json.dumps(report.part, allow_nan=False, default=Action.as_json)
        for figure in (each for each in figures(report) if isinstance(each, Figure)):
            check_with_plotly(figure)


@pytest.mark.usefixtures("brief_views")
@pytest.mark.parametrize("view", [name for name in ABOUT_THE_SCENE if name != "numbers"])
def test_with_nothing_to_show_a_view_says_so(view):
    assert "no points" in sentences(report_on(edits.blank(), view))[0]
    assert "one class" in sentences(report_on(edits.add(edits.blank(), [[0, 0], [1, 1]]), view))[0]
    assert sentences(report_on(scene_of("xor-bare"), view))


def test_the_influence_map_starts_at_16_and_refines_to_48_on_one_scale():
    reports = list(reports_of(work_after({"op": "view", "value": "influence"})))
    assert [[overlay["count"] for overlay in reports[at].overlays] for at in (0, -1)] == [
        [16, 16],
        [48, 48],
    ]


def test_the_loss_view_puts_each_point_on_its_curve_and_marks_the_selected_one():
    work = work_after({"op": "view", "value": "loss"}, {"op": "select", "id": 1})
    curves, split = last_report(work).columns[1]
    named = {trace.get("meta") or trace.get("name"): trace for trace in curves.data}
    blue, orange, ring = (named[name] for name in ("blue", "orange", "selected"))
    assert named["hinge"]["y"] == pytest.approx((1 - named["hinge"]["x"]).clip(0))
    assert len(blue["x"]) + len(orange["x"]) == 70
    assert orange["y"] == pytest.approx((1 - orange["x"]).clip(0))
    fit = Outcome.of(work.scene, 1).fit
    assert ring["x"][0] == fit.answer.margins[1]
    assert [bar["x"][0] for bar in split.data] == pytest.approx(
        [fit.line.w @ fit.line.w / 2, (1 - fit.answer.margins).clip(0).sum()]
    )


def test_two_panels_race_from_the_same_start():
    work = work_after(
        {"op": "model", "side": 1, "value": "least-squares"},
        {"op": "view", "value": "training", "settings": {"right_rate": 50}},
    )
    report = last_report(work)
    left, right = (reel["frames"] for reel in report.film["reels"])
    assert left[0]["region"] == right[0]["region"]
    assert "diverged" in sentences(report)[1]
    assert (
        "nan" not in json.dumps([sentences(report), [frame["readouts"] for frame in right]]).lower()
    )


def test_a_cell_of_the_contest_opens_the_scene_that_it_scored():
    table = last_report(work_after({"op": "view", "value": "contest"})).table
    for cell in table["rows"][2]["cells"]:
        measures = Outcome.of(work_after(cell["send"].as_json()).scene, 1).measures
        assert cell["text"] == (
            f"{measures['held_accuracy']:.1f}".removesuffix(
                ".0" * (measures["held_accuracy"] == 100)
            )
            if measures
            else "–"
        )


def test_precision_and_recall_are_those_of_the_confusion_matrix():
    report = report_on(scene_of("imbalanced"), "scores")
    (hits, misses), (false_alarms, _) = figures(report)[0].data[0]["z"]
    assert hits + misses == 15
    assert report.measures["left.precision"] == hits / (hits + false_alarms)
    assert report.measures["left.recall"] == hits / 15


@pytest.mark.parametrize("dataset", ["curve", "moons"])
def test_a_fan_draws_nothing_inside_the_window_but_the_boundary(dataset):
    scene = scene_of(dataset)
    scene = scene if dataset == "curve" else edits.tune_model(scene, 1, {"kernel": "poly"})
    decision = Outcome.of(scene, 1).fit.answer.decision
    trace = charts.boundaries([decision], scene)
    xy = np.column_stack([trace["x"], trace["y"]])
    middles = (xy[1:] + xy[:-1]) / 2
    seen = middles[(np.abs(middles) < 6).all(axis=1)]
    assert len(seen) > 20
    assert np.abs(decision(seen)).max() < 0.1


def test_the_perceptrons_curve_joins_only_updates_that_follow_each_other():
    report = report_on(edits.choose_model(scene_of("xor"), 0, "perceptron"), "training")
    by_mode = {trace["mode"]: trace for trace in figures(report)[0].data}
    assert set(np.diff(by_mode["lines"]["x"])) == {1}
    assert len(by_mode["markers"]["x"]) == 100
    assert any("After number 200" in sentence for sentence in sentences(report))


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_a_view_is_offered_only_if_it_has_something_to_show(spec):
    outcomes = [Outcome.of(scene_for(spec), side) for side in (0, 1)]
    offered = {name for name, view in VIEWS.items() if view.suits(outcomes)}
    assert offered == {name for name in VIEWS if not excuse(name, spec)}


def test_why_it_moved_opens_on_who_pulls_and_an_open_view_keeps_its_tab():
    browser = Browser("view=gram")
    assert browser.parts["tabs"][1]["views"][0] == ["pulls", "Who pulls"]
    for side in (0, 1):
        browser.do("model", side=side, value="knn")
    offered = [name for tab in browser.parts["tabs"] for name, _ in tab["views"]]
    assert ("gram" in offered, "pulls" in offered) == (True, False)


def test_the_grid_frames_the_cell_in_force_and_no_other(monkeypatch):
    monkeypatch.setattr("wxb.core.params.Number.sweep", lambda _: [0.1, 1, 10])
    for C, columns in ((10, [2]), (3, [])):
        scene = edits.tune_model(edits.opening(), 1, {"C": C})
        frames = figures(report_on(scene, "grid"))[0].layout["shapes"]
        assert [(frame["x0"] + 0.5, frame["y0"] + 0.5) for frame in frames] == [
            (x, 0) for x in columns
        ]


def test_the_contest_marks_a_cell_only_while_its_scene_is_on_the_stage():
    work = work_after({"op": "contest", "dataset": "xor", "model": "knn", "settings": {}})
    in_force = VIEWS["contest"].in_force
    assert in_force(work.scene).split() == ["xor", "knn"]
    assert in_force(edits.erase(work.scene, [0])) == ""
    assert in_force(edits.tune_model(work.scene, 1, {"k": 1})) == ""


def test_however_far_a_point_is_it_still_pulls_on_logistic_regression():
    scene = edits.add(scene_of("overlap"), [[1e5, 1e5]])
    assert Outcome.of(scene, 0).fit.answer.margins[-1] > 1000  # e⁻¹⁰⁰⁰ rounds to 0
    assert report_on(scene, "pulls").measures["left.pulling_count"] == len(scene.points)
