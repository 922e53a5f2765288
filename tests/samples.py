"""Data and model settings that many tests share."""

from pathlib import Path

import numpy as np
import pytest

from wxb.core import edits
from wxb.core.data.datasets import DATASETS, generate
from wxb.core.formats.document import read_scene_file
from wxb.core.models import MODELS, refit
from wxb.core.points import Sample

DATA = Path(__file__).parent / "data"
STRAY = edits.opening().points.xy[0].tolist()  # a support vector of the opening scene
WIDE_TABLE = """a,b,secret,notes,label
11,10,700.25,x,no
12,20,701.25,y,no
13,,702.25,z,no
14,45,NA,w,yes
15,50,704.25,v,yes
16,65,705.25,u,yes
17,70,706.25,t,
"""

# Every model as it starts out, and with each kernel that it takes.
SPECS = [
    entry.spec(settings)
    for entry in MODELS.values()
    for kernels in [[param.options for param in entry.params if param.name == "kernel"]]
    for settings in ([{"kernel": kernel} for kernel in kernels[0]] if kernels else [{}])
]

SPECS += [
    MODELS["logistic"].spec({"penalty": "l1"}),
    MODELS["polynomial"].spec({"penalty": "l1", "C": 10}),
]

CLASSIFIERS = [spec for spec in SPECS if spec.model.task.has_classes]


def spec_id(spec):
    sparse = "l1" * (spec.settings.get("penalty") == "l1")
    return "-".join(filter(None, [spec.name, spec.settings.get("kernel"), sparse]))


each_model = pytest.mark.parametrize("spec", SPECS, ids=spec_id)
each_classifier = pytest.mark.parametrize("spec", CLASSIFIERS, ids=spec_id)


def sample_of(dataset, **settings):
    points = generate(DATASETS[dataset].spec(settings))
    return Sample.of(points.xy, points.labels)


def fitted(model, sample, **settings):
    return refit(MODELS[model].spec(settings), sample)


def scene_of(dataset, **settings):
    return edits.choose_dataset(edits.blank(), dataset, settings)


def read_scene(data):
    return read_scene_file(data).whole_scene()


def scene_for(spec):
    """One that the model can fit, with it in both panels."""
    task = spec.model.task
    scene = scene_of("blobs" if task.has_classes else task.first_dataset, size=30)
    return edits.with_panel(edits.with_panel(scene, 0, spec), 1, spec)


def random_sample(seed):
    """Two clouds that may overlap, on a coarse lattice half of the time, so that ties occur."""
    random = np.random.RandomState(seed)
    count = random.randint(2, 40)
    y = np.resize([1, -1, random.choice([1, -1])], count)
    x = random.normal(size=(count, 2)) * random.uniform(0.3, 2, 2) + np.outer(
        y, random.normal(size=2)
    )
    return Sample.of(x.round(0 if seed % 2 else 3), y)


def numerical_gradient(function, at, step=1e-6):
    nudges = step * np.eye(at.size).reshape(-1, *at.shape)
    return np.array(
        [(function(at + nudge) - function(at - nudge)) / (2 * step) for nudge in nudges]
    )
