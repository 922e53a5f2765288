"""Generated points take their classes in turn, so every n-th one is no fair sample."""

import numpy as np
import pytest

from wxb.core import edits
from wxb.core.analysis import remedies


@pytest.mark.parametrize("size", [100, 400, 1000])
def test_a_kernel_is_found_for_rings_of_any_size(size):
    scene = edits.choose_dataset(edits.blank(), "rings", {"size": size})
    assert next(filter(None, remedies.kernel_search(scene)))["kernel"] == "rbf"


@pytest.mark.parametrize("size", [90, 1000, 2000])
def test_a_stray_point_goes_far_from_every_clump(size):
    scene = edits.perturb(edits.choose_dataset(edits.blank(), "clumps", {"size": size}), "stray")
    assert np.hypot(*(scene.before.xy - scene.perturbation.spot.xy).T).min() > 3
