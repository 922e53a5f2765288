"""Links and scene files."""

import base64
import json
import zlib
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import DATA, SPECS, read_scene, scene_for, scene_of, spec_id
from wxb.core import edits
from wxb.core.analysis.outcome import Outcome
from wxb.core.data.datasets import DATASETS
from wxb.core.formats import link
from wxb.core.formats.document import to_rows, write_scene
from wxb.core.points import Points
from wxb.core.refusal import Refusal
from wxb.core.scene import Names
from wxb.core.tasks import CLASSIFICATION

# Never regenerate those of a released format: they stand for what users have saved.
SAVED = {
    f"{path.stem}/{name}": saved
    for path in sorted((DATA / "saved").glob("format-*.json"))
    for name, saved in json.loads(path.read_text("utf-8")).items()
}

places = st.tuples(st.floats(-6, 6), st.floats(-6, 6))
ids = st.lists(st.integers(0, 75), max_size=4)
an_edit = st.one_of(
    st.tuples(st.just(edits.add), st.lists(places, max_size=3), st.sampled_from([1, -1])),
    st.tuples(st.just(edits.move), st.integers(0, 75), places),
    st.tuples(st.sampled_from([edits.flip, edits.erase]), ids),
    st.tuples(st.just(edits.pin)),
    st.tuples(st.just(edits.set_hard), st.just(1), st.booleans()),
    st.tuples(
        st.just(edits.perturb),
        st.sampled_from(["cluster", "near", "flip", "jitter"]),
        st.floats(0, 1),
    ),
    st.tuples(st.just(edits.hold_out), st.sampled_from([0, 0.3])),
    st.tuples(st.just(edits.standardize), st.booleans()),
    st.tuples(
        st.just(edits.tune_dataset),
        st.sampled_from([{"size": 20}, {"size": 80}, {"noise": 2}, {"seed": 5}]),
    ),
    st.tuples(st.just(edits.look), st.floats(-9, 9), st.floats(-9, 9), st.just(0.7), st.just(0.7)),
)


def assert_round_trips(scene):
    assert link.decode(link.encode(scene)) == scene
    assert read_scene(write_scene(scene).encode()) == scene


@given(st.lists(an_edit, max_size=7))
def test_any_edited_scene_comes_back_exactly(steps):
    scene = edits.opening()
    for edit, *arguments in steps:
        scene = edit(scene, *arguments)
    assert_round_trips(scene)


@pytest.mark.parametrize("spec", SPECS, ids=spec_id)
def test_every_model_comes_back(spec):
    assert_round_trips(scene_for(spec))


def test_opened_points_keep_every_digit_and_their_names():
    points = Points.of(
        np.random.RandomState(0).normal(size=(20_000, 2)) * [1e-3, 1e9], np.resize([1, -1], 20_000)
    )
    names = Names("长度 [\n1,  2\n]", '"y"', "<b>", "=1+1")
    assert_round_trips(
        edits.perturb(
            edits.open_points(edits.blank(), CLASSIFICATION, points, names, True), "jitter"
        )
    )


@pytest.mark.parametrize("name", DATASETS)
def test_an_untouched_dataset_has_a_short_link(name):
    assert len(link.encode(edits.hold_out(scene_of(name), 0.3))) < 260


@pytest.mark.parametrize("reach", [6, 1.9, 0.21])
def test_two_hundred_drawn_points_fit_in_two_thousand_characters(reach):
    random = np.random.RandomState(0)
    scene = edits.look(edits.blank(), 1.234567, -2.345678, reach, reach)
    for _ in range(200):
        scene = edits.add(
            scene, scene.window.centre + random.uniform(-reach, reach, 2), random.choice([1, -1])
        )
    assert len(link.encode(edits.perturb(scene, "near"))) < 1900  # leaves room for the host


@pytest.mark.parametrize("name", SAVED)
def test_what_a_release_saved_opens_with_the_same_points_and_fits(name):
    saved = SAVED[name]
    scene = link.decode(saved["link"])
    if "file" in saved:
        assert scene == read_scene(json.dumps(saved["file"]).encode())
    else:  # scikit-learn's data is not ours to copy
        assert sha256(json.dumps(to_rows(scene.points)).encode()).hexdigest() == saved["sha256"]
    for side, expected in enumerate(saved["scores"]):
        assert Outcome.of(scene, side).fit.answer.scores[:8] == pytest.approx(
            np.array(expected), rel=1e-3, abs=1e-3
        )


def test_the_saved_samples_cover_every_dataset_and_model():
    scenes = [link.decode(saved["link"]) for saved in SAVED.values()]
    assert {scene.source.name for scene in scenes if scene.source} == DATASETS.keys()
    assert {spec_id(spec) for scene in scenes for spec in scene.panels} >= set(map(spec_id, SPECS))


def key_of_refusal(read, text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return caught.value.key


def test_a_link_that_is_cut_off_or_edited_anywhere_is_refused():
    text = link.encode(edits.opening())
    for at in range(len(text) - 1):
        assert key_of_refusal(link.decode, text[:at]) == "link"
        changed = text[:at] + ("A" if text[at] != "A" else "B") + text[at + 1 :]
        try:
            # A few bits of a deflate stream are padding.
            assert link.decode(changed) == edits.opening()
        except Refusal:
            continue


def test_a_newer_format_says_so():
    assert key_of_refusal(link.decode, "4.abc") == "newer"
    assert key_of_refusal(read_scene, b'{"format": "wx+b scene", "version": 4}') == "newer"


def test_a_link_that_would_unpack_to_something_huge_is_refused():
    packed = base64.urlsafe_b64encode(zlib.compress(b" " * 20_000_000)).decode()
    assert key_of_refusal(link.decode, f"1.{packed}") == "link_unpacks"


@pytest.mark.parametrize(
    "changes",
    [
        {"dataset": {"name": "tug", "settings": {"size": 10**9, "noise": 1, "seed": 0}}},
        {"dataset": {"name": "tug", "settings": {"size": 50}}},
        {"dataset": {"name": "curve", "settings": {"size": 50, "noise": 1, "seed": 0}}},
        {"panels": [{"name": "knn", "settings": {"k": 10**6}}] * 2},
        {"panels": [{"name": "unheard-of", "settings": {}}] * 2},
        {"window": [0, 0, 0, 1]},
        {"points": [[0, 1, 1, 1, False], [0, 2, 2, 1, False]]},
        {"points": [[0, float("nan"), 1, 1, False]]},
        {"cluster": [0, 10**9]},
        {"names": ["x" * 1000, "", "", ""]},
        {"task": "regression"},
    ],
)
def test_a_scene_cannot_ask_for_more_than_the_controls_allow(changes):
    fields = json.loads(write_scene(edits.opening())) | changes
    with pytest.raises(Refusal):
        read_scene(json.dumps(fields).encode())
