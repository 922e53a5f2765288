"""Training as a film that the stage plays, with the loss curve and the path over the surface."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from wxb.core.analysis.outcome import SIDES
from wxb.core.arrays import Array
from wxb.core.learning.features import Weights
from wxb.core.learning.fit import Fit
from wxb.core.learning.losses import Loss
from wxb.core.learning.training import (
    OPTIMISERS,
    Descent,
    Ending,
    History,
    Run,
    Trainer,
    descend,
)
from wxb.core.measures import Count, text_of
from wxb.core.params import Choice, Number, Numbers, Param
from wxb.core.points import Sample
from wxb.core.scene import Scene

from ..wire.actions import Place
from ..wire.parts.view import Reel
from .charts import (
    ACCENT,
    INK,
    MUTED,
    SEQUENTIAL,
    SIDE_LINES,
    axis,
    chart,
    contour,
    log_axis,
    padded,
    scatter,
)
from .film import film_of, frame, loss_name
from .registry import Context, Item, Report, Steps, view, whose_fit_has

SURFACE_LINES = 36
LOWEST = {"symbol": "x-thin", "size": 8, "line": {"color": ACCENT, "width": 2}}
COUNT = Number("steps", 100, 1, 10_000, log=True, whole=True)
START = Numbers("theta", "")


def optimiser_params(side: str) -> list[Param]:
    when = (f"{side}_method", ("gradient", "stochastic"))
    return [
        Choice(f"{side}_method", "gradient", tuple(OPTIMISERS)),
        Number(f"{side}_rate", 0.1, 0.001, 100, log=True, typed=(1e-12, 100), when=when),
    ]


def accepts(_scene: Scene) -> list[Param]:
    return [*(param for side in SIDES for param in optimiser_params(side)), COUNT, START]


def params(context: Context) -> list[Param]:
    trained = (side for side, o in zip(SIDES, context.outcomes, strict=False) if o.fit.get(Descent))
    own = [param for side in trained for param in optimiser_params(side)]
    return [*own, COUNT, START] if own else []


@dataclass(frozen=True)
class Plot:
    """A chart with fixed ranges, and each step's position as fractions of those ranges."""

    figure: Item
    cursor: list[Place]

    @classmethod
    def of(
        cls, title: str, traces: list[object], path: Array, x: dict[str, Any], y: dict[str, Any]
    ) -> "Plot":
        low, high = np.array([x["range"], y["range"]]).T
        figure = chart(
            title, traces, x | {"automargin": False}, y | {"automargin": False}, height=240
        )
        return cls(figure, ((path - low) / (high - low)).clip(-1, 2).round(4).tolist())


@view(
    "training",
    "training",
    1,
    accepts=accepts,
    params=params,
    about=whose_fit_has(Descent, History),
)
def training(context: Context) -> Steps:
    columns: list[list[Item]] = []
    reels: list[Reel | None] = []
    measures: dict[str, float] = {}
    for side, outcome in enumerate(context.outcomes):
        fit, name, settings = outcome.fit, SIDES[side], context.settings
        descent, warnings, remarks = fit.get(Descent), [], []
        trainer = descent.trainer() if descent else None
        if trainer:
            start, given = trainer.start, Numbers.of(settings[START.name])
            if len(given) in (1, len(start)):
                start = given + 0 * start
            elif len(given):
                warnings.append(context.words("view.training.start_count", count=len(start)))
            method, rate = settings[f"{name}_method"], settings.get(f"{name}_rate", 0)
            done = side / len(context.outcomes)
            run = yield from descend(trainer, method, rate, settings[COUNT.name], start, done)
        elif history := fit.get(History):
            run = history.run()
        else:
            columns.append([context.why_empty(side, "view.training.none")])
            reels.append(None)
            continue
        frames = []
        for step in run.steps:
            frames.append(frame(context, run, step))
            yield (side + len(frames) / len(run.steps)) / len(context.outcomes)
        plots, last = [loss_curve(context, side, run)], run.steps[-1]
        if last.theta is not None and len(last.theta) <= 3:
            loss = loss_at(fit, trainer, context.scene.training)
            plots.append((yield from surface(context, side, run, loss)))
        endless = fit.reason == "no_optimum" and run.ending in ("settled", "unfinished")
        ending = "endless" if endless else run.ending
        if (joined := consecutive_steps(run)) < len(run.steps):
            remarks.append(
                context.words("view.training.thinned", count=run.steps[joined - 1].number)
            )
        columns.append(
            [
                *warnings,
                outcome_of(context, side, run, ending),
                *(p.figure for p in plots),
                *remarks,
            ]
        )
        reels.append({"frames": frames, "cursors": [plot.cursor for plot in plots]})
        measures |= {f"{name}.{kind}": float(ending == kind) for kind in get_args(Ending)}
        measures |= {f"{name}.steps": Count(last.number), f"{name}.loss": last.loss}
    caption = context.words("view.training.caption") if any(reels) else ""
    yield Report(caption, columns, film=film_of(context, reels), measures=measures)


