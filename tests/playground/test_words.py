import re
from string import Formatter

import pytest

from wxb.core.data.datasets import DATASETS
from wxb.core.data.perturbations import PERTURBATIONS
from wxb.core.models import MODELS
from wxb.core.params import Choice
from wxb.playground import ROOT
from wxb.playground.views import VIEWS
from wxb.playground.words import texts

EN, ZH = texts("en"), texts("zh")
CHINESE = re.compile("[\u4e00-\u9fff]")
# Names that a Chinese text also writes in Latin letters.
LATIN = """
adaboost arff check classes coef csv delete english esc explore gamma iter kamiwei key lasso libsvm
localhost markdown mat matlab max octave pca png predict python relu roc runtime sigmoid softmax
streamlit svg tanh value webgl wxb xls xlsx zip
"""


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_both_languages_have_the_same_words_with_the_same_blanks():
    assert EN.keys() == ZH.keys()
    assert {key for key in EN if fields(EN[key]) != fields(ZH[key])} == set()


def test_nothing_is_left_in_the_other_language():
    assert [key for key, text in EN.items() if CHINESE.search(text)] == ["stage.other_language"]
    prose = {key: re.sub(r"\{[\w.]+\}|--[\w-]+( no,yes)?", "", text) for key, text in ZH.items()}
    assert {
        word for text in prose.values() for word in re.findall("[a-z]{3,}", text.lower())
    } <= set(LATIN.split())


def test_everything_that_is_registered_has_its_words():
    needed = {f"model.{name}.{part}" for name in MODELS for part in ("name", "short", "subject")}
    needed |= {f"dataset.{name}.name" for name in DATASETS} | {
        f"view.{name}.name" for name in VIEWS
    }
    needed |= {f"perturbation.{name}.{part}" for name in PERTURBATIONS for part in ("name", "note")}
    for param in (
        param for entry in (*MODELS.values(), *DATASETS.values()) for param in entry.params
    ):
        needed.add(f"param.{param.name}")
        needed |= (
            {f"choice.{option}" for option in param.options} if isinstance(param, Choice) else set()
        )
    assert needed - EN.keys() == set()


@pytest.mark.parametrize(
    ("files", "pattern", "prefix"),
    [
        ("*/**/*.py", r'Refusal\(\s*"(\w+)"', "refusal."),
        ("core/**/*.py", r'cause="(\w+)"', "status."),
        ("playground/**/*.py", r'words\(\s*"([\w.]+)"', ""),
        ("assets/stage/**/*.js", r'\.word\("(\w+)"', "stage."),
    ],
)
def test_every_word_that_the_code_names_exists(files, pattern, prefix):
    folders = ("core", "playground") if files.startswith("*") else ("",)
    sources = [
        file for folder in folders for file in (ROOT / folder).glob(files.removeprefix("*/"))
    ]
    named = {
        prefix + key for file in sources for key in re.findall(pattern, file.read_text("utf-8"))
    }
    assert len(named) > 3
    assert named - EN.keys() == set()
