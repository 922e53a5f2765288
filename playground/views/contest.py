"""Every model on every dataset, by its merit on held-out points. A cell opens its scene."""

import math

from core.datasets import DATASETS
from core.params import Spec
from core.validation import CONTEST_HELD_SHARE, contest_scene, contestants, merits

from ..controls import Data, shown
from ..words import Words, measure
from .registry import Context, Report, Steps, view


def title(spec: Spec, words: Words) -> str:
    kernel = spec.settings.get("kernel", "linear")
    name = words(f"model.{spec.name}.short")
    return name if kernel == "linear" else f"{name} · {words(f'choice.{kernel}')}"


@view("contest", "tuning", 4, ignores_scene=True)
def contest(context: Context) -> Steps:
    words, task = context.words, context.scene.task
    specs, unit = contestants(task), "mse" if context.regression else "accuracy"
    # Four points leave too few to hold out.
    names = [d.name for d in DATASETS.values() if d.task == task and "size" in d.spec().settings]
    rows: list[Data] = []
    wins = [0] * len(specs)
    for name in names:
        found = []
        for spec in specs:
            found.append(merits(contest_scene(name, spec), spec)[1])
            yield (len(rows) + len(found) / len(specs)) / len(names)
        best = (min if context.regression else max)(
            (m for m in found if not math.isnan(m)), default=None
        )
        wins = [count + (merit == best) for count, merit in zip(wins, found, strict=True)]
        cells = [
            {
                "text": "–" if math.isnan(merit) else measure(unit, merit),
                "best": merit == best,
                "send": {
                    "op": "contest",
                    "dataset": name,
                    "model": spec.name,
                    "settings": {k: shown(v) for k, v in spec.values},
                },
            }
            for spec, merit in zip(specs, found, strict=True)
        ]
        rows.append({"label": words(f"dataset.{name}.name"), "cells": cells})
        table = {
            "corner": words("stage.data"),
            "columns": [title(spec, words) for spec in specs],
            "rows": list(rows),
        }
        caption = words(f"view.contest.{unit}", share=f"{CONTEST_HELD_SHARE:.0%}")
        yield Report(
            caption,
            extras={"table": table},
            measures={"datasets_count": len(names), "most_wins_count": max(wins)},
        )
