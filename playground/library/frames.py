"""From a DataFrame, arrays or lists to a scene. What cannot be used raises ValueError."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import filterfalse, islice
from numbers import Real
from typing import Any

import numpy as np

from wxb.core import edits
from wxb.core.arrays import Array
from wxb.core.formats.tables.columns import (
    LABEL_HEADING,
    MAX_CODES,
    OUTCOME_HEADING,
    RECORD_HEADING,
    Kind,
    kind_of,
)
from wxb.core.points import CLASSES, MAX_COORDINATE, MAX_POINTS
from wxb.core.scene import MAX_NAME, Names, Scene
from wxb.core.tasks import CLASSIFICATION, CLUSTERING, REGRESSION, Task
from wxb.core.wide_table import ERASED, UNLABELLED, WideTable

Cells = list[Any]  # None is a missing value


def cells_of(column: Any) -> Cells:
    """pandas marks a missing value as NaN, NA or NaT; polars and lists as None."""
    values = column.to_list() if hasattr(column, "to_list") else list(column)
    plain = (value.item() if isinstance(value, np.generic) else value for value in values)
    return [None if type(v).__name__ == "NAType" or v != v else v for v in plain]


def columns_of(data: Any) -> dict[str, Cells]:
    """Columns with no heading are called x₁, x₂ and so on."""
    if hasattr(data, "columns") or isinstance(data, Mapping):
        names = list(data if isinstance(data, Mapping) else data.columns)
        if len(set(map(str, names))) < len(names):
            raise ValueError("Two columns have the same name.")
        columns = {str(name): cells_of(data[name]) for name in names}
    elif isinstance(data, str):
        raise ValueError("Pass the data itself, as in explore(pandas.read_csv(path)).")
    else:
        rows = np.array(data, dtype=object)
        if rows.ndim not in (1, 2) or (rows.ndim == 1 and any(map(np.ndim, rows))):
            raise ValueError("The data must be a table whose rows all have the same length.")
        digits = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
        across = rows.T if rows.ndim == 2 else [rows]
        columns = {f"x{at}".translate(digits): cells_of(each) for at, each in enumerate(across, 1)}
        if (name := getattr(data, "name", None)) and rows.ndim == 1:
            columns = {str(name): columns["x₁"]}
    if len(counts := {len(cells) for cells in columns.values()}) != 1 or counts == {0}:
        raise ValueError("The data must have some rows, and as many in each column.")
    if max(counts) > MAX_POINTS:
        raise ValueError(f"There are {max(counts):,} rows, and {MAX_POINTS:,} fit. Take a sample.")
    return columns


def is_numeric(cells: Cells) -> bool:
    kinds = set(map(type, cells)) - {type(None)}
    return bool(kinds) and all(issubclass(kind, Real | Decimal) for kind in kinds)


def numbers_of(name: str, cells: Cells) -> Array:
    values = np.array(cells, dtype=float)
    if (huge := np.abs(values) > MAX_COORDINATE).any():
        raise ValueError(
            f"Row {huge.argmax()} of “{name}” is {values[huge][0]}, which is too large."
        )
    return values


def named(columns: Mapping[str, Cells], name: object, kind: str) -> str:
    if str(name) not in columns:
        raise ValueError(f"“{name}” is not among the {kind}: {', '.join(columns)}.")
    return str(name)


def guessed_label(columns: dict[str, Cells], task: Task | None) -> str | None:
    """A column that is headed like a label, or else the only one with two to four values."""
    counts = {name: len(set(map(str, cells)) - {"None"}) for name, cells in columns.items()}
    few = [
        name
        for name, cells in columns.items()
        if 2 <= counts[name] <= len(CLASSES)
        and (not is_numeric(cells) or (len(columns) > 2 and 2 * counts[name] <= len(cells)))
    ]
    if task is not REGRESSION and len(few) == 1 and columns.keys() - few == {"x", "y"}:
        return few[0]  # y is a coordinate here
    for name in reversed(columns):
        if LABEL_HEADING.fullmatch(name) or (len(columns) > 2 and OUTCOME_HEADING.fullmatch(name)):
            return name
    if len(few) > 1 and task is not CLUSTERING:
        raise ValueError(f"Say with label= which column is to be predicted: {', '.join(few)}.")
    return few[0] if few else None


def guessed_axes(features: dict[str, Cells], count: int) -> list[str]:
    """The first columns. As in a file, a record number is taken only if there are too few."""

    def is_record_number(name: str) -> bool:
        cells = list(map(str, features[name]))
        kind = kind_of(name, cells, len(set(cells)), headed=True)
        return kind is Kind.RECORD_NUMBER or bool(RECORD_HEADING.fullmatch(name))

    measurements = islice(filterfalse(is_record_number, features), count)
    taken = list(dict.fromkeys([*measurements, *features]))[:count]
    return [name for name in features if name in taken]


def guessed_task(y: Cells | None, features: int) -> Task:
    if y is None:
        return CLUSTERING
    values = set(y) - {None}
    measured = is_numeric(y) and (len(values) > MAX_CODES or any(value % 1 for value in values))
    return REGRESSION if measured or (is_numeric(y) and features == 1) else CLASSIFICATION


def classes_of(y: Cells, wanted: Sequence[Any] | None) -> list[Any]:
    try:
        found = sorted(set(y) - {None})
    except TypeError:
        raise ValueError("The labels must be all numbers or all text.") from None
    listed = ", ".join(map(repr, found[:12]))
    if wanted is None and len(found) > len(CLASSES):
        raise ValueError(
            f"There are {len(found)} classes, and four fit. Pick some with classes=[…]: {listed}."
        )
    if absent := [each for each in wanted or () if each not in found]:
        raise ValueError(f"No row has the label {absent[0]!r}. The labels are {listed}.")
    return found if wanted is None else list(wanted)


@dataclass(frozen=True)
class Data:
    scene: Scene
    classes: tuple[Any, ...]  # the user's own labels, in the order of ours

    @classmethod
    def blank(cls, task: Task, classes: Sequence[Any] | None) -> "Data":
        names = Names("", "", *map(str, classes or ()))
        return cls(replace(edits.blank(task), names=names), tuple(classes or ()))

    @classmethod
    def of(
        cls,
        data: Any,
        y: Any,
        label: object,
        shown: Sequence[object] | None,
        classes: Sequence[Any] | None,
        task: Task | None,
    ) -> "Data":
        """`y`, or the column named `label`, is what is to be predicted."""
        columns = columns_of(data)
        if y is not None:
            if label is not None:
                raise ValueError("Give either y or label, and not both.")
            (label, y), *others = columns_of(y).items()
            if others or len(y) != len(next(iter(columns.values()))):
                raise ValueError("y must be one column, with a value for each row of the data.")
            label = "y" if label == "x₁" else label
        elif (label := guessed_label(columns, task) if label is None else label) is not None:
            y = columns.pop(named(columns, label, "columns"))
        features = {name: cells for name, cells in columns.items() if is_numeric(cells)}
        task = task or guessed_task(y, len(features))
        if y is None and task.has_target and len(features) > 1:
            label, y = features.popitem()
        if y is None and task.is_supervised:
            raise ValueError("Say what is to be predicted, with y or with label=.")
        if task.has_target and not is_numeric(y):
            raise ValueError(f"A regression needs numbers to predict, and “{label}” has others.")

        count = 1 if task.has_target else 2
        if len(features) < count:
            raise ValueError(f"This task needs {count} columns of numbers, not {len(features)}.")
        shown = guessed_axes(features, count) if shown is None else shown
        given = [shown] if isinstance(shown, str) else shown
        axes = [list(features).index(named(features, each, "numeric columns")) for each in given]
        if len(set(axes)) != len(axes) or len(axes) != count:
            raise ValueError(f"columns= must name {count} different columns for this task.")
        kept = [*features.items(), *[(str(label), y)] * task.has_target]
        across, up = (*axes, len(kept) - 1)[:2]

        values = classes_of(y, classes) if task.has_classes else []
        ours = {None: UNLABELLED} | dict(zip(values, CLASSES, strict=False))
        labels = (
            [ours.get(each, ERASED) for each in y] if task.has_classes else [1] * len(kept[0][1])
        )
        headings = [name[:MAX_NAME] for name, _ in kept]
        arrays = [numbers_of(*column) for column in kept]
        table = WideTable.of(arrays, headings, np.array(labels), (across, up))
        if len(table.points) == 0:
            raise ValueError("No row has a value in every column that is needed.")
        names = Names(headings[across], headings[up], *(str(v)[:MAX_NAME] for v in values))
        scene = edits.open_points(edits.blank(task), task, table.points, names, standardized=False)
        return cls(replace(scene, table=table), tuple(values))
