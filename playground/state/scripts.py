"""A script that reproduces a fit, put together from the templates in assets/scripts.

A model's template is what a student would write. It is run here first, and if it does not give
the page's answer, the script calls wx + b instead. A browser cannot run scikit-learn, and says so.
"""

import math
import re
import textwrap
import warnings
from dataclasses import astuple
from typing import Any

import numpy as np

from wxb.core import routines
from wxb.core.learning.answers import ClassScores, Projections, Residuals
from wxb.core.learning.capabilities import Centres, LogOdds
from wxb.core.learning.fit import Fit
from wxb.core.learning.many_classes import BinaryFits
from wxb.core.models import ModelSpec, fit
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene

from ..assets import files_in
from ..wire.equation import equation
from ..words import Words

SCRIPTS = files_in("scripts")
IMPORTS = re.compile(r"^((?:from|import) .*)\n+", re.MULTILINE)
# libsvm cannot be interrupted, so its iterations are capped, and so are iterations × points.
MOST_ITERATIONS, MOST_WORK = 2_000_000, 4e8
MOST_SAGA_WORK = 1e6  # epochs × points


def template(name: str) -> str:
    return SCRIPTS.get(f"{name}.txt", b"").decode().replace("\r\n", "\n")


def model_lines(spec: ModelSpec, scene: Scene, result: Fit) -> str:
    """The model's template, filled in. It is executed, so no text of the user's goes in."""
    settings, many = spec.settings, scene.has_many
    name, kernel = spec.name, settings.get("kernel")
    if name == "polynomial-logistic":
        name, kernel = "logistic", "powers"
    sparse = settings.get("penalty") == "l1" and settings["C"] < math.inf
    own = template(f"{name}-many") if many else ""
    text = own or template(f"{name}-l1") * sparse or template(name)
    epochs = round(MOST_SAGA_WORK / len(scene.training), -2)
    saga = f'l1_ratio=1, solver="saga", tol=1e-9, max_iter={epochs:_.0f}, random_state=0'
    shape = [key for key in ("kernel", "gamma", "degree", "coef0") if key in settings]
    weighted = scene.positive if many else 1
    for slot, lines in {
        "{features}": template(f"_features-{kernel}"),
        "{solver}": saga if sparse else 'solver="newton-cholesky", tol=1e-8',
        "{kernel}": ", ".join(f"{key}={key}" for key in shape),
        "{C}": "1e10" if settings.get("C") == math.inf else "C",
        "{weight}": f", class_weight={{{weighted}: weight}}" * (settings.get("weight", 1) != 1),
        "{cap}": f"{min(MOST_ITERATIONS, round(MOST_WORK / len(scene.training), -3)):_.0f}",
        "{network}": template("_network"),
    }.items():
        text = text.replace(slot, lines)
    if text and not own and result.get(BinaryFits):
        body = textwrap.indent(IMPORTS.sub("", text).rstrip(), "    ")
        imports = "".join(f"{line}\n" for line in IMPORTS.findall(text))
        text = imports + template("_against-rest").replace("{body}", body)
    return text + template("_threshold") if text and has_threshold(result) else text


def has_threshold(result: Fit) -> bool:
    log_odds = result.get(LogOdds)
    return bool(log_odds and log_odds.cut)


def wxb_lines(spec: ModelSpec, kind: str) -> str:
    arguments = ", ".join([repr(spec.name), *(f"{key}={key}" for key in spec.settings)])
    return template("_wxb").format(arguments=arguments) + template(f"_wxb-{kind}")


def agrees(lines: str, variables: dict[str, Any], result: Fit) -> bool:
    """Runs a template on the points, and says whether it gives the page's answer."""
    answer = result.answer
    assert answer
    found = {"np": np, "X": answer.sample.x.copy(), "y": answer.sample.y.copy(), **variables}
    # A solver that stops early is caught below. The filter is global: Python has none per thread.
    warnings.filterwarnings("ignore", module="sklearn")
    try:
        with np.errstate(all="ignore"):
            exec(lines, found)
    except (ValueError, ArithmeticError):  # scikit-learn refuses these points or settings
        return False
    if result.centres is not None:
        return np.allclose(found["centres"], result.centres, 0, 1e-7 * answer.sample.x.std())
    if isinstance(answer, Projections):
        coordinates = found["coordinates"][:, 0]
        return np.allclose(coordinates, answer.predictions, 0, 1e-7 * answer.predictions.std())
    if isinstance(answer, ClassScores):
        ours = answer.predictions
        if answer.sample.is_binary:
            ours = np.where(ours == answer.classes[1], 1, -1)
        return np.array_equal(found["predictions"], ours)
    if isinstance(answer, Residuals):
        residuals = answer.sample.x[:, 1] - found["predictions"]
        alike = np.allclose(residuals, answer.scores, 0, 1e-5 * answer.sample.x[:, 1].std())
        return alike and math.isclose(
            residuals @ residuals, answer.scores @ answer.scores, rel_tol=1e-5, abs_tol=1e-20
        )
    alike = np.allclose(found["scores"], answer.scores, 0, 1e-3 * np.abs(answer.scores).max())
    return alike and np.array_equal(np.sign(found["scores"]), np.sign(answer.scores))


def script(scene: Scene, side: int, words: Words) -> str:
    spec, sample = scene.panels[side], scene.training
    if spec.model.is_external:
        raise Refusal("request")
    result = fit(spec, sample)
    if result.answer is None:
        raise Refusal("no_script", reason=words.failure(result, spec, scene))
    variables = spec.settings
    if centres := result.get(Centres):  # the script gets the initial centres as numbers
        variables["start"] = scene.scaling.to_model(centres.starts).tolist()
    lines = model_lines(spec, scene, result)
    kind = scene.task.name if scene.task.is_supervised else result.answer.error_name
    if "sklearn" in lines and not routines.current().is_full:
        lines = template("_untried") + lines
    elif not (lines and agrees(lines, variables, result)):
        lines = wxb_lines(spec, kind)

    columns = [*sample.xy.T, sample.y.astype(int)] if scene.task.has_classes else [*sample.xy.T]
    rows = ", ".join(
        f"({','.join(map(repr, row))})" for row in zip(*(c.tolist() for c in columns), strict=True)
    )
    report = "classes" if result.class_scores and scene.task.has_classes else kind
    report += "-standardized" * (scene.standardized and scene.task.has_target)
    mean, sd = map(list, astuple(scene.scaling))
    return template("_frame").format(
        imports="\n".join(sorted(IMPORTS.findall(lines))),
        names=ascii(names_in(scene, words)),
        rows=textwrap.fill(
            rows, 96, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
        ),
        columns="X, y = points[:, :2], points[:, 2]" if scene.task.has_classes else "X = points",
        scaling=template("_standardize").format(mean=mean, sd=sd) if scene.standardized else "",
        settings="\n".join(
            f"{key} = {'np.inf' if value == math.inf else repr(value)}"
            for key, value in variables.items()
            if re.search(rf"\b{key}\b", lines)
        ),
        equation=ascii("".join(token["text"] for token in equation(result, scene, words))),
        body=IMPORTS.sub("", lines),
        report=template(f"_{report}").replace("{units}", " (standardized)" * scene.standardized),
        expected=f"{result.answer.measures[result.answer.error_name]:.6g}",
    )


def names_in(scene: Scene, words: Words) -> tuple[str, ...]:
    names = words.names(scene)
    return names.x, names.y, *map(names.of_class, scene.fitted_classes)
