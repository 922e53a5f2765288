from base64 import b64decode

import numpy as np
import pytest

from wxb.core import edits
from wxb.playground.page.dialogs.covers import MOST_POINTS, cover_of
from wxb.playground.wire.packing import POINT_ROW


@pytest.mark.parametrize("size", [10, 200, 300, 2000])
def test_a_cover_shows_points_from_all_over_the_sample_and_the_one_that_was_added(size):
    scene = edits.add(edits.choose_dataset(edits.blank(), "moons", {"size": size}), [[5, -5]])
    rows = np.frombuffer(b64decode(cover_of(scene)["points"]), POINT_ROW)
    assert rows["xy"][-1].tolist() == [5, -5]
    assert rows["id"][-2] >= 0.9 * size - 1
    assert len(rows) == min(size, MOST_POINTS) + 1
    assert set(rows["flags"][:-1] >> 2) == {0, 1}
