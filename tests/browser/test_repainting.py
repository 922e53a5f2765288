import numpy as np

from tests.samples import scene_of
from tests.user import pixels_of
from wxb.core.formats import link


def ink(user):
    """The opacity of each pixel of the front canvas, which has the points and the axes."""
    return pixels_of(user["panel"].first.evaluate("canvas => canvas.toDataURL()"))[..., 3]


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
    dragged = ink(user)
    user.resize(1200, 700)
    user.resize(1366, 768)
    assert np.abs(dragged - before).max() > 60
    assert np.abs(dragged - ink(user)).max() <= 60
