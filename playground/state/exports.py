"""Things to take away: the points, the scene, and a script that reproduces a fit."""

import csv
import io
import math
import re
import textwrap
from dataclasses import astuple

from core.formats.document import write_scene
from core.formats.tables.grid import FORMULA_STARTS
from core.formats.tables.numbers import looks_numeric
from core.formats.tables.own import HELD_OUT, PART, SETTINGS, OwnSettings
from core.learning.fit import Fit
from core.models import fit
from core.params import Spec
from core.refusal import Refusal
from core.scene import Scene

from ..assets import files_in
from ..wire.equation import equation
from ..wire.messages import Download
from ..words import Words

SCRIPTS = files_in("scripts")
# Where scikit-learn's solver is slow or wrong on unscaled columns, a script brings its own.
OWN_SOLVERS = {
    ("svm", "linear"): "svm-primal",
    ("svm", "poly"): "svm-primal",
    ("svr", "linear"): "svr-primal",
    ("svr", "poly"): "svr-primal",
    ("logistic", "poly"): "logistic-poly",
    ("least-squares", "poly"): "least-squares-poly",
}


def download(kind: str, scene: Scene, side: int, words: Words) -> Download:
    if kind == "csv":
        return {"name": "points.csv", "text": points_csv(scene, words)}
    if kind == "scene":
        return {"name": "scene.json", "text": write_scene(scene)}
    return {
        "name": f"fit_{scene.panels[side].name.replace('-', '_')}.py",
        "text": script(scene, side, words),
    }


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    risky = text.lstrip()[:1] in FORMULA_STARTS or text[:1] in ("\t", "\r")
    return f"'{text}" if risky and not looks_numeric(text) else text


def points_csv(scene: Scene, words: Words) -> str:
    points = scene.points
    names = words.names(scene)
    x, y = names.x, names.y
    named = scene.names.negative or scene.names.positive or x  # colours are no names for a file
    classes = {label: names.of_class(label) if named else str(label) for label in points.classes}
    columns = [(x or "x", points.xy[:, 0].tolist()), (y or "y", points.xy[:, 1].tolist())]
    if points.held.any():
        columns.append((PART, [HELD_OUT if held else "training" for held in points.held]))
    if scene.task.has_classes:
        columns.append(("label", [inert(classes[label]) for label in points.labels.tolist()]))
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
    # Quoted, or a spreadsheet that parts cells at semicolons would find a formula inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(inert(heading) for heading, _ in columns)
    writer.writerows(zip(*(cells for _, cells in columns), strict=True))
    return "\ufeff" + text.getvalue()  # the mark tells Excel that this is UTF-8


def template(name: str) -> str:
    return SCRIPTS[f"{name}.txt"].decode().replace("\r\n", "\n")


def has_template(name: str) -> bool:
    return f"{name}.txt" in SCRIPTS


def model_lines(spec: Spec, scene: Scene, result: Fit) -> tuple[str, str]:
    """The imports and the body, with only the lines that this kernel needs."""
    kernel, sample = spec.settings.get("kernel", ""), scene.training
    name = OWN_SOLVERS.get((spec.name, kernel), spec.name)
    if not sample.is_binary and has_template(f"{spec.name}-many"):
        name = f"{spec.name}-many"
    if has_template(name):
        text = template(name)
    else:
        predictions = "X[:, 1] - scores" if scene.task.has_target else "result.answer.predictions"
        settings = f"dict({', '.join(f'{key}={key}' for key in spec.settings)})"
        text = template("_any-model").format(
            name=repr(spec.name), settings=settings, predictions=predictions
        )
    for slot, lines in {
        "{span}": template("_span"),
        "{features}": template(f"_features-{kernel}") if kernel in ("poly", "rbf") else "",
        "{whiten}": template("_whiten"),
        "{network}": template("_network"),
        "{interior-point}": template("_interior-point"),
    }.items():
        text = text.replace(slot, lines)
    imports = re.compile(r"^((?:from|import) .*)\n+", re.MULTILINE)
    body = imports.sub("", text)
    if result.parts and has_template(name) and not name.endswith("-many"):
        body = template("_against-rest").replace("{body}", textwrap.indent(body.rstrip(), "    "))
    return "\n".join(sorted(imports.findall(text))), body


def script(scene: Scene, side: int, words: Words) -> str:
    """The settings as variables, the points, and the model's own lines from assets/scripts."""
    spec = scene.panels[side]
    result = fit(spec, scene.training)
    if result.answer is None:
        raise Refusal("no_script", reason=words.failure(result, spec))
    points = scene.points.take(~scene.points.held)
    rows = ", ".join(
        f"({x!r},{y!r},{label})"
        for (x, y), label in zip(points.xy.tolist(), points.labels, strict=True)
    )
    settings = spec.settings
    lines = [
        f"{key} = {'np.inf' if value == math.inf else repr(value)}"
        for key, value in settings.items()
    ]
    scaling = f"X = (X - {list(scene.scaling.mean)}) / {list(scene.scaling.sd)}  # standardized\n"
    imports, body = model_lines(spec, scene, result)
    measures = scene.task.measures(result.answer)
    return template("_frame").format(
        imports=imports,
        names=ascii(astuple(words.names(scene))),
        rows=textwrap.fill(
            rows, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
        ),
        scaling=scaling if scene.standardized else "",
        settings="\n".join(lines),
        equation=ascii("".join(token["text"] for token in equation(result, scene, words))),
        body=body + (template("_threshold") if result.cut else ""),
        report=template(
            "_classes" if result.sorting and scene.task.has_classes else f"_{scene.task.name}"
        ),
        expected=f"{measures[scene.task.error.name]:.6g}",
    )
