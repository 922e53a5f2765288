"""Every model on every dataset, by its score on held-out points. A cell opens its scene."""

import math

from wxb.core.analysis.validation import (
    CONTEST_HELD_SHARE,
    contest_scene,
    contestants,
    training_and_held_scores,
)
from wxb.core.data.datasets import DATASETS
from wxb.core.measures import Count
from wxb.core.models import ModelSpec
from wxb.core.scene import Scene

from ..wire.actions import Contest
from ..wire.controls import shown
from ..wire.parts.view import Cell, Table, TableRow
from ..words import Words
from .registry import Context, Report, Steps, view


def title(spec: ModelSpec, words: Words) -> str:
    kernel = spec.settings.get("kernel", "linear")
    name = words.model(spec.model, "short")
    return name if kernel == "linear" else f"{name} · {words(f'choice.{kernel}')}"


def cell_key(dataset: str, spec: ModelSpec) -> str:
    return f"{dataset} {spec.name} {spec.settings.get('kernel', '')}"


def in_force(scene: Scene) -> str:
    """The cell whose points and model are those of the last open panel, if there is one."""
    spec = scene.open_panels[-1]
    if not (scene.source and scene.held_share and spec in contestants(scene.task)):
        return ""
    cell = contest_scene(scene.source.name, spec)
    same = (cell.points, cell.scaling) == (scene.points, scene.scaling)
    return cell_key(scene.source.name, spec) if same else ""


@view(
    "contest",
    "tuning",
    4,
    about=lambda outcome: outcome.scene.task.is_supervised,
    in_force=in_force,
    width="wide",
    ignores_scene=True,
    needs_points=False,
)
def contest(context: Context) -> Steps:
    words, task = context.words, context.scene.task
    specs, unit = contestants(task), task.score
    names = [d.name for d in DATASETS.values() if d.task == task and d.in_contest]
    rows: list[TableRow] = []
    wins = [0] * len(specs)
    for name in names:
        found = []
        for spec in specs:
            found.append(training_and_held_scores(contest_scene(name, spec), spec)[1])
            yield (len(rows) + len(found) / len(specs)) / len(names)
        best = (max if unit.higher_is_better else min)(
            (m for m in found if not math.isnan(m)), default=None
        )
        wins = [count + (score == best) for count, score in zip(wins, found, strict=True)]
        cells: list[Cell] = [
            {
                "key": cell_key(name, spec),
                "text": "–" if math.isnan(score) else unit.text(score).removesuffix("%"),
                "best": score == best,
                "send": Contest(name, spec.name, {k: shown(v) for k, v in spec.values}),
            }
            for spec, score in zip(specs, found, strict=True)
        ]
        rows.append({"label": words(f"dataset.{name}.name"), "cells": cells})
        table: Table = {
            "corner": words(f"view.contest.corner_{unit.name}"),
            "columns": [title(spec, words) for spec in specs],
            "rows": list(rows),
        }
        caption = words(f"view.contest.{unit.name}", share=f"{CONTEST_HELD_SHARE:.0%}")
        yield Report(
            caption,
            table=table,
            measures={"datasets_count": Count(len(names)), "most_wins_count": Count(max(wins))},
        )
