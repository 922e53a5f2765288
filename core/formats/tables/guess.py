"""Which task a table is for, and which columns to take. The page and the command share this."""

from dataclasses import dataclass, replace

from ...tasks import CLASSIFICATION, REGRESSION, TASKS, Task
from .columns import LABEL_HEADING, NUMERIC, OUTCOME_HEADING, Column, Kind
from .labels import class_key
from .own import OwnSettings, is_own
from .table import Table


@dataclass(frozen=True)
class Selection:
    """Columns by index; None is to be guessed. In regression y is the target."""

    task: Task | None = None
    x: int | None = None
    y: int | None = None
    label: int | None = None
    classes: tuple[str, ...] | None = None  # the negative one first


def completed(chosen: Selection, table: Table) -> Selection:
    """Fills in by guessing what was not chosen. What cannot be guessed stays None."""
    saved = OwnSettings.find(table)
    task = chosen.task or (TASKS[saved.task] if saved else None)
    label, classes = chosen.label, chosen.classes
    free = [column for column in table.filled if not (saved and is_own(column))]
    free = [column for column in free if column.index not in (chosen.x, chosen.y, label)]
    needed = [chosen.x, chosen.y].count(None)
    if (task is None or task.has_classes) and label is None:
        found = label_among(free, needed, table.label, classes)
        if found is None and task:
            found = next((c for c in free[::-1] if c.kind is not Kind.REMARKS), None)
        is_target = found and not task and not classes and found.is_target
        label = found.index if found and not is_target else None
    task = task or (REGRESSION if label is None else CLASSIFICATION)
    if not task.is_supervised:  # clustering ignores a label column, and must not take it as x or y
        named = any(map(is_headed_label, free))  # if none is, a record number is not the label
        real = [column for column in free if named or column.kind is not Kind.RECORD_NUMBER]
        unwanted = label_among(real, needed, table.label, None)
        free = [column for column in free if column is not unwanted]
    if not task.has_classes:
        label, classes = None, None
    elif saved and not classes:
        classes = saved.classes_in(table, label)

    taken = features_among([column for column in free if column.index != label], needed)
    x, y = chosen.x, chosen.y
    if [column.heading.casefold() for column in taken] == ["y", "x"]:
        taken.reverse()
    if task.has_target and y is None and taken:
        y = taken.pop().index
    x = taken.pop(0).index if x is None and taken else x
    y = taken.pop(0).index if y is None and taken else y
    return replace(chosen, task=task, x=x, y=y, label=label, classes=classes)


def features_among(columns: list[Column], needed: int) -> list[Column]:
    """The measurements, and as few other columns of numbers as it takes to have enough."""
    numeric = sorted((c for c in columns if c.numeric), key=lambda c: NUMERIC.index(c.kind))
    measurements = sum(column.kind is Kind.MEASUREMENT for column in numeric)
    return sorted(numeric[: max(needed, measurements)], key=lambda column: column.index)


def label_among(
    columns: list[Column], needed: int, declared: int | None, classes: tuple[str, ...] | None
) -> Column | None:
    """Guesses the label column. The rules below go from the surest to the least sure."""
    columns = [column for column in columns if column.kind is not Kind.REMARKS]
    values = sum(column.numeric or column.kind is Kind.DATES for column in columns)
    able = [column for column in columns if values - column.numeric >= needed]
    grouped = [column for column in able if column.has_classes]
    last = [column for column in able if column is columns[-1]]
    wanted = {class_key(name.strip()) for name in classes or ()}
    descriptions = (
        (c for c in able if c.index == declared),
        (c for c in able[::-1] if wanted and wanted <= set(map(class_key, set(c.cells)))),
        (c for c in grouped[::-1] + able[::-1] if is_headed_label(c)),
        (c for c in grouped[::-1] if OUTCOME_HEADING.fullmatch(c.heading)),
        (c for c in last if c.distinct == 2 and (c.has_classes or len(grouped) == 0)),
        (c for c in last if c.distinct <= 2 and len(columns) == needed + 1),
        (c for c in grouped if c.distinct == 2),
        (c for c in grouped[::-1] if not c.numeric),
        grouped[::-1],
    )
    return next((column for found in descriptions for column in found), None)


def is_headed_label(column: Column) -> bool:
    return LABEL_HEADING.fullmatch(column.heading) is not None
