"""`wxb.explore` with no browser: the data that it takes, and what the lab gives back."""

import gc
import json
import sys
import time
from io import BytesIO

import numpy as np
import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure
from PIL import Image
from sklearn.cluster import DBSCAN, KMeans
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC
from threadpoolctl import threadpool_info, threadpool_limits

import wxb
from tests import students
from wxb.playground.library.still import still

COLUMNS = {
    "id": [1, 2, 3, 4, 5, 6, 7],
    "mass": [3000, 3200, 3900, 5000, 5200, None, 4100],
    "bill": [38.5, 40.0, 39.5, 47.0, 49.5, 46.0, 44.0],
    "wing": [180, 185, 190, 210, 220, 215, 200],
    "species": ["b", "b", "b", "a", "a", "a", None],
}
X = [[3000, 38.5], [3200, 40], [3900, 39.5], [5000, 47], [5200, 49.5]]
Y = ["b", "b", "b", "a", "a"]


class Stage:
    def __init__(self, lab, name="one"):
        self.lab, self.name, self.serial, self.count = lab, name, 0, 0
        self.session = json.loads(lab.answer(name, None))["session"]
        self.ask(hello={"root": "", "pieces": {}, "session": {}})

    def ask(self, actions=(), settled=True, **more):
        self.serial += 1
        fields = {"session": self.session, "serial": self.serial, "seen": self.serial - 1}
        fields |= {"language": "en", "settled": settled, "actions": actions, **more}
        if json.loads(self.lab.answer(self.name, json.dumps(fields)))["busy"]:
            time.sleep(0.02)
            self.ask(settled=settled)
        elif self.lab.has_changed(self.name):
            self.lab.tell_observers()

    def do(self, op, settled=True, **arguments):
        self.count += 1
        self.ask([{"op": op, "n": self.count, **arguments}], settled)


@pytest.mark.parametrize(
    "make", [pd.DataFrame, lambda c: pd.DataFrame(c).convert_dtypes(), pl.DataFrame, dict]
)
@pytest.mark.parametrize("named", [{"label": "species"}, {}])
def test_any_frame_gives_the_same_points_and_counts_what_is_missing(make, named):
    lab = wxb.explore(make(COLUMNS), **named)
    assert (lab.X.tolist(), lab.y.tolist(), lab.missing) == (X, Y, 2)
    assert lab.columns == ("mass", "bill")
    Stage(lab).do("axis", axis=0, value=3)
    assert (lab.X[:, 0].tolist(), lab.missing) == (COLUMNS["wing"][:6], 1)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series])
@pytest.mark.parametrize(
    "labels", [Y, [1, 1, 1, 0, 0], ["1", "1", "1", "0", "0"], [True] * 3 + [False] * 2]
)
def test_labels_come_back_as_they_were_given(kind, labels):
    lab = wxb.explore(
        [*X, [None, 1]], kind([*labels, labels[0]]), models=[SVC(kernel="linear"), "svm"]
    )
    assert list(map(repr, lab.y.tolist())) == list(map(repr, labels))
    assert [each.predict(lab.X).tolist() for each in lab.fitted] == [labels] * 2


def test_it_follows_the_stage_and_tells_of_each_finished_change():
    mine = LogisticRegression()
    lab, seen = wxb.explore(X, Y, models=[mine, "logistic"], classes=["b", "a"]), []
    lab.observe(lambda changed: seen.append(changed.X[0].tolist()))
    stage = Stage(lab)
    for mass in (3100, 3400):
        stage.do("move", settled=False, id=0, xy=[mass, 40], gesture="drag")
    assert seen == []
    stage.ask()
    stage.do("look", window=[4000, 40, 2000, 20])
    assert seen == [[3400, 40]]
    Stage(lab, "another").do("add", xy=[[4500, 42]], label=1)
    assert lab.y.tolist() == [*Y, "a"]
    theirs, ours = lab.fitted
    assert theirs.coef_ == pytest.approx(LogisticRegression().fit(lab.X, lab.y).coef_)
    assert ours.predict(lab.X).tolist() == lab.y.tolist()
    assert not hasattr(mine, "coef_")


def test_standardized_fits_take_and_give_the_users_units():
    lab = wxb.explore(X, Y, models=[SVC(kernel="linear"), "svm"], standardize=True)
    for each in lab.fitted:
        assert (each.score(X, Y), each.classes_.tolist()) == (1, ["a", "b"])
        assert lab.X @ each.coef_[0] + each.intercept_ == pytest.approx(each.decision_function(X))
        assert cross_val_score(each, X, Y, cv=2).min() > 0.5
        DecisionBoundaryDisplay.from_estimator(
            each, lab.X, ax=Figure().subplots(), grid_resolution=3
        )
    lab = wxb.explore(
        COLUMNS, label="bill", models=[LinearRegression(), "linear-regression"], standardize=True
    )
    expected = LinearRegression().fit(lab.X, lab.y).predict([[4000]])
    assert [each.predict([[4000]]) for each in lab.fitted] == [pytest.approx(expected)] * 2
    assert [4000 * each.coef_ + each.intercept_ for each in lab.fitted] == [
        pytest.approx(expected)
    ] * 2


