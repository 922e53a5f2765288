"""Bias and variance: the fits to many samples, with their mean and the truth, on the stage."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache

import numpy as np
from contourpy import contour_generator

from wxb.core.analysis.outcome import SIDES
from wxb.core.analysis.repeats import another_sample, draws_fresh
from wxb.core.analysis.variance import SquaredErrorSplit, error_of, heights, known_truth, majority
from wxb.core.arrays import Array
from wxb.core.learning.answers import Answer, TwoClasses
from wxb.core.learning.partitions import leads
from wxb.core.measures import Percent, Quantity
from wxb.core.models import ModelSpec, refit
from wxb.core.points import Sample
from wxb.core.scene import Scene

from ..wire.drawing import stroke
from ..wire.parts.panel import Stroke
from . import complexity
from .charts import ACCENT, INK, MUTED, SECOND, axis, bar, chart, mark_at, scatter
from .figures import Figure
from .registry import Context, Item, Report, Steps, view

SAMPLES, DRAWN = 40, 20
GRID_LINES = 90
MOST_SETTINGS = 15
PARTS = {"bias": (SECOND, "dash"), "variance": (ACCENT, "solid"), "noise": (MUTED, "dot")}
Measures = dict[str, Quantity]


@view("variance", "tuning", 5, about=lambda outcome: outcome.scene.task.is_supervised)
def variance(context: Context) -> Steps:
    scene, words, samples = context.scene, context.words, []
    for seed in range(SAMPLES):
        samples.append(another_sample(scene, seed).training)
        yield 0.0
    truth = known_truth(scene)
    true_lines = (
        [stroke(xy, "ink", "dashed") for xy in traced([outline(truth, scene)], scene)]
        if truth
        else []
    )
    columns: list[list[Item]] = []
    strokes: list[list[Stroke]] = []
    measures: dict[str, float] = {}
    for side, outcome in enumerate(context.outcomes):
        done = side / len(context.outcomes)
        fits = yield from fitted(outcome.spec, samples, done)
        if len(fits) < 2:
            columns.append([context.why_empty(side, "view.variance.no_fit")])
            strokes.append([])
            continue
        strokes.append([*(yield from fan(fits, scene, done)), *true_lines])
        summary = squared_error if scene.task.has_target else mistakes
        items, found = yield from summary(context, side, samples, fits, truth)
        failed = [words("view.variance.failed", count=SAMPLES - len(fits))] * (len(fits) < SAMPLES)
        columns.append([*items, *failed])
        measures |= {f"{SIDES[side]}.{name}": value for name, value in found.items()}
    on_one_scale([item for column in columns for item in column])
    source = "fresh" if truth else "unknown" if draws_fresh(scene) else "resampled"
    caption = words(f"view.variance.{source}", count=SAMPLES)
    legend = [("faint", words("view.variance.fits", count=DRAWN))]
    legend += [("second", words(f"view.variance.mean_{scene.task.name}"))]
    legend += [("truth", words(f"view.variance.truth_{scene.task.name}"))] * bool(truth)
    yield Report(caption, columns, strokes=strokes, legend=legend * any(strokes), measures=measures)


def on_one_scale(items: list[Item]) -> None:
    """So that the two panels' bars can be compared by their lengths."""
    figures = (each for each in items if isinstance(each, Figure))
    axes = [each.layout["xaxis"] for each in figures if each.data[0]["type"] == "bar"]
    for each in axes:
        each["range"] = max(other["range"] for other in axes)


def fitted(
    spec: ModelSpec, samples: list[Sample], done: float
) -> Generator[float, None, list[Answer]]:
    fits = []
    for sample in samples:
        fits.append(refit(spec, sample).answer)
        yield done
    return list(filter(None, fits))


def fan(fits: list[Answer], scene: Scene, done: float) -> Generator[float, None, list[Stroke]]:
    outlines, lines = [], []
    for each in fits:
        outlines.append(outline(each, scene))
        yield done
    for drawn in outlines[:DRAWN]:
        lines += [
            stroke(np.r_[xy[:-1:2], xy[-1:]], "muted", "faint") for xy in traced([drawn], scene)
        ]
    return lines + [stroke(xy, "second") for xy in traced(outlines, scene)]


def outline(answer: Answer, scene: Scene) -> Array:
    """A curve's heights, or on a grid each of the scene's classes' lead over the others."""
    if scene.task.has_target:
        return heights(answer, scene.window.axes(4 * GRID_LINES)[0])
    scores = answer.on_grid(scene.window, GRID_LINES)
    own = np.stack([-scores, scores], axis=-1) if isinstance(answer, TwoClasses) else leads(scores)
    by_label = dict(zip(answer.classes, np.moveaxis(own, -1, 0), strict=True))
    absent = -np.ones(own.shape[:2])
    return np.stack([by_label.get(label, absent) for label in scene.classes], axis=-1)


def traced(outlines: Sequence[Array], scene: Scene) -> Iterator[Array]:
    """The mean of some curves, or the borders of the vote of some classifiers."""
    window = scene.window
    if scene.task.has_target:
        mean = np.mean(outlines, axis=0).clip(window.y - 3 * window.ry, window.y + 3 * window.ry)
        yield np.column_stack([window.axes(len(mean))[0], mean])
        return
    ahead = outlines[0] if len(outlines) == 1 else leads((np.array(outlines) > 0).mean(axis=0))
    for at in range(ahead.shape[-1] == 2, ahead.shape[-1]):  # two classes have one border
        yield from map(
            np.asarray, contour_generator(*window.axes(GRID_LINES), ahead[..., at]).lines(0)
        )


