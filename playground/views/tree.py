"""A decision tree, drawn as one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from wxb.core.analysis.outcome import Outcome
from wxb.core.learning.boxes import Node
from wxb.core.models.trees import Tree
from wxb.core.scene import Scene

from .charts import CLASS_COLOURS, CLASS_SYMBOLS, INK, MUTED, PAPER, axis, chart, plain, scatter
from .registry import Context, Item, Report, Steps, view

MOST_LEVELS = 3  # levels of splits; a deeper branch is drawn as "…"


@dataclass(frozen=True)
class Placed:
    node: Node
    x: float
    level: int
    parent: float | None  # its x


def ends(node: Node, level: int) -> int:
    shown = node.children if level < MOST_LEVELS else ()
    return sum(ends(child, level + 1) for child in shown) or 1


def placed(
    node: Node, left: int = 0, level: int = 0, parent: float | None = None
) -> Iterator[Placed]:
    x = left + ends(node, level) / 2
    yield Placed(node, x, level, parent)
    for child in node.children if level < MOST_LEVELS else ():
        yield from placed(child, left, level + 1, x)
        left += ends(child, level + 1)


def threshold_text(node: Node, scene: Scene) -> str:
    """In the user's units, with the fewest digits that leave every point on its own side."""
    at = scene.scaling.to_data([node.threshold] * 2)[node.axis]
    column = scene.training.xy[:, node.axis]
    count = max(4, len(f"{abs(at):.0f}"))
    while count < 17 and ((column <= at) != (column <= float(f"{at:.{count}g}"))).any():
        count += 1
    return f"{0 if abs(at) < 1e-8 * np.ptp(column) else at:.{count}g}"


def diagram(context: Context, side: int, outcome: Outcome) -> list[Item]:
    found, scene = outcome.fit.get(Tree), context.scene
    if found is None:
        return [context.why_empty(side, "view.tree.none")]
    root = found.root
    nodes = list(placed(root))
    edges = [
        place
        for n in nodes
        if n.parent is not None
        for place in ((n.parent, n.level - 1), (n.x, n.level), (None, None))
    ]
    xs, ys = zip(*edges, strict=True)
    traces = [
        scatter(x=xs, y=ys, mode="lines", line={"color": MUTED, "width": 1}, hoverinfo="skip")
    ]
    questions = []
    for each in nodes:
        node = each.node
        if node.children:
            name = context.axis_names[node.axis][:12]
            at = threshold_text(node, scene)
            text = (
                f"{plain(name)} ≤ {at}".replace("≤ -", "≤ −") if each.level < MOST_LEVELS else "…"
            )
            box = {"bgcolor": PAPER, "bordercolor": MUTED, "showarrow": False}
            questions.append({"x": each.x, "y": each.level, "text": text, **box})
            continue
        label = scene.fitted_classes[int(node.counts.argmax())]
        marker = {"color": CLASS_COLOURS[label], "symbol": CLASS_SYMBOLS[label], "size": 14}
        text = f"{node.counts.max()}/{node.counts.sum()}"
        leaf = {
            "marker": marker,
            "text": text,
            "textposition": "bottom center",
            "textfont": {"color": INK},
        }
        traces.append(
            scatter(x=[each.x], y=[each.level], mode="markers+text", hoverinfo="skip", **leaf)
        )
    depth = max(each.level for each in nodes)
    x = axis(visible=False, range=[-0.3, ends(root, 0) + 0.3])
    y = axis(visible=False, range=[depth + 0.6, -0.3])
    margin = {"l": 0, "r": 0, "t": 28, "b": 0}
    return [
        chart(context.title(side), traces, x, y, annotations=questions, margin=margin, height=220)
    ]


@view(
    "tree",
    "features",
    0,
    about=lambda outcome: outcome.fit.get(Tree),
    opens_with="tree",
    live="settings",
)
def tree(context: Context) -> Steps:
    columns = context.each(lambda side, outcome: diagram(context, side, outcome))
    yield Report(context.words("view.tree.caption"), columns)