@pytest.mark.parametrize(
    ("arguments", "options", "task"),
    [
        ((), {}, "classification"),
        ((), {"models": students.Mean}, "regression"),
        ((X,), {}, "clustering"),
        ((X, Y), {"models": [KMeans(2), "k-means"]}, "clustering"),
        ((X, [0.5, 1, 2, 3, 4]), {}, "regression"),
        (([1, 2, 3, 4], [2, 4, 5, 9]), {}, "regression"),
        ((X,), {"models": Ridge()}, "regression"),
        ((X, [0, 0, 0, 1, 1]), {"models": students.ZeroOne()}, "classification"),
    ],
)
def test_the_task_follows_from_the_models_or_else_the_data(arguments, options, task):
    lab = wxb.explore(*arguments, **options)
    assert repr(lab).startswith(f"Lab({task}")
    assert all(lab.fitted) == bool(arguments)


def test_a_counter_is_an_axis_only_if_it_is_needed():
    counter, mass, bill = [1, 2, 3, 4, 5], *zip(*X, strict=True)
    assert wxb.explore({"Patient": counter, "m": mass, "b": bill}, Y).columns == ("m", "b")
    assert wxb.explore({"Patient": counter, "m": mass}, Y).columns == ("Patient", "m")


def test_y_beside_x_and_a_class_is_a_coordinate():
    x, y = zip(*X, strict=True)
    lab = wxb.explore({"x": x, "y": y, "species": Y})
    assert (lab.X.tolist(), lab.y.tolist()) == (X, Y)


def test_a_clustering_needs_no_label_and_scores_without_one():
    lab = wxb.explore(COLUMNS | {"sex": list("fmfmfmf")}, models="k-means", standardize=True)
    assert lab.fitted[0].score(lab.X) < 0


def test_a_drawing_has_the_labels_that_were_asked_for():
    lab = wxb.explore(models={"mine": students.ZeroOne()}, classes=[0, 1])
    Stage(lab).do("dataset", value="blobs")
    [mine] = lab.fitted
    assert (set(lab.y), mine.predict(lab.X).tolist()) == ({0, 1}, lab.y.tolist())


def test_a_script_that_runs_again_keeps_the_points_and_takes_the_new_models():
    lab = wxb.explore(X, Y, models=[SVC(C=1), SVC(C=2)])
    Stage(lab).do("erase", ids=[0])
    lab.follow(wxb.explore(X, Y, models=[SVC(kernel="linear"), SVC(C=3)], standardize=True))
    for count in (4, 5):  # an undo takes back the edit, and not what the script says
        chosen = [(each.estimator.kernel, each.estimator.C) for each in lab.fitted]
        assert (len(lab.X), chosen) == (count, [("linear", 1), ("rbf", 3)])
        Stage(lab, count).do("undo")


@pytest.mark.parametrize(
    ("arguments", "options", "said"),
    [
        ((COLUMNS,), {"label": "kind"}, "“kind” is not among the columns: id, mass"),
        ((COLUMNS,), {"columns": ["mass", "species"]}, "not among the numeric columns"),
        ((COLUMNS,), {"columns": ["mass"]}, "must name 2 different columns"),
        ((COLUMNS,), {"classes": ["x", "y"]}, "No row has the label 'x'"),
        ((X, Y), {"classes": [Y[0], "Gento"]}, "No row has the label 'Gento'"),
        ((X, Y), {"language": "cn"}, "must be one of en, zh"),
        ((COLUMNS,), {"label": "species", "models": Ridge()}, "needs numbers to predict"),
        ((COLUMNS | {"alive": [0, 1] * 3 + [0]},), {}, "to be predicted: species, alive"),
        ((X, Y[:3]), {}, "a value for each row"),
        ((X, list("abcde")), {}, "There are 5 classes"),
        ((X,), {"models": "svm"}, "Say what is to be predicted"),
        (([[1, 2], [3]], [0, 1]), {}, "the same length"),
        (([[1, np.inf], [3, 4]], [0, 1]), {}, "Row 0 of “x₂” is inf"),
        ((np.zeros((20_001, 2)),), {}, "20,000 fit"),
        (("penguins.csv",), {}, "read_csv"),
        ((X, Y), {"models": [SVC(), Ridge()]}, "for one task"),
        ((X, Y), {"models": DBSCAN()}, "DBSCAN has no predict"),
    ],
)
def test_what_cannot_be_used_is_refused_in_a_sentence(arguments, options, said):
    with pytest.raises((ValueError, TypeError), match=said):
        wxb.explore(*arguments, **options)


def test_the_users_process_is_left_as_it_was():
    def settings():
        return threadpool_info(), sys.getswitchinterval(), gc.get_freeze_count() > 0

    with threadpool_limits(2):
        lab = wxb.explore(X, Y)
        before = settings()
        Stage(lab).do("erase", ids=[0])
        assert settings() == before


def test_the_still_picture_has_each_class_on_its_own_side():
    lab = wxb.explore(
        [[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1], models=[SVC(), students.Raises()]
    )
    picture = Image.open(BytesIO(still(lab.outcomes())))
    (red, _, blue), (other_red, _, other_blue) = (picture.getpixel((x, 200)) for x in (60, 300))
    assert (red > blue, other_red < other_blue) == (True, True)
    assert (picture.getpixel((430, 200)), lab.fitted[1]) == ((255, 255, 255), None)