@lru_cache(maxsize=8)
def split_cache(_samples_hash: int, _source: object) -> dict[ModelSpec, SquaredErrorSplit]:
    """A cache for each set of samples, so that moving a slider does not refit the whole curve."""
    return {}


def squared_error(
    context: Context, side: int, samples: list[Sample], fits: list[Answer], truth: Answer | None
) -> Generator[float, None, tuple[list[Item], Measures]]:
    outcome, words, own = context.outcomes[side], context.words, context.scene.training
    split, usual = SquaredErrorSplit.of(fits, truth, own), float(own.xy[:, 1].var())
    figures = asdict(split) | {"error": split.error}
    found = {k: Quantity.beside(v, usual) for k, v in figures.items() if not np.isnan(v)}
    key = "view.variance.split" if truth else "view.variance.only"
    said = context.about(side, key, **{name: value.text() for name, value in found.items()})
    if (param := complexity.flexibility_param(outcome)) is None:
        parts = {name: found[name] for name in PARTS if name in found}
        return [said, bars(context, side, parts, words("readout.mse"))], found
    values = complexity.values_of(param)
    splits: list[SquaredErrorSplit] = []
    remembered = split_cache(hash((*samples, own)), context.scene.source)
    if len(values) > MOST_SETTINGS:  # closer together at the low end, where a step matters more
        rows = (np.geomspace if param.whole else np.linspace)(1, len(values), MOST_SETTINGS)
        values = [values[at - 1] for at in np.unique(rows.round().astype(int))]
    for value in values:
        done = (side + len(splits) / len(values)) / len(context.outcomes)
        if (spec := outcome.spec.changed({param.name: value})) not in remembered:
            others = yield from fitted(spec, samples, done)
            remembered[spec] = SquaredErrorSplit.of(others, truth, own)
        splits.append(remembered[spec])
    lines = PARTS | {"error": (INK, "solid")} if truth else {"variance": PARTS["variance"]}
    curves = {name: np.array([getattr(each, name) for each in splits]) for name in lines}
    # A very flexible model's huge variance is cut off, so that the valley stays in sight.
    highest = curves["error" if truth else "variance"]
    known = highest[np.isfinite(highest)]
    top = 1.1 * min(max(1.2 * usual, 3 * known.min()), known.max()) if len(known) else 1
    if truth:  # beside such a variance, so few samples cannot measure the bias
        curves["bias"][curves["variance"] > top] = np.nan
    traces = [
        scatter(
            x=values,
            y=curves[name],
            mode="lines",
            name=words(f"view.variance.{name}"),
            line={"color": colour, "dash": dash, "width": 2.5 if name == "error" else 1.8},
        )
        for name, (colour, dash) in lines.items()
    ]
    wide = param.log or param.high > MOST_SETTINGS
    x = axis(
        words.param(param),
        **({"type": "log", "dtick": 1 if param.log else "D2"} if wide else {}),
        minorloglabels="complete",
    )
    y = axis(words("readout.mse"), range=[0, top or 1])
    now = mark_at(outcome.spec.settings[param.name])
    return [said, chart(context.title(side), traces, x, y, showlegend=True, shapes=now)], found


def mistakes(
    context: Context, side: int, _samples: list[Sample], fits: list[Answer], truth: Answer | None
) -> Generator[float, None, tuple[list[Item], Measures]]:
    """The 0/1 loss has no exact split, so this compares a fit, the vote and Bayes' rule."""
    points, rows = truth.sample if truth else context.scene.training, []
    for each in fits:
        rows.append(each.on(points).predictions)
        yield (side + len(rows) / len(fits)) / len(context.outcomes)
    predictions = np.array(rows)
    vote = majority(predictions)
    found: Measures = {"variance": Percent(100 * np.mean(predictions != vote))}
    key = "view.variance.differ" if truth else "view.variance.differ_here"
    said = context.about(side, key, share=found["variance"].text())
    if truth is None:
        return [said], found
    errors = {
        "bayes": Percent(error_of(truth)),
        "vote": Percent(100 * np.mean(vote != points.labels)),
        "error": Percent(100 * np.mean(predictions != points.labels)),
    }
    named: Measures = {f"bar_{name}": value for name, value in errors.items()}
    return [
        said,
        bars(context, side, named, context.words("view.variance.on_fresh")),
    ], found | errors


def bars(context: Context, side: int, figures: Measures, label: str) -> Item:
    trace = bar(
        x=list(figures.values()),
        y=[context.words(f"view.variance.{name}") for name in figures],
        text=[each.text() for each in figures.values()],
        textposition="outside",
        orientation="h",
        marker={"color": [INK, SECOND, MUTED]},
        hoverinfo="skip",
    )
    x = axis(label, range=[0, 1.3 * max(*figures.values(), context.task.has_classes) or 1])
    return chart(context.title(side), [trace], x, axis(ticksuffix=" "), height=170)
