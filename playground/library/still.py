"""A plain picture of the panels, for a saved notebook that is read with no kernel."""

import re
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from wxb.core.analysis.outcome import Outcome
from wxb.core.arrays import Array, some_rows
from wxb.core.refusal import EstimatorError

from ..assets import FILES
from ..wire.packing import OVERHANG
from ..words import Words

SIZE, HEAD, GAP = 720, 56, 24  # pixels, halved at the end, which smooths the edges
MOST_POINTS = 2000
PALETTE = ("negative", "positive", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# The light theme comes first in the style sheet.
COLOURS = dict(re.findall(r"--([\w-]+): (#\w+)", FILES["stage/css/page.css"].decode())[::-1])


def colour_of(label: int) -> str:
    return str(COLOURS[PALETTE[max(label, 0) % len(PALETTE)]])


def plot(outcome: Outcome) -> Image.Image:
    scene, answer, window = outcome.scene, outcome.fit.answer, outcome.scene.window
    image = Image.new("RGB", (SIZE, SIZE), "white")
    pen = ImageDraw.Draw(image)

    def pixels(xy: Array) -> list[tuple[float, float]]:
        return [(x, y) for x, y in SIZE / 2 * (1 + (xy - window.centre) / window.reach * [1, -1])]

    cells, rings = {}, []
    with suppress(EstimatorError):
        if answer:
            cells = answer.cells(area := window.scaled(OVERHANG))
            rings = [ring for cell in cells.values() or answer.regions(area, [0]) for ring in cell]
    for label, region in cells.items():
        inside = Image.new("1", image.size)
        for ring in region:
            ImageDraw.Draw(one := Image.new("1", image.size)).polygon(pixels(ring), 1)
            inside = ImageChops.logical_xor(inside, one)
        image.paste(colour_of(label), mask=inside.convert("L").point(lambda level: level // 8))
    for ring in rings:
        pen.line(pixels(np.vstack([ring, ring[:1]])), COLOURS["ink"], 4, joint="curve")
    points = scene.points.take(some_rows(len(scene.points), MOST_POINTS))
    for place, label in zip(pixels(points.xy), points.labels.tolist(), strict=True):
        pen.circle(place, 7, colour_of(label), "white")
    pen.rectangle((0, 0, SIZE - 1, SIZE - 1), outline=COLOURS["line"], width=2)
    return image


def still(outcomes: Sequence[Outcome]) -> bytes:
    """A PNG. Pillow's own font has only Latin letters."""
    image = Image.new("RGB", (len(outcomes) * (SIZE + GAP) - GAP, HEAD + SIZE), "white")
    for side, outcome in enumerate(outcomes):
        title = Words("en").model(outcome.spec.model, "name", outcome.scene.has_many)
        title += "" if outcome.fit.answer else " (no fit)"
        left = side * (SIZE + GAP)
        ImageDraw.Draw(image).text((left, 8), title, COLOURS["ink"], font_size=32)
        image.paste(plot(outcome), (left, HEAD))
    image.reduce(2).save(file := BytesIO(), "png")
    return file.getvalue()
