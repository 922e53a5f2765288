"""The preview of an opened table, in which the user chooses what to take from it."""

from dataclasses import dataclass, replace
from functools import cached_property

from core import edits
from core.points import Task
from core.refusal import Refusal
from core.scene import Scene
from core.tables import MAX_BYTES, Extract, Selection, Table, extract, read_table
from core.tables.selection import classes_in
from core.window import is_uneven

from .controls import Data, button, select, toggle
from .words import Words

PREVIEW_ROWS, PREVIEW_COLUMNS, MAX_CLASSES, LISTED_ROWS = 5, 12, 50, 8


@dataclass(frozen=True)
class Upload:
    name: str
    table: Table
    selection: Selection
    standardize: bool | None = None  # until the user says, the spreads decide

    @classmethod
    def of(cls, name: str, content: bytes, task: Task) -> "Upload":
        table = read_table(content)
        return cls(
            name[:100], table, first_guess(table, task if len(table.usable) > 2 else "regression")
        )

    @cached_property
    def classes(self) -> list[str]:
        label = self.selection.label
        return [] if label is None else classes_in(self.table, label)

    @cached_property
    def pair(self) -> tuple[str, str] | None:
        several = 2 <= len(self.classes) <= MAX_CLASSES
        return self.selection.classes or ((self.classes[0], self.classes[1]) if several else None)

    @cached_property
    def taken(self) -> Extract | Refusal:
        try:
            return extract(self.table, replace(self.selection, classes=self.pair))
        except Refusal as refusal:
            return refusal.with_traceback(None)

    @property
    def standardized(self) -> bool:
        if self.standardize is not None:
            return self.standardize
        return isinstance(self.taken, Extract) and is_uneven(self.taken.points.xy)

    def changed(self, key: str, value: str | bool) -> "Upload":
        chosen = self.selection
        if key == "standardize":
            return replace(self, standardize=bool(value))
        if key == "task":
            task: Task = "regression" if value == "regression" else "classification"
            chosen = Selection(task, label=first_guess(self.table, task).label).completed(
                self.table
            )
        elif key in ("negative", "positive") and self.pair:
            negative, positive = self.pair
            pair = (str(value), positive) if key == "negative" else (negative, str(value))
            chosen = replace(
                chosen,
                classes=(positive, negative)
                if pair[0] == pair[1] and str(value) != self.pair[key == "positive"]
                else pair,
            )
        elif key == "label":
            chosen = replace(chosen, label=int(value), classes=None)
        else:
            chosen = replace(chosen, x=int(value)) if key == "x" else replace(chosen, y=int(value))
        return replace(self, selection=chosen)

    def opened_on(self, scene: Scene) -> Scene:
        if isinstance(self.taken, Refusal):
            raise self.taken
        return edits.open_points(
            scene, self.selection.task, self.taken.points, self.taken.names, self.standardized
        )


def first_guess(table: Table, task: Task) -> Selection:
    """The command's defaults, unless the last column has too few or too many values for a label."""
    if task == "regression":
        return Selection(task).completed(table)
    last_first = [*table.usable[-1:], *table.usable[:PREVIEW_COLUMNS]]
    counts = {index: len(classes_in(table, index)) for index in last_first}
    words = [i for i, n in counts.items() if i not in table.numeric and 2 <= n <= MAX_CLASSES]
    codes = [i for i, n in counts.items() if 2 <= n <= min(10, len(table.rows) / 2)]
    label = last_first[0] if counts[last_first[0]] == 2 else next(iter(words + codes), None)
    if label is None and counts[last_first[0]] > 1 and last_first[0] in table.numeric:
        return Selection("regression").completed(table)
    return Selection(task, label=label).completed(table)


def dialog(upload: Upload | None, words: Words) -> Data:
    part: Data = {"kind": "open", "title": words("open.title"), "limit": MAX_BYTES}
    part["tooBig"] = words.refusal(Refusal("file_size", limit=MAX_BYTES // 2**20))
    if upload is None:
        return part
    table, taken = upload.table, upload.taken
    columns = table.filled[:PREVIEW_COLUMNS]
    cells = [
        [row[i][:40] if i < len(row) else "" for i in columns] for row in table.rows[:PREVIEW_ROWS]
    ]
    return part | {
        "file": upload.name,
        "table": [[table.name(index) for index in columns], *cells],
        "controls": choices(upload, words),
        "problem": words.refusal(taken) if isinstance(taken, Refusal) else "",
        "notes": [] if isinstance(taken, Refusal) else summary(taken, words),
        "buttons": [
            button(
                "confirm",
                words("open.confirm"),
                {"op": "open_upload"},
                disabled=isinstance(taken, Refusal),
            )
        ],
    }


def choices(upload: Upload, words: Words) -> list[Data]:
    chosen = upload.selection
    columns = [(str(index), upload.table.name(index)) for index in upload.table.filled]

    def menu(key: str, value: object, options: list[tuple[str, str]], label: str = "") -> Data:
        return select(
            key,
            words(f"open.{label or key}"),
            str(value),
            options,
            {"op": "upload_setting", "key": key},
        )

    tasks = [(task, words(f"stage.{task}")) for task in ("classification", "regression")]
    controls = [menu("task", chosen.task, tasks), menu("x", chosen.x, columns)]
    if chosen.task == "regression":
        controls.append(menu("y", chosen.y, columns, "target"))
    else:
        controls += [menu("y", chosen.y, columns), menu("label", chosen.label, columns)]
    if upload.pair:
        classes = [(name, name) for name in upload.classes]
        controls += [
            menu("negative", upload.pair[0], classes),
            menu("positive", upload.pair[1], classes),
        ]
    send = {"op": "upload_setting", "key": "standardize"}
    return [*controls, toggle("standardize", words("page.standardize"), upload.standardized, send)]


def summary(taken: Extract, words: Words) -> list[str]:
    lines = [words("open.taken", count=len(taken.points)), *left_out(taken, words)]
    return lines + [words("open.other_classes", count=taken.other_classes)] * bool(
        taken.other_classes
    )


def left_out(taken: Extract, words: Words) -> list[str]:
    """A line for the rows outside the table, and one for each column that had empty cells."""
    outside = taken.outside
    lines = [words("open.outside", count=len(outside), rows=listed(outside))] if outside else []
    for column in dict.fromkeys(name for _, name in taken.skipped):
        rows = [row for row, name in taken.skipped if name == column]
        lines.append(words("open.skipped", count=len(rows), column=column, rows=listed(rows)))
    return lines


def listed(rows: list[int]) -> str:
    return ", ".join(map(str, rows[:LISTED_ROWS])) + ", …" * (len(rows) > LISTED_ROWS)
