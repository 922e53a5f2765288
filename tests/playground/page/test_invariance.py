"""What must stay the same on the page when classes, units or held-out points change."""

import json
import re
from base64 import b64decode
from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random

import numpy as np
import pytest

from tests.driving import Browser, last_report
from tests.samples import CLASSIFIERS, each_classifier, each_model, spec_id
from wxb.core import edits
from wxb.core.models import MODELS
from wxb.core.points import CLASSES, Points
from wxb.core.scene import Names
from wxb.playground.page.visit import ENCODER
from wxb.playground.state.actions import perform
from wxb.playground.state.scripts import script
from wxb.playground.state.workspace import Workspace
from wxb.playground.words import Words

NAMES = ("Ash", "Birch", "Cedar", "Dogwood")
STAGE = [f"{part}{side}" for part in ("shapes", "ghost", "status") for side in (0, 1)]
NUMBER = re.compile(r"\d+\.?\d*(?:e[-+]\d+)?")
ADDED, SELECTED = 3, 1

pytestmark = pytest.mark.usefixtures("brief_views")


def scene_with(spec, labels=(-1, 1), names=NAMES, unit=(1, 1), origin=(0, 0)):
    """Standardized points, some held out and some added. Cloud i has labels[i] and names[i]."""
    entry = spec.model
    task, random = entry.task, np.random.RandomState(len(labels))
    cloud = np.arange(23) % len(labels)
    spread = 0.6 if spec.name == "perceptron" else 1.7  # which needs them apart
    xy = np.array([[-3, -2], [2.5, 1], [-1.5, 4]])[cloud] + spread * random.normal(size=(23, 2))
    own = np.take(labels, cloud) if task.has_classes else np.ones(23)
    points = Points.of(xy * unit + origin, own)
    named = Names("width", "height", **{CLASSES[k]: n for k, n in zip(labels, names, strict=False)})
    first = points.take(np.arange(23 - ADDED))
    scene = edits.hold_out(edits.open_points(edits.blank(task), task, first, named, True), 0.2)
    scene = edits.drawn(scene, scene.points.joined(points.without(first.ids)))
    fewer = {"mlp": {"epochs": 8}, "mlp-regression": {"epochs": 8}, "forest": {"trees": 7}}
    fewer |= {"adaboost": {"rounds": 5}}
    beside = MODELS["lda"].spec() if task.has_classes else scene.panels[0]  # it has few views
    return replace(scene, panels=(beside, entry.changed(spec, fewer.get(spec.name, {}))))


@cache
def pages_of(scene):
    """The stage, and then the report of each view that is on offer."""
    browser = Browser()
    browser.do("clear")  # or the opening fits would be a warm start, and change the last digits
    browser.show(scene)
    browser.do("select", id=SELECTED)
    parts = browser.parts
    pages = {"stage": {key: parts[key] for key in (*STAGE, "story", "inspection")}}
    # The contest is about the built-in datasets, whatever the scene.
    for view in sorted({name for tab in parts["tabs"] for name, _ in tab["views"]} - {"contest"}):
        pages[view] = report_of(browser.visit.work, view)
    return {name: dict(leaves(page)) for name, page in pages.items()}


def report_of(work, view, **settings):
    """As the stage gets it. Polling a visit for it would take as long again."""
    perform(work, {"op": "view", "value": view, "settings": settings})
    return json.loads(ENCODER.encode(last_report(work).part))


def leaves(value, path=""):
    """Every text, number and array of some parts by its path, with charts and tables unpacked."""
    if isinstance(value, str) and value.startswith('{"data"'):
        value = json.loads(value)
    if isinstance(value, dict) and "bdata" in value:
        yield path, np.frombuffer(b64decode(value["bdata"]), value["dtype"]).tolist()
    elif isinstance(value, dict) and "heading" in value:
        column = np.frombuffer(b64decode(value["values"])).tolist()
        yield f"{path.rpartition('/')[0]}/{value['side']} {value['heading']}", column
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(each, f"{path}/{key}")
    else:
        yield path, value


def differences(ours, theirs):
    """The view, the path and both values, wherever two pages differ."""
    assert ours.keys() == theirs.keys()
    return [
        (view, path, page.get(path), theirs[view].get(path))
        for view, page in ours.items()
        for path in sorted(page.keys() | theirs[view].keys())
        if repr(page.get(path)) != repr(theirs[view].get(path))
    ]


def classes_for(spec):
    return [(-1, 1)] if spec.name == "hand" else [(-1, 1), (-1, 1, 2)]


