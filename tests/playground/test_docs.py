"""The examples in docs/ run."""

import re
import tomllib

import pytest

from tests.driving import work_after
from tests.playground.state.test_lessons import measured
from tests.samples import sample_of
from wxb.core.data import datasets
from wxb.core.models import registry
from wxb.playground import ROOT
from wxb.playground.state.teaching import deck_files
from wxb.playground.state.teaching.facts import holds


def examples(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.S)


def test_the_notebook_example(capsys):
    [code] = examples("models.md", "python")
    exec(code, {})
    margin, largest_turn, share_of_zeros = map(float, capsys.readouterr().out.split())
    assert margin == pytest.approx(1.4, abs=0.2)
    assert largest_turn > 10
    assert 0.2 < share_of_zeros < 0.8


def test_the_examples_in_python(capsys):
    exploring, searching = examples("python.md", "python")
    for code in (exploring, *examples("../README.md", "python")):
        exec(code, names := {})
        assert all(each.score(names["X"], names["y"]) > 0.8 for each in names["lab"].fitted)
    exec(searching, {})
    assert float(capsys.readouterr().out) > 0.85


def test_the_new_dataset_and_the_new_model():
    new_dataset, new_model = examples("architecture.md", "python")
    names = vars(datasets).copy()
    exec("from wxb.core.learning.fit import *; from wxb.core.models.registry import model", names)
    exec("from wxb.core.points import Sample; from wxb.core.learning.decisions import Line", names)
    try:
        exec(new_dataset + new_model, names)
        fit = registry.refit(registry.MODELS["centroid"].spec(), sample_of("lanes"))
        assert fit.answer.errors == 0
    finally:
        datasets.DATASETS.pop("lanes", None)
        registry.MODELS.pop("centroid", None)


def test_the_new_lesson():
    text = examples("lessons.md", "toml")[0]
    [fields], (deck, _) = tomllib.loads(text)["steps"], deck_files.read(text.encode(), "outliers")
    work = work_after(*fields["setup"])
    assert work.scene == deck.step(1).setup.scene
    assert all(holds(fact, measured(work)) for fact in fields["facts"])
    work = work_after(*fields["setup"], *fields["challenge"]["solution"])
    assert all(holds(fact, measured(work)) for fact in deck.step(1).challenge.goal)