def outcome_of(context: Context, side: int, run: Run, ending: str) -> str:
    words, last = context.words, run.steps[-1]
    count = words(f"view.training.{run.unit}s", count=last.number)
    if run.unit == "step":
        method = words(f"choice.{context.settings[f'{SIDES[side]}_method']}")
        count = words("view.training.by", steps=count, method=method)
    loss = context.loss_label(text_of(last.loss))
    said = context.about(side, f"view.training.{ending}", after=count, loss=loss)
    # An exercise that sets the steps or the start asks for more digits than the equation has.
    is_set = any(context.settings.get(p.name, p.default) != p.default for p in (COUNT, START))
    if is_set and run.unit == "step" and last.theta is not None and len(last.theta) <= 3:
        theta = ", ".join(f"{each:.5g}".replace("-", "−") for each in last.theta)
        ended = words("view.training.ends_at", theta=context.in_model_units(f"({theta})"))
        said += words("story.between_sentences") + ended
    return said


def consecutive_steps(run: Run) -> int:
    """How many steps a line may join. A long run may zigzag between those that it keeps."""
    if run.unit not in ("mistake", "step"):
        return len(run.steps)
    return sum(step.number == at for at, step in enumerate(run.steps, start=run.steps[0].number))


def path_traces(
    run: Run, xy: Array, colour: object, width: float, mode: str = "lines"
) -> list[object]:
    joined, apart = np.split(xy, [consecutive_steps(run)])
    style = {"line": {"color": colour, "width": width}, "marker": {"color": colour, "size": 3}}
    return [
        scatter(x=joined[:, 0], y=joined[:, 1], mode=mode, **style),
        scatter(x=apart[:, 0], y=apart[:, 1], mode="markers", **style),
    ]


def loss_curve(context: Context, side: int, run: Run) -> Plot:
    numbers, losses = np.array([(step.number, step.loss) for step in run.steps]).T
    # Both panels use the same range of steps, so that their speeds can be compared.
    span = np.array([0, context.settings[COUNT.name]]) if run.unit == "step" else numbers
    log = losses.min() > 0 and losses.max() > 200 * losses.min()
    heights = np.log10(losses) if log else losses
    x = axis(context.words(f"readout.{run.unit}"), range=padded(span, 0.03))
    title = loss_name(context, run)
    if log:
        y = log_axis(title, *padded(heights))
    else:
        y = axis(title, range=padded(heights), exponentformat="power", nticks=5)
    lines = path_traces(run, np.column_stack([numbers, losses]), SIDE_LINES[side]["color"], 2)
    return Plot.of(
        context.words("view.training.curve"), lines, np.column_stack([numbers, heights]), x, y
    )


def loss_at(fit: Fit, trainer: Trainer | None, sample: Sample) -> Callable[[Array], float]:
    if trainer:
        return trainer.loss
    loss = fit.get(Loss)
    assert loss
    return lambda theta: float(loss.value(sample.y * (sample.x @ theta[:2] + theta[2])).mean())


def optimum(fit: Fit) -> Array:
    """The first two parameters of the fit itself, as one row, or no row if there is no fit."""
    weights = fit.get(Weights)
    row = np.append(weights.w, weights.b)[None, :2] if weights else np.empty((0, 2))
    return row.astype(np.float32)  # the last digits depend on the fit's warm start


def surface(
    context: Context, side: int, run: Run, loss: Callable[[Array], float]
) -> Generator[float, None, Plot]:
    """The loss over the first two parameters, with any third (b) fixed at its best value."""
    thetas = np.array([step.theta for step in run.steps])
    best = thetas[np.argmin([step.loss for step in run.steps])]
    # Of a diverging path, show only the start, or the minimum would shrink to a dot.
    near = slice(8) if run.ending == "diverged" else slice(None)
    lowest = optimum(context.outcomes[side].fit) if run.unit == "step" else np.empty((0, 2))
    ranges = [padded(np.r_[thetas[near, i], lowest[:, i], 0], 0.35) for i in (0, 1)]
    xs, ys = (np.linspace(low, high, SURFACE_LINES) for low, high in ranges)
    heights = []
    for y in ys:
        heights.append([loss(np.array([x, y, *best[2:]])) for x in xs])
        yield (side + 1) / len(context.outcomes)
    # Heights above the minimum, on a log scale, so that there are contours near it too.
    above = np.array(heights) - np.min(heights)
    levels = np.log10(above + 3e-3 * (np.median(above) or 1))
    contours = contour(
        x=xs,
        y=ys,
        z=levels,
        colorscale=SEQUENTIAL,
        showscale=False,
        ncontours=14,
        line={"color": MUTED, "width": 0.3},
        hoverinfo="skip",
    )
    path = path_traces(run, thetas[near, :2], INK, 1, "lines+markers")
    names = (f"w₁ (b = {text_of(best[2])})", "w₂") if len(best) == 3 else ("w", "b")
    return Plot.of(
        context.in_model_units(context.words("view.training.surface")),
        [
            contours,
            *path,
            scatter(x=lowest[:, 0], y=lowest[:, 1], mode="markers", marker=LOWEST),
        ],
        thetas[:, :2],
        axis(names[0], range=ranges[0]),
        axis(names[1], range=ranges[1]),
    )