@each_classifier
def test_renaming_the_classes_changes_only_names(spec):
    others = {"Ash": "Yew", "Birch": "Willow", "Cedar": "Oak"}
    labels = classes_for(spec)[-1 if "kernel" in spec.settings else 0]
    ours, theirs = (pages_of(scene_with(spec, labels, n)) for n in (NAMES, others.values()))
    found = differences(ours, theirs)
    assert found
    for view, path, old, new in found:
        assert re.sub("|".join(others), lambda name: others[name[0]], old) == new, (view, path)


@each_classifier
def test_any_classes_in_the_same_order_get_the_same_page_in_their_own_colours(spec):
    for first, labels in zip(classes_for(spec), [(2, 3), (1, 2, 3)], strict=False):
        becomes = dict(zip(first, labels, strict=True))
        colours = {CLASSES[old]: CLASSES[new] for old, new in becomes.items()}
        ours, theirs = (pages_of(scene_with(spec, each)) for each in (first, labels))
        for view, path, old, new in differences(ours, theirs):
            if re.search(r"/points/(headings/2|figures/\d (y|p\(.*\)))$|/symbol$", path):
                continue  # these spell out the label, or give its shape
            if path.endswith(" ŷ"):
                assert [becomes[label] for label in old] == new
            elif isinstance(old, str):
                assert re.sub("|".join(colours), lambda c, to=colours: to[c[0]], old) == new, path
            else:
                assert re.search(r"/(label|labels/\d|pair/\d)$", path), (view, path)
                assert becomes[old] == new, (view, path)


def figures_said(page):
    """Without their signs or their order."""
    texts = (value for path, value in page.items() if re.search(r"/(text|value|notes/\d)", path))
    return sorted(float(number) for text in texts for number in NUMBER.findall(text or ""))


@pytest.mark.parametrize(
    "spec", [spec for spec in CLASSIFIERS if spec.name not in ("hand", "mlp")], ids=spec_id
)
def test_permuting_the_classes_changes_only_colours_and_signs(spec):
    # An invalid kernel has many stationary points, and an even vote among three classes is a tie.
    unique = spec.name not in ("svm", "knn", "tree", "forest")
    three = Random(spec_id(spec)).choice(list(permutations((-1, 1, 2)))[1:])
    cases = [((-1, 1), (2, 1)), ((-1, 1, 2), three)]
    for first, labels in cases[: 1 + unique]:
        scenes = [scene_with(spec, each) for each in (first, labels)]
        ours, theirs = map(pages_of, scenes)
        wrong = [{k: v for k, v in p["stage"].items() if "/wrong/" in k} for p in (ours, theirs)]
        assert wrong[0] == wrong[1]
        # These are about the positive class, or start from a line that is given in advance.
        for view in ours.keys() - {"influence", "scores", "pairs", "numbers", "training"}:
            assert figures_said(theirs[view]) == pytest.approx(figures_said(ours[view]), abs=0.011)
        if len(labels) == 2:
            table = "/columns/0/0/points/figures"
            for column, sign in (("0 f", -1), ("1 f", -1), ("1 α", 1)):
                old, new = (page["numbers"].get(f"{table}/{column}", []) for page in (ours, theirs))
                assert new == pytest.approx(sign * np.array(old), abs=1e-3, nan_ok=True)
        maps = [influence_of(s, k[0]) for s, k in zip(scenes, (first, labels), strict=True)]
        assert maps[1] == pytest.approx(maps[0], abs=0.02, nan_ok=True)


def influence_of(scene, label):
    (work := Workspace()).record(scene)
    overlays = filter(None, report_of(work, "influence", added=CLASSES[label])["overlays"])
    return np.array([np.frombuffer(b64decode(each["effects"]), "<f4") for each in overlays])


@each_model
def test_standardized_each_figure_scales_as_its_unit_says(spec):
    """Powers of two change no digit, so whatever has no unit must be exactly the same."""
    across, up = 2.0**-20, 2.0**12
    ours, theirs = (pages_of(scene_with(spec, unit=unit)) for unit in ((1, 1), (across, up)))
    regression = spec.model.task.has_target
    for view, path, old, new in differences(ours, theirs):
        if re.search(r"/equation/|/scaleratio$|^tree.*/annotations/|^splits.*/text$", view + path):
            continue  # written in the user's units, to their own digits: see test_real_units.py
        if isinstance(old, str):  # only errors and residuals are written in the user's units
            assert regression, (view, path)
            assert NUMBER.sub("#", old) == NUMBER.sub("#", new), (view, path)
            assert "standardized" not in old, (view, path)
            factor = up if "/cards/" in path else up**2
            for before, after in zip(NUMBER.findall(old), NUMBER.findall(new), strict=True):
                assert after == before or float(after) == pytest.approx(factor * float(before), 0.1)
        elif view == "complexity" and "/yaxis/range/" in path:  # a logarithm
            assert new == pytest.approx(old + np.log10(up**2))
        else:
            has_errors = view in ("complexity", "variance", "learning")
            factors = (across, up, up**2) if has_errors else (across, up)
            assert any(
                np.allclose(new, factor * np.array(old), rtol=1e-6, atol=0, equal_nan=True)
                for factor in factors
            ), (view, path)


