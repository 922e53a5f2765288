"""Repeats the perturbation on other samples, to show that its effect is not luck."""

import numpy as np

from wxb.core.analysis.outcome import SIDES
from wxb.core.analysis.repeats import Trial, draws_fresh, over_seeds, singled_out
from wxb.core.measures import CHANGED, TURN, Count, Measure

from .charts import ACCENT, INK, axis, boundaries, chart, histogram, plane
from .registry import Context, Item, Report, Steps, view

SEEDS = 100
FAN = {"height": 240, "margin": {"l": 24, "r": 0, "t": 30, "b": 20}}


def obstacle(context: Context) -> Report | None:
    if not context.answered():
        return Report(notes=context.failures())
    if len(context.scene.before) == 0 or context.scene.training == context.scene.training_before:
        return Report(notes=[context.words("view.repeats.unperturbed")])
    return None


def measure_of(context: Context) -> Measure:
    scene, fits = context.scene, (context.outcomes[side].fit for side in context.answered())
    same_classes = scene.training.classes == scene.training_before.classes
    return TURN if same_classes and all(fit.line for fit in fits) else CHANGED


def measure_label(context: Context) -> str:
    name = measure_of(context).name
    return context.words.of_measure(name, context.words(f"chart.{name}"), context.scene)


@view("repeats", "why", 3)
def repeats(context: Context) -> Steps:
    if report := obstacle(context):
        yield report
        return
    trials = []
    for by_side in over_seeds(context.scene, SEEDS, len(context.outcomes)):
        trials.append(by_side)
        yield 0.9 * len(trials) / SEEDS
    measures: dict[str, float] = {}
    columns = []
    as_turn = measure_of(context) is TURN
    sizes = [each[side].size(as_turn) for side in context.answered() for each in trials]
    top = 1.1 * np.nanmax([1.0, *sizes])
    for side in range(len(context.outcomes)):
        columns.append(summary(context, side, [each[side] for each in trials], top, measures))
        yield 0.95
    source = "fresh" if draws_fresh(context.scene) else "resampled"
    source = "singled_out" if singled_out(context.scene).any() else source
    yield Report(context.words(f"view.repeats.{source}", count=SEEDS), columns, measures=measures)


def summary(
    context: Context, side: int, trials: list[Trial], top: float, measures: dict[str, float]
) -> list[Item]:
    if side not in context.answered():
        return [context.failure(side)]
    scene, words, unit = context.scene, context.words, measure_of(context)
    pairs = [trial.answers for trial in trials if trial.answers]
    if not pairs:
        return [context.about(side, "view.repeats.failed", count=len(trials))]
    sizes = np.array([trial.size(unit is TURN) for trial in trials if trial.answers]).round(6)
    low, median, high = np.percentile(sizes, [0, 50, 100]).tolist()
    gained = sum(trial.gained_mistake for trial in trials)
    measures |= {
        f"{SIDES[side]}.{unit.name}_median": unit.unit(median),
        f"{SIDES[side]}.gained_count": Count(gained),
    }

    spread = {name: unit.text(v) for name, v in (("low", low), ("median", median), ("high", high))}
    spread["median"] = words.of_measure(unit.name, spread["median"], scene)
    said = [context.about(side, f"view.repeats.{unit.name}", **spread)]
    if context.task.has_classes:
        said.append(words("view.repeats.gained", count=gained, total=len(pairs)))
    if len(pairs) < len(trials):
        said.append(words("view.repeats.failed", count=len(trials) - len(pairs)))
    before, after = zip(*pairs, strict=True)
    fan = [
        boundaries(before, scene, line={"color": ACCENT, "width": 1, "dash": "dot"}, opacity=0.45),
        boundaries(after, scene, line={"color": INK, "width": 0.7}, opacity=0.45),
    ]
    bins = {"start": 0, "end": top, "size": top / 22}
    bars = histogram(x=sizes, xbins=bins, marker={"color": ACCENT})
    x = axis(measure_label(context), range=[0, top])
    return [
        words("story.between_sentences").join(said),
        plane(context, words("view.repeats.fan"), fan, **FAN),
        chart(
            words("view.repeats.spread"),
            [bars],
            x,
            axis(words("chart.samples")),
            bargap=0.1,
            height=240,
            meta={"least": 200},
        ),
    ]
