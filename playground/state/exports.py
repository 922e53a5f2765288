"""Downloads: the points as CSV, the scene as JSON, or a script."""

import csv
import io
import re

from wxb.core.formats.document import write_scene
from wxb.core.formats.tables.grid import FORMULA_STARTS
from wxb.core.formats.tables.numbers import looks_numeric
from wxb.core.formats.tables.own import HELD_OUT, PART, SETTINGS, OwnSettings
from wxb.core.scene import Scene

from ..wire.messages import Download
from ..words import Words
from .scripts import script
from .teaching.entries import Shot


def download(kind: str, shot: Shot, side: int, words: Words) -> Download:
    scene = shot.scene
    if kind == "csv":
        return {"name": "points.csv", "text": points_csv(scene, words)}
    if kind == "scene":
        return {"name": "scene.json", "text": write_scene(scene, shot.view, shot.view_settings)}
    return {
        "name": f"fit_{scene.panels[side].name.replace('-', '_')}.py",
        "text": script(scene, side, words),
    }


def csv_safe(text: str) -> str:
    """Puts an apostrophe before anything that a spreadsheet would run as a formula.

    A spreadsheet that splits at semicolons or tabs ignores our quotes, so those start cells too.
    """
    text = re.sub(r"""(?<=[;\t\r\n])(?=[ "]*[-=+@])""", "'", text)
    risky = text.lstrip()[:1] in FORMULA_STARTS or text[:1] in ("\t", "\r")
    return f"'{text}" if risky and not looks_numeric(text) else text


def points_csv(scene: Scene, words: Words) -> str:
    points = scene.points
    names = words.names(scene)
    x, y = names.x, names.y
    named = scene.names.negative or scene.names.positive or x  # else write labels, not colours
    classes = {label: names.of_class(label) if named else str(label) for label in scene.classes}
    columns = [(x or "x", points.xy[:, 0].tolist()), (y or "y", points.xy[:, 1].tolist())]
    if points.held.any():
        columns.append((PART, [HELD_OUT if held else "training" for held in points.held]))
    if scene.task.has_classes:
        columns.append(("label", [csv_safe(classes[label]) for label in points.labels.tolist()]))
    saved = OwnSettings(
        task=scene.task.name,
        classes=tuple(classes.values()),
        held_share=scene.held_share,
        mean=scene.scaling.mean,
        sd=scene.scaling.sd,
    )
    columns.append(
        (SETTINGS, ["" if row else saved.model_dump_json() for row in range(len(points))])
    )
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(csv_safe(heading) for heading, _ in columns)
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    return "\ufeff" + text.getvalue()  # the BOM tells Excel that this is UTF-8