@each_model
def test_standardized_a_change_of_units_changes_no_prediction(spec):
    browser, seen = Browser(), []
    for change in ({}, {"unit": (2.54, 1e-7), "origin": (1.7e6, -3e-6)}):
        parts = browser.show(scene_with(spec, **change))
        readouts = [r for r in parts["status1"]["readouts"] if "MSE" not in r["label"]]
        kept = {key: parts["shapes1"].get(key) for key in ("wrong", "groups", "on", "supports")}
        seen.append((parts["status1"]["message"], readouts, kept))
    assert seen[0] == seen[1]


@each_model
@pytest.mark.parametrize("pinned", [False, True])
def test_moving_a_held_out_point_changes_no_fit(spec, pinned):
    scene, browser, seen = scene_with(spec), Browser(), []
    point = int(scene.points.ids[scene.points.held][0])
    for each in (scene, edits.move(scene, point, [40, -30])):
        each = edits.standardize(
            edits.standardize(edits.pin(each) if pinned else each, False), True
        )
        parts = browser.show(replace(each, window=scene.window))
        drawn = [parts[key] and parts[key] | {"wrong": None} for key in STAGE[:4]]
        equations = [parts[f"status{side}"]["equation"] for side in (0, 1)]
        seen.append((drawn, equations, script(each, 0, Words())))
    assert seen[0] == seen[1]


def counts_in(sentence, phrase):
    found = re.findall(rf"(\d+|one|a) {phrase}", sentence)
    return [int(count) if count.isdigit() else 1 for count in found]


@each_model
def test_every_count_in_the_sentence_is_one_made_from_the_scene(spec):
    random, browser = Random(spec_id(spec)), Browser()
    scene = scene_with(spec, random.choice([(-1, 1), (1, 2), (-1, 2, 3)]))
    for _ in range(12):
        ids = random.sample(scene.points.ids.tolist(), 2)
        place = [random.uniform(-4, 4), random.uniform(-4, 4)]
        edit, *arguments = random.choice(
            [(edits.add, place, label) for label in CLASSES]
            + [(edits.move, ids[0], place), (edits.flip, ids), (edits.erase, ids), (edits.pin,)]
        )
        scene = edit(scene, *arguments)
        parts = browser.show(scene)
        said = parts["story"]["text"]
        old, new = (
            {i: (tuple(xy), k) for i, xy, k in zip(p.ids, p.xy, p.labels, strict=True)}
            for p in (scene.before, scene.points)
        )
        added = [new[i][1] in scene.before.labels for i in new.keys() - old]
        expected = {
            "points? added": added.count(True),
            "points? of a new class added": added.count(False),
            "points? moved": sum(old[i][0] != new[i][0] for i in old.keys() & new),
            "labels? flipped": sum(old[i][1] != new[i][1] for i in old.keys() & new),
            "points? removed": len(old.keys() - new),
            "training points": (old == new) * (~scene.points.held).sum(),
        }
        for phrase, count in expected.items():
            assert sum(counts_in(said, phrase)) == count, said
        if scene.task.has_classes:
            assert_mistakes_are_counted(scene, parts)


def assert_mistakes_are_counted(scene, parts):
    """Against the points that the plots mark."""
    held, clauses = set(scene.points.ids[scene.points.held]), parts["story"]["text"].split(";")
    for side, clause in enumerate(clauses):
        if parts[f"status{side}"]["message"]:
            assert "has no fit" in clause
            continue
        marked = len(set(parts[f"shapes{side}"]["wrong"]) - held)
        [readout] = [r for r in parts[f"status{side}"]["readouts"] if r["key"] == "errors"]
        *before, now = map(int, readout["value"].split(" → "))
        assert (now, readout["label"]) == (marked, "mistake" if marked == 1 else "mistakes")
        gained = sum(counts_in(clause, "mistakes?(?! fewer)"))
        lost = sum(counts_in(clause, "(?:fewer|mistake fewer)"))
        if " makes " in clause:
            assert gained == marked, clause
        elif before:
            assert gained - lost == now - before[0], clause
