"""The browser's engine: the same contract, facts and pictures, with the plain routines."""

import inspect
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from tests.core.models import test_contract as contract
from tests.driving import Browser
from tests.playground.state import test_lessons as lessons
from tests.samples import DATA, SPECS, random_sample, sample_of, scene_of, spec_id
from tests.teaching import STEPS, as_written, open_file
from wxb.core import edits, routines
from wxb.core.data.datasets import DATASETS
from wxb.core.models import MODELS, fit, refit
from wxb.core.plain import PlainRoutines
from wxb.core.points import Sample
from wxb.core.window import Window
from wxb.playground.site.fetching import real_tables
from wxb.playground.state.scripts import script
from wxb.playground.words import Words

# `make check` proves that the other models' code cannot reach those libraries.
USERS = [s for s in SPECS if s.name.startswith(("svm", "knn")) or spec_id(s) == "logistic-rbf"]
HARD = [
    MODELS[name].spec({"kernel": kernel, "C": np.inf})
    for name in ("svm", "logistic")
    for kernel in ("linear", "poly", "rbf")
]


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    (tables := tmp_path_factory.mktemp("plain") / "tables.json").write_bytes(real_tables())

    @contextmanager
    def in_force(gram_limit=np.inf):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(routines, "_current", PlainRoutines(tables, gram_limit))
            patch.setattr("wxb.playground.views.influence.FIRST_CELLS", {True: 7, False: 5})
            for name in [name for name in sys.modules if name.startswith(("scipy", "sklearn"))]:
                patch.setitem(sys.modules, name, None)  # so that importing it fails
            fit.cache_clear()
            try:
                yield
            finally:
                fit.cache_clear()

    return in_force


@pytest.mark.parametrize("spec", USERS, ids=spec_id)
def test_the_contract(plain, spec, monkeypatch):
    monkeypatch.setattr(contract, "MOST_CORNERS", 20)
    tests = [test for name, test in inspect.getmembers(contract) if name.startswith("test_")]
    with plain():
        for test in tests:
            if spec in test.pytestmark[0].args[1]:
                test(spec)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.key)
def test_the_facts_of_every_lesson(plain, step):
    with plain():
        lessons.test_what_a_step_says_of_its_scene_is_true(step)
        if "tried" in as_written(step):
            lessons.test_what_it_says_will_happen_does(step)


@pytest.mark.parametrize(
    "spec", USERS + HARD, ids=lambda spec: f"{spec_id(spec)}-{spec.settings.get('C')}"
)
def test_both_engines_draw_the_same_picture(plain, spec):
    names = [name for name, each in DATASETS.items() if each.task == spec.model.task]
    samples = [*map(sample_of, names), *map(random_sample, range(12))]
    samples = [each for each in samples if len(each) <= 200]
    with plain():
        ours = [refit(spec, sample) for sample in samples]
    for sample, own in zip(samples, ours, strict=True):
        theirs = refit(spec, sample)
        if spec.settings.get("kernel") == "sigmoid":  # its answer is not unique
            assert own.answer or not theirs.answer
            continue
        assert own.status == theirs.status
        if own.answer:
            mine, other = (each.answer.labels_on_grid(Window(), 60) for each in (own, theirs))
            assert np.mean(mine != other) < 0.005


def test_the_real_datasets_are_the_same(plain):
    for name in ("iris", "wine", "breast_cancer"):
        with plain():
            ours = routines.current().real_data(name)
        assert all(map(np.array_equal, ours, routines.current().real_data(name)))


def test_what_needs_wxb_says_so(plain):
    moons = sample_of("moons", size=60)
    with plain(gram_limit=50):
        assert refit(MODELS["svm"].spec({"kernel": "rbf"}), moons).reason == "needs_wxb"
        assert refit(MODELS["svm"].spec({"kernel": "poly"}), Sample.of(moons.x, moons.y)).answer
        browser = Browser()
        browser.show(edits.choose_model(scene_of("moons"), 1, "svm", {"kernel": "rbf"}))
        assert "at most 50 points; wxb" in browser.parts["status1"]["message"]
        assert "not been tried" in script(scene_of("moons"), 1, Words())
        matlab = next(DATA.rglob("*.mat")).read_bytes()
        for content, kind in ((matlab, "MATLAB"), ("1 1:2 2:3\n-1 1:0 2:1\n", "LIBSVM")):
            assert f"cannot read {kind}" in str(open_file(browser, content, "a.txt")) + str(
                browser.parts["dialog"]
            )
