from base64 import b64decode
from io import BytesIO

import numpy as np
from PIL import Image

from core.formats import link
from tests.samples import scene_of


def ink(user):
    """The opacity of each pixel of the front canvas, which has the points and the axes."""
    address = user["panel"].first.evaluate("canvas => canvas.toDataURL()")
    return np.asarray(Image.open(BytesIO(b64decode(address.split(",")[1]))))[..., 3].astype(int)


def test_a_point_dragged_over_the_labels_leaves_them_as_a_whole_painting_would(arrive):
    scene = scene_of("wine")  # its axes have names
    user = arrive(f"?s={link.encode(scene)}")
    box, before = user["panel"].first.bounding_box(), ink(user)

    def move(across, up):
        left, top = box["width"] * (1 + across) / 2, box["height"] * (1 - up) / 2
        user.page.mouse.move(box["x"] + left, box["y"] + top, steps=4)

    move(*(scene.points.xy[0] - scene.window.centre) / scene.window.reach)
    user.page.mouse.down()
    for place in [(-0.9, 0), (0, 0), (-0.6, 0.9), (0, 0), (0, -0.9), (0, 0), (0.6, -0.8), (0, 0)]:
        move(*place)
    user.release()
    user.settle()
    dragged = ink(user)
    user.resize(1200, 700)
    user.resize(1366, 768)
    assert np.abs(dragged - before).max() > 60
    assert np.abs(dragged - ink(user)).max() <= 60
