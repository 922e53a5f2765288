"""A file that is being opened: how it is read, and what is taken from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from zlib import compress, decompress

from wxb.core import edits
from wxb.core.caching import cached
from wxb.core.formats.tables import Extract, Reading, Selection, Table, extract, read_table
from wxb.core.formats.tables.columns import MAX_CLASS_NAMES
from wxb.core.formats.tables.guess import completed
from wxb.core.formats.tables.labels import classes_in
from wxb.core.formats.tables.own import OwnSettings
from wxb.core.formats.tables.readers.kinds import kind_of, sheet_names
from wxb.core.formats.tables.selection import opened, wide_table
from wxb.core.points import CLASSES
from wxb.core.refusal import Refusal
from wxb.core.scene import Scene
from wxb.core.tasks import CLASSIFICATION, TASKS, Task


@dataclass(frozen=True)
class Upload:
    """A file and the user's choices about it. Whatever they have not chosen is guessed."""

    name: str
    packed: bytes  # the file, compressed, to read again with other options
    kind: str
    sheets: list[str]
    table: Table | Refusal
    task: Task | None  # the page's task, as a hint for the guess
    reading: Reading
    choices: Selection
    standardize: bool | None = None

    @classmethod
    def of(cls, name: str, content: bytes, task: Task) -> "Upload":
        kind, table = kind_of(content), read(content, Reading())
        sheets = sheet_names(content) if kind == "workbook" else []
        # Classification is the default task, so it is no hint about the file.
        asked = None if task is CLASSIFICATION else task
        return cls(
            name[:100], compress(content, 1), kind, sheets, table, asked, Reading(), Selection()
        )

    @cached
    def selection(self) -> Selection:
        """The user's choices, completed by guesses. Of too many classes, takes the first two."""
        if isinstance(self.table, Refusal):
            return self.choices
        try:
            task = self.choices.task or (None if OwnSettings.find(self.table) else self.task)
            chosen = completed(replace(self.choices, task=task), self.table)
        except Refusal:
            return self.choices
        classes = [] if chosen.label is None else classes_in(self.table.columns[chosen.label])
        if chosen.classes is None and 2 <= len(classes) <= MAX_CLASS_NAMES:
            return replace(
                chosen, classes=tuple(classes[: 2 if len(classes) > len(CLASSES) else None])
            )
        return chosen

    @cached
    def taken(self) -> Extract | Refusal:
        if isinstance(self.table, Refusal):
            return self.table
        try:
            return extract(self.table, self.selection)
        except Refusal as refusal:
            return Refusal(refusal.key, **refusal.details)

    @property
    def standardized(self) -> bool:
        taken = self.taken
        if self.standardize is not None or isinstance(taken, Refusal):
            return bool(self.standardize)
        if taken.scaling:
            return taken.was_standardized
        return edits.needs_standardizing(taken.points, taken.task)

    def read_with(self, key: str, value: str) -> "Upload":
        """Rereads the file. Any option but the decimal mark resets the choice of columns."""
        reading = self.reading.changed(key, value)
        table = read(decompress(self.packed), reading)
        choices = self.choices if key == "decimal" else Selection(self.choices.task)
        return replace(self, reading=reading, table=table, choices=choices)

    def changed(self, key: str, value: str | bool) -> "Upload":
        chosen = self.selection
        if key in vars(self.reading):
            return self.read_with(key, str(value))
        if key == "standardize":
            return replace(self, standardize=bool(value))
        if key == "task":
            chosen = Selection(TASKS[str(value)])
        elif key in CLASSES.values() and chosen.classes:
            at = list(CLASSES.values()).index(key)
            chosen = replace(chosen, classes=with_class(chosen.classes, at, str(value)))
        elif isinstance(self.table, Table) and key in ("x", "y", "label"):
            chosen = with_column(chosen, key, self.table, str(value))
        return replace(self, choices=chosen)

    def opened_on(self, scene_of: Callable[[Task], Scene]) -> Scene:
        """The file's points as a scene, with the models now chosen for their task."""
        if isinstance(self.taken, Refusal):
            raise self.taken
        assert isinstance(self.table, Table)
        table = wide_table(self.table, self.selection, self.taken)
        taken = replace(self.taken, points=table.points) if table else self.taken
        return replace(opened(taken, scene_of(taken.task), self.standardized), table=table)


def read(content: bytes, reading: Reading) -> Table | Refusal:
    try:
        return read_table(content, reading)
    except Refusal as refusal:
        return Refusal(refusal.key, **refusal.details)  # a traceback would hold every cell


def with_class(classes: tuple[str, ...], at: int, name: str) -> tuple[str, ...]:
    """Puts class `name` at index `at`, swapping if need be. "" removes a third or fourth."""
    places = [*classes, ""]
    if at < len(places) and (name or at >= 2):
        if name and name in classes:
            places[classes.index(name)] = places[at]
        places[at] = name
    return tuple(filter(None, places))


def with_column(chosen: Selection, key: str, table: Table, value: str) -> Selection:
    """Uses a column as x, y or label. Any role that it had before is guessed again."""
    if not (value.isdecimal() and int(value) < len(table.columns)):
        raise Refusal("no_column", given=value, options=table.names)
    uses = {"x": chosen.x, "y": chosen.y, "label": chosen.label}
    uses = {use: None if at == int(value) else at for use, at in uses.items()} | {key: int(value)}
    classes = chosen.classes if uses["label"] == chosen.label else None
    return Selection(chosen.task, uses["x"], uses["y"], uses["label"], classes)
