"""A table in real units gives a useful first picture, and advice that works."""

import base64

import pytest

from core import edits
from core.analysis.outcome import Outcome
from core.models import MODELS
from core.tasks import CLASSIFICATION
from playground.state.uploads import Upload
from tests.driving import Browser
from tests.samples import DATA, SPECS

FILES = ["age-income", "exam", "height-weight", "lat-lon", "year-temp"]


def content_of(name):
    return (DATA / "units" / f"{name}.csv").read_bytes()


def opened(content):
    return Upload.of("", content, CLASSIFICATION).opened_on(edits.blank())


@pytest.mark.parametrize("name", FILES)
def test_every_model_starts_at_its_standardized_accuracy(name):
    scene = edits.hold_out(opened(content_of(name)), 0.3)
    for spec in (spec for spec in SPECS if MODELS[spec.name].task == scene.task):
        ours, best = (
            Outcome.of(edits.with_panel(each, 0, spec), 0).measures.get("held_accuracy")
            for each in (scene, edits.standardize(scene, True))
        )
        assert ours == best, spec


def test_a_textbooks_few_points_keep_their_numbers():
    assert not opened(b"3,3,1\n4,3,1\n1,1,-1\n").standardized
    assert not opened(b"170,60,a\n180,80,b\n160,50,a\n175,85,b\n").standardized


@pytest.mark.parametrize(
    ("name", "model", "settings"),
    [("exam", "svm", {"kernel": "sigmoid"}), ("year-temp", "mlp", {}), ("lat-lon", "mlp", {})],
)
def test_a_fit_that_is_useless_for_its_scale_has_a_button_that_mends_it(name, model, settings):
    browser = Browser()
    browser.do("upload", name="", data=base64.b64encode(content_of(name)).decode())
    browser.do("upload_setting", key="standardize", value=False)
    browser.do("open_upload")
    browser.do("model", side=1, value=model, settings=settings)
    [offer] = browser.parts["status1"]["offers"]
    browser.do(**offer["send"])
    assert browser.parts["status1"]["offers"] == []
    assert Outcome.of(browser.scene, 1).measures["accuracy"] > 80


def test_on_the_stages_own_scale_the_advice_is_a_setting():
    browser = Browser()
    browser.do("dataset", value="xor-bare")
    assert browser.parts["status1"]["offers"][0]["label"] == "Set Kernel to RBF"
