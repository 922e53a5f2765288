import gc
from dataclasses import replace

import pytest
import scipy.linalg  # noqa: F401 - loads the BLAS libraries that are limited below
from hypothesis import settings
from threadpoolctl import threadpool_limits

from wxb.playground.views.training import COUNT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
threadpool_limits(1)
gc.set_threshold(50_000)  # by default a twentieth of the time goes to the collector


def pytest_addoption(parser):
    parser.addoption("--every-screen", action="store_true", help="walk the course on all screens")


@pytest.fixture
def brief_views(monkeypatch):
    """The slow views do all their kinds of work, on fewer cells, samples and settings."""
    monkeypatch.setattr("wxb.playground.views.influence.FIRST_CELLS", {True: 1, False: 1})
    monkeypatch.setattr("wxb.playground.views.repeats.SEEDS", 2)
    monkeypatch.setattr("wxb.playground.views.sweeps.STRENGTHS", [0, 1])
    monkeypatch.setattr("wxb.playground.views.sweeps.PENALTIES", [0.1, 10])
    monkeypatch.setattr("wxb.playground.views.training.SURFACE_LINES", 4)
    monkeypatch.setattr(
        "wxb.core.params.Number.sweep",
        lambda param: [param.low, param.stops()[len(param.stops()) // 4 + 1]],
    )
    monkeypatch.setattr("wxb.playground.views.complexity.values_of", lambda param: param.sweep())
    monkeypatch.setattr("wxb.playground.views.training.COUNT", replace(COUNT, default=6))
    monkeypatch.setattr("wxb.playground.views.weights.PENALTIES", [0.1, 10])
    monkeypatch.setattr("wxb.playground.views.weights.CONTOUR_LINES", 4)
    monkeypatch.setattr("wxb.playground.views.variance.SAMPLES", 3)
    monkeypatch.setattr("wxb.playground.views.variance.GRID_LINES", 8)
    monkeypatch.setattr("wxb.playground.views.learning_curve.SIZES", 2)
    monkeypatch.setattr("wxb.playground.views.learning_curve.REPEATS", 1)
