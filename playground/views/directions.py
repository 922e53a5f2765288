"""A line through the mean that the user turns, and the share of the variance that lies along it."""

import numpy as np

from wxb.core.arrays import Array
from wxb.core.learning.decisions import Axis
from wxb.core.measures import Percent
from wxb.core.models.pca import Principal
from wxb.core.params import Number

from ..wire.drawing import stroke
from .charts import INK, axis, chart, ring, scatter
from .registry import Context, Report, Steps, view

ANGLE = Number("direction", 0, -90, 90, step=1)
MOST_PROJECTED = 200


def unit_vectors(degrees: Array) -> Array:
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@view(
    "directions",
    "features",
    3,
    accepts=lambda _: [ANGLE],
    about=lambda outcome: not outcome.scene.task.is_supervised or outcome.fit.get(Principal),
    made_for=lambda outcome: outcome.fit.get(Principal),
    live="always",
)
def directions(context: Context) -> Steps:
    scene, words, sample = context.scene, context.words, context.scene.training
    if not np.ptp(sample.x, axis=0).any():
        yield Report(notes=[words("status.no_direction")])
        return
    angles = np.append(ANGLE.stops(), context.settings[ANGLE.name])
    vectors, spread = unit_vectors(angles), sample.centred.T @ sample.centred
    shares = 100 * (vectors @ spread * vectors).sum(axis=1) / spread.trace()
    w, kept = vectors[-1], Percent(shares[-1])

    own, reach = Axis.through(sample.centre, w), 4 * max(scene.model_window.reach)
    middle, points = (
        own.foot(scene.model_window.centre),
        sample.x[:: 1 + len(sample) // MOST_PROJECTED],
    )
    lines = [stroke(scene.scaling.to_data([x, own.foot(x)]), "second", "faint") for x in points]
    lines.append(stroke(scene.scaling.to_data([middle - reach * w, middle + reach * w]), "second"))

    curve = scatter(x=angles[:-1], y=shares[:-1], mode="lines", line={"color": INK})
    x = axis(context.in_model_units(words("param.direction")), dtick=45, ticksuffix="°")
    y = axis(words("view.directions.share"), range=[-4, 106], dtick=25)
    figure = chart(words("view.directions.name"), [curve, ring(angles[-1], kept)], x, y)
    said = words("view.directions.kept", share=kept.text(), lost=Percent(abs(100 - kept)).text())
    yield Report(
        words("view.directions.caption"),
        [[said, figure]],
        by_panel=False,
        strokes=[lines] * len(context.outcomes),
        legend=[("second", words("view.directions.legend"))],
        measures={"kept": kept, "short": Percent(shares.max() - kept)},
    )
