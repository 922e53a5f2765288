"""The dialog that shows our guess about a file, and lets the user correct any part of it."""

from itertools import zip_longest

from wxb.core.formats.tables import Extract, Reading, Table
from wxb.core.formats.tables.columns import MAX_CLASS_NAMES, Kind
from wxb.core.formats.tables.grid import DECIMALS, NO_HEADER, SEPARATORS
from wxb.core.formats.tables.labels import classes_in
from wxb.core.formats.tables.readers.kinds import OPTIONS
from wxb.core.points import CLASSES
from wxb.core.refusal import Refusal
from wxb.core.tasks import CLASSIFICATION, TASKS

from ...state.uploads import Upload
from ...wire.actions import OpenUpload, UploadSetting
from ...wire.controls import button, select, toggle
from ...wire.parts.common import Control
from ...wire.parts.dialogs import Dialog
from ...words import Words

PREVIEW_ROWS, PREVIEW_COLUMNS, LISTED, HEADER_ROWS = 5, 12, 8, 50
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK",
    "big5": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac-roman": "Mac Roman",
}
Options = list[tuple[str, str]]


def dialog(upload: Upload | None, words: Words) -> Dialog:
    part: Dialog = {"kind": "open", "title": words("open.title")}
    if upload is None:
        return part
    table, taken = upload.table, upload.taken
    refused = isinstance(taken, Refusal)
    part |= {
        "file": upload.name,
        "reading": reading_menus(upload, words),
        "problem": words.refusal(taken) if isinstance(taken, Refusal) else "",
        "notes": [] if isinstance(taken, Refusal) else summary(taken, words),
        "buttons": [button("confirm", words("open.confirm"), OpenUpload(), disabled=refused)],
    }
    if isinstance(table, Table):
        columns = table.filled[:PREVIEW_COLUMNS]
        rows = zip(*(column.first(PREVIEW_ROWS) for column in columns), strict=True)
        part["table"] = [[c.name for c in columns], *([cell[:40] for cell in row] for row in rows)]
        part["controls"] = column_menus(upload, table, words)
    return part


def menu(key: str, value: object, options: Options, words: Words, label: str = "") -> Control:
    send = UploadSetting(key, "")
    return select(
        key, words(f"open.{label or key}"), "" if value is None else str(value), options, send
    )


def reading_menus(upload: Upload, words: Words) -> list[Control]:
    """Menus for how to read the file. The first option of each is the automatic guess."""
    rows = [(str(row), words("open.row", number=row)) for row in range(1, HEADER_ROWS + 1)]
    choices: dict[str, Options] = {
        "sheet": [(name, name) for name in upload.sheets],
        "header": [(str(NO_HEADER), words("open.no_header")), *rows],
        "separator": [(mark, words(f"open.marks.{name}")) for name, mark in SEPARATORS.items()],
        "decimal": [(mark, words(f"open.marks.{name}")) for name, mark in DECIMALS.items()],
        "encoding": list(ENCODINGS.items()),
    }
    used = dict(vars(upload.table.reading if isinstance(upload.table, Table) else Reading()))
    used["decimal"] = upload.taken.decimal if isinstance(upload.taken, Extract) else None
    menus = []
    for key in OPTIONS[upload.kind]:
        said, guess = getattr(upload.reading, key), words("open.automatic")
        if said is None and used[key] is not None:
            guess = words("open.guessed", value=dict(choices[key]).get(str(used[key]), used[key]))
        menus.append(menu(key, said, [("", guess), *choices[key]], words))
    return menus


def column_menus(upload: Upload, table: Table, words: Words) -> list[Control]:
    chosen = upload.selection
    columns = [(str(column.index), column.name) for column in table.filled]
    tasks = [(task, words(f"stage.{task}")) for task in TASKS]
    menus = [menu("task", chosen.task and chosen.task.name, tasks, words)]
    uses = (chosen.task or CLASSIFICATION).columns
    for key, use in zip(("x", "y", "label"), uses, strict=False):
        menus.append(menu(key, getattr(chosen, key), columns, words, use))
    if chosen.classes and chosen.label is not None:
        names = classes_in(table.columns[chosen.label])[:MAX_CLASS_NAMES]
        keys = list(CLASSES.values())[: min(len(names), len(chosen.classes) + 1)]
        for at, (key, name) in enumerate(
            zip_longest(keys, chosen.classes[: len(keys)], fillvalue="")
        ):
            none = [("", words("open.no_header"))] if at >= 2 else []
            menus.append(menu(key, name, none + [(each, each) for each in names], words))
    send = UploadSetting("standardize", True)
    return [*menus, toggle("standardize", words("page.standardize"), upload.standardized, send)]


def summary(taken: Extract, words: Words) -> list[str]:
    return [words("open.taken", count=len(taken.points)), *left_out(taken, words)]


def left_out(taken: Extract, words: Words) -> list[str]:
    """A line for the columns that were passed over, and one for each reason to leave rows out."""
    lines = []
    if taken.passed_over:
        names = [
            column.name
            if column.kind in (Kind.MEASUREMENT, Kind.BINARY, Kind.WORDS)
            else words(f"open.kinds.{column.kind}", name=column.name)
            for column in taken.passed_over
        ]
        lines.append(words("open.passed_over", columns=listed(names)))
    if outside := taken.outside:
        lines.append(words("open.outside", count=len(outside), rows=listed(outside)))
    for column in dict.fromkeys(name for _, name in taken.skipped):
        rows = [row for row, name in taken.skipped if name == column]
        lines.append(words("open.skipped", count=len(rows), column=column, rows=listed(rows)))
    if taken.other_classes:
        lines.append(words("open.other_classes", count=taken.other_classes))
    return lines


def listed(items: list[int] | list[str]) -> str:
    text = ", ".join(map(str, items[:LISTED]))
    return f"{text}, …" if len(items) > LISTED else text
