"""The points lifted into 3D, the plane that separates them there, and its curve back in 2D."""

import numpy as np

from wxb.core.analysis.lift import MAPS, Lift
from wxb.core.learning.answers import Answer
from wxb.core.learning.decisions import Function, Line
from wxb.core.measures import Count
from wxb.core.models import MODELS
from wxb.core.params import Choice, Number, Param
from wxb.core.scene import Scene
from wxb.core.window import places

from .charts import (
    CLASS_COLOURS,
    CLASS_SYMBOLS,
    GRID,
    INK,
    MUTED,
    axis,
    boundaries,
    by_class,
    chart,
    class_rows,
    mesh3d,
    plane,
    scatter3d,
)
from .figures import Figure
from .registry import Context, Report, Steps, view, with_setting

SYMBOLS = CLASS_SYMBOLS | {-1: "diamond"}  # 3D markers have no triangle


def accepts(_scene: Scene) -> list[Param]:
    return [Choice("map", "product", tuple(MAPS)), Number("height", 1, 0, 1, step=0.02)]


@view(
    "lift", "features", 1, accepts=accepts, classifiers_only=True, made_for=with_setting("kernel")
)
def lifted(context: Context) -> Steps:
    words, scene, sample = context.words, context.scene, context.scene.training
    lift = Lift(sample, context.settings["map"], context.settings["height"])
    answer, flat = lift.plane.answer, lift.plane.line
    traces = by_class(context, sample.xy)
    if answer and flat:
        curve = Function(lambda x: flat(lift(sample.scaling.to_data(x))))
        traces.append(boundaries([Answer.of(sample, curve)], scene, line={"color": INK}))
        verdict = words(
            "view.lift.mistakes" if answer.errors else "view.lift.parted", count=answer.errors
        )
    else:
        verdict = words.failure(lift.plane, MODELS["svm"].spec(), scene, advises=False)
    columns = [
        [space(context, lift, flat)],
        [plane(context, words("view.lift.back"), traces, height=290)],
    ]
    errors = answer.errors if answer else min((sample.y == label).sum() for label in (-1, 1))
    yield Report(
        words("view.lift.caption"),
        columns,
        [verdict],
        by_panel=False,
        measures={"errors": Count(errors)},
    )


def space(context: Context, lift: Lift, flat: Line | None) -> Figure:
    sample, words = lift.sample, context.words
    points, full = lift(sample.xy), Lift(sample, lift.map, 1)(sample.xy)
    pad = 0.15 * np.ptp(full, axis=0) + 0.05
    low, high = np.minimum(full.min(axis=0), 0) - pad, np.maximum(full.max(axis=0), 0) + pad
    traces: list[object] = []
    for label, rows in class_rows(context.scene, most=2500).items():
        x, y, z = points[rows].T
        marker = {"color": CLASS_COLOURS[label], "symbol": SYMBOLS[label], "size": 3.5}
        traces.append(scatter3d(x=x, y=y, z=z, mode="markers", marker=marker, hoverinfo="skip"))
    if flat:
        # Solve for the axis closest to the normal, so that a vertical plane can be drawn too.
        facing = int(np.abs(flat.w * (high - low)).argmax())
        others = [i for i in range(3) if i != facing]
        corners = np.empty((4, 3))
        corners[:, others] = places(*(np.array([low[i], high[i]]) for i in others))
        corners[:, facing] = -(corners[:, others] @ flat.w[others] + flat.b) / flat.w[facing]
        x, y, z = corners.T
        traces.append(
            mesh3d(
                x=x,
                y=y,
                z=z,
                i=[0, 1],
                j=[1, 3],
                k=[2, 2],
                color=MUTED,
                opacity=0.35,
                hoverinfo="skip",
            )
        )
    titles = ("x₁", "x₂", words(f"choice.{lift.map}"))
    axes = {
        f"{name}axis": {
            "title": {"text": title},
            "range": [low[i], high[i]],
            "gridcolor": GRID,
            "showticklabels": False,
            "showspikes": False,
        }
        for i, (name, title) in enumerate(zip("xyz", titles, strict=True))
    }
    scene = {
        **axes,
        "aspectmode": "manual",
        "aspectratio": {"x": 1.4, "y": 1.4, "z": 1},
        "camera": {"eye": {"x": 0.7, "y": -2.25, "z": 0.4}, "center": {"z": -0.12}},
        "dragmode": "turntable",
    }
    margin = {"l": 0, "r": 0, "t": 24, "b": 0}
    return chart(
        words("view.lift.space"),
        traces,
        axis(),
        axis(),
        scene=scene,
        height=290,
        margin=margin,
        uirevision="kept",
    )
